#include "sim/skeleton/usual_names.h"

#include <ctype.h>
#include <string.h>

const char *const role_names[ROLE_COUNT] = {"idle", "walk", "run",   "crouch", "sneak", "jump",
                                            "fall", "aim",  "climb", "hit",    "death"};

const char *const joint_names[JOINT_COUNT] = {
    "hips",          "spine",      "chest",      "head",      "left_arm",  "left_forearm", "left_hand",  "right_arm",
    "right_forearm", "right_hand", "left_thigh", "left_shin", "left_foot", "right_thigh",  "right_shin", "right_foot"};

/* Each list has the best first. An entry is one or more words of a name, in lower case and run together, so
 * "jumpidle" is both "Jump_Idle" and "JumpIdle". */
static const char *const CLIP_NAMES[ROLE_COUNT] = {
    [ROLE_IDLE] = "idle standingidle stand standing",
    [ROLE_WALK] = "walk walking",
    [ROLE_RUN] = "run running jog jogging sprint sprinting",
    [ROLE_CROUCH] = "crouch crouchidle crouchingidle crouchedidle idlecrouching crouching duck",
    [ROLE_SNEAK] =
        "crouchwalk crouchwalking crouchedwalking walkcrouching crouchfwd crouchforward sneak sneaking sneakwalk",
    [ROLE_JUMP] = "jump jumping jumpup jumpstart",
    [ROLE_FALL] = "fall fallingidle fallloop jumpidle jumploop falling inair",
    [ROLE_AIM] = "aim aiming aimidle aimingidle idleaiming idlegunpointing idlegun holdingboth holdingright",
    [ROLE_CLIMB] = "climb climbing",
    [ROLE_HIT] = "hit hitreact hitreaction hurt damage",
    [ROLE_DEATH] = "death die dying dead",
};

/* A clip with one of these words beside its role's name is for something else, as is one with another role's name. */
static const char OTHER_CLIPS[] =
    "back backward backwards bwd left right strafe turn pose land landing end stop to "
    "down sit sitting lie prone swim swimming attack melee shoot shooting reload block roll slide";

/* These say nothing about what a clip shows. Nor do numbers and single letters. */
static const char PLAIN_CLIP_WORDS[] = "loop cycle anim armature in place mm mf";

/* A bone's name ends in one of these, once its side, its numbers and the PLAIN_BONE_WORDS are left out. Each joint of a
 * limb is looked for below the one before, so the last entries suit rigs that only number their bones. */
static const char *const BONE_NAMES[JOINT_COUNT] = {
    [JOINT_HIPS] = "hips pelvis hip",
    [JOINT_SPINE] = "spine abdomen",
    [JOINT_CHEST] = "chest torso",
    [JOINT_HEAD] = "head",
    [JOINT_LEFT_ARM] = "upperarm uparm armupper arm shoulder",
    [JOINT_LEFT_FOREARM] = "forearm lowerarm armlower elbow arm",
    [JOINT_LEFT_HAND] = "hand wrist palm fist arm",
    [JOINT_LEFT_THIGH] = "thigh upperleg upleg legupper hip leg",
    [JOINT_LEFT_SHIN] = "shin calf lowerleg leglower knee leg",
    [JOINT_LEFT_FOOT] = "foot ankle leg",
};
static const char PLAIN_BONE_WORDS[] = "joint jnt bone bind def";
static const char *const SIDE_WORDS[] = {"l left", "r right"};
static const char SOCKET_WORDS[] = "handslot slot socket";

enum { MAX_WORDS = 16, MAX_LETTERS = 128 };
enum { PLAIN_WORD_COST = 1, RANK_COST = 3, OTHER_WORD_COST = 10 };

/* A name's words, in lower case and run together. */
typedef struct NameWords {
    char letters[MAX_LETTERS];
    size_t starts[MAX_WORDS + 1];
    size_t count;
} NameWords;

size_t name_index(const char *name, const char *const *names, size_t count)
{
    size_t index = 0;
    while (index < count && strcmp(names[index], name) != 0) {
        index++;
    }
    return index;
}

const char *name_without_prefix(const char *name)
{
    for (const char *mark = strpbrk(name, ":|"); mark && mark[1] != '\0'; mark = strpbrk(name, ":|")) {
        name = mark + 1;
    }
    return name;
}

/* Words end at anything but a letter, and where a capital starts another, as in "LeftUpLeg" and "LThigh". */
static NameWords split_words(const char *name, size_t length)
{
    NameWords words = {0};
    const unsigned char *text = (const unsigned char *)name;
    size_t used = 0;
    for (size_t i = 0; i < length && used < MAX_LETTERS; i++) {
        if (!isalpha(text[i])) {
            continue;
        }
        const bool starts =
            i == 0 || !isalpha(text[i - 1]) || (isupper(text[i]) && (islower(text[i - 1]) || islower(text[i + 1])));
        if (starts && words.count == MAX_WORDS) {
            break;
        }
        words.count += starts;
        words.letters[used++] = (char)tolower(text[i]);
        words.starts[words.count] = used;
    }
    return words;
}

/* The place in a list of the words from `first` up to `end`, or -1. */
static int rank_in(const char *list, const NameWords *words, size_t first, size_t end)
{
    const size_t length = words->starts[end] - words->starts[first];
    for (int rank = 0; *list != '\0'; rank++) {
        const size_t entry = strcspn(list, " ");
        if (entry == length && memcmp(list, words->letters + words->starts[first], length) == 0) {
            return rank;
        }
        list += entry + (list[entry] == ' ');
    }
    return -1;
}

static bool is_listed(const char *list, const NameWords *words, size_t word)
{
    return rank_in(list, words, word, word + 1) >= 0;
}

static int spare_word_cost(const NameWords *words, size_t word, ClipRole role)
{
    for (ClipRole other = 0; other < ROLE_COUNT; other++) {
        if (other != role && is_listed(CLIP_NAMES[other], words, word)) {
            /* "Standing Aim" and "Standing Jump" are still an aim and a jump. */
            return other == ROLE_IDLE && rank_in(CLIP_NAMES[other], words, word, word + 1) > 0 ? OTHER_WORD_COST
                                                                                               : NO_MATCH;
        }
    }
    if (is_listed(OTHER_CLIPS, words, word)) {
        return NO_MATCH;
    }
    const bool is_plain =
        words->starts[word + 1] - words->starts[word] == 1 || is_listed(PLAIN_CLIP_WORDS, words, word);
    return is_plain ? PLAIN_WORD_COST : OTHER_WORD_COST;
}

static int clip_words_cost(const NameWords *words, ClipRole role)
{
    int least = NO_MATCH;
    for (size_t first = 0; first < words->count; first++) {
        for (size_t end = first + 1; end <= words->count; end++) {
            const int rank = rank_in(CLIP_NAMES[role], words, first, end);
            int cost = rank < 0 ? NO_MATCH : rank * RANK_COST;
            for (size_t word = 0; cost < NO_MATCH && word < words->count; word++) {
                cost += word < first || word >= end ? spare_word_cost(words, word, role) : 0;
            }
            least = cost < least ? cost : least;
        }
    }
    return least;
}

/* Blender puts the object's name before the action's, and sometimes a layer's after it, with bars between. */
int clip_name_cost(const char *name, ClipRole role)
{
    int least = NO_MATCH;
    while (*name != '\0') {
        const size_t length = strcspn(name, "|");
        const NameWords words = split_words(name, length);
        const int cost = clip_words_cost(&words, role);
        least = cost < least ? cost : least;
        name += length + (name[length] == '|');
    }
    return least;
}

bool clip_name_has_role(const char *name)
{
    ClipRole role = 0;
    while (role < ROLE_COUNT && clip_name_cost(name, role) == NO_MATCH) {
        role++;
    }
    return role < ROLE_COUNT;
}

int bone_name_cost(const char *name, Joint joint)
{
    const bool is_right = strncmp(joint_names[joint], "right_", 6) == 0;
    const int wanted_side = joint <= JOINT_HEAD ? -1 : is_right;
    const NameWords all = split_words(name_without_prefix(name), strlen(name_without_prefix(name)));
    NameWords kept = {0};
    int side = -1;
    for (size_t word = 0; word < all.count; word++) {
        if (is_listed(SIDE_WORDS[0], &all, word) || is_listed(SIDE_WORDS[1], &all, word)) {
            side = is_listed(SIDE_WORDS[1], &all, word);
        } else if (!is_listed(PLAIN_BONE_WORDS, &all, word)) {
            const size_t length = all.starts[word + 1] - all.starts[word];
            memcpy(kept.letters + kept.starts[kept.count], all.letters + all.starts[word], length);
            kept.starts[kept.count + 1] = kept.starts[kept.count] + length;
            kept.count++;
        }
    }
    const char *list = BONE_NAMES[is_right ? joint - (JOINT_RIGHT_ARM - JOINT_LEFT_ARM) : joint];
    for (size_t first = 0; side == wanted_side && first < kept.count; first++) {
        const int rank = rank_in(list, &kept, first, kept.count);
        if (rank >= 0) {
            return rank * MAX_WORDS + (int)first;
        }
    }
    return NO_MATCH;
}

bool is_socket_name(const char *name)
{
    const NameWords words = split_words(name, strlen(name));
    for (size_t word = 0; word < words.count; word++) {
        if (is_listed(SOCKET_WORDS, &words, word)) {
            return true;
        }
    }
    return false;
}

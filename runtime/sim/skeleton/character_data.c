/* From a character's table and its model to a Character. */
#include <cglm/struct.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "sim/skeleton/cast_files.h"
#include "sim/skeleton/clips.h"

#define MAX_LISTED 12U  /* clips in a message */
#define MAX_POINTS 256U /* of an actor, as the library limits them */
#define MAX_ITEMS 256U  /* of each of its lists */

typedef struct CharacterReading {
    Level *level;
    const Fields *fields;
    const CastFile *file;
    Character *character;
    float own_height; /* of the model, in metres */
    Fault spares;     /* the names of the items that were hidden unasked */
} CharacterReading;

PRINTF_LIKE(2) static void append(Fault *line, const char *format, ...)
{
    const size_t length = strlen(line->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line->text + length, sizeof line->text - length, format, arguments);
    va_end(arguments);
}

static bool refuse_name(const CharacterReading *reading, const mcam_value *name, const char *what)
{
    if (name->type != MCAM_STRING) {
        return fields_refuse(reading->fields, name, "expected a %s's name, in quotes", what);
    }
    fields_refuse(reading->fields, name, "%s has no %s '%s'", reading->file->stem, what, name->as.string);
    return skeleton_suggest(&reading->character->skeleton, strcmp(what, "clip") == 0, name->as.string,
                            reading->fields->fault);
}

/* A `*` in the pattern stands for any text. */
static bool matches(const char *pattern, const char *name)
{
    const char *star = NULL;
    const char *resume = NULL;
    while (*name != '\0') {
        if (*pattern == '*') {
            star = ++pattern;
            resume = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (star) {
            pattern = star;
            name = ++resume;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

/* Marks the nodes that a list names, with all that hang from them. */
static bool mark_nodes(const CharacterReading *reading, const char *key, bool *marks)
{
    const Model *model = reading->file->model;
    const mcam_value *names = NULL;
    uint32_t count = 0;
    if (!field_list(reading->fields, key, MAX_ITEMS, &names, &count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        bool is_found = false;
        for (uint32_t node = 1; names[i].type == MCAM_STRING && node < model->nodes.count; node++) {
            const ModelNode *own = &model->nodes.items[node];
            const bool is_named =
                matches(names[i].as.string, own->name) || matches(names[i].as.string, name_without_prefix(own->name));
            marks[node] = marks[node] || is_named || marks[own->parent];
            is_found = is_found || is_named;
        }
        if (!is_found) {
            return refuse_name(reading, &names[i], "node");
        }
    }
    return true;
}

/* An art pack may put every weapon in one socket, for the game to choose from. Only one is left in each. */
static void hide_spares(CharacterReading *reading, const bool *shown)
{
    const ModelNode *nodes = reading->file->model->nodes.items;
    const uint32_t count = reading->file->model->nodes.count;
    bool *hidden = reading->character->hidden;
    bool *is_full = must_allocate(count, sizeof *is_full);
    for (uint32_t i = 1; i < count; i++) {
        is_full[nodes[i].parent] = is_full[nodes[i].parent] || shown[i];
    }
    for (uint32_t i = 1; i < count; i++) {
        const int32_t socket = nodes[i].parent;
        hidden[i] = hidden[i] && !shown[i];
        if (nodes[i].mesh == MODEL_NONE || hidden[i] || shown[i] || !is_socket_name(nodes[socket].name)) {
            continue;
        }
        hidden[i] = is_full[socket];
        is_full[socket] = true;
        if (hidden[i]) {
            append(&reading->spares, "%s%s", reading->spares.text[0] ? ", " : "", nodes[i].name);
        }
    }
    free(is_full);
}

static bool read_hidden(CharacterReading *reading)
{
    const uint32_t count = reading->file->model->nodes.count;
    bool *shown = must_allocate(count, sizeof *shown);
    reading->character->hidden = must_allocate(count, sizeof(bool));
    const bool read = mark_nodes(reading, "hide", reading->character->hidden) && mark_nodes(reading, "show", shown);
    hide_spares(reading, shown);
    free(shown);
    return read;
}

static bool read_facing(const Fields *fields, vec3s *facing)
{
    static const char *const axes[] = {"-z", "-x", "+z", "+x"};
    const mcam_value *value = mcam_field(fields->table, "facing");
    if (!value) {
        return true;
    }
    const size_t axis =
        value->type == MCAM_STRING ? name_index(value->as.string, axes, COUNT_OF(axes)) : COUNT_OF(axes);
    *facing = ahead_of(90 * (float)axis);
    return axis < COUNT_OF(axes) || fields_refuse(fields, value, "'facing' must be \"+z\", \"-z\", \"+x\" or \"-x\"");
}

static bool read_bones(const CharacterReading *reading, int32_t stock[JOINT_COUNT])
{
    const Fields bones = fields_within(reading->fields, mcam_field(reading->fields->table, "bones"), "'bones'");
    if (bones.table && !fields_check(&bones, joint_names, JOINT_COUNT)) {
        return false;
    }
    for (Joint joint = 0; joint < JOINT_COUNT; joint++) {
        const mcam_value *name = mcam_field(bones.table, joint_names[joint]);
        stock[joint] =
            name && name->type == MCAM_STRING ? model_find_node(reading->file->model, name->as.string) : MODEL_NONE;
        if (name && stock[joint] == MODEL_NONE) {
            return refuse_name(reading, name, "bone");
        }
    }
    return true;
}

static bool read_skeleton(CharacterReading *reading)
{
    Character *character = reading->character;
    const Fields *fields = reading->fields;
    SkeletonDef def = {.model = reading->file->model, .hidden = character->hidden};
    float scale = 0;
    if (!read_facing(fields, &def.facing) || !read_bones(reading, def.stock) ||
        !field_number(fields, "scale", LEVEL_MIN_SCALE, LEVEL_MAX_SCALE, &scale)) {
        return false;
    }
    reading->own_height = skeleton_create(&character->skeleton, &def);
    if (reading->own_height == 0) {
        return fields_refuse(fields, NULL,
                             "%s shows no mesh with a height; a file of clips alone goes in a character's 'clips'",
                             reading->file->stem);
    }
    if (scale == 0) {
        return true;
    }
    const mcam_value *given = mcam_field(fields->table, "scale");
    if (character->height > 0) {
        return fields_refuse(fields, given, "a character has a 'height' or a 'scale', not both");
    }
    character->height = scale * reading->own_height;
    return (character->height >= PAWN_MIN_HEIGHT && character->height <= PAWN_MAX_HEIGHT) ||
           fields_refuse(fields, given, "this 'scale' makes it %.3g m tall, but it must be from %g to %g m",
                         character->height, PAWN_MIN_HEIGHT, PAWN_MAX_HEIGHT);
}

/* Mixamo calls every clip "mixamo.com", and may put an empty one beside it, so there the file's name is the clip's. */
static bool is_named_by_file(const CastFile *file, const Clip *clip)
{
    const bool is_alone =
        file->model->clips.count == 1 && !clip_name_has_role(clip->name) && clip_name_has_role(file->stem);
    return is_alone || clip->name[0] == '\0' || strstr(clip->name, "mixamo.com");
}

static bool borrow_clips(const CharacterReading *reading, const mcam_value *path)
{
    Character *character = reading->character;
    CastFile file;
    if (!cast_open_model(reading->level, reading->fields, path, &file)) {
        return false;
    }
    uint32_t moving = 0;
    for (uint32_t i = 0; i < file.model->clips.count; i++) {
        const Clip *source = &file.model->clips.items[i];
        Clip *clip = must_allocate(1, sizeof *clip);
        *clip = clip_retarget(&character->skeleton, file.model, source);
        *MUST_PUSH(&character->borrowed_clips) = clip;
        if (clip->channels.count > 0) {
            skeleton_add_clip(&character->skeleton, is_named_by_file(&file, source) ? file.stem : clip->name, clip);
            moving++;
        }
    }
    return moving > 0 || fields_refuse(reading->fields, path,
                                       "%s has no clip that moves a bone of %s; their bones must have the same names",
                                       file.stem, reading->file->stem);
}

/* Of the clips from `first` on, the one that is named for the role, or else the longest. */
static uint32_t pick_clip(const Skeleton *skeleton, uint32_t first, ClipRole role)
{
    uint32_t best = first;
    for (uint32_t i = first + 1; i < skeleton->clips.count; i++) {
        const FittedClip *clips = skeleton->clips.items;
        const int gain = clip_name_cost(clips[best].name, role) - clip_name_cost(clips[i].name, role);
        best = gain > 0 || (gain == 0 && clips[i].clip->duration > clips[best].clip->duration) ? i : best;
    }
    return best;
}

static bool is_file_entry(const mcam_value *entry)
{
    return !entry->key || (entry->type == MCAM_STRING && is_character_path(entry->as.string));
}

/* Adds the clips of each file that `clips` names, and notes which of them each role was given. */
static bool read_clip_files(const CharacterReading *reading, const mcam_value *clips, uint32_t picks[ROLE_COUNT])
{
    const Skeleton *skeleton = &reading->character->skeleton;
    if (clips->type != MCAM_TABLE || clips->as.table.count > MAX_ITEMS) {
        return fields_refuse(
            reading->fields, clips,
            "'clips' must be a table of at most %u entries, such as { walk = \"Walking_B\", \"run.fbx\" }", MAX_ITEMS);
    }
    for (uint32_t i = 0; i < clips->as.table.count; i++) {
        const mcam_value *entry = &clips->as.table.entries[i];
        const ClipRole role = entry->key ? (ClipRole)name_index(entry->key, role_names, ROLE_COUNT) : ROLE_COUNT;
        const uint32_t first = skeleton->clips.count;
        if (entry->key && role == ROLE_COUNT) {
            fields_refuse(reading->fields, entry, "'clips' has no key '%s'", entry->key);
            return fault_suggest(reading->fields->fault, entry->key, role_names, ROLE_COUNT);
        }
        if (is_file_entry(entry) && !borrow_clips(reading, entry)) {
            return false;
        }
        if (entry->key && is_file_entry(entry)) {
            picks[role] = pick_clip(skeleton, first, role);
        }
    }
    return true;
}

static bool read_clips(const CharacterReading *reading)
{
    Skeleton *skeleton = &reading->character->skeleton;
    const Model *model = reading->file->model;
    for (uint32_t i = 0; i < model->clips.count; i++) {
        const Clip *clip = &model->clips.items[i];
        skeleton_add_clip(skeleton, is_named_by_file(reading->file, clip) ? reading->file->stem : clip->name, clip);
    }
    const mcam_value *clips = mcam_field(reading->fields->table, "clips");
    uint32_t picks[ROLE_COUNT] = {0};
    if (clips && !read_clip_files(reading, clips, picks)) {
        return false;
    }
    bool given[ROLE_COUNT] = {0};
    for (ClipRole role = 0; role < ROLE_COUNT; role++) {
        const mcam_value *entry = mcam_field(clips, role_names[role]);
        given[role] = entry != NULL;
        if (!entry || (entry->type == MCAM_BOOLEAN && !entry->as.boolean)) {
            continue;
        }
        if (entry->type == MCAM_STRING) {
            skeleton->roles[role] = is_file_entry(entry) ? &skeleton->clips.items[picks[role]]
                                                         : skeleton_find_clip(skeleton, entry->as.string);
        }
        if (!skeleton->roles[role]) {
            return refuse_name(reading, entry, "clip");
        }
    }
    skeleton_match_clips(skeleton, given);
    return true;
}

static bool read_attachment(const CharacterReading *reading, const Fields *fields)
{
    static const char *const keys[] = {"file", "bone", "at", "yaw", "pitch", "roll", "scale"};
    const Skeleton *skeleton = &reading->character->skeleton;
    vec3s at = glms_vec3_zero();
    mcam_angles angles = {0};
    float scale = 1;
    if (!fields_check(fields, keys, COUNT_OF(keys)) || !field_vector(fields, "at", &at) ||
        !field_angles(fields, &angles) || !field_number(fields, "scale", LEVEL_MIN_SCALE, LEVEL_MAX_SCALE, &scale)) {
        return false;
    }
    const mcam_value *path = mcam_field(fields->table, "file");
    const mcam_value *name = mcam_field(fields->table, "bone");
    if (!path || !name) {
        return fields_refuse(fields, NULL, "an attachment needs a 'file' and a 'bone'");
    }
    const int32_t bone = name->type == MCAM_STRING ? skeleton_find_joint(skeleton, name->as.string) : MODEL_NONE;
    CastFile file;
    if (bone == MODEL_NONE) {
        return refuse_name(reading, name, "bone");
    }
    if (!cast_open_model(reading->level, fields, path, &file)) {
        return false;
    }
    /* A bone of an FBX may be in centimetres, but what it carries is in metres. */
    const float metre = 1 / fmaxf(matrix_scale(skeleton->model->nodes.items[bone].world), 1e-9F);
    const NodePose place = {glms_vec3_scale(at, metre), rotation_of(angles), glms_vec3_broadcast(scale * metre)};
    *MUST_PUSH(&reading->character->attachments) = (Attachment){file.model, (uint32_t)bone, node_pose_matrix(place)};
    return true;
}

static bool read_attachments(const CharacterReading *reading)
{
    const mcam_value *items = NULL;
    uint32_t count = 0;
    bool read = field_list(reading->fields, "attach", MAX_ITEMS, &items, &count);
    for (uint32_t i = 0; read && i < count; i++) {
        const Fields fields = fields_within(reading->fields, &items[i], "an attachment");
        read = read_attachment(reading, &fields);
    }
    return read;
}

static void add_line(Fault *note, const char *heading, const Fault *list)
{
    if (list->text[0] != '\0') {
        append(note, "\n  %s: %s", heading, list->text);
    }
}

static void note_findings(const CharacterReading *reading)
{
    const Skeleton *skeleton = &reading->character->skeleton;
    Fault matched = {0};
    Fault unmatched = {0};
    Fault boneless = {0};
    for (ClipRole role = 0; role < ROLE_COUNT; role++) {
        if (skeleton->roles[role]) {
            append(&matched, "%s%s = %s", matched.text[0] ? ", " : "", role_names[role], skeleton->roles[role]->name);
        } else {
            append(&unmatched, "%s%s", unmatched.text[0] ? ", " : "", role_names[role]);
        }
    }
    for (Joint joint = 0; joint < JOINT_COUNT; joint++) {
        if (skeleton->stock[joint] == MODEL_NONE) {
            append(&boneless, "%s%s", boneless.text[0] ? ", " : "", joint_names[joint]);
        }
    }
    Fault others = {0};
    for (uint32_t i = 0; !skeleton->roles[ROLE_WALK] && i < skeleton->clips.count && i < MAX_LISTED; i++) {
        append(&others, "%s%s", i > 0 ? ", " : "", skeleton->clips.items[i].name);
    }
    Fault note;
    fault_at(&note, reading->file->path, 0, "a character, %.3g m tall in its file", reading->own_height);
    add_line(&note, "clips", &matched);
    add_line(&note, skeleton->is_humanoid ? "no clip, so a stock montage plays" : "no clip", &unmatched);
    add_line(&note, "for 'clips' to choose from", &others);
    add_line(&note, "no bone", &boneless);
    if (skeleton->count + JOINT_COUNT > MAX_POINTS) {
        append(&note, "\n  points for scripts: the stock joints and then its bones, up to %u in all", MAX_POINTS);
    }
    add_line(&note, "spare items, hidden unless 'show' names them", &reading->spares);
    Cast *cast = reading->level->cast;
    if (name_index(note.text, (const char *const *)cast->notes.items, cast->notes.count) == cast->notes.count) {
        *MUST_PUSH(&cast->notes) = must_copy(note.text);
    }
}

bool character_read(Level *level, const Fields *fields, const CastFile *file, Character *character)
{
    static const char *const keys[] = {"file", "height", "scale", "facing", "clips", "bones", "hide", "show", "attach"};
    if (!fields_check(fields, keys, COUNT_OF(keys)) ||
        !field_number(fields, "height", 0.3, PAWN_MAX_HEIGHT, &character->height)) {
        return false;
    }
    if (!file) {
        return fields->table->as.table.count == (character->height > 0 ? 1U : 0U) ||
               fields_refuse(fields, NULL,
                             "a character needs a 'file', unless it gives only a 'height' for the mannequin");
    }
    CharacterReading reading = {level, fields, file, character, 0, {{0}}};
    character->path = file->path;
    character->skeleton.model = file->model;
    if (!read_hidden(&reading) || !read_skeleton(&reading) || !read_clips(&reading) || !read_attachments(&reading)) {
        return false;
    }
    note_findings(&reading);
    return true;
}

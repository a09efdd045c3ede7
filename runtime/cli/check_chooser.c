/* The questions that `mooncam check` puts to a chooser: on each tick another of those that the stock game asks. */
#include <stdlib.h>
#include <string.h>

#include "cli/check_course.h"

enum { MAX_FACTS = 64 };

typedef struct CheckQuestion {
    mcam_value facts[MAX_FACTS];
    uint32_t count;
    int rest; /* of the number that picks each fact's value in turn */
} CheckQuestion;

bool course_knows_chooser(const char *name)
{
    return strcmp(name, "bump") == 0 || strcmp(name, "climb") == 0;
}

static int pick(CheckQuestion *question, int choices)
{
    const int choice = question->rest % choices;
    question->rest /= choices;
    return choice;
}

static void add(CheckQuestion *question, mcam_value fact)
{
    const mcam_value given = mcam_table(NULL, question->facts, question->count);
    if (question->count < MAX_FACTS && !mcam_field(&given, fact.key)) {
        question->facts[question->count++] = fact;
    }
}

static void add_bump_facts(CheckQuestion *question, const mcam_value *armed)
{
    static const char *const quadrants[] = {"right_front", "left_front", "right_back", "left_back"};
    add(question, mcam_string("side", pick(question, 2) ? "right" : "left"));
    add(question, mcam_boolean("heavy", pick(question, 2)));
    add(question, mcam_string("quadrant", quadrants[pick(question, COUNT_OF(quadrants))]));
    add(question, mcam_table("tags", armed, (uint32_t)pick(question, 2)));
    add(question, mcam_string("npc", pick(question, 2) ? "walker" : "guard"));
    add(question, mcam_number("speed", 2 * pick(question, 4)));
}

static void add_climb_facts(CheckQuestion *question)
{
    static const char *const moves[] = {"mantle", "climb_down", "vault", "hop"};
    static const char *const directions[] = {"up", "down", "left", "right", "ahead"};
    add(question, mcam_string("move", moves[pick(question, COUNT_OF(moves))]));
    add(question, mcam_string("direction", directions[pick(question, COUNT_OF(directions))]));
    add(question, mcam_string("from", pick(question, 2) ? "wall" : "ground"));
    add(question, mcam_number("height", 0.75 * pick(question, 3)));
    add(question, mcam_number("speed", 3 * pick(question, 3)));
}

static uint32_t digest_value(uint32_t digest, const mcam_value *value)
{
    if (value->type == MCAM_TABLE) {
        for (uint32_t i = 0; i < value->as.table.count; i++) {
            digest = digest_value(digest, &value->as.table.entries[i]);
        }
        return digest;
    }
    const bool is_true = value->type == MCAM_BOOLEAN && value->as.boolean;
    char *text = must_format("%s%g", value->type == MCAM_STRING ? value->as.string : "",
                             value->type == MCAM_NUMBER ? value->as.number : is_true);
    for (const char *letter = text; *letter; letter++) {
        digest = (digest ^ (unsigned char)*letter) * 16777619U;
    }
    free(text);
    return digest;
}

static void check_montages(Course *course, const mcam_value *answer)
{
    static const char *const keys[] = {"montage", "player_montage", "npc_montage"};
    for (size_t i = 0; i < COUNT_OF(keys) && !course->drive->bad_answer; i++) {
        const mcam_value *name = mcam_field(answer, keys[i]);
        if (name && name->type == MCAM_STRING && !mcam_get_montage(course->runtime, name->as.string)) {
            course->drive->bad_answer = must_copy(mcam_last_error(course->runtime));
        }
    }
}

void course_ask_chooser(Course *course, int tick)
{
    const Drive *drive = course->drive;
    const mcam_value armed = mcam_string(NULL, "armed");
    CheckQuestion question = {.rest = tick};
    char *texts[MAX_FACTS] = {0};
    for (int i = 0; i < MAX_FACTS && arguments_nth(drive->arguments, "--fact", i); i++) {
        texts[i] = must_copy(arguments_nth(drive->arguments, "--fact", i));
        add(&question, course_read_fact(texts[i], tick));
    }
    if (strcmp(drive->chooser, "bump") == 0) {
        add_bump_facts(&question, &armed);
    } else if (strcmp(drive->chooser, "climb") == 0) {
        add_climb_facts(&question);
    }
    const mcam_value *answer = NULL;
    const double time = (double)tick / COURSE_TICKS_PER_SECOND;
    course_expect(course, mcam_choose(course->runtime, drive->chooser, question.facts, question.count, time, &answer));
    course->answer = answer ? digest_value(1, answer) : 0;
    check_montages(course, answer);
    for (int i = 0; i < MAX_FACTS; i++) {
        free(texts[i]);
    }
}

/* The queries that `mooncam check` puts to a chooser. Each tick has another mix of the stock game's facts. */
#include <stdlib.h>
#include <string.h>

#include "cli/check/scenario.h"
#include "core/digest.h"

enum { MAX_FACTS = 64 };

typedef struct ChooserQuery {
    mcam_value facts[MAX_FACTS];
    uint32_t count;
    int rest; /* the tick's remaining digits, in mixed radix: one picks each fact's value */
} ChooserQuery;

bool scenario_knows_chooser(const char *name)
{
    return strcmp(name, "bump") == 0 || strcmp(name, "climb") == 0;
}

static int pick(ChooserQuery *query, int choices)
{
    const int choice = query->rest % choices;
    query->rest /= choices;
    return choice;
}

static void add(ChooserQuery *query, mcam_value fact)
{
    const mcam_value given = mcam_table(NULL, query->facts, query->count);
    if (query->count < MAX_FACTS && !mcam_field(&given, fact.key)) {
        query->facts[query->count++] = fact;
    }
}

static void add_bump_facts(ChooserQuery *query, const mcam_value *armed)
{
    static const char *const quadrants[] = {"right_front", "left_front", "right_back", "left_back"};
    add(query, mcam_string("side", pick(query, 2) ? "right" : "left"));
    add(query, mcam_boolean("heavy", pick(query, 2)));
    add(query, mcam_string("quadrant", quadrants[pick(query, COUNT_OF(quadrants))]));
    add(query, mcam_table("tags", armed, (uint32_t)pick(query, 2)));
    add(query, mcam_string("npc", pick(query, 2) ? "walker" : "guard"));
    add(query, mcam_number("speed", 2 * pick(query, 4)));
}

static void add_climb_facts(ChooserQuery *query)
{
    static const char *const moves[] = {"mantle", "climb_down", "vault", "hop"};
    static const char *const directions[] = {"up", "down", "left", "right", "ahead"};
    add(query, mcam_string("move", moves[pick(query, COUNT_OF(moves))]));
    add(query, mcam_string("direction", directions[pick(query, COUNT_OF(directions))]));
    add(query, mcam_string("from", pick(query, 2) ? "wall" : "ground"));
    add(query, mcam_number("height", 0.75 * pick(query, 3)));
    add(query, mcam_number("speed", 3 * pick(query, 3)));
}

static uint64_t digest_value(uint64_t digest, const mcam_value *value)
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
    digest = digest_bytes(digest, text, strlen(text));
    free(text);
    return digest;
}

static void check_montages(Scenario *scenario, const mcam_value *answer)
{
    static const char *const keys[] = {"montage", "player_montage", "npc_montage"};
    for (size_t i = 0; i < COUNT_OF(keys) && !scenario->run->bad_answer; i++) {
        const mcam_value *name = mcam_field(answer, keys[i]);
        if (name && name->type == MCAM_STRING && !mcam_get_montage(scenario->runtime, name->as.string)) {
            scenario->run->bad_answer = must_copy(mcam_last_error(scenario->runtime));
        }
    }
}

void scenario_ask_chooser(Scenario *scenario, int tick)
{
    const CheckRun *run = scenario->run;
    const mcam_value armed = mcam_string(NULL, "armed");
    ChooserQuery query = {.rest = tick};
    char *texts[MAX_FACTS] = {0};
    for (int i = 0; i < MAX_FACTS && arguments_nth(run->arguments, "--fact", i); i++) {
        texts[i] = must_copy(arguments_nth(run->arguments, "--fact", i));
        add(&query, scenario_read_fact(texts[i], tick));
    }
    if (strcmp(run->chooser, "bump") == 0) {
        add_bump_facts(&query, &armed);
    } else if (strcmp(run->chooser, "climb") == 0) {
        add_climb_facts(&query);
    }
    const mcam_value *answer = NULL;
    const double time = (double)tick / SCENARIO_TICKS_PER_SECOND;
    scenario_expect(scenario, mcam_choose(scenario->runtime, run->chooser, query.facts, query.count, time, &answer));
    scenario->answer = answer ? (uint32_t)digest_value(DIGEST_START, answer) : 0;
    check_montages(scenario, answer);
    for (int i = 0; i < MAX_FACTS; i++) {
        free(texts[i]);
    }
}

#include "viewer/model/trial.h"

#include <string.h>

#include "sim/character/controls.h"
#include "sim/game/told.h"
#include "sim/take/json.h"
#include "sim/take/take_parse.h"

#define TEXT_NAME "typed"

static bool is_live(const Playtest *playtest)
{
    return playtest->playback.transport == TRANSPORT_LIVE;
}

/* A field has one line, so its place is no news. */
static const char *without_place(const char *message)
{
    const char *space = strncmp(message, TEXT_NAME ":", sizeof TEXT_NAME) == 0 ? strchr(message, ' ') : NULL;
    return space ? space + 1 : message;
}

static bool fits_take(json_t *fields, Fault *fault)
{
    json_t *object = json_pack("{s:i,s:O}", "t", 0, "facts", fields);
    TakeLine line;
    const bool fits = take_parse_line(object, &line, fault);
    json_decref(line.cues);
    json_decref(object);
    return fits;
}

json_t *trial_parse(mcam_runtime *runtime, const char *text, Fault *fault)
{
    const bool has_braces = text[strspn(text, " ")] == '{';
    char *code = must_format("local vec3 = require('mooncam').vec3 return %s%s\n%s", has_braces ? "" : "{", text,
                             has_braces ? "" : "}");
    const mcam_value *table = NULL;
    const mcam_status status = mcam_parse_data(runtime, TEXT_NAME, code, strlen(code), &table);
    free(code);
    json_t *fields = NULL;
    if (status != MCAM_OK) {
        fault_set(fault, "%s", without_place(library_error(runtime)));
    } else if (table->type != MCAM_TABLE || (table->as.table.count > 0 && !table->as.table.entries[0].key)) {
        fault_set(fault, "each value needs a name, as in: speed = 4, side = \"left\"");
    } else {
        fields = table->as.table.count > 0 ? plain_to_json(table) : json_object();
    }
    mcam_free_value(runtime, table);
    if (fields && !fits_take(fields, fault)) {
        json_decref(fields);
        return NULL;
    }
    return fields;
}

/* `values` is taken over. */
static void add_values(json_t **object, json_t *values)
{
    *object = *object ? *object : json_object();
    json_object_update_new(*object, values);
}

static void lay_over(Playtest *playtest, Trial *trial, json_t *values)
{
    add_values(&trial->ever, json_incref(values));
    add_values(&trial->now, values);
    playtest_note_change(playtest);
}

/* The game tells cameras of these three by a fact as well. */
static bool has_fact(const char *name)
{
    const Action action = action_named(name);
    return action == ACTION_SPRINT || action == ACTION_CROUCH || action == ACTION_AIM;
}

void trial_set_facts(Playtest *playtest, json_t *facts)
{
    if (is_live(playtest)) {
        take_cue(playtest->playback.take, json_pack("{s:o}", "facts", facts));
    } else {
        lay_over(playtest, &playtest->tried_facts, facts);
    }
}

static bool cue_action(Playtest *playtest, const char *name, bool held, Fault *fault)
{
    json_t *cue = json_pack("{s:o}", held ? "press" : "release", text_to_json(name));
    const bool is_known = take_check_names(cue, playtest->runtime, fault);
    if (is_known) {
        take_cue(playtest->playback.take, json_incref(cue));
    }
    json_decref(cue);
    return is_known;
}

bool trial_set_action(Playtest *playtest, const char *name, bool held, Fault *fault)
{
    if (is_live(playtest)) {
        return cue_action(playtest, name, held, fault);
    }
    json_t *action = json_object();
    json_object_set_new(action, name, json_boolean(held));
    if (has_fact(name)) {
        add_values(&playtest->tried_facts.ever, json_incref(action));
    }
    lay_over(playtest, &playtest->tried_actions, action);
    return true;
}

void trial_let_go(Playtest *playtest, json_t *tried, const char *name)
{
    json_object_del(tried, name);
    playtest_note_change(playtest);
}

void trial_apply(void *user, uint32_t index, mcam_camera_id camera)
{
    (void)index;
    const Playtest *playtest = user;
    const Game *game = playtest->playback.game;
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(playtest->tried_actions.ever, name, value)
    {
        const json_t *tried = json_object_get(playtest->tried_actions.now, name);
        mcam_set_action(playtest->runtime, camera, name, tried ? json_is_true(tried) : game_holds_action(game, name));
    }
    json_object_foreach(playtest->tried_facts.ever, name, value)
    {
        const json_t *tried = json_object_get(playtest->tried_facts.now, name);
        tried = !tried && has_fact(name) ? json_object_get(playtest->tried_actions.now, name) : tried;
        mcam_value fact = plain_from_json(name, tried ? tried : game_fact(game, name), true);
        mcam_set_fact(playtest->runtime, camera, fact);
        plain_release(&fact);
    }
}

void trial_note_frame(Playtest *playtest)
{
    json_t *facts = playtest->tried_facts.now;
    json_t *actions = playtest->tried_actions.now;
    if (json_object_size(facts) + json_object_size(actions) == 0 || !is_live(playtest) || playtest->playback.seeking) {
        return;
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(actions, name, value)
    {
        Fault fault;
        if (!cue_action(playtest, name, json_is_true(value), &fault)) {
            console_log(playtest->console, MCAM_LOG_WARNING, "%s", fault.text);
        }
    }
    if (json_object_size(facts) > 0) {
        trial_set_facts(playtest, json_copy(facts));
    }
    json_object_clear(facts);
    json_object_clear(actions);
    playtest_note_change(playtest);
}

#include "script/run/faults.h"

#include "script/load/mod_state.h"

/* Frames in a row in which a script may fail before it is rested. Events come from outside, so they get more. */
enum { MOST_FAULTS = 3, MOST_EVENT_FAULTS = 10 };

/* Seconds. Each rest is twice the last. */
#define FIRST_REST 0.125
#define LONGEST_REST 4.0
#define REST_TO_GIVE_WAY 2.0
#define LAPSE 0.25 /* after a rest, with no new fault, that ends a run of them */

/* So that a rest also ends while the clock stands still. */
#define MOST_FRAMES_A_SECOND 1000

void faults_pass_time(CameraScripts *own)
{
    Sources *sources = &own->scripts->sources;
    own->clock += own->camera->input.real_dt;
    own->clock = sources->clock = own->clock > sources->clock ? own->clock : sources->clock;
}

static ScriptFaults *find(const CameraScripts *own, const Script *script, uint32_t key)
{
    for (uint32_t i = 0; i < own->faults.count; i++) {
        if (own->faults.items[i].script == script->digest && own->faults.items[i].key == key) {
            return &own->faults.items[i];
        }
    }
    return NULL;
}

/* A chooser's clock is the host's, and may go back. */
static double seconds_since(const CameraScripts *own, const ScriptFaults *faults)
{
    const double frames = fabs((double)own->camera->frame - (double)faults->frame);
    return fmax(fabs(own->camera->real_time - faults->time), frames / MOST_FRAMES_A_SECOND);
}

/* A script that misses one of these keeps wrong places for good. */
static bool has_places_to_move(const CameraState *camera)
{
    for (uint32_t i = 0; i < camera->events.count; i++) {
        if (event_moves_places(value_queue_at(&camera->events, i))) {
            return true;
        }
    }
    return false;
}

bool faults_is_resting(const CameraScripts *own, const Script *script, uint32_t key)
{
    const ScriptFaults *faults = own->faults.count > 0 ? find(own, script, key) : NULL;
    if (!faults || faults->lost_frame == own->camera->frame) {
        return faults != NULL;
    }
    return seconds_since(own, faults) < faults->rest && !faults->is_tried_anyway && !has_places_to_move(own->camera);
}

bool faults_keeps_failing(const CameraScripts *own, const Instance *instance)
{
    const ScriptFaults *faults = find(own, instance->script, instance->key);
    return faults && faults->rest > 0;
}

void faults_forget(CameraScripts *own, const Instance *instance)
{
    ScriptFaults *faults = find(own, instance->script, instance->key);
    if (faults) {
        *faults = own->faults.items[--own->faults.count];
    }
    for (uint32_t i = 0; i < instance->script->lineage_count; i++) {
        instance->script->lineage[i]->fault[0] = '\0';
    }
}

static void drop_lapsed(CameraScripts *own)
{
    for (uint32_t i = own->faults.count; i-- > 0;) {
        ScriptFaults *faults = &own->faults.items[i];
        if (faults->frame + 1 < own->camera->frame && seconds_since(own, faults) > faults->rest + LAPSE) {
            *faults = own->faults.items[--own->faults.count];
        }
    }
}

/* Null when out of memory. */
static ScriptFaults *count_fault(CameraScripts *own, const Instance *instance, bool is_event)
{
    const Script *script = instance->script;
    drop_lapsed(own);
    ScriptFaults *faults = find(own, script, instance->key);
    if (!faults) {
        faults = ARRAY_PUSH(own->scripts->allocator, &own->faults);
        if (!faults) {
            return NULL;
        }
        *faults = (ScriptFaults){.script = script->digest, .key = instance->key};
    }
    if (faults->frame != own->camera->frame) {
        faults->frame = own->camera->frame;
        faults->time = own->camera->real_time;
        if (++faults->count >= (is_event ? MOST_EVENT_FAULTS : MOST_FAULTS)) {
            faults->rest = faults->rest > 0 ? fmin(2 * faults->rest, LONGEST_REST) : FIRST_REST;
        }
    }
    faults->lost_frame = is_event ? faults->lost_frame : own->camera->frame;
    /* Each question to a chooser has facts of its own, so only a runaway is worth resting. */
    const bool is_chooser = instance->kind == FILE_CHOOSER || instance->kind == FILE_MONTAGE;
    faults->is_tried_anyway = is_chooser && !script->mod_state->sandbox->was_stopped;
    return faults;
}

/* Whether the file at fault should make room for an earlier text of its own, or for the script that it replaces. One
 * that has never worked does so at once. */
static bool gives_way(const Scripts *scripts, const Source *culprit, bool is_event, double rest)
{
    const bool has_run = source_version(culprit)->has_run;
    if (source_has_fallback(culprit)) {
        return !has_run || rest > 0;
    }
    const bool replaces_another =
        culprit->kind != FILE_LIB && sources_find(&scripts->sources, culprit->kind, culprit->name.text, culprit->order);
    return replaces_another && !is_event && (!has_run || rest >= REST_TO_GIVE_WAY);
}

/* Its mod's other scripts would fail with it, and only a new Lua state frees what it holds. */
static bool has_filled_memory(const Scripts *scripts, const Script *script)
{
    Sandbox *sandbox = script->mod_state->sandbox;
    if (!sandbox->was_out_of_memory) {
        return false;
    }
    lua_gc(sandbox->lua, LUA_GCCOLLECT);
    return sandbox_memory(sandbox) > scripts->limits.memory / 4 * 3;
}

FaultOutcome faults_add(CameraScripts *own, const Instance *instance, bool is_event, const char *message)
{
    Script *script = instance->script;
    Scripts *scripts = own->scripts;
    Source *culprit = mod_state_blame(script->mod_state, script_source(script), message);
    const ScriptFaults *faults = count_fault(own, instance, is_event);
    if (!faults) {
        return FAULT_NO_MEMORY;
    }
    if (gives_way(scripts, culprit, is_event, faults->rest) || has_filled_memory(scripts, script)) {
        faults_forget(own, instance);
        return scripts_fail(scripts, culprit, message) ? FAULT_REPLACED : FAULT_NO_MEMORY;
    }
    if (own->purpose == RUN_FRAME) {
        Source *reporter = culprit->kind == FILE_LIB ? script_source(script) : culprit;
        sources_report_fault(&scripts->sources, reporter, message, faults->count > 1);
    }
    return FAULT_SKIPPED;
}

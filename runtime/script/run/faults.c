#include "script/run/faults.h"

#include "script/load/mod_state.h"

/* Frames in a row in which a script may fail before it is rested. Events come from outside, so they get more. */
enum { MOST_FAULTS = 3, MOST_EVENT_FAULTS = 10 };

/* Seconds. Each rest is twice the last. */
#define FIRST_REST 0.125
#define LONGEST_REST 4.0
#define REST_TO_GIVE_WAY 2.0

static ScriptFaults *find(const CameraScripts *own, const Script *script)
{
    for (uint32_t i = 0; i < own->faults.count; i++) {
        if (own->faults.items[i].script == script->digest) {
            return &own->faults.items[i];
        }
    }
    return NULL;
}

bool faults_is_resting(const CameraScripts *own, const Script *script)
{
    const ScriptFaults *faults = own->faults.count > 0 ? find(own, script) : NULL;
    /* A chooser's clock is the host's, and may go back. */
    return faults &&
           (faults->lost_frame == own->camera->frame || fabs(own->camera->real_time - faults->time) < faults->rest);
}

bool faults_keeps_failing(const CameraScripts *own, const Script *script)
{
    const ScriptFaults *faults = find(own, script);
    return faults && faults->rest > 0;
}

void faults_forget(CameraScripts *own, const Script *script)
{
    ScriptFaults *faults = find(own, script);
    if (faults) {
        *faults = own->faults.items[--own->faults.count];
        for (uint32_t i = 0; i < script->lineage_count; i++) {
            sources_clear_fault(&own->scripts->sources, script->lineage[i]);
        }
    }
}

/* Null when out of memory. */
static ScriptFaults *count_fault(CameraScripts *own, const Script *script, bool is_event)
{
    ScriptFaults *faults = find(own, script);
    if (!faults && (faults = ARRAY_PUSH(own->scripts->allocator, &own->faults)) != NULL) {
        *faults = (ScriptFaults){.script = script->digest};
    }
    if (faults && faults->frame != own->camera->frame) {
        faults->frame = own->camera->frame;
        faults->time = own->camera->real_time;
        if (++faults->count >= (is_event ? MOST_EVENT_FAULTS : MOST_FAULTS)) {
            faults->rest = faults->rest > 0 ? fmin(2 * faults->rest, LONGEST_REST) : FIRST_REST;
        }
    }
    if (faults && !is_event) {
        faults->lost_frame = own->camera->frame;
    }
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
    if (sandbox_memory(sandbox) > scripts->limits.memory / 2) {
        lua_gc(sandbox->lua, LUA_GCCOLLECT);
    }
    return sandbox_memory(sandbox) > scripts->limits.memory / 4 * 3;
}

FaultOutcome faults_add(CameraScripts *own, Script *script, bool is_event, const char *message)
{
    Scripts *scripts = own->scripts;
    Source *culprit = mod_state_blame(script->mod_state, script_source(script), message);
    const ScriptFaults *faults = count_fault(own, script, is_event);
    if (!faults) {
        return FAULT_NO_MEMORY;
    }
    if (gives_way(scripts, culprit, is_event, faults->rest) || has_filled_memory(scripts, script)) {
        faults_forget(own, script);
        return scripts_fail(scripts, culprit, message) ? FAULT_REPLACED : FAULT_NO_MEMORY;
    }
    if (own->purpose == RUN_FRAME) {
        Source *reporter = culprit->kind == FILE_LIB ? script_source(script) : culprit;
        sources_report_fault(&scripts->sources, reporter, message, faults->time, faults->count > 1);
    }
    return FAULT_SKIPPED;
}

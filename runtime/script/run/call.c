#include "script/run/call.h"

#include "core/platform/platform.h"
#include "script/run/faults.h"

static mcam_status attempt(Call *call, lua_CFunction function, Error *error)
{
    Instance *instance = call->instance;
    Scripts *scripts = call->own->scripts;
    const CameraState *camera = call->camera;
    Source *source = script_source(instance->script);
    Sandbox *sandbox = instance->script->mod_state->sandbox;
    sandbox->path = source->path;
    sandbox->random = &instance->random;
    sandbox->time = camera->real_time;
    /* A mode's time starts when it enters, so that its course does not depend on the length of that frame. */
    const double dt = instance->script->on_real_clock ? camera->input.real_dt : camera->input.dt;
    call->dt = call->enters ? call->late : dt;
    call->is_in_handler = false;

    const double began = scripts->is_profiling ? platform_seconds() : 0;
    scripts->call = call;
    const mcam_status status = sandbox_run(sandbox, function, call, error);
    scripts->call = NULL;
    source->seconds += scripts->is_profiling ? platform_seconds() - began : 0;
    source->calls++;
    return status;
}

static void discard(Call *call)
{
    call->control = call->kept.control;
    call->steer = call->kept.steer;
    commands_truncate(&call->camera->commands, call->kept.commands);
    if (call->offset) {
        *call->offset = call->kept.offset;
    }
    slots_roll_back(&call->instance->slots);
}

void call_keep(Call *call)
{
    call->kept.control = call->control;
    call->kept.steer = call->steer;
    call->kept.commands = commands_count(&call->camera->commands);
    if (call->offset) {
        call->kept.offset = *call->offset;
    }
    slots_begin(&call->instance->slots, call->camera->frame);
}

static void note_success(const Call *call, Script *script)
{
    CameraScripts *own = call->own;
    const bool had_fault = call->lost_events > 0;
    if (own->faults.count > 0 && !had_fault) {
        own->has_changed = own->has_changed || (call->offset && faults_keeps_failing(own, call->instance));
        faults_forget(own, call->instance);
    }
    if (!script->has_run && own->purpose == RUN_FRAME && !had_fault) {
        script->has_run = true;
        mod_state_mark_run(script->mod_state, script_source(script));
    }
}

mcam_status call_run(Call *call, lua_CFunction function)
{
    CameraScripts *own = call->own;
    call->first = commands_count(&call->camera->commands);
    while (!own->scripts->needs_rebuild) {
        Script *script = call->instance->script;
        if (!script || (call->lost_events == 0 && faults_is_resting(own, script, call->instance->key))) {
            return MCAM_ERROR_SCRIPT;
        }
        Error error;
        call_keep(call);
        const mcam_status status = attempt(call, function, &error);
        if (status == MCAM_OK) {
            note_success(call, script);
            return MCAM_OK;
        }
        discard(call);
        if (status != MCAM_ERROR_SCRIPT || own->purpose == RUN_OUTGOING) {
            script->mod_state->depth = 0;
            return status;
        }

        const bool is_event = call->is_in_handler;
        const FaultOutcome outcome = faults_add(own, call->instance, is_event, error.text);
        if (!own->scripts->needs_rebuild) {
            camera_scripts_read_settings(own);
        }
        if (outcome == FAULT_NO_MEMORY) {
            break;
        }
        if (outcome == FAULT_SKIPPED && !is_event) {
            call->is_held = !faults_keeps_failing(own, call->instance);
            if (call->is_held) {
                slots_hold(&call->instance->slots);
            }
            return MCAM_ERROR_SCRIPT;
        }
        if (outcome == FAULT_SKIPPED) {
            call->lost_events++;
            call->next_event++;
        }
    }
    return MCAM_ERROR_MEMORY;
}

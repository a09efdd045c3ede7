#include "script/run/call.h"

#include "core/platform/platform.h"
#include "script/run/faults.h"

/* After this many of one frame's events have failed, a script gets no more of them. */
enum { MOST_LOST_EVENTS = 8 };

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
    call->dt = call->enters ? 0 : dt;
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

static void note_success(const Call *call, Script *script, bool had_fault)
{
    CameraScripts *own = call->own;
    if (own->faults.count > 0 && !had_fault) {
        faults_forget(own, script);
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
    for (int lost_events = 0; !own->scripts->needs_rebuild;) {
        Script *script = call->instance->script;
        if (!script || (lost_events == 0 && faults_is_resting(own, script))) {
            return MCAM_ERROR_SCRIPT;
        }
        Error error;
        call_keep(call);
        const mcam_status status = attempt(call, function, &error);
        if (status == MCAM_OK) {
            note_success(call, script, lost_events > 0);
            return MCAM_OK;
        }
        discard(call);
        if (status != MCAM_ERROR_SCRIPT || own->purpose == RUN_OUTGOING) {
            script->mod_state->depth = 0;
            return status;
        }

        const bool is_event = call->is_in_handler;
        const FaultOutcome outcome = faults_add(own, script, is_event, error.text);
        if (!own->scripts->needs_rebuild) {
            camera_scripts_read_settings(own);
        }
        if (outcome == FAULT_NO_MEMORY) {
            break;
        }
        if (outcome == FAULT_SKIPPED && !is_event) {
            return MCAM_ERROR_SCRIPT;
        }
        if (outcome == FAULT_SKIPPED) {
            call->next_event = ++lost_events < MOST_LOST_EVENTS ? call->next_event + 1 : call->camera->events.count;
        }
    }
    return MCAM_ERROR_MEMORY;
}

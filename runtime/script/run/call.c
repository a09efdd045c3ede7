#include "script/run/call.h"

#include "core/platform/platform.h"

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
    slots_begin(&instance->slots, camera->frame);

    const double began = scripts->is_profiling ? platform_seconds() : 0;
    scripts->call = call;
    const mcam_status status = sandbox_run(sandbox, function, call, error);
    scripts->call = NULL;
    source->seconds += scripts->is_profiling ? platform_seconds() - began : 0;
    source->calls++;
    return status;
}

mcam_status call_run(Call *call, lua_CFunction function)
{
    CameraScripts *own = call->own;
    Instance *instance = call->instance;
    const FrameControl control = call->control;
    const Steer steer = call->steer;
    call->first = commands_count(&call->camera->commands);
    while (instance->script && !own->scripts->needs_rebuild) {
        Script *script = instance->script;
        Error error;
        const mcam_status status = attempt(call, function, &error);
        if (status == MCAM_OK) {
            if (!script->has_run && own->purpose == RUN_FRAME) {
                script->has_run = true;
                mod_state_mark_run(script->mod_state, script_source(script));
            }
            return MCAM_OK;
        }

        call->control = control;
        call->steer = steer;
        commands_truncate(&call->camera->commands, call->first);
        slots_roll_back(&instance->slots);
        if (status != MCAM_ERROR_SCRIPT || own->purpose == RUN_OUTGOING) {
            script->mod_state->depth = 0;
            return status;
        }
        const bool is_whole = scripts_fail(own->scripts, script, error.text);
        if (!own->scripts->needs_rebuild) {
            camera_scripts_read_settings(own);
        }
        if (!is_whole) {
            return MCAM_ERROR_MEMORY;
        }
    }
    return own->scripts->needs_rebuild ? MCAM_ERROR_MEMORY : MCAM_ERROR_SCRIPT;
}

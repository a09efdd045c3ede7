/* The host's own requests for modes and shakes. */
#include "api/camera.h"

void mcam_init_request(mcam_request *value, uint32_t size)
{
    const mcam_request defaults = {.blend_in = -1, .blend_out = -1};
    growable_init(value, size, &defaults, sizeof defaults);
}

void mcam_init_shake_def(mcam_shake_def *value, uint32_t size)
{
    const mcam_shake_def defaults = {.scale = 1, .duration = -1, .falloff = 1};
    growable_init(value, size, &defaults, sizeof defaults);
}

mcam_status mcam_request_mode(mcam_runtime *runtime, mcam_camera_id camera, const mcam_request *request)
{
    REQUIRE_CAMERA(runtime, camera)
    if (!request) {
        found->camera.state.has_request = false;
        return MCAM_OK;
    }
    REQUIRE(runtime, has_size(request), "the request must come from mcam_default_request");
    mcam_request whole = mcam_default_request();
    growable_read(&whole, sizeof whole, request);
    Request made = {.priority = INFINITY, .by = "host", .blend_in = blend_default()};
    REQUIRE(runtime, isfinite(whole.blend_in) && isfinite(whole.blend_out), "the blend times must be finite");
    REQUIRE(runtime, name_set(&made.key, whole.key), "the key is over 120 bytes");
    REQUIRE(runtime, !whole.ease || ease_kind_from_name(whole.ease, &made.blend_in.ease.kind),
            "the ease must be \"linear\", \"in\", \"out\", \"in_out\" or \"smoothstep\"");
    REQUIRE(runtime, !whole.args || (whole.args->type == MCAM_TABLE && !value_fault(whole.args)),
            "the args must be a table of finite values, at most 32 deep");
    const mcam_status status = runtime_check_script(runtime, FILE_MODE, whole.mode, __func__);
    if (status != MCAM_OK) {
        return status;
    }
    if (!value_box_store(&found->camera.state.request_args, &runtime->allocator, whole.args)) {
        return error_no_memory(&runtime->error);
    }
    runtime_value_in(runtime, found->camera.state.request_args.value);
    name_set(&made.mode, whole.mode);
    made.args = found->camera.state.request_args.value;
    made.blend_in.freeze = whole.freeze;
    made.blend_out = made.blend_in;
    made.blend_in.time = whole.blend_in;
    made.blend_out.time = whole.blend_out;
    found->camera.state.request = made;
    found->camera.state.has_request = true;
    return MCAM_OK;
}

static mcam_status queue(mcam_runtime *runtime, HostCamera *found, const ShakeCommand *command, const char *call)
{
    Commands *commands = &found->camera.state.commands;
    if (commands->shakes.count >= MAX_COMMANDS) {
        return runtime_refuse(runtime, MCAM_ERROR_LIMIT, call, "256 orders about shakes are waiting already");
    }
    ShakeCommand *added = ARRAY_PUSH(&runtime->allocator, &commands->shakes);
    if (!added) {
        return error_no_memory(&runtime->error);
    }
    *added = *command;
    return MCAM_OK;
}

mcam_status mcam_start_shake(mcam_runtime *runtime, mcam_camera_id camera, const mcam_shake_def *def,
                             mcam_shake_id *result)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, def && has_size(def), "`def` must come from mcam_default_shake_def");
    mcam_shake_def whole = mcam_default_shake_def();
    growable_read(&whole, sizeof whole, def);
    const Space *space = &runtime->space;
    ShakeCommand command = {
        .action = SHAKE_START,
        .serial = found->camera.state.commands.last_shake + 1,
        .options = {whole.scale, whole.duration, whole.space, whole.rotation, whole.placed,
                    space_vector_in(space, whole.position), space_length_in(space, whole.inner),
                    space_length_in(space, whole.outer), whole.falloff},
    };
    REQUIRE(runtime, fabsf(whole.scale) <= 1000 && whole.falloff >= 0 && whole.falloff <= 100,
            "the scale must be within 1,000, and the falloff from 0 to 100");
    REQUIRE(runtime, (unsigned)whole.space <= MCAM_SHAKE_ROTATION, "the space is not one of mcam_shake_space");
    REQUIRE(runtime,
            is_in_extent(command.options.position) && are_finite_angles(whole.rotation) &&
                isfinite(whole.duration + whole.inner + whole.outer),
            "the duration, rotation, position and distances must be finite");
    mcam_status status = runtime_check_script(runtime, FILE_SHAKE, whole.name, __func__);
    if (status == MCAM_OK) {
        name_set(&command.name, whole.name);
        status = queue(runtime, found, &command, __func__);
    }
    if (status == MCAM_OK) {
        found->camera.state.commands.last_shake = command.serial;
    }
    if (status == MCAM_OK && result) {
        *result = (mcam_shake_id){command.serial, 1};
    }
    return status;
}

mcam_status mcam_stop_shake(mcam_runtime *runtime, mcam_camera_id camera, mcam_shake_id shake, bool at_once)
{
    REQUIRE_CAMERA(runtime, camera)
    if (shake.generation != 1 || shake.index > found->camera.state.commands.last_shake) {
        return runtime_refuse(runtime, MCAM_ERROR_STALE_ID, __func__, "this camera never started that shake");
    }
    const ShakeCommand command = {.action = at_once ? SHAKE_STOP_AT_ONCE : SHAKE_STOP, .serial = shake.index};
    return queue(runtime, found, &command, __func__);
}

mcam_status mcam_set_shake_scale(mcam_runtime *runtime, mcam_camera_id camera, float scale)
{
    REQUIRE_CAMERA(runtime, camera)
    REQUIRE(runtime, scale >= 0 && scale <= 1000, "the scale must be from 0 to 1,000");
    found->camera.state.shakes.scale = scale;
    return MCAM_OK;
}

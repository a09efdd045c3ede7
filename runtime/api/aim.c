#include "api/camera.h"
#include "collide/convert.h"

static mcam_hit hit_out(const mcam_runtime *runtime, mcam_hit hit)
{
    convert_hit_out(&runtime->space, &hit);
    return hit;
}

mcam_status mcam_find_aim(mcam_runtime *runtime, mcam_camera_id camera, mcam_vec3 muzzle, const mcam_aim **aim)
{
    REQUIRE_CAMERA(runtime, camera)
    const CameraState *state = &found->camera.state;
    const vec3s from = space_vector_in(&runtime->space, muzzle);
    REQUIRE(runtime, aim && is_in_extent(from), "`aim` must not be null, and the muzzle must be within 1e7 metres");
    REQUIRE(runtime, camera_has_run(state) && state->settings.camera.aim_range > 0,
            "set the param camera.aim_range above 0, and update the camera, before asking for its aim");
    const Aim own = camera_find_aim(state, own_point_in(&state->space, from));
    const vec3s seen = pose_project(&state->pose, state->input.aspect, own.point);
    found->aim = (mcam_aim){
        .size = sizeof found->aim,
        .point = space_vector_out(&runtime->space, own_point_out(&state->space, own.point)),
        .screen_x = seen.x,
        .screen_y = seen.y,
        .target = hit_out(runtime, own.target),
        .obstacle = hit_out(runtime, own.obstacle),
    };
    *aim = &found->aim;
    return MCAM_OK;
}

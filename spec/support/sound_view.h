/* What must hold in every frame, whatever the input. For the fuzzing harnesses and the soak. */
#pragma once

#include "sim/game/game.h"

static inline bool is_finite_vector(mcam_vec3 vector)
{
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static inline bool is_unit_vector(mcam_vec3 vector)
{
    return fabsf(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z - 1) < 1e-3F;
}

/* The first claim that a frame breaks, or null. NaN fails every comparison. */
static inline const char *frame_flaw(const Frame *frame)
{
    const mcam_view *view = &frame->view;
    const struct {
        bool holds;
        const char *claim;
    } claims[] = {
        {isfinite(frame->subject.x + frame->subject.y + frame->subject.z), "the subject is finite"},
        {is_finite_vector(view->eye) && is_finite_vector(view->pivot), "the eye and the pivot are finite"},
        {view->rotation.yaw > -180 && view->rotation.yaw <= 180, "the yaw is above -180 and at most 180"},
        {isfinite(view->rotation.pitch) && isfinite(view->rotation.roll), "the pitch and the roll are finite"},
        {is_unit_vector(view->right) && is_unit_vector(view->up) && is_unit_vector(view->forward),
         "the view's axes are unit vectors"},
        {view->fov > 0 && view->fov < 180, "the fov is between 0 and 180"},
        {view->near_plane > 0 && isfinite(view->near_plane), "the near plane is ahead of the eye"},
        {view->orthographic >= 0 && isfinite(view->orthographic), "the orthographic height is a length"},
        {isfinite(view->look_yaw) && fabsf(view->look_pitch) <= 90, "the look is finite and upright"},
        {isfinite(view->move_yaw) && isfinite(view->steered_yaw), "the movement yaw and the steering are finite"},
        {view->fade >= 0 && view->fade <= 1, "the fade is from 0 to 1"},
        {view->time_scale >= 0 && isfinite(view->time_scale), "the time scale is finite and not negative"},
    };
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        if (!claims[i].holds) {
            return claims[i].claim;
        }
    }
    for (uint32_t i = 0; i < frame->channel_count; i++) {
        if (!isfinite(frame->channels[i].as.number)) {
            return "every channel is finite";
        }
    }
    return NULL;
}

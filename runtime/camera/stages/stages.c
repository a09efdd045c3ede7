/* The stages that move and turn a view without looking at the world. */
#include "camera/rig.h"
#include "math/lag.h"

/* Within this many degrees of straight up or down, look_at limits how fast the yaw swings. */
#define POLE_CONE 25.0F

/* Before the boom the pivot goes along with the eye, so that an arm starts from where the eye was moved to. */
static void move_eye(Rig *rig, vec3s eye)
{
    rig->pose.eye = eye;
    if (!rig->boomed) {
        rig->pivot = eye;
    }
}

void stage_place(Rig *rig, vec3s point)
{
    rig->pose.eye = rig->pivot = rig->unlagged_pivot = point;
    rig->boomed = rig->foreseen = false;
}

void stage_boom(Rig *rig, vec3s offset)
{
    rig->pose.eye = glms_vec3_add(rig->pose.eye, basis_to_world(rig_basis(rig), offset));
    rig->boomed = true;
    rig->foreseen = false;
}

void stage_lag(Rig *rig, Memory memory, vec3s speed, float longest)
{
    struct {
        vec3s target, gap;
    } *last = memory.data;
    const vec3s target = rig->pose.eye;
    const vec3s gap =
        memory.fresh ? glms_vec3_zero() : lag_gap3(last->gap, glms_vec3_sub(target, last->target), speed, memory.dt);
    last->gap = longest > 0 ? vec3_limited(gap, longest) : gap;
    last->target = target;
    move_eye(rig, glms_vec3_add(target, last->gap));
}

void stage_lag_turn(Rig *rig, Memory memory, float speed)
{
    struct {
        versors value;
        mcam_angles target;
        float yaw, roll_gap;
    } *last = memory.data;
    const mcam_angles target = rig->pose.rotation;
    const mcam_angles level = {target.yaw, target.pitch, 0};
    if (memory.fresh || speed <= 0) {
        last->value = quat_from_angles(level);
        last->target = target;
        last->yaw = target.yaw;
        last->roll_gap = 0;
        return;
    }
    const int steps = sub_step_count(memory.dt, rig->settings->turn_step);
    const float closed = approach(0, 1, speed, memory.dt / (float)steps);
    const float yaw_travel = angle_wrapf(target.yaw - last->target.yaw);
    for (int i = 0; i < steps; i++) {
        /* Aiming at the middle of each sub-step cancels the error of holding the target still through it. */
        const float t = ((float)i + 0.5F) / (float)steps;
        const mcam_angles goal = {last->target.yaw + yaw_travel * t, glm_lerp(last->target.pitch, target.pitch, t), 0};
        last->value = quat_slerp(last->value, quat_from_angles(goal), closed);
    }
    /* The short way between two level views tilts the horizon, so roll lags on its own. */
    last->roll_gap = lag_gap(last->roll_gap, angle_wrapf(target.roll - last->target.roll), speed, memory.dt);
    const Basis basis = quat_to_basis(last->value);
    rig->pose.rotation = basis_to_angles(basis, last->yaw);
    rig->pose.rotation.roll = target.roll + last->roll_gap;
    last->yaw = rig->pose.rotation.yaw;
    last->target = target;
}

void stage_look_at(Rig *rig, Memory memory, vec3s point)
{
    mcam_angles *last = memory.data;
    const bool settled = memory.fresh || rig->cut;
    const vec3s direction = glms_vec3_sub(point, rig->pose.eye);
    mcam_angles angles = angles_toward(direction, settled ? rig->pose.rotation : *last);
    const float nearness = settled ? 0 : 1 - (90 - glm_max(fabsf(angles.pitch), fabsf(last->pitch))) / POLE_CONE;
    if (nearness > 0) {
        /* A target that passes overhead would flip the yaw in one frame. */
        const float most = rig->settings->pole_rate * memory.dt / nearness;
        angles.yaw = last->yaw + glm_clamp(angle_wrapf(angles.yaw - last->yaw), -most, most);
    }
    angles.roll = rig->pose.rotation.roll;
    rig->pose.rotation = *last = angles;
    last->yaw = angle_wrapf(last->yaw);
}

void stage_confine(Rig *rig, const Marker *volume, vec3s margin)
{
    move_eye(rig, volume_clamp(volume, rig->pose.eye, margin));
}

void stage_ride(Rig *rig, Memory memory, const Path *path, float distance, float speed)
{
    struct {
        float target, gap;
    } *last = memory.data;
    const float length = path_length(path);
    const float target = path->closed ? distance : glm_clamp(distance, 0, length);
    float travel = target - last->target;
    if (path->closed && length > 0) {
        travel = remainderf(travel, length);
    }
    last->gap = memory.fresh || rig->cut ? 0 : lag_gap(last->gap, travel, speed, memory.dt);
    last->target = target;
    stage_place(rig, path_point(path, target + last->gap, NULL));
}

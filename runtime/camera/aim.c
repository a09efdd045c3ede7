#include "camera/aim.h"

#include "camera/state.h"

/* Metres. A nearer point would take a wild turn to hold, and is taken to be this far beyond the pivot. */
#define NEAREST_HELD 1.5F

/* Metres short of the point at which the weapon's line counts as having reached it. */
#define ARRIVAL 0.02F

/* Degrees a second at which a turn that the modes did not take up is given back. */
#define RELEASE_RATE 60.0F

/* Turning the look moves offsets that depend on the pitch, so a hold goes on for a few frames to take that up. */
enum { SETTLING_FRAMES = 4 };

static mcam_hit cast(const CameraState *camera, vec3s from, vec3s to)
{
    mcam_actor_id ignored[IGNORED_CAPACITY];
    FrameControl control = {.ignored = ignored};
    camera_ignore_own(camera, &control);
    const mcam_filter filter = {.size = sizeof filter,
                                .ignored_tags = MCAM_TAG_CAMERA_ONLY,
                                .ignored_actors = ignored,
                                .ignored_actor_count = control.ignored_count};
    const mcam_capsule ray = {.centre = vec3_to_public(own_point_out(&camera->space, from))};
    mcam_hit hit;
    world_sweep(camera->world, &ray, vec3_to_public(own_vector_out(&camera->space, glms_vec3_sub(to, from))), &filter,
                &hit);
    return hit;
}

static float distance_to(const CameraState *camera, vec3s start, vec3s direction, mcam_hit *hit)
{
    const float range = camera->settings.camera.aim_range;
    *hit = cast(camera, start, vec3_along(start, direction, range));
    return hit->hit ? hit->fraction * range : range;
}

/* What lies between the eye and the subject cannot be aimed at. */
static vec3s axis_start(const Pose *pose, vec3s forward, vec3s pivot)
{
    return vec3_along(pose->eye, forward, glm_max(glms_vec3_dot(glms_vec3_sub(pivot, pose->eye), forward), 0));
}

Aim camera_find_aim(const CameraState *camera, vec3s muzzle)
{
    const Pose *pose = camera->stack.count > 0 ? &camera->stack.pose : &camera->pose;
    const vec3s forward = glms_vec3_negate(basis_from_angles(pose->rotation).back);
    const vec3s start = axis_start(pose, forward, camera->subject.pivot);
    Aim aim;
    aim.point = vec3_along(start, forward, distance_to(camera, start, forward, &aim.target));
    /* A muzzle that pokes through a wall has a line from there, which does not count. */
    aim.obstacle = cast(camera, camera_subject_chest(camera), muzzle);
    if (!aim.obstacle.hit) {
        const float reach = 1 - ARRIVAL / glm_max(glms_vec3_distance(muzzle, aim.point), ARRIVAL);
        aim.obstacle = cast(camera, muzzle, vec3_mix(muzzle, aim.point, reach));
    }
    if (aim.target.hit && !ID_IS_NONE(aim.target.actor) && ID_EQUAL(aim.obstacle.actor, aim.target.actor)) {
        aim.obstacle = (mcam_hit){.fraction = 1};
    }
    return aim;
}

static Basis look_axes(const CameraState *camera)
{
    const Steer *steer = &camera->stack.steer;
    return basis_from_angles((mcam_angles){camera_look_yaw(camera, steer), (float)steer->pitch, 0});
}

static bool is_aimable(const Stack *stack)
{
    for (uint32_t i = 0; i < stack->count; i++) {
        if (stack->entries[i].state != ENTRY_LIVE || !stack->entries[i].view.is_aimable) {
            return false;
        }
    }
    return true;
}

static void begin_hold(CameraState *camera)
{
    AimHold *hold = &camera->aim;
    const Basis look = look_axes(camera);
    mcam_hit hit;
    const float distance = distance_to(camera, glms_vec3_add(camera->subject.pivot, basis_to_world(&look, hold->start)),
                                       basis_to_world(&look, hold->direction), &hit);
    hold->point = vec3_along(hold->start, hold->direction, glm_max(distance, NEAREST_HELD));
}

/* Finds the swing about the pivot that brings the view's axis onto the held point, and turns the look by it. */
static void turn_look(CameraState *camera)
{
    AimHold *hold = &camera->aim;
    Stack *stack = &camera->stack;
    const mcam_angles rotation = stack->pose.rotation;
    const Basis before = look_axes(camera);
    const vec3s point = basis_to_world(&before, hold->point);
    const vec3s pivot = pose_to_local(&stack->pose, camera->subject.pivot);
    const float depth = sqrtf(glm_max(glms_vec3_norm2(point) - pivot.x * pivot.x - pivot.y * pivot.y, 1));
    const mcam_angles wanted = angles_showing(angles_toward(point, rotation), -pivot.x / depth, -pivot.y / depth);
    const double pitch = stack->steer.pitch;
    hold->yaw = angle_wrapf(wanted.yaw - rotation.yaw);
    stack_turn(stack, hold->yaw, wanted.pitch - rotation.pitch);
    hold->pitch = (float)(stack->steer.pitch - pitch);
    const Basis after = look_axes(camera);
    hold->point = basis_to_local(&after, point);
}

static void swing(Pose *pose, vec3s pivot, float yaw, float pitch)
{
    const vec3s local = pose_to_local(pose, pivot);
    pose->rotation.yaw += yaw;
    pose->rotation.pitch += pitch;
    const Basis basis = basis_from_angles(pose->rotation);
    pose->eye = glms_vec3_sub(pivot, basis_to_world(&basis, local));
}

void camera_hold_aim(CameraState *camera, bool is_cut)
{
    AimHold *hold = &camera->aim;
    Stack *stack = &camera->stack;
    const bool can_aim = is_aimable(stack);
    const vec2s shoulder = stack_top(stack)->view.shoulder;
    /* A mode may smooth its height by the pitch, and so go on moving after the hold has turned that. */
    const bool is_settling =
        hold->frames_left > 0 && camera->input.look_pitch == 0 && fabsf(shoulder.y - hold->shoulder.y) > 1e-5F;
    if (is_cut) {
        *hold = (AimHold){0};
    }
    if (!can_aim || !hold->was_aimable) {
        hold->frames_left = 0;
    } else if (stack->count > 1 || is_settling || fabsf(shoulder.x - hold->shoulder.x) > 1e-5F) {
        if (hold->frames_left == 0) {
            begin_hold(camera);
        }
        hold->frames_left = SETTLING_FRAMES + 1;
    }
    hold->frames_left -= hold->frames_left > 0;
    if (hold->frames_left > 0) {
        turn_look(camera);
    } else {
        const float most = RELEASE_RATE * (float)camera->input.real_dt;
        hold->yaw -= glm_clamp(hold->yaw, -most, most);
        hold->pitch -= glm_clamp(hold->pitch, -most, most);
    }
    const vec3s pivot = camera->subject.pivot;
    if (hold->yaw != 0 || hold->pitch != 0) {
        swing(&stack->pose, pivot, hold->yaw, hold->pitch);
    }

    const Basis look = look_axes(camera);
    const vec3s forward = glms_vec3_negate(basis_from_angles(stack->pose.rotation).back);
    hold->start = basis_to_local(&look, glms_vec3_sub(axis_start(&stack->pose, forward, pivot), pivot));
    hold->direction = basis_to_local(&look, forward);
    hold->shoulder = shoulder;
    hold->was_aimable = can_aim;
}

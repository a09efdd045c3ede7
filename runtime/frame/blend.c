/* Making one view of those that the modes have made. */
#include "frame/camera.h"

static RouteScene scene_of(Camera *camera)
{
    const CameraState *state = &camera->state;
    const Probe probe = camera_probe(state, &camera->scratch, &camera->scratch.control, 0);
    const vec3s chest = camera_subject_chest(state);
    const vec3s hips = vec3_mix(state->subject.capsule.position, chest, 0.7F);
    return (RouteScene){
        &state->stack, probe_ignoring(&probe, UNSEEN_TAGS), state->input.aspect, {chest, state->subject.pivot, hips}};
}

void camera_interrupt_blend(Camera *camera)
{
    const RouteScene scene = scene_of(camera);
    route_interrupt(&camera->state.route, &scene);
}

/* Outside a blend, a nudge of the eye leaves the view as its mode made it. A move of a metre keeps the subject on
 * screen, and one of two keeps it well in. */
void camera_hold_focus(Camera *camera, const Pose *wanted, Pose *pose)
{
    const CameraState *state = &camera->state;
    const float moved = glms_vec3_distance(pose->eye, wanted->eye);
    if (moved == 0 || pose->lens.orthographic > 0) {
        return;
    }
    const bool holds = state->stack.count > 1 && state->route.holds;
    const vec3s focus = holds ? scene_of(camera).body[state->route.focus] : camera_subject_chest(state);
    const float slack = moved < 1 ? 10 * (1 / moved - 1) : glm_max((1 - moved) / 2, -0.5F);
    route_hold(pose, wanted, focus, state->input.aspect, holds ? glm_min(slack, 0) : slack);
}

Pose camera_blend(Camera *camera)
{
    CameraState *state = &camera->state;
    Stack *stack = &state->stack;
    if (stack->count == 0) {
        return camera_start_pose(state, &stack->steer);
    }
    stack_blend_looks(stack);
    if (stack->count == 1) {
        stack->pose = stack_top(stack)->view.pose;
        return stack->pose;
    }
    if (camera->scratch.control.is_cut) {
        state->route = (BlendRoute){.mix = state->route.mix};
    }
    const RouteScene scene = scene_of(camera);
    route_plan(&state->route, &scene, stack);
    stack->pose = route_pose(&state->route, &scene, stack_top(stack)->share);
    return stack->pose;
}

#include "frame/camera.h"

void camera_init(Camera *camera, Scripts *scripts, const Scene *scene, const World *world, uint64_t seed)
{
    camera_state_init(&camera->state, scripts->allocator, scene, world, seed);
    camera_scripts_init(&camera->scripts, scripts, &camera->state, &camera->scratch);
    camera->scratch.debug.allocator = scripts->allocator;
}

void camera_free(Camera *camera)
{
    const Allocator *allocator = camera->state.allocator;
    if (allocator) {
        why_free(&camera->scripts);
        camera_scripts_free(&camera->scripts);
        camera_state_free(&camera->state);
        ARRAY_FREE(allocator, &camera->scratch.debug.shapes);
        value_queue_free(&camera->scratch.request_args, allocator);
        ARRAY_FREE(allocator, &camera->scratch.last_requests);
        ARRAY_FREE(allocator, &camera->scratch.last_adjustments);
    }
}

mcam_status camera_copy_to_spare(Camera *spare, const Camera *from, Error *error)
{
    if (!camera_state_copy(&spare->state, &from->state)) {
        return error_no_memory(error);
    }
    return camera_scripts_copy(&spare->scripts, &from->scripts, error);
}

mcam_status camera_copy(Camera *to, const Camera *from, Camera *spare, Error *error)
{
    const mcam_status status = camera_copy_to_spare(spare, from, error);
    if (status == MCAM_OK) {
        memory_swap(&to->state, &spare->state, sizeof to->state);
        camera_scripts_swap(&to->scripts, &spare->scripts);
        to->is_snapshot = true;
        to->scratch.debug.shapes.count = 0;
        if (to->scripts.why) {
            value_tree_clear(&to->scripts.why->answer);
        }
    }
    camera_scripts_clear(&spare->scripts);
    return status;
}

bool camera_shift_scripts(Camera *camera, vec3s offset, const char *type)
{
    CameraState *state = &camera->state;
    camera_scripts_shift(&camera->scripts, offset);
    const mcam_value field = mcam_vector("offset", vec3_to_public(offset));
    return state->events.count >= 2 * MAX_QUEUED_EVENTS ||
           value_queue_push_event(&state->events, state->allocator, type, &field, 1);
}

bool camera_shift_own(Camera *camera, vec3s offset)
{
    camera_state_shift(&camera->state, offset);
    return camera_shift_scripts(camera, offset, "origin_shift");
}

bool camera_shift(Camera *camera, vec3s offset)
{
    CameraState *state = &camera->state;
    for (uint32_t i = 0; i < state->commands.shakes.count; i++) {
        vec3s *waiting = &state->commands.shakes.items[i].options.position;
        *waiting = glms_vec3_add(*waiting, offset);
    }
    state->space.in_world = glms_vec3_add(state->space.in_world, offset);
    if (!own_is_turned(&state->space)) {
        return camera_shift_own(camera, offset);
    }
    const vec3s own_offset = own_vector_in(&state->space, offset);
    state->space.in_own = glms_vec3_add(state->space.in_own, own_offset);
    return camera_shift_own(camera, own_offset);
}

void camera_prefetch(const Camera *camera)
{
    enum { STAGES_WITH_SETTINGS = 5 };
    memory_fetch_early(camera, offsetof(Camera, scratch.ignored) + sizeof(mcam_actor_id));
    memory_fetch_early(&camera->state, offsetof(CameraState, stack.entries[0].view.channels));
    memory_fetch_early(&camera->state.settings, offsetof(Settings, stages[STAGES_WITH_SETTINGS]));
    memory_fetch_early(&camera->state.shakes, CACHE_LINE);
    camera_scripts_prefetch(&camera->scripts);
}

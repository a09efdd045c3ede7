#include "camera/state.h"

void camera_init(CameraState *camera, const Allocator *allocator, const Scene *scene, const World *world, uint64_t seed)
{
    camera->allocator = camera->debug.allocator = allocator;
    camera->scene = scene;
    camera->world = world;
    camera->seed = seed;
    camera->frame = 1;
    camera->shakes.scale = 1;
}

static void shift(vec3s *place, vec3s offset)
{
    *place = glms_vec3_add(*place, offset);
}

void camera_shift(CameraState *camera, vec3s offset)
{
    shift(&camera->subject.capsule.position, offset);
    shift(&camera->subject.pivot, offset);
    shift(&camera->pose.eye, offset);
    shift(&camera->stack.pose.eye, offset);
    shift(&camera->guard.last_eye, offset);
    for (uint32_t i = 0; i < camera->stack.count; i++) {
        shift(&camera->stack.entries[i]->view.pose.eye, offset);
        shift(&camera->stack.entries[i]->view.chest, offset);
    }
    for (uint32_t i = 0; i < camera->shakes.count; i++) {
        shift(&camera->shakes.items[i].options.position, offset);
    }
    for (uint32_t i = 0; i < camera->commands.shakes.count; i++) {
        shift(&camera->commands.shakes.items[i].options.position, offset);
    }
}

void facts_free(Facts *facts, const Allocator *allocator)
{
    for (uint32_t i = 0; i < facts->count; i++) {
        value_box_free(&facts->items[i].box, allocator);
    }
    ARRAY_FREE(allocator, facts);
}

void camera_free(CameraState *camera)
{
    const Allocator *allocator = camera->allocator;
    facts_free(&camera->facts, allocator);
    facts_free(&camera->actions, allocator);
    value_queue_free(&camera->events, allocator);
    value_queue_free(&camera->commands.args, allocator);
    value_queue_free(&camera->commands.events, allocator);
    ARRAY_FREE(allocator, &camera->commands.requests);
    ARRAY_FREE(allocator, &camera->commands.adjustments);
    ARRAY_FREE(allocator, &camera->commands.shakes);
    ARRAY_FREE(allocator, &camera->debug.shapes);
}

void camera_turn(CameraState *camera, double yaw, double pitch)
{
    steer_turn(&camera->steer, yaw, pitch);
    for (uint32_t i = 0; i < camera->stack.count; i++) {
        steer_turn(&camera->stack.entries[i]->view.steer, yaw, pitch);
    }
}

Probe camera_probe(CameraState *camera, uint32_t debug_flag)
{
    return (Probe){
        .world = camera->world,
        .filter = {.size = sizeof(mcam_filter),
                   .ignored_tags = MCAM_TAG_IGNORE_CAMERA,
                   .ignored_actors = camera->commands.ignored,
                   .ignored_actor_count = camera->commands.wishes.ignored_count,
                   .behind_tags = MCAM_TAG_CAMERA_ONLY,
                   .plane_point = vec3_to_public(camera->subject.capsule.position),
                   .plane_normal = vec3_to_public(camera->subject.facing)},
        .sweeps = &camera->sweeps,
        .debug = (camera->debug.flags & debug_flag) ? &camera->debug : NULL,
    };
}

vec3s camera_actor_pivot(const CameraState *camera, const Capsule *capsule)
{
    return vec3_raised(capsule->position,
                       camera->settings.camera.pivot_height * capsule->height / DEFAULT_CAPSULE_HEIGHT);
}

vec3s camera_actor_chest(const CameraState *camera, const Capsule *capsule)
{
    return vec3_raised(capsule->position,
                       camera->settings.camera.chest_height * capsule->height / DEFAULT_CAPSULE_HEIGHT);
}

void camera_begin_rig(CameraState *camera, const Steer *steer, Rig *rig)
{
    const CameraSettings *settings = &camera->settings.camera;
    const Actor *safe = pool_get(&camera->scene->actors, camera->subject.safe_actor);
    stage_place(rig, camera->subject.pivot);
    rig->pose.rotation = (mcam_angles){camera_look_yaw(camera, steer), (float)steer->pitch, 0};
    rig->pose.lens = (Lens){settings->fov, settings->near_plane, 0};
    rig->kept = 1;
    rig->anchor = (Anchor){safe ? &safe->capsule : &camera->subject.capsule, camera_subject_chest(camera)};
    rig->aspect = camera->input.aspect;
    rig->cut = camera->cut;
    rig->probe = camera_probe(camera, MCAM_DEBUG_ARMS);
    rig->settings = settings;
    rig->basis_of = (mcam_angles){NAN, NAN, NAN};
}

Fact *facts_find(const Facts *facts, uint32_t hash, const char *name)
{
    for (uint32_t i = 0; i < facts->count; i++) {
        Fact *fact = &facts->items[i];
        if (fact->hash == hash && strcmp(fact->box.value->key, name) == 0) {
            return fact;
        }
    }
    return NULL;
}

void facts_remove(Facts *facts, const Allocator *allocator, const char *name)
{
    Fact *fact = facts_find(facts, name_hash(name), name);
    if (fact) {
        value_box_free(&fact->box, allocator);
        *fact = facts->items[--facts->count];
    }
}

Fact *facts_store(Facts *facts, const Allocator *allocator, const mcam_value *value)
{
    const uint32_t hash = name_hash(value->key);
    Fact *fact = facts_find(facts, hash, value->key);
    if (fact) {
        return value_box_store(&fact->box, allocator, value) ? fact : NULL;
    }
    Fact added = {.hash = hash};
    if (!ARRAY_RESERVE(allocator, facts, (size_t)facts->count + 1) || !value_box_store(&added.box, allocator, value)) {
        return NULL;
    }
    facts->items[facts->count] = added;
    return &facts->items[facts->count++];
}

/* The calls of mooncam/scene.h. */
#include "api/runtime.h"

#define BAD_PLACE "positions, sizes and rotations must be finite, and within 1e7 metres"

enum { MAX_ACTOR_POINTS = 256, MAX_PATH_POINTS = 65536 };

void mcam_init_actor_def(mcam_actor_def *value, uint32_t size)
{
    const mcam_actor_def defaults = {.radius = -1, .height = -1};
    growable_init(value, size, &defaults, sizeof defaults);
}

void mcam_init_marker_def(mcam_marker_def *value, uint32_t size)
{
    const mcam_marker_def defaults = {.kind = MCAM_MARKER_POSE};
    growable_init(value, size, &defaults, sizeof defaults);
}

/* Declares `found`, or returns from the public call that it stands in. */
#define REQUIRE_ACTOR(runtime, id)                                                                               \
    REQUIRE_RUNTIME(runtime);                                                                                    \
    Actor *found = pool_get(&(runtime)->scene.actors, ID_OF(id));                                                \
    if (!found) {                                                                                                \
        return runtime_refuse(runtime, MCAM_ERROR_STALE_ID, __func__, "the actor was destroyed, or never made"); \
    }

mcam_status mcam_create_actor(mcam_runtime *runtime, const mcam_actor_def *def, mcam_actor_id *result)
{
    REQUIRE(runtime, def && result, "`def` and `result` must not be null");
    REQUIRE(runtime, has_size(def), "`def` must come from mcam_default_actor_def");
    mcam_actor_def whole = mcam_default_actor_def();
    growable_read(&whole, sizeof whole, def);
    Actor actor = {
        .capsule = {.position = space_vector_in(&runtime->space, whole.position),
                    .rotation = whole.rotation,
                    .radius = space_length_or(&runtime->space, whole.radius, DEFAULT_CAPSULE_RADIUS),
                    .height = space_length_or(&runtime->space, whole.height, DEFAULT_CAPSULE_HEIGHT)},
        .tags = whole.tags,
        .user = whole.user,
    };
    REQUIRE(runtime, name_set(&actor.name, whole.name), "the name is over 120 bytes");
    REQUIRE(runtime,
            is_in_extent(actor.capsule.position) && are_finite_angles(whole.rotation) &&
                is_in_extent(vec3_make(actor.capsule.radius, actor.capsule.height, 0)),
            BAD_PLACE);
    Id id = ID_OF(whole.id);
    const char *problem = pool_id_problem(&runtime->scene.actors, id);
    REQUIRE(runtime, !problem, problem);
    Actor *added = pool_add_as(&runtime->scene.actors, &runtime->allocator, &id);
    if (!added) {
        return error_no_memory(&runtime->error);
    }
    *added = actor;
    *result = ID_AS(mcam_actor_id, id);
    return MCAM_OK;
}

mcam_status mcam_destroy_actor(mcam_runtime *runtime, mcam_actor_id actor)
{
    REQUIRE_ACTOR(runtime, actor)
    scene_remove_actor(&runtime->scene, &runtime->allocator, ID_OF(actor));
    return MCAM_OK;
}

mcam_status mcam_move_actor(mcam_runtime *runtime, mcam_actor_id actor, mcam_vec3 position, mcam_vec3 velocity,
                            mcam_angles rotation)
{
    REQUIRE_ACTOR(runtime, actor)
    Capsule capsule = found->capsule;
    capsule.position = space_vector_in(&runtime->space, position);
    capsule.velocity = space_vector_in(&runtime->space, velocity);
    capsule.rotation = rotation;
    REQUIRE(runtime, is_in_extent(capsule.position) && is_in_extent(capsule.velocity) && are_finite_angles(rotation),
            BAD_PLACE);
    found->capsule = capsule;
    return MCAM_OK;
}

mcam_status mcam_set_actor_tags(mcam_runtime *runtime, mcam_actor_id actor, mcam_tags tags)
{
    REQUIRE_ACTOR(runtime, actor)
    found->tags = tags;
    return MCAM_OK;
}

mcam_status mcam_set_actor_point(mcam_runtime *runtime, mcam_actor_id actor, const char *name, mcam_vec3 offset)
{
    REQUIRE_ACTOR(runtime, actor)
    REQUIRE(runtime, is_name(name), BAD_NAME);
    REQUIRE(runtime, is_in_extent(space_vector_in(&runtime->space, offset)), BAD_PLACE);
    ActorPoint *point = actor_point(found, name);
    if (!point && found->points.count == MAX_ACTOR_POINTS) {
        return runtime_refuse(runtime, MCAM_ERROR_LIMIT, __func__, "an actor may have 256 points, and no more");
    }
    point = point ? point : ARRAY_PUSH(&runtime->allocator, &found->points);
    if (!point) {
        return error_no_memory(&runtime->error);
    }
    name_set(&point->name, name);
    point->offset = space_vector_in(&runtime->space, offset);
    return MCAM_OK;
}

static const char *find_fault(const Space *space, const mcam_marker_def *def)
{
    if ((unsigned)def->kind > MCAM_MARKER_VOLUME) {
        return "the kind is not one of mcam_marker_kind";
    }
    if (!is_in_extent(space_vector_in(space, def->position)) || !is_in_extent(space_vector_in(space, def->half_size)) ||
        !are_finite_angles(def->rotation)) {
        return BAD_PLACE;
    }
    if (def->data && (def->data->type != MCAM_TABLE || value_fault(def->data))) {
        return "the data must be a table of finite values, at most 32 deep";
    }
    if (def->kind != MCAM_MARKER_PATH) {
        return NULL;
    }
    if (!def->points || def->point_count < 2 || def->point_count > MAX_PATH_POINTS) {
        return "a path needs from 2 to 65,536 points";
    }
    for (uint32_t i = 0; i < def->point_count; i++) {
        if (!is_in_extent(space_vector_in(space, def->points[i]))) {
            return BAD_PLACE;
        }
    }
    return NULL;
}

mcam_status mcam_create_marker(mcam_runtime *runtime, const mcam_marker_def *def, mcam_marker_id *result)
{
    REQUIRE(runtime, def && has_size(def), "`def` must come from mcam_default_marker_def");
    mcam_marker_def whole = mcam_default_marker_def();
    growable_read(&whole, sizeof whole, def);
    const char *fault = find_fault(&runtime->space, &whole);
    REQUIRE(runtime, !fault, fault);
    Id id = ID_OF(whole.id);
    const char *problem = pool_id_problem(&runtime->scene.markers, id);
    REQUIRE(runtime, !problem, problem);
    Marker marker = {
        .kind = whole.kind,
        .tags = whole.tags,
        .position = space_vector_in(&runtime->space, whole.position),
        .half_size = glms_vec3_abs(space_vector_in(&runtime->space, whole.half_size)),
        .basis = basis_from_angles(whole.rotation),
        .rotation = whole.rotation,
    };
    REQUIRE(runtime, name_set(&marker.name, whole.name), "the name is over 120 bytes");
    marker.data = whole.data ? value_copy(&runtime->allocator, whole.data) : NULL;
    runtime_value_in(runtime, marker.data);
    const bool is_whole =
        (marker.data || !whole.data) && marker_shape(&marker, &runtime->allocator, &runtime->space, &whole);
    Marker *added = is_whole ? pool_add_as(&runtime->scene.markers, &runtime->allocator, &id) : NULL;
    if (!added) {
        marker_free(&marker, &runtime->allocator);
        return error_no_memory(&runtime->error);
    }
    *added = marker;
    if (result) {
        *result = ID_AS(mcam_marker_id, id);
    }
    return MCAM_OK;
}

mcam_status mcam_destroy_marker(mcam_runtime *runtime, mcam_marker_id marker)
{
    REQUIRE_RUNTIME(runtime);
    if (!pool_get(&runtime->scene.markers, ID_OF(marker))) {
        return runtime_refuse(runtime, MCAM_ERROR_STALE_ID, __func__, "the marker was destroyed, or never made");
    }
    scene_remove_marker(&runtime->scene, &runtime->allocator, ID_OF(marker));
    return MCAM_OK;
}

/* The calls of mooncam/collision.h: they check and convert, and the world does the work. */
#include "api/runtime.h"
#include "collide/convert.h"
#include "collide/face.h"

#define BAD_SHAPE "the shape is null, has a number that is not finite or is over 1e9, or has a negative radius"
#define BAD_FILTER \
    "the filter is not from mcam_default_filter, lacks its ignored actors, or has a plane that is not finite"
#define BAD_POSE "the position is not finite or is over 1e9, or the rotation is not a unit quaternion"

void mcam_init_mesh_def(mcam_mesh_def *value, uint32_t size)
{
    const mcam_mesh_def defaults = {0};
    growable_init(value, size, &defaults, sizeof defaults);
}

void mcam_init_body_def(mcam_body_def *value, uint32_t size)
{
    const mcam_body_def defaults = {.shape = MCAM_SHAPE_BOX, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    growable_init(value, size, &defaults, sizeof defaults);
}

void mcam_init_filter(mcam_filter *value, uint32_t size)
{
    const mcam_filter defaults = {0};
    growable_init(value, size, &defaults, sizeof defaults);
}

void mcam_init_collision(mcam_collision *value, uint32_t size)
{
    const mcam_collision defaults = {0};
    growable_init(value, size, &defaults, sizeof defaults);
}

/* NaN if any part is, so one comparison checks a sum of these. */
static float magnitude(mcam_vec3 v)
{
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

static bool is_shape(const mcam_capsule *shape)
{
    return shape && shape->radius >= 0 &&
           magnitude(shape->centre) + magnitude(shape->half_axis) + shape->radius <= MAX_COORDINATE;
}

static bool is_pose(mcam_vec3 position, mcam_quat turn)
{
    const float squared = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
    return magnitude(position) <= MAX_COORDINATE && fabsf(squared - 1) < 0.1F;
}

/* Puts the call's name before the message of a failure from below. */
static mcam_status report(mcam_runtime *runtime, const char *call, mcam_status status, const Error *error)
{
    return status == MCAM_OK ? MCAM_OK : runtime_refuse(runtime, status, call, error->text);
}

static mcam_status report_id(mcam_runtime *runtime, const char *call, bool live)
{
    return live ? MCAM_OK : runtime_refuse(runtime, MCAM_ERROR_STALE_ID, call, "it was destroyed, or never made");
}

mcam_status mcam_create_mesh(mcam_runtime *runtime, const mcam_mesh_def *def, mcam_mesh_id *result)
{
    REQUIRE(runtime, def && result, "the definition or the result is null");
    REQUIRE(runtime, def->size >= sizeof def->size, "the definition is not from mcam_default_mesh_def");
    mcam_mesh_def whole = mcam_default_mesh_def();
    growable_read(&whole, sizeof whole, def);
    REQUIRE(runtime, whole.vertices || whole.triangle_count == 0, "the vertices are null");
    Error error;
    return report(runtime, __func__, world_create_mesh(runtime->world, &whole, result, &error), &error);
}

mcam_status mcam_destroy_mesh(mcam_runtime *runtime, mcam_mesh_id mesh)
{
    REQUIRE_RUNTIME(runtime);
    return report_id(runtime, __func__, world_destroy_mesh(runtime->world, mesh));
}

static bool is_scale(float factor)
{
    return fabsf(factor) >= 1e-6F && fabsf(factor) <= 1e6F;
}

/* Null when there is none. */
static const char *shape_problem(const mcam_body_def *def)
{
    const mcam_vec3 half = def->half_size;
    switch (def->shape) {
    case MCAM_SHAPE_BOX:
        return half.x >= 0 && half.y >= 0 && half.z >= 0 && magnitude(half) <= MAX_COORDINATE
                   ? NULL
                   : "a box's half size must be from 0 to 1e9";
    case MCAM_SHAPE_CAPSULE:
        return def->radius > 0 && def->half_height >= 0 && def->radius + def->half_height <= MAX_COORDINATE
                   ? NULL
                   : "a capsule's radius must be above 0, and its half height from 0 to 1e9";
    case MCAM_SHAPE_MESH:
        return is_scale(def->scale.x) && is_scale(def->scale.y) && is_scale(def->scale.z)
                   ? NULL
                   : "each part of a mesh's scale must be from 1e-6 to 1e6, or the negative of that";
    }
    return "the shape is not a box, a capsule or a mesh";
}

/* A size turns with the axes, but has no sign. */
static mcam_vec3 half_size_in(const Space *space, mcam_vec3 half_size)
{
    const vec3s turned = space_vector_in(space, half_size);
    return (mcam_vec3){fabsf(turned.x), fabsf(turned.y), fabsf(turned.z)};
}

/* Each of the library's axes takes the factor of the host's that it lies along. False when it lies along none, and the
 * factors differ. */
static bool scale_in(const Space *space, mcam_vec3 *scale)
{
    const vec3s given = vec3_from_public(*scale);
    vec3s own = given;
    for (int axis = 0; axis < 3; axis++) {
        vec3s unit = glms_vec3_zero();
        unit.raw[axis] = 1;
        const vec3s along = glms_vec3_abs(vec3_from_public(space_direction_out(space, unit)));
        own.raw[axis] = given.raw[along.x == glms_vec3_max(along) ? 0 : along.y >= along.z ? 1 : 2];
        for (int other = 0; other < 3; other++) {
            if (along.raw[other] > 1e-4F && given.raw[other] != own.raw[axis]) {
                return false;
            }
        }
    }
    *scale = vec3_to_public(own);
    return true;
}

mcam_status mcam_create_body(mcam_runtime *runtime, const mcam_body_def *def, mcam_body_id *result)
{
    REQUIRE(runtime, def, "the definition is null");
    REQUIRE(runtime, def->size >= sizeof def->size, "the definition is not from mcam_default_body_def");
    mcam_body_def own = mcam_default_body_def();
    growable_read(&own, sizeof own, def);
    REQUIRE(runtime, is_pose(own.position, own.rotation), BAD_POSE);
    const char *problem = shape_problem(&own);
    problem = problem ? problem : pool_id_problem(world_bodies(runtime->world), ID_OF(own.id));
    REQUIRE(runtime, !problem, problem);

    const Space *space = &runtime->space;
    REQUIRE(runtime, own.shape != MCAM_SHAPE_MESH || scale_in(space, &own.scale),
            "an uneven scale needs the runtime's right, up and forward to lie along X, Y and Z");
    const versors turn = space_quat_in(space, own.rotation);
    own.rotation = (mcam_quat){turn.x, turn.y, turn.z, turn.w};
    own.position = convert_vector_in(space, own.position);
    own.half_size = half_size_in(space, own.half_size);
    own.radius = space_length_in(space, own.radius);
    own.half_height = space_length_in(space, own.half_height);
    mcam_body_id unwanted;
    Error error;
    const mcam_status status = world_create_body(runtime->world, &own, result ? result : &unwanted, &error);
    return report(runtime, __func__, status, &error);
}

mcam_status mcam_destroy_body(mcam_runtime *runtime, mcam_body_id body)
{
    REQUIRE_RUNTIME(runtime);
    return report_id(runtime, __func__, world_destroy_body(runtime->world, body));
}

mcam_status mcam_move_body(mcam_runtime *runtime, mcam_body_id body, mcam_vec3 position, mcam_quat rotation)
{
    REQUIRE(runtime, is_pose(position, rotation), BAD_POSE);
    const Space *space = &runtime->space;
    const bool live =
        world_move_body(runtime->world, body, space_vector_in(space, position), space_quat_in(space, rotation));
    return report_id(runtime, __func__, live);
}

static NEVER_INLINE const mcam_filter *convert_filter(const Space *space, const mcam_filter *given, mcam_filter *copy)
{
    *copy = (mcam_filter){.size = sizeof *copy};
    if (given) {
        if (given->size < sizeof given->size) {
            return NULL;
        }
        growable_read(copy, sizeof *copy, given);
        copy->plane_point = convert_vector_in(space, copy->plane_point);
        copy->plane_normal = convert_direction_in(space, copy->plane_normal);
    }
    return copy;
}

/* The filter whole and in the library's terms, which is the host's own where that will do. Null when it is at fault. */
static ALWAYS_INLINE const mcam_filter *read_filter(const Space *space, const mcam_filter *given, mcam_filter *copy)
{
    const bool usable = given && given->size >= sizeof *given && space->is_own;
    const mcam_filter *filter = usable ? given : convert_filter(space, given, copy);
    if (!filter || (filter->ignored_actor_count > 0 && !filter->ignored_actors)) {
        return NULL;
    }
    const bool has_plane = filter->behind_tags != 0;
    return !has_plane || magnitude(filter->plane_point) + magnitude(filter->plane_normal) < INFINITY ? filter : NULL;
}

static NEVER_INLINE void sweep_converted(const mcam_runtime *runtime, const mcam_capsule *shape, mcam_vec3 move,
                                         const mcam_filter *filter, mcam_hit *result)
{
    const Space *space = &runtime->space;
    const mcam_capsule own = convert_capsule_in(space, shape);
    world_sweep(runtime->world, &own, convert_vector_in(space, move), filter, result);
    convert_hit_out(space, result);
}

mcam_status mcam_sweep(mcam_runtime *runtime, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter,
                       mcam_hit *result)
{
    REQUIRE(runtime, is_shape(shape), BAD_SHAPE);
    REQUIRE(runtime, magnitude(move) <= MAX_COORDINATE, "the move is not finite or is over 1e9");
    REQUIRE(runtime, result, "the result is null");
    const Space *space = &runtime->space;
    mcam_filter copy;
    filter = read_filter(space, filter, &copy);
    REQUIRE(runtime, filter, BAD_FILTER);
    if (space->is_own) {
        world_sweep(runtime->world, shape, move, filter, result);
    } else {
        sweep_converted(runtime, shape, move, filter, result);
    }
    return MCAM_OK;
}

/* A move and its radius are summed side by side, which a compiler does in one instruction. */
static bool are_feelers(const mcam_feeler *feelers, uint32_t count)
{
    float sums[4] = {0};
    float least_radius = 0;
    for (uint32_t i = 0; i < count; i++) {
        float parts[4];
        memcpy(parts, &feelers[i], sizeof parts);
        UNROLL(1)
        for (int part = 0; part < 4; part++) {
            sums[part] += fabsf(parts[part]);
        }
        least_radius = lesserf(least_radius, feelers[i].radius);
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]) <= MAX_COORDINATE && least_radius >= 0;
}

static NEVER_INLINE void sweep_converted_fan(const mcam_runtime *runtime, mcam_vec3 origin, const mcam_feeler *feelers,
                                             uint32_t count, const mcam_filter *filter, mcam_hit *results)
{
    const Space *space = &runtime->space;
    mcam_feeler own[MCAM_MAX_FAN] = {0};
    for (uint32_t i = 0; i < count; i++) {
        own[i] = (mcam_feeler){convert_vector_in(space, feelers[i].move), space_length_in(space, feelers[i].radius),
                               feelers[i].ignored_tags};
    }
    world_sweep_fan(runtime->world, convert_vector_in(space, origin), own, count, filter, results);
    for (uint32_t i = 0; i < count; i++) {
        convert_hit_out(space, &results[i]);
    }
}

mcam_status mcam_sweep_fan(mcam_runtime *runtime, mcam_vec3 origin, const mcam_feeler *feelers, uint32_t count,
                           const mcam_filter *filter, mcam_hit *results)
{
    REQUIRE(runtime, count <= MCAM_MAX_FAN, "a fan has at most 16 feelers");
    REQUIRE(runtime, count == 0 || (feelers && results), "the feelers or the results are null");
    REQUIRE(runtime, magnitude(origin) <= MAX_COORDINATE, "the origin is not finite or is over 1e9");
    REQUIRE(runtime, are_feelers(feelers, count),
            "a feeler has a number that is not finite or is too large, or has a negative radius");
    mcam_filter copy;
    filter = read_filter(&runtime->space, filter, &copy);
    REQUIRE(runtime, filter, BAD_FILTER);
    if (runtime->space.is_own) {
        world_sweep_fan(runtime->world, origin, feelers, count, filter, results);
    } else {
        sweep_converted_fan(runtime, origin, feelers, count, filter, results);
    }
    return MCAM_OK;
}

const mcam_hit_info *mcam_get_hit_info(mcam_runtime *runtime, const mcam_hit *hit)
{
    if (!runtime_is_ready(runtime) || !hit || !(magnitude(hit->point) + magnitude(hit->normal) < INFINITY)) {
        runtime_refuse(runtime, MCAM_ERROR_ARGUMENT, __func__, "the hit is null or has a number that is not finite");
        return NULL;
    }
    if (!hit->hit) {
        return NULL;
    }
    const Actor *actor = pool_get(&runtime->scene.actors, ID_OF(hit->actor));
    mcam_hit_info info = {
        .size = sizeof info, .triangle = -1, .actor_user = actor ? actor->user : 0, .face_normal = hit->normal};
    if (!world_is_hosts_own(runtime->world)) {
        const Space *space = &runtime->space;
        const Body *body = pool_get(world_bodies(runtime->world), ID_OF(hit->body));
        HitFace face;
        if (!body || !body_find_face(body, convert_vector_in(space, hit->point),
                                     convert_direction_in(space, hit->normal), &face)) {
            runtime_refuse(runtime, MCAM_ERROR_STALE_ID, __func__,
                           "the body has moved or been destroyed since the hit");
            return NULL;
        }
        info.triangle = face.triangle;
        info.body_user = body->user;
        info.face_normal = convert_direction_out(space, face.normal);
    }
    runtime->info.hit = info;
    return &runtime->info.hit;
}

mcam_status mcam_overlap(mcam_runtime *runtime, const mcam_capsule *shape, const mcam_filter *filter,
                         mcam_contact *contacts, uint32_t capacity, uint32_t *count)
{
    REQUIRE(runtime, is_shape(shape), BAD_SHAPE);
    REQUIRE(runtime, count && (contacts || capacity == 0), "the contacts or the count is null");
    const Space *space = &runtime->space;
    mcam_filter copy;
    filter = read_filter(space, filter, &copy);
    REQUIRE(runtime, filter, BAD_FILTER);
    const mcam_capsule own = convert_capsule_in(space, shape);
    *count = capacity > 0 ? world_overlap(runtime->world, &own, filter, contacts, capacity) : 0;
    for (uint32_t i = 0; !space->is_own && i < *count; i++) {
        contacts[i].point = convert_vector_out(space, contacts[i].point);
        contacts[i].normal = convert_direction_out(space, contacts[i].normal);
        contacts[i].face_normal = convert_direction_out(space, contacts[i].face_normal);
        contacts[i].depth = space_length_out(space, contacts[i].depth);
    }
    return MCAM_OK;
}

mcam_status mcam_depenetrate(mcam_runtime *runtime, const mcam_capsule *shape, const mcam_filter *filter,
                             mcam_vec3 *move, bool *clear)
{
    REQUIRE(runtime, is_shape(shape), BAD_SHAPE);
    REQUIRE(runtime, move && clear, "a result is null");
    const Space *space = &runtime->space;
    mcam_filter copy;
    filter = read_filter(space, filter, &copy);
    REQUIRE(runtime, filter, BAD_FILTER);
    const mcam_capsule own = convert_capsule_in(space, shape);
    *clear = world_depenetrate(runtime->world, &own, filter, move);
    *move = convert_vector_out(space, *move);
    return MCAM_OK;
}

/* The calls of mooncam/motion.h: they check and convert, and motion/ does the work. */
#include "api/runtime.h"
#include "camera/scene.h"
#include "collide/convert.h"
#include "math/transform.h"
#include "motion/brush.h"
#include "motion/climb.h"

#define BAD_CLIMBER \
    "the climber is not from mcam_default_climber, or has a bad filter or a number that is negative or not finite"
#define BAD_BRUSH \
    "the brush is not from mcam_default_brush, or has a bad filter or a number that is negative or not finite"
#define BAD_DT "dt is negative or not finite"

#define LARGEST 1e9F

void mcam_init_climber(mcam_climber *value, uint32_t size)
{
    const mcam_climber defaults = {.radius = -1,
                                   .height = -1,
                                   .probe_radius = 0.5F,
                                   .probe_half_height = 0.72F,
                                   .probe_ahead = 0.3F,
                                   .eye_height = 0.7F,
                                   .eye_reach = 1,
                                   .walkable_slope = 45,
                                   .least_slope = 60,
                                   .face_speed = 5,
                                   .snap_speed = 20,
                                   .floor_reach = 0.5F,
                                   .floor_speed = 0.1F,
                                   .space.w = 1};
    growable_init(value, size, &defaults, sizeof defaults);
}

void mcam_init_brush(mcam_brush *value, uint32_t size)
{
    const mcam_brush defaults = {.probe_radius = 0.25F,
                                 .start_ahead = 0.01F,
                                 .start_side = 0.2F,
                                 .straight_ahead = 0.56F,
                                 .straight_side = 0.5F,
                                 .turned_ahead = 0.01F,
                                 .turned_side = 1.2F,
                                 .far_distance = 1.2F,
                                 .near_distance = 0.4F,
                                 .wide_radius = DEFAULT_CAPSULE_RADIUS,
                                 .narrow_radius = 0.2F,
                                 .stick_speed = 5,
                                 .release_speed = 3,
                                 .space.w = 1};
    growable_init(value, size, &defaults, sizeof defaults);
}

/* NaN if any part is, so one comparison checks a sum of these. */
static float magnitude(mcam_vec3 v)
{
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z);
}

static bool is_capsule(float capsule)
{
    return capsule >= 0 && capsule <= LARGEST;
}

static bool are_capsules(const float *capsules, size_t count)
{
    bool good = true;
    for (size_t i = 0; i < count; i++) {
        good = good && is_capsule(capsules[i]);
    }
    return good;
}

/* Points `*filter` at a whole copy of it in the library's terms. False when it is at fault. */
static bool read_filter(const Space *space, const mcam_filter **filter, mcam_filter *copy)
{
    *copy = mcam_default_filter();
    if (*filter) {
        if ((*filter)->size < sizeof copy->size) {
            return false;
        }
        growable_read(copy, sizeof *copy, *filter);
        copy->plane_point = convert_vector_in(space, copy->plane_point);
        copy->plane_normal = convert_direction_in(space, copy->plane_normal);
    }
    *filter = copy;
    return (copy->ignored_actors || copy->ignored_actor_count == 0) &&
           magnitude(copy->plane_point) + magnitude(copy->plane_normal) < INFINITY;
}

/* Puts a rotation in the library's terms. False when it is at fault. */
static bool read_space(const Space *space, mcam_quat *rotation)
{
    if (!is_capsule(magnitude((mcam_vec3){rotation->x, rotation->y, rotation->z}) + fabsf(rotation->w))) {
        return false;
    }
    *rotation = quat_to_public(space_quat_in(space, *rotation));
    return true;
}

/* A host's climber, whole and in the library's terms. */
typedef struct OwnClimber {
    mcam_climber climber;
    mcam_filter filter;
} OwnClimber;

static bool read_climber(const Space *space, const mcam_climber *given, OwnClimber *result)
{
    if (!given || given->size < offsetof(mcam_climber, surface) + sizeof given->surface) {
        return false;
    }
    mcam_climber *own = &result->climber;
    *own = mcam_default_climber();
    growable_read(own, sizeof *own, given);
    own->centre = convert_vector_in(space, own->centre);
    own->velocity = convert_vector_in(space, own->velocity);
    own->radius = space_length_or(space, own->radius, DEFAULT_CAPSULE_RADIUS);
    own->height = space_length_or(space, own->height, DEFAULT_CAPSULE_HEIGHT / 2);
    own->surface.point = convert_vector_in(space, own->surface.point);
    own->surface.normal = convert_direction_in(space, own->surface.normal);

    const float vectors = magnitude(own->centre) + magnitude(own->velocity) + magnitude(own->surface.point) +
                          magnitude((mcam_vec3){own->rotation.yaw, own->rotation.pitch, own->rotation.roll});
    const float capsules[] = {vectors,          own->radius,     own->height,         own->probe_radius,
                              own->probe_ahead, own->eye_height, own->eye_reach,      own->probe_half_height,
                              own->least_slope, own->face_speed, own->walkable_slope, own->snap_speed,
                              own->floor_reach, own->floor_speed};
    return are_capsules(capsules, sizeof capsules / sizeof *capsules) && magnitude(own->surface.normal) < 2 &&
           read_space(space, &own->space) && read_filter(space, &own->filter, &result->filter);
}

static mcam_surface surface_out(const Space *space, mcam_surface surface)
{
    surface.probe = convert_capsule_out(space, &surface.probe);
    for (uint32_t i = 0; i < surface.contact_count; i++) {
        surface.contacts[i] = convert_vector_out(space, surface.contacts[i]);
    }
    surface.point = convert_vector_out(space, surface.point);
    surface.normal = convert_direction_out(space, surface.normal);
    surface.up = convert_direction_out(space, surface.up);
    surface.right = convert_direction_out(space, surface.right);
    return surface;
}

mcam_status mcam_probe_surface(mcam_runtime *runtime, mcam_climber *climber)
{
    OwnClimber own;
    REQUIRE(runtime, read_climber(&runtime->space, climber, &own), BAD_CLIMBER);
    climber->surface = surface_out(&runtime->space, climb_probe(runtime->world, &own.climber));
    return MCAM_OK;
}

mcam_status mcam_can_climb(mcam_runtime *runtime, const mcam_climber *climber, bool *result)
{
    OwnClimber own;
    REQUIRE(runtime, result, "the result is null");
    REQUIRE(runtime, read_climber(&runtime->space, climber, &own), BAD_CLIMBER);
    *result = climb_can_start(runtime->world, &own.climber);
    return MCAM_OK;
}

mcam_status mcam_test_climb_stop(mcam_runtime *runtime, const mcam_climber *climber, mcam_climb_stop *result)
{
    OwnClimber own;
    REQUIRE(runtime, result, "the result is null");
    REQUIRE(runtime, read_climber(&runtime->space, climber, &own), BAD_CLIMBER);
    *result = climb_test_stop(runtime->world, &own.climber);
    return MCAM_OK;
}

mcam_status mcam_face_surface(mcam_runtime *runtime, mcam_climber *climber, float dt)
{
    OwnClimber own;
    REQUIRE(runtime, is_capsule(dt), BAD_DT);
    REQUIRE(runtime, read_climber(&runtime->space, climber, &own), BAD_CLIMBER);
    climber->rotation = climb_face(&own.climber, dt);
    return MCAM_OK;
}

mcam_status mcam_snap_to_surface(mcam_runtime *runtime, mcam_climber *climber, float dt)
{
    OwnClimber own;
    REQUIRE(runtime, is_capsule(dt), BAD_DT);
    REQUIRE(runtime, read_climber(&runtime->space, climber, &own), BAD_CLIMBER);
    const mcam_vec3 move = space_vector_out(&runtime->space, climb_snap(runtime->world, &own.climber, dt));
    climber->centre = vec3_to_public(glms_vec3_add(vec3_from_public(climber->centre), vec3_from_public(move)));
    return MCAM_OK;
}

static bool read_brush(const Space *space, const mcam_brush *given, mcam_brush *own, mcam_filter *filter)
{
    if (!given || given->size < offsetof(mcam_brush, probes) + sizeof given->probes) {
        return false;
    }
    *own = mcam_default_brush();
    growable_read(own, sizeof *own, given);
    own->centre = convert_vector_in(space, own->centre);
    const float signed_capsules = magnitude(own->centre) + magnitude((mcam_vec3){own->yaw, own->stick, own->alpha}) +
                                  magnitude((mcam_vec3){own->start_ahead, own->straight_ahead, own->turned_ahead}) +
                                  fabsf(own->stick_right);
    const float capsules[] = {signed_capsules,    own->probe_radius, own->start_side,    own->straight_side,
                              own->turned_side,   own->far_distance, own->near_distance, own->wide_radius,
                              own->narrow_radius, own->stick_speed,  own->release_speed};
    return are_capsules(capsules, sizeof capsules / sizeof *capsules) && read_space(space, &own->space) &&
           read_filter(space, &own->filter, filter);
}

mcam_status mcam_probe_sides(mcam_runtime *runtime, mcam_brush *brush, float dt)
{
    mcam_brush own;
    mcam_filter filter;
    REQUIRE(runtime, is_capsule(dt), BAD_DT);
    REQUIRE(runtime, read_brush(&runtime->space, brush, &own, &filter), BAD_BRUSH);
    brush_step(runtime->world, &own, dt);
    const Space *space = &runtime->space;
    brush->stick = own.stick;
    brush->alpha = own.alpha;
    brush->radius = space_length_out(space, own.radius);
    for (mcam_side side = MCAM_SIDE_RIGHT; side <= MCAM_SIDE_LEFT; side++) {
        const mcam_side_probe *probe = &own.probes[side];
        brush->probes[side] =
            (mcam_side_probe){probe->swept, probe->hit, convert_vector_out(space, probe->from),
                              convert_vector_out(space, probe->to), convert_vector_out(space, probe->point)};
    }
    return MCAM_OK;
}

mcam_status mcam_find_bump(mcam_runtime *runtime, mcam_vec3 npc, float npc_yaw, mcam_vec3 player, mcam_bump *result)
{
    REQUIRE(runtime, result, "the result is null");
    REQUIRE(runtime, is_capsule(magnitude(npc) + magnitude(player) + fabsf(npc_yaw)),
            "a place or the yaw is not finite or is over 1e9");
    const vec3s offset = glms_vec3_sub(vec3_from_public(player), vec3_from_public(npc));
    *result = bump_from_offset(space_vector_in(&runtime->space, vec3_to_public(offset)), npc_yaw);
    return MCAM_OK;
}

/* The solids that move: lifts, ferries, doors and the endless floor. */
#include <cglm/struct/quat.h>

#include "sim/level/level.h"

#define FLOOR_TILE 64.0F /* metres; the endless floor moves by whole tiles, so that it seldom does */

/* How far along its way a solid is, 0 to 1. It starts and stops gently. */
static float travel_fraction(const Travel *travel, double time)
{
    const double one_way = (double)travel->wait + travel->time;
    const double phase = fmod(time, 2 * one_way);
    const bool returning = phase >= one_way;
    const double moving = (returning ? phase - one_way : phase) - travel->wait;
    const float fraction = glm_smooth(glm_clamp_zo((float)(moving / travel->time)));
    return returning ? 1 - fraction : fraction;
}

Transform solid_pose_at(const Solid *solid, double time)
{
    if (!solid->moves) {
        return solid->pose;
    }
    const Travel *travel = &solid->travel;
    const float fraction = travel_fraction(travel, time);
    const Transform hinge = {vec3_along(travel->hinge, travel->by, fraction),
                             glms_quatv(glm_rad(travel->turn * fraction), travel->up)};
    return (Transform){transform_to_world(hinge, glms_vec3_sub(solid->rest.position, travel->hinge)),
                       glms_quat_mul(hinge.rotation, solid->rest.rotation)};
}

static void place_body(const Level *level, const Solid *solid)
{
    const vec3s at = solid->pose.position;
    const double *origin = level->origin;
    const mcam_vec3 position = {(float)(at.x + origin[0]), (float)(at.y + origin[1]), (float)(at.z + origin[2])};
    if (solid_has_body(solid)) {
        mcam_move_body(level->runtime, solid->body, position, quat_to_public(solid->pose.rotation));
    }
}

void level_place_bodies(const Level *level)
{
    for (uint32_t i = 0; i < level->solid_count; i++) {
        place_body(level, &level->solids[i]);
    }
}

static void move_solid(const Level *level, Solid *solid, Transform pose)
{
    if (!glms_vec3_eqv(pose.position, solid->pose.position) ||
        !glm_vec4_eqv(pose.rotation.raw, solid->pose.rotation.raw)) {
        solid->pose = pose;
        place_body(level, solid);
    }
}

void level_pose(Level *level, double time, vec3s near)
{
    if (level->endless) {
        const vec3s tile =
            vec3_make(FLOOR_TILE * roundf(near.x / FLOOR_TILE), 0, FLOOR_TILE * roundf(near.z / FLOOR_TILE));
        move_solid(level, level->solids, (Transform){tile, glms_quat_identity()});
    }
    for (uint32_t i = 0; level->moves && i < level->solid_count; i++) {
        if (level->solids[i].moves) {
            move_solid(level, &level->solids[i], solid_pose_at(&level->solids[i], time));
        }
    }
}

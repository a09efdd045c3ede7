/* Climbing, as mooncam/motion.h describes it. Everything is in the library's own axes and metres, and the climber's
 * filter and size are filled in. */
#pragma once

#include "collide/world.h"
#include "mooncam/motion.h"

mcam_surface climb_probe(const World *world, const mcam_climber *climber);
bool climb_can_start(const World *world, const mcam_climber *climber);
mcam_climb_stop climb_test_stop(const World *world, const mcam_climber *climber);

/* The rotation, and the centre's move, after `dt` seconds. */
mcam_angles climb_face(const mcam_climber *climber, float dt);
vec3s climb_snap(const World *world, const mcam_climber *climber, float dt);

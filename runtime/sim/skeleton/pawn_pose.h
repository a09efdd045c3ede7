/* The pose that a pawn gives a skeleton. Nothing is remembered between calls, so a take looks the same however it is
 * scrubbed. */
#pragma once

#include "sim/character/pawn.h"
#include "sim/skeleton/skeleton.h"

/* Fills in each joint's matrix in the world, at the pawn's size. `time` is in game seconds. */
void pawn_pose(mcam_runtime *runtime, const Skeleton *skeleton, const Pawn *pawn, double time, mat4s *worlds);

/* Names each bone as a point of the pawn's actor, by its own name and by the mannequin's for it. */
void pawn_set_bone_points(mcam_runtime *runtime, const Skeleton *skeleton, const Pawn *pawn, double time,
                          mcam_actor_id actor);

/* A pose in the making, over which clips and montages are blended one after another. */
#pragma once

#include "sim/character/pawn.h"
#include "sim/skeleton/clips.h"

#define WHOLE_BODY (-1) /* in place of the joint at which a slot starts */

typedef struct Poser {
    mcam_runtime *runtime;
    const Skeleton *skeleton;
    NodePose *pose;
    float montage_share; /* how much of the legs' pose comes from montages, 0 to 1 */

    NodePose *sampled, *reference; /* working space, as are the rest */
    mcam_transform *transforms;
    float *shares;
} Poser;

/* How much of something is blended in, and where. */
typedef struct PoseLayer {
    float time, weight;
    int32_t slot; /* a joint with all that hang from it, or WHOLE_BODY */
    bool in_body_space;
} PoseLayer;

/* The pose starts upright, with the arms hanging. */
Poser poser_begin(mcam_runtime *runtime, const Skeleton *skeleton);
void poser_end(Poser *poser);

/* Blends in the pose that the caller has put in `sampled`. */
void poser_blend_sampled(Poser *poser, PoseLayer layer);

/* Blends in a montage: its clip, stretched over `duration` seconds, if the skeleton has that, or else its keys. With a
 * duration of 0 the montage's own is used. One that is missing or broken is left out, and the library has said why. */
void poser_blend_montage(Poser *poser, const char *montage, float duration, PoseLayer layer);

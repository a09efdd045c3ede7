/* Playing a model's clips on a skeleton, and choosing which to play for what. */
#pragma once

#include "sim/skeleton/skeleton.h"

/* The pose at a time in seconds, root motion and all. Joints that the clip does not move are at rest. */
void clip_sample(const Skeleton *skeleton, const Clip *clip, float time, NodePose *pose);

/* The same with its root motion taken out. */
void clip_sample_in_place(const Skeleton *skeleton, const FittedClip *clip, float time, NodePose *pose);

/* A clip of another file, remade for the skeleton's bones of the same names. It has no channels when none match. It
 * shares its name and its times with the original. */
Clip clip_retarget(const Skeleton *skeleton, const Model *source, const Clip *clip);
void clip_free_retargeted(Clip *clip);

/* Both the name and the clip must outlive the skeleton. Add every clip before any is given a role. */
void skeleton_add_clip(Skeleton *skeleton, const char *name, const Clip *clip);

/* The clip with this name, or with this after a prefix such as "Armature|", or null. */
const FittedClip *skeleton_find_clip(const Skeleton *skeleton, const char *name);

/* What a montage's `clip` means on this skeleton: a role's clip, or else the one of that name, or null. */
const FittedClip *skeleton_montage_clip(const Skeleton *skeleton, const char *name);

/* Adds to a message the name of the clip or the bone that is nearest to a wrong one, if any is near. Returns false. */
bool skeleton_suggest(const Skeleton *skeleton, bool is_clip, const char *wrong, Fault *fault);

/* Fills each role that is not `given` with the clip that has its usual name, or one that will do, and sets the strides.
 */
void skeleton_match_clips(Skeleton *skeleton, const bool given[ROLE_COUNT]);

/* A montage as curves, and blending one over a pose. */
#pragma once

#include "math/curve.h"
#include "math/rotation.h"
#include "mooncam/value.h"

/* One joint's curves. Each array has room for a key before its first and after its last. */
typedef struct JointTrack {
    const char *joint;
    uint32_t hash; /* of its name */
    uint32_t count;
    CurveKey *turns; /* yaw, pitch and roll in degrees */
    CurveKey *moves; /* metres from its place at rest; null when it stays there */
} JointTrack;

typedef struct Montage {
    float duration, blend_in, blend_out, last_key; /* seconds */
    bool loop, additive, mirror, is_timed_by_clip;
    const char *slot;
    JointTrack root; /* has no keys when the montage stays in place */
    uint32_t track_count;
    JointTrack *tracks;
    mcam_value mask; /* a table of weights, each for a joint and all its descendants; nil for all joints */
    mcam_value clip; /* a string, or nil */
    const char *clip_path;
} Montage;

/* Computes the tangents of a track's keys. With a period above 0 seconds, the curves loop smoothly. */
void joint_track_smooth(JointTrack *track, float period);

/* Root motion since the start: metres, and degrees of yaw. */
vec3s montage_root(const Montage *montage, float time, float *yaw);

/* A joint being posed. Its rotation and offset are relative to the rest pose, as if every joint had the body's axes in
 * that pose. */
typedef struct PosedJoint {
    const char *name; /* may be null */
    int32_t parent;
    versors rotation;
    vec3s offset;
    bool is_turned, is_moved; /* by the blend */

    bool is_in_slot;
    float mask;
    versors rest;                 /* in the body's frame; for the caller */
    versors before, after, keyed; /* in the body's frame: the pose given, the pose made, and the montage's own */
} PosedJoint;

typedef struct MontageBlend {
    float time, weight;
    int32_t slot_joint; /* or -1 */
    bool in_body_space;
} MontageBlend;

/* Parents must come before their children. */
void montage_blend(const Montage *montage, MontageBlend play, PosedJoint *posed_joints, uint32_t count);

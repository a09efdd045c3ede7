/* For a host's own character: asking a chooser what to play, and playing a montage on the host's own skeleton. The host
 * owns every clock and pose. Places and rotations are in the host's axes and unit. */
#ifndef MOONCAM_MONTAGE_H
#define MOONCAM_MONTAGE_H

#include "mooncam/value.h"

/* Tries the rows of every mod's chooser of this name against the facts, each of which needs a key. `result` gets the
 * first match's result with its lists picked from, or null when there is none; it lasts until the next call of this.
 * `time` is the game's clock in seconds, for rows that remember. A script that fails does not fail this call: it is
 * reported as for a camera, and its last good version answers. Fails when no mod has such a chooser. */
MCAM_API mcam_status mcam_choose(mcam_runtime *runtime, const char *chooser, const mcam_value *facts, uint32_t count,
                                 double time, const mcam_value **result);

/* Has all choosers forget their state, and starts their picks again from a seed. A new runtime's is 0. */
MCAM_API mcam_status mcam_reset_choosers(mcam_runtime *runtime, uint64_t seed);

typedef struct mcam_montage_info {
    uint32_t size;
    float duration;            /* seconds, above 0 */
    float blend_in, blend_out; /* seconds, inside the duration */
    const char *slot;          /* the slot that it is made for; "whole_body" unless it says */
    bool loop, additive;
    uint8_t reserved[6];
    const mcam_value *clip; /* a string: one of the host's animations, to play in place of the keys; or null */
    const mcam_value *mask; /* a table of weights, each for a joint and all that hang from it; null for all joints */
    const char *path;       /* of the file that names the clip, for messages with those values' lines; or null */
    bool timed_by_clip;     /* it has a clip and no duration of its own, so it should last as long as that clip */
    uint8_t reserved_2[7];
} mcam_montage_info;

/* Null, with a message for mcam_last_error, when no montage of that name works. Lasts until the next call. */
MCAM_API const mcam_montage_info *mcam_get_montage(mcam_runtime *runtime, const char *montage);

/* How far a montage has carried its character since its start. */
typedef struct mcam_root_motion {
    mcam_vec3 offset; /* for a character that started at yaw 0 */
    float yaw;        /* degrees to the left; not wrapped */
} mcam_root_motion;

/* `time` is held to the duration. */
MCAM_API mcam_status mcam_sample_root(mcam_runtime *runtime, const char *montage, float time, mcam_root_motion *result);

/* A joint in its parent's frame; one with no parent is in the frame of a character at yaw 0. */
typedef struct mcam_transform {
    mcam_vec3 position;
    mcam_quat rotation;
} mcam_transform;

typedef struct mcam_joint {
    const char *name;    /* as montages call it; may be null */
    int32_t parent;      /* the index of an earlier joint, or -1 */
    mcam_transform rest; /* standing upright with the arms hanging; the joint's own axes may lie any way */
} mcam_joint;

typedef enum mcam_blend_space {
    MCAM_JOINT_SPACE, /* each joint turns relative to its parent, and so sways with it */
    MCAM_BODY_SPACE   /* relative to the character, whatever the joints outside the slot do */
} mcam_blend_space;

/* A montage at one moment, on a slot. */
typedef struct mcam_playback {
    uint32_t size;
    const char *montage;
    float time;         /* seconds since it started */
    float weight;       /* 0 to 1, before its own blend in and out; default 1 */
    int32_t slot_joint; /* the slot is this joint and all that hang from it; -1 (the default) for the whole body */
    mcam_blend_space space;
} mcam_playback;
MCAM_GROWABLE(playback)

/* Blends a montage over `pose`, which has a transform for each of `count` joints. Joints that the montage does not name
 * are left alone, and so is the root's motion. Call it once for each thing that plays, the lowest first. */
MCAM_API mcam_status mcam_blend_montage(mcam_runtime *runtime, const mcam_playback *playback, const mcam_joint *joints,
                                        uint32_t count, mcam_transform *pose);

#endif

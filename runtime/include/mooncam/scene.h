/* What scripts can see of the game beside the subject: actors and markers. All cameras share them. */
#ifndef MOONCAM_SCENE_H
#define MOONCAM_SCENE_H

#include "mooncam/value.h"

/* Someone or something that a camera may look at or follow. To make it solid, give it a body (collision.h). */
typedef struct mcam_actor_def {
    uint32_t size;
    const char *name; /* may be null */
    mcam_tags tags;
    mcam_vec3 position; /* of the feet */
    mcam_angles rotation;
    float radius;     /* of its upright capsule; negative (the default) for 0.3 m */
    float height;     /* negative (the default) for 1.8 m */
    mcam_actor_id id; /* to take; zero (the default) for a new one */
    uint64_t user;    /* the host's own, which mcam_get_hit_info gives back */
} mcam_actor_def;
MCAM_GROWABLE(actor_def)

MCAM_API mcam_status mcam_create_actor(mcam_runtime *runtime, const mcam_actor_def *def, mcam_actor_id *result);

/* Scripts that ask for it afterwards get nil. Its bodies stay until they are destroyed. */
MCAM_API mcam_status mcam_destroy_actor(mcam_runtime *runtime, mcam_actor_id actor);

/* Says where the actor's feet are in the frame to be drawn, and how fast they move, in units a second. */
MCAM_API mcam_status mcam_move_actor(mcam_runtime *runtime, mcam_actor_id actor, mcam_vec3 position, mcam_vec3 velocity,
                                     mcam_angles rotation);

MCAM_API mcam_status mcam_set_actor_tags(mcam_runtime *runtime, mcam_actor_id actor, mcam_tags tags);

/* Names a point, such as "head", that moves and turns with the actor. `offset` is from its feet, at rotation zero.
 * An actor may have 256. */
MCAM_API mcam_status mcam_set_actor_point(mcam_runtime *runtime, mcam_actor_id actor, const char *name,
                                          mcam_vec3 offset);

typedef enum mcam_marker_kind { MCAM_MARKER_POSE, MCAM_MARKER_PATH, MCAM_MARKER_VOLUME } mcam_marker_kind;

/* A named place in the level: a placed camera, a rail, a trigger. */
typedef struct mcam_marker_def {
    uint32_t size;
    mcam_marker_kind kind;
    const char *name; /* may be null */
    mcam_tags tags;
    mcam_vec3 position; /* of a pose, or of a volume's centre */
    mcam_angles rotation;
    mcam_vec3 half_size;     /* of a volume, which is a box */
    const mcam_vec3 *points; /* two or more, which a path runs through smoothly */
    uint32_t point_count;
    bool closed; /* the path is a loop */
    /* A table that scripts read as marker.data, or null. The library itself reads a path's `straight`, `points` and
     * `extrude`, and a volume's `room`: see docs/paths.md. For `pose_keys`, which animate it, see docs/meshes.md. */
    const mcam_value *data;
    mcam_marker_id id; /* to take; zero (the default) for a new one */
} mcam_marker_def;
MCAM_GROWABLE(marker_def)

/* `result` may be null. */
MCAM_API mcam_status mcam_create_marker(mcam_runtime *runtime, const mcam_marker_def *def, mcam_marker_id *result);
MCAM_API mcam_status mcam_destroy_marker(mcam_runtime *runtime, mcam_marker_id marker);

#endif

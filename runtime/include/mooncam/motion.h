/* For a host's own character: climbing, brushing past walls, and which way a bump came from. The caller owns every
 * struct here and the library keeps nothing, so one runtime serves any number of characters. Places, velocities and
 * the character's size are in the host's axes and unit. The figures that tune a technique are in metres in every host,
 * as a script's params are. */
#ifndef MOONCAM_MOTION_H
#define MOONCAM_MOTION_H

#include "mooncam/collision.h"

/* How many of a surface's contacts are kept for drawing. All count toward its means. */
#define MCAM_MAX_SURFACE_CONTACTS 32

/* What a climber's probe touches. With no contacts, only `probe` is set. */
typedef struct mcam_surface {
    mcam_capsule probe;
    uint32_t contact_count;
    mcam_vec3 contacts[MCAM_MAX_SURFACE_CONTACTS];
    mcam_vec3 point;     /* the contacts' mean */
    mcam_vec3 normal;    /* unit, toward the character */
    mcam_vec3 up, right; /* unit, along the surface: where the stick's forward and right lead */
} mcam_surface;

/* A character that climbs. In each step: move it along the surface, then probe, test for a stop, face and snap. */
typedef struct mcam_climber {
    uint32_t size;
    mcam_vec3 centre; /* of its upright capsule */
    mcam_vec3 velocity;
    mcam_angles rotation;
    float radius;              /* negative (the default) for 0.3 m */
    float height;              /* while it climbs; negative (the default) for 0.9 m */
    const mcam_filter *filter; /* what it passes through, its own body included; may be null */

    float probe_radius;      /* default 0.5 */
    float probe_half_height; /* caps included; default 0.72 */
    float probe_ahead;       /* default 0.3 */
    float eye_height;        /* above the centre; default 0.7 */
    float eye_reach;         /* default 1 */
    float walkable_slope;    /* degrees; default 45 */
    float least_slope;       /* a climb stops on anything less steep; default 60 */
    float face_speed;        /* of the approach; default 5; 0 snaps */
    float snap_speed;        /* default 20; 0 snaps */
    float floor_reach;       /* how far the probe is lowered to feel for a floor; default 0.5 */
    float floor_speed;       /* m/s down, above which it feels for one; default 0.1 */

    mcam_surface surface; /* set by mcam_probe_surface, and read by the calls after it */
    uint8_t reserved[4];

    /* For a character whose up is not the host's: from a space where it stands upright to the world, as a view's
     * `space` is. `rotation` is in that space, and slopes are measured in it. Places and directions stay in the world.
     */
    mcam_quat space;
} mcam_climber;
MCAM_GROWABLE(climber)

/* Finds the surface ahead of the character. Left out are pawns, what is tagged no_climb or camera_only, faces on the
 * far side of a solid, and walkable faces unless there are no others. */
MCAM_API mcam_status mcam_probe_surface(mcam_runtime *runtime, mcam_climber *climber);

/* Whether the surface is steep enough to climb, and a ray from the eyes hits something that may be climbed. */
MCAM_API mcam_status mcam_can_climb(mcam_runtime *runtime, const mcam_climber *climber, bool *result);

typedef enum mcam_climb_stop {
    MCAM_CLIMB_GOES_ON,
    MCAM_CLIMB_NO_SURFACE,
    MCAM_CLIMB_TOO_FLAT,
    MCAM_CLIMB_AT_FLOOR /* moving down, with a floor just below */
} mcam_climb_stop;

MCAM_API mcam_status mcam_test_climb_stop(mcam_runtime *runtime, const mcam_climber *climber, mcam_climb_stop *result);

/* Turns `rotation` toward facing into the surface, over `dt` seconds. With no surface it changes nothing. */
MCAM_API mcam_status mcam_face_surface(mcam_runtime *runtime, mcam_climber *climber, float dt);

/* Moves `centre` toward resting on the surface, over `dt` seconds. It never overshoots, and stops at what it meets. */
MCAM_API mcam_status mcam_snap_to_surface(mcam_runtime *runtime, mcam_climber *climber, float dt);

typedef enum mcam_side { MCAM_SIDE_RIGHT, MCAM_SIDE_LEFT } mcam_side;

/* One side's sweep, for drawing. */
typedef struct mcam_side_probe {
    bool swept, hit;
    mcam_vec3 from, to;
    mcam_vec3 point; /* on what it hit */
} mcam_side_probe;

/* A walking character that feels for what it is about to brush past. Keep one from step to step. */
typedef struct mcam_brush {
    uint32_t size;
    mcam_vec3 centre; /* of its capsule */
    float yaw;
    float stick_right;         /* -1 to 1 */
    bool steered;              /* false with no stick input, or while it is not walking: nothing is swept */
    const mcam_filter *filter; /* what the probes pass through, its own body included; may be null */

    float probe_radius;                  /* default 0.25 */
    float start_ahead, start_side;       /* where a sweep starts; defaults 0.01 and 0.2 */
    float straight_ahead, straight_side; /* where it ends with the stick straight; defaults 0.56 and 0.5 */
    float turned_ahead, turned_side;     /* and with the stick full to that side; defaults 0.01 and 1.2 */
    float far_distance, near_distance;   /* of a hit that gives alpha 0, and 1; defaults 1.2 and 0.4 */
    float wide_radius, narrow_radius;    /* the capsule's at alpha 0, and 1; defaults 0.3 and 0.2 */
    float stick_speed, release_speed;    /* of the approaches; defaults 5 and 3 */

    float stick;               /* stick_right, smoothed */
    float alpha;               /* -1 to 1: how close something is, positive on the right */
    float radius;              /* the capsule's for that alpha; the caller lets it grow only where there is room */
    mcam_side_probe probes[2]; /* by mcam_side; one that hit locks the other out of the next step */

    mcam_quat space; /* that `yaw` is in, as for a climber */
} mcam_brush;
MCAM_GROWABLE(brush)

/* Runs the side probes for a step of `dt` seconds, and updates `stick`, `alpha`, `radius` and `probes`. */
MCAM_API mcam_status mcam_probe_sides(mcam_runtime *runtime, mcam_brush *brush, float dt);

typedef enum mcam_quadrant { MCAM_RIGHT_FRONT, MCAM_LEFT_FRONT, MCAM_RIGHT_BACK, MCAM_LEFT_BACK } mcam_quadrant;

typedef struct mcam_bump {
    float bearing; /* degrees, above -180 and at most 180, to a thousandth: 0 is the NPC's right and 90 its front */
    mcam_quadrant quadrant; /* right_front is 0 to 90 with both ends, and right_back is -90 to under 0 */
    mcam_side shoulder;     /* the player's that strikes, and the side of the NPC's reaction */
} mcam_bump;

/* Where the player stands as an NPC with this yaw sees it. Height is ignored; on the same spot the bearing is 0.
 * Where up is not the host's, give both places in a space where the NPC stands upright. */
MCAM_API mcam_status mcam_find_bump(mcam_runtime *runtime, mcam_vec3 npc, float npc_yaw, mcam_vec3 player,
                                    mcam_bump *result);

#endif

/* A pawn is the body of the player or of an NPC: its capsule, motion and animation state at one moment. */
#pragma once

#include "sim/character/gait.h"
#include "sim/geometry.h"

/* From MOTION_MANTLE on, a montage moves the root. */
typedef enum Motion {
    MOTION_WALK,
    MOTION_FALL,
    MOTION_CLIMB,
    MOTION_MANTLE,
    MOTION_CLIMB_DOWN,
    MOTION_VAULT,
    MOTION_HOP
} Motion;

/* "walk", "fall", "climb", "mantle", "climb_down", "vault" or "hop". */
const char *motion_name(Motion motion);

typedef enum MontageSlot { SLOT_WHOLE_BODY, SLOT_UPPER_BODY, SLOT_COUNT } MontageSlot;

/* A montage on a slot. */
typedef struct MontagePlayback {
    char montage[MCAM_MAX_NAME + 1]; /* empty when nothing plays */
    float time, duration;            /* seconds */
    float weight;                    /* the slot's, before the montage's own blend in and out */
    bool body_space;                 /* blend in the body's space, not the joint's */
    MontageSlot slot;                /* that the montage is made for */
} MontagePlayback;

/* A pawn lives in a space of its own, where it stands along +Y. Its position, velocity and rotation are in that. */
typedef struct Pawn {
    Upright space;
    vec3s position; /* of the feet */
    vec3s velocity; /* m/s, relative to what it stands on */
    mcam_angles rotation;
    BodySize size;
    float radius, height; /* of its upright capsule */
    float lift;           /* from the feet up to the capsule's bottom */
    Motion motion;
    float motion_time; /* seconds since the motion last changed */
    bool crouched, aiming, dead;
    float aim_pitch;    /* degrees up */
    float dead_time;    /* seconds since it died */
    float lean;         /* -1 to 1, positive when something is close on its right */
    double walked;      /* metres walked or climbed, for the stride's phase */
    double carried_yaw; /* degrees to the left that platforms have turned it, in all */
    Gait gait;
    MontagePlayback slots[SLOT_COUNT];
    MontagePlayback replaced[SLOT_COUNT]; /* the montage that each one interrupted, still running, to fade from */
} Pawn;

/* Of the stock size, with +Y up. */
Pawn pawn_standing(vec3s position, float yaw);

/* The same in another space. `feet` is in the world. */
Pawn pawn_standing_in(const Upright *space, vec3s feet, float yaw);

/* In the world. */
static inline vec3s pawn_feet(const Pawn *pawn)
{
    return upright_out(&pawn->space, pawn->position);
}

/* A place in another pawn's space, in this one's. */
static inline vec3s pawn_place_from(const Pawn *pawn, const Pawn *other, vec3s place)
{
    return upright_in(&pawn->space, upright_out(&other->space, place));
}

/* Puts it somewhere, standing along a unit `up`. All three are in the world. */
void pawn_place(Pawn *pawn, vec3s feet, vec3s velocity, vec3s up);

/* Gives it another size, with its capsule in the same proportion to that. It may then overlap something. */
void pawn_set_size(Pawn *pawn, BodySize size);

/* Of its capsule. */
vec3s pawn_centre(const Pawn *pawn);

void pawn_set_motion(Pawn *pawn, Motion motion);

/* Starts a montage on a slot, in place of what plays there. */
void pawn_play(Pawn *pawn, MontageSlot slot, const MontagePlayback *playing);

/* Advances its timers and gait, and clears the montages that had ended. */
void pawn_tick(Pawn *pawn, const CharacterSettings *settings, float dt);

/* Interpolates over a step. What cannot be blended keeps its value from the step's start until its end. */
void pawn_between(Pawn *result, const Pawn *from, const Pawn *to, float fraction);

/* The player's collision probes in the last step, in the world, for debug views. */
#define PROBES_MAX_CONTACTS 32

typedef struct SideProbe {
    bool ran, hit;
    vec3s from, to, point;
    float radius;
} SideProbe;

typedef struct Probes {
    bool climb_ran;
    mcam_vec3 climb_centre, climb_half_axis; /* the climb probe's capsule */
    float climb_radius;
    uint32_t contact_count;
    vec3s contacts[PROBES_MAX_CONTACTS];
    vec3s surface_point, surface_normal; /* their means, when there are any */
    SideProbe sides[2];                  /* right, left */
} Probes;

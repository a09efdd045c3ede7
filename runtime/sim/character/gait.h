/* A pawn's locomotion state, smoothed from step to step so that the renderer needs none of its own. It drives only
 * animation. */
#pragma once

#include "sim/character/character.h"

struct Pawn;

/* Metres a second at which the walk, the run and the sprint are shown in full. */
#define GAIT_WALK_SPEED 1.8F
#define GAIT_RUN_SPEED 3.6F
#define GAIT_SPRINT_SPEED 6.5F

typedef struct Gait {
    double strides;         /* each is a step with both feet; they count down while it walks backward */
    double rungs, shuffles; /* loops of the climb upward, and of the shimmy to the right */
    double walked;          /* the pawn's, when this was last stepped */
    float clock_lead;       /* seconds by which its idle runs ahead of the game's clock */
    float speed;            /* m/s over the ground, as on a body of PAWN_HEIGHT */
    float swivel;           /* degrees to the left that the legs are turned from its facing */
    float crouch, aim;      /* 0 to 1, as are the rest */
    float air, wall;
    float across; /* how much of its climbing is sideways */
} Gait;

/* How much each of the faster gaits shows over the one before, 0 to 1. */
typedef struct GaitMix {
    float moving, running, sprinting;
} GaitMix;

GaitMix gait_mix(const Gait *gait, const Strides *strides);

void gait_step(Gait *gait, const struct Pawn *pawn, const CharacterSettings *settings, float dt);
Gait gait_between(const Gait *from, const Gait *to, float fraction);

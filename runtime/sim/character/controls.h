/* The player's input for one step. Yaws are in its pawn's space. */
#pragma once

#include "sim/geometry.h"

typedef enum Action {
    ACTION_JUMP,
    ACTION_CLIMB,
    ACTION_DIE,
    ACTION_RESPAWN,
    ACTION_FIRE,
    ACTION_SPRINT,
    ACTION_CROUCH,
    ACTION_AIM,
    ACTION_COUNT
} Action;

const char *action_name(Action action);

/* ACTION_COUNT when the game has none of that name. */
Action action_named(const char *name);

typedef struct Controls {
    float right, forward; /* the stick, at most 1 long */
    float move_yaw;       /* where its forward points */
    float aim_yaw, aim_pitch;
    bool follows_gravity; /* in place of `up` */
    vec3s up;             /* the unit vector to stand along, in the world; zero to stay as it is */
    bool held[ACTION_COUNT];
    bool pressed[ACTION_COUNT]; /* since the last step */
} Controls;

/* The stick as a horizontal vector. */
vec3s controls_direction(const Controls *controls);

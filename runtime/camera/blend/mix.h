/* What lies between the views of a stack, at any share of its top entry. Each is a weighted mean of all the entries, so
 * a change of their order makes no jump. */
#pragma once

#include "camera/blend/stack.h"

typedef struct Mix {
    BlendPath path; /* the axes along which the eye's offset from the focus is blended */
    bool tumbles;   /* rotations blend as quaternions, not angle by angle */
} Mix;

/* Whether the angles are no guide to the short way: a view leans near a pole or has passed one, or two views are
 * nearer to each other over a pole. */
bool mix_must_tumble(const Stack *stack);

/* The eye and the rotation. The lens is right only after mix_lens. */
Pose mix_pose(const Stack *stack, float top_share, Mix mix, vec3s focus);

/* Nothing lies between the two kinds of lens, so a blend of both is in perspective, with whatever fov blends the
 * height of the picture at the focus. */
void mix_lens(const Stack *stack, float top_share, vec3s focus, Pose *pose);

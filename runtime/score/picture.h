/* What one frame shows, judged with no regard to the frames before it. */
#pragma once

#include "score/geometry.h"
#include "sim/game/game.h"

typedef struct Axes {
    Point right, up, forward;
} Axes;

/* A vector of the world as right, up and ahead, and back again. */
Point axes_to_local(const Axes *axes, Point vector);
Point axes_to_world(const Axes *axes, Point local);

typedef struct Picture {
    Point eye, pivot, chest;
    Axes control; /* the look's */
    bool is_clipped;
    bool is_hidden, is_offscreen; /* head, chest and hips all are */
    bool is_in_head;
    bool is_tilted;
    bool shows_feet;
    bool shows_head; /* any part of it */
} Picture;

Picture picture_judge(const Scenery *scenery, const Frame *frame);

/* What one frame shows, judged with no regard to the frames before it. */
#pragma once

#include "score/scenery.h"

typedef struct Axes {
    Point right, up, forward;
} Axes;

/* A vector as right, up and ahead, and back again. */
Point axes_to_local(const Axes *axes, Point vector);
Point axes_to_world(const Axes *axes, Point local);

typedef struct Picture {
    Point eye, pivot, chest; /* in the world */
    versors space;           /* from the camera's own space, where the subject stands along +Y, to the world */
    Axes control;            /* the look's, in the camera's own space */
    bool is_clipped;
    bool is_hidden, is_offscreen; /* head, chest and hips all are */
    bool is_in_head;
    bool is_tilted;
    bool shows_feet;
    bool shows_head; /* any part of it */
} Picture;

Picture picture_judge(const Scenery *scenery, const Frame *frame);

/* Whether an NPC's head, chest or hips is inside the view, hidden or not. */
bool picture_holds(const mcam_view *view, const Pawn *npc);

static inline versors view_space(const mcam_view *view)
{
    return (versors){{view->space.x, view->space.y, view->space.z, view->space.w}};
}

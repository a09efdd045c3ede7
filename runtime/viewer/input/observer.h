/* A second, free view from which to watch the camera. */
#pragma once

#include <SDL.h>

#include "sim/game/game.h"
#include "viewer/render/viewport.h"

typedef struct Observer {
    bool placed;
    bool fixed;       /* it stays where it was put instead of following the subject */
    vec3s focus;      /* what it turns about */
    double origin[3]; /* of the frame that the focus is in */
    Upright space;    /* the camera's own, as it was when the observer last followed */
    float yaw, pitch; /* degrees, in that */
    float distance;   /* metres */
} Observer;

/* Dragging turns it, dragging with the right or middle button slides it, and the wheel brings it nearer. */
void observer_handle(Observer *observer, const SDL_Event *event);

/* An observer that has the subject and the eye in view, from above and to the side. */
Observer observer_beside_arm(const Frame *frame);

/* The floor under its focus, or where that would be. */
vec3s observer_floor(const Observer *observer, mcam_runtime *runtime);

/* What stands between it and the subject is cut away. */
Viewport observer_viewport(Observer *observer, mcam_runtime *runtime, const Frame *frame, Area room);

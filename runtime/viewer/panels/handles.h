/* Markers in the observer: picking one, and the handles that move, turn and resize it. */
#pragma once

#include "viewer/model/marker_editor.h"
#include "viewer/panels/ui.h"
#include "viewer/render/viewport.h"

typedef enum HandleKind {
    HANDLE_NONE,
    HANDLE_SLIDE, /* moves it on the level */
    HANDLE_ARROW, /* moves it along the axis */
    HANDLE_FACE,  /* moves that face of a volume */
    HANDLE_YAW,
    HANDLE_PITCH
} HandleKind;

typedef struct Handle {
    HandleKind kind;
    vec3s origin, axis; /* the line that it is dragged along, or the plane that it is dragged in */
    int dimension;      /* of an arrow or a face: 0 to 2 */
} Handle;

typedef struct Handles {
    bool was_down;  /* the left button, in the last frame */
    bool has_mouse; /* it is on a marker or holds a handle, so the observer must leave it alone */
    Handle held;
    Spot pressed_at;
    bool has_moved;
    vec3s grip;           /* where the handle was taken hold of */
    vec3s position, size; /* of the draft, then */
    mcam_angles rotation;
} Handles;

/* Draws the markers and follows the mouse, which is absent when a panel has it. `snaps` rounds what a drag gives. */
void handles_update(Handles *handles, MarkerEditor *editor, Playtest *playtest, const Viewport *viewport,
                    UiPointer pointer, bool snaps);

/* The part of the level that a view shows, as a shape on a plane through the subject. All of it is in the world. */
#pragma once

#include "camera/confine/fit.h"
#include "camera/rig.h"

/* A rig's view, and whoever it follows. */
typedef struct WorldView {
    vec3s eye;
    Basis basis;
    bool is_orthographic;
    vec2s half; /* the picture's half width and height: metres when orthographic, and otherwise slopes */
    vec3s up, feet, centre;
    float radius;
} WorldView;

WorldView world_view_of(Rig *rig);

/* The plane through a place in a volume that lies across one of its axes: 0, 1 or 2 for right, up or back. */
SlicePlane plane_across(const Marker *volume, int axis, vec3s place);

/* Which of a volume's axes the view looks along: the one most like up when it looks down, and else a level one. */
int footprint_axis(const WorldView *view, const Marker *volume);

/* Where the picture's corners come level with the subject: its feet on a floor, and its centre on an upright plane. */
void footprint_cast(const WorldView *view, const SlicePlane *plane, vec2s corners[FIT_CORNERS]);

/* Where the room is narrower or shorter than the picture, trims both ends by the same share of the screen. A slanted
 * view covers more ground above its middle than below, and this centres the room on the screen, not on the ground. */
void footprint_trim(const WorldView *view, const SlicePlane *plane, const Room *room, vec2s corners[FIT_CORNERS]);

/* Takes back as much of a push as would put the subject over an edge of the screen, or further over than it is. The
 * push is mended on the plane that has this normal. */
vec3s footprint_keep_subject(const WorldView *view, vec3s normal, vec3s push);

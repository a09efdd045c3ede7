/* The least push that brings a convex shape within a slice's walls. All is on the slice's plane, whose origin is a
 * place in the room: the shape stays on the same side of each wall as that. */
#pragma once

#include "camera/confine/room.h"

enum { FIT_CORNERS = 4 };

typedef struct FitShape {
    vec2s corners[FIT_CORNERS]; /* in order round it; they may all be one point */
    vec2s margin;               /* that it grows by, along each axis */
} FitShape;

/* Where the shape cannot fit, it overlaps opposite walls equally. Where there are several ways, as on either side of a
 * corner that juts in, the one that `last` took is kept until another is much better. `last` may be null. */
vec2s fit_within(const FitShape *shape, const Slice *slice, const vec2s *last);

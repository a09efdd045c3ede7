/* The state of a sweep or an overlap in progress, and the tolerances that define its result. */
#pragma once

#include "collide/body.h"

/* A sphere or capsule grazes a surface, and is not stopped, when the sine of its angle to the surface is below
 * GRAZE_SINE and it gets no deeper than GRAZE_DEPTH metres. This keeps a resting shape from catching on the seams of a
 * floor. */
#define GRAZE_DEPTH 2e-4
#define GRAZE_SINE 0.1

/* For a shape that starts in overlap: up to this sine of the angle, a move counts as along the surface, not into it. */
#define ALONG_SINE 1e-5

/* Metres by which a ray may pass outside a triangle and still hit it, so that it cannot slip between two. */
#define RAY_MARGIN 1e-5

enum { MAX_PASSED_PLANES = 2 * MCAM_MAX_FAN };

/* The plane of a face that a feeler starts in and is not moving into. Triangles wholly in or behind the plane are
 * ignored too, as parts of the same surface. */
typedef struct PassedPlane {
    Precise normal;
    double height; /* of the face along the normal, from the shape's centre */
    uint32_t feeler;
} PassedPlane;

/* A sweep of one or more shapes that share a centre and an axis. */
typedef struct Sweep {
    mcam_vec3 centre, half_axis;
    bool has_axis;
    bool must_repeat; /* a passed plane was found after a hit that it may rule out */
    const mcam_filter *filter;
    const mcam_feeler *feelers;
    mcam_hit *hits;             /* the first so far, for each feeler */
    float limits[MCAM_MAX_FAN]; /* their fractions again, side by side for a fan's lanes */
    uint32_t count;
    uint32_t plane_count;
    PassedPlane planes[MAX_PASSED_PLANES];
} Sweep;

static ALWAYS_INLINE void clear_hits(mcam_hit *hits, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        hits[i] = (mcam_hit){.fraction = 1};
    }
}

/* The deepest contacts so far, deepest first. */
typedef struct Overlap {
    mcam_capsule shape;
    const mcam_filter *filter;
    mcam_contact *contacts;
    uint32_t capacity;
    uint32_t count;
} Overlap;

/* Inserts a contact in order of depth. When the list is full, the shallowest is dropped. */
static inline void overlap_add(Overlap *overlap, const mcam_contact *contact)
{
    uint32_t place = overlap->count;
    overlap->count += overlap->count < overlap->capacity;
    for (; place > 0 && overlap->contacts[place - 1].depth < contact->depth; place--) {
        if (place < overlap->capacity) {
            overlap->contacts[place] = overlap->contacts[place - 1];
        }
    }
    if (place < overlap->capacity) {
        overlap->contacts[place] = *contact;
    }
}

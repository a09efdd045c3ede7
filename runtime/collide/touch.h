/* The exact tests, which decide every answer. The kernels only pick out what is worth testing, so all instruction sets
 * agree. */
#pragma once

#include "collide/body.h"

/* A sphere or capsule that meets a surface at a sine below GRAZE_SINE, and gets no deeper than GRAZE_DEPTH metres,
 * grazes it and is not stopped. This keeps a resting shape from catching on rounding in the seams of a floor. */
#define GRAZE_DEPTH 2e-4
#define GRAZE_SINE 0.1

/* A shape in overlap moves along a surface, and not into it, up to this sine. */
#define ALONG_SINE 1e-5

/* Metres by which a ray may pass outside a triangle and still hit it, so that it cannot slip between two. */
#define RAY_MARGIN 1e-5

enum { MAX_PASSED_PLANES = 2 * MCAM_MAX_FAN };

/* The plane of a face that a feeler starts in and is not moving into. What lies wholly in or behind it is passed as
 * well: that is the rest of the same surface. */
typedef struct PassedPlane {
    Precise normal;
    double height; /* of the face along the normal, from the shape's centre */
    uint32_t feeler;
} PassedPlane;

/* Shapes that share a centre and an axis, on their way to their first hits. */
typedef struct Sweep {
    mcam_vec3 centre, half_axis;
    bool has_axis;
    bool must_repeat; /* a plane came to light after a hit that it may excuse */
    const mcam_filter *filter;
    const mcam_feeler *feelers;
    mcam_hit *hits; /* the first so far, for each feeler */
    uint32_t count;
    uint32_t plane_count;
    PassedPlane planes[MAX_PASSED_PLANES];
} Sweep;

/* The deepest contacts so far, deepest first. */
typedef struct Overlap {
    mcam_capsule shape;
    const mcam_filter *filter;
    mcam_contact *contacts;
    uint32_t capacity;
    uint32_t count;
} Overlap;

/* A triangle is nine numbers, `stride` apart, in its body's space. */
void touch_ray_triangle(Sweep *sweep, uint32_t feeler, const Body *body, const float *corners, size_t stride);
void touch_sweep_triangle(Sweep *sweep, uint32_t feeler, const Body *body, const float *corners, size_t stride);
void touch_sweep_capsule(Sweep *sweep, uint32_t feeler, const Body *body);

void touch_overlap_triangle(Overlap *overlap, const Body *body, const float *corners, size_t stride);
void touch_overlap_capsule(Overlap *overlap, const Body *body);

/* Adds a contact in its place, if it is among the deepest. */
void overlap_add(Overlap *overlap, const mcam_contact *contact);

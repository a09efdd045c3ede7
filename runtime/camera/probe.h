/* How a camera touches the world: queries that pass through what it ignores, and are counted. */
#pragma once

#include "camera/debug_draw.h"
#include "camera/own_space.h"
#include "collide/world.h"

typedef struct Probe {
    const World *world;
    const OwnSpace *space; /* of every place that goes in or comes out */
    mcam_filter filter;    /* in the world */
    uint32_t *sweeps;      /* counts the queries */
    DebugDraw *debug;      /* where to draw them, or null */
} Probe;

typedef struct SphereHit {
    bool hit;
    float fraction;
    vec3s centre; /* of the sphere where it stopped */
    vec3s normal;
} SphereHit;

/* The same probe, also passing through these tags. */
static inline Probe probe_ignoring(const Probe *probe, mcam_tags tags)
{
    Probe wider = *probe;
    wider.filter.ignored_tags |= tags;
    return wider;
}

void probe_hit(const Probe *probe, vec3s from, vec3s to, float radius, mcam_hit *hit);
SphereHit probe_sweep(const Probe *probe, vec3s from, vec3s to, float radius);
void probe_fan(const Probe *probe, vec3s origin, const mcam_feeler *feelers, uint32_t count, mcam_hit *hits);

/* Whether a straight line joins the points, with a hair to spare so that a graze does not count as clear. */
bool probe_sees(const Probe *probe, vec3s from, vec3s to);

/* Whether a sphere is clear all the way from one point to the other, both ends included. */
bool probe_is_clear(const Probe *probe, vec3s from, vec3s to, float radius);

/* Moves a sphere out of what it overlaps. False when it fits nowhere near. */
bool probe_push_out(const Probe *probe, vec3s *centre, float radius);

/* Moves a sphere toward a goal, sliding along what it meets, and returns where it comes to rest. */
vec3s probe_slide(const Probe *probe, vec3s from, vec3s goal, float radius);

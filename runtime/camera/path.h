/* A smooth path through points, measured by distance along it. */
#pragma once

#include "core/memory.h"
#include "math/vector.h"

typedef struct PathSample {
    vec3s position;
    float distance;
} PathSample;

typedef struct Path {
    PathSample *samples; /* memory_free frees them */
    uint32_t count;
    bool closed;
} Path;

/* Takes two or more points. False when out of memory. */
bool path_build(Path *path, const Allocator *allocator, const vec3s *points, uint32_t count, bool closed);

static inline float path_length(const Path *path)
{
    return path->samples[path->count - 1].distance;
}

/* A closed path goes round again, and an open one stops at its ends. `direction` may be null. */
vec3s path_point(const Path *path, float distance, vec3s *direction);

/* The distance along the path of its point nearest to `point`. */
float path_nearest(const Path *path, vec3s point);

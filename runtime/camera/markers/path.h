/* A spline, measured by distance along it. */
#pragma once

#include "core/memory.h"
#include "math/spline.h"

typedef struct PathSample {
    vec3s position;
    float distance;
} PathSample;

/* A zeroed one is no path, and may be shifted and freed. */
typedef struct Path {
    Spline spline;
    PathSample *samples;
    uint32_t count; /* of samples */
} Path;

/* Takes over the spline's points, which memory_allocate gave. False when out of memory; free it even then. */
bool path_build(Path *path, const Allocator *allocator, Spline spline);
void path_free(const Path *path, const Allocator *allocator);
void path_shift(Path *path, vec3s offset);

static inline float path_length(const Path *path)
{
    return path->samples[path->count - 1].distance;
}

/* From 0 to the length: a closed path goes round again, and an open one stops at its ends. */
float path_wrap(const Path *path, float distance);

/* From one distance to another, the short way round a closed path. */
float path_travel(const Path *path, float from, float to);

/* A value that goes smoothly through one at each of the spline's points, and for a number never overshoots them.
 * `value_at` is asked for four. On a loop the index may be up to two beyond either end. */
typedef vec3s (*PointValue)(void *context, int32_t index);
vec3s path_interpolate(const Path *path, float distance, PointValue value_at, void *context);

/* `direction` may be null. */
vec3s path_point(const Path *path, float distance, vec3s *direction);

/* The distance along the path of its point nearest to `point`. */
float path_nearest(const Path *path, vec3s point);

/* The same for one leg of it: slides from the distance `from` for as long as that brings it nearer. */
float path_nearest_from(const Path *path, float from, vec3s point);

/* The curve through a path's points, which the library rides and the viewer draws. */
#pragma once

#include "math/vector.h"

typedef struct Spline {
    const vec3s *points;
    uint32_t count; /* two or more */
    bool closed;
    bool straight;
} Spline;

/* A cubic Hermite piece from one point to the next, as `t` goes from 0 to 1. */
typedef struct SplineSpan {
    vec3s start, chord;
    vec3s leaving, arriving; /* tangents */
} SplineSpan;

static inline uint32_t spline_span_count(const Spline *spline)
{
    return spline->closed ? spline->count : spline->count - 1;
}

SplineSpan spline_span(const Spline *spline, uint32_t index);

/* From the span's start, which keeps precision far from the origin. */
vec3s span_offset(const SplineSpan *span, float t);
vec3s span_velocity(const SplineSpan *span, float t);

/* The arc length between two values of `t`, which should be close together. */
float span_length(const SplineSpan *span, float from, float to);

#include "math/spline.h"

static vec3s chord_at(const Spline *spline, uint32_t index)
{
    return glms_vec3_sub(spline->points[(index + 1) % spline->count], spline->points[index % spline->count]);
}

/* Catmull-Rom's, scaled to the span's own length so that uneven points make no loops. */
static vec3s tangent(vec3s chord, vec3s neighbour)
{
    const float length = glms_vec3_norm(chord);
    return glms_vec3_scale(glms_vec3_add(chord, neighbour), length / fmaxf(length + glms_vec3_norm(neighbour), 1e-6F));
}

SplineSpan spline_span(const Spline *spline, uint32_t index)
{
    const vec3s chord = chord_at(spline, index);
    const bool bends_in = !spline->straight && (spline->closed || index > 0);
    const bool bends_out = !spline->straight && (spline->closed || index + 2 < spline->count);
    return (SplineSpan){
        .start = spline->points[index],
        .chord = chord,
        .leaving = bends_in ? tangent(chord, chord_at(spline, index + spline->count - 1)) : chord,
        .arriving = bends_out ? tangent(chord, chord_at(spline, index + 1)) : chord,
    };
}

static vec3s weigh(const SplineSpan *span, float chord, float leaving, float arriving)
{
    return vec3_along(vec3_along(glms_vec3_scale(span->chord, chord), span->leaving, leaving), span->arriving,
                      arriving);
}

vec3s span_offset(const SplineSpan *span, float t)
{
    return weigh(span, t * t * (3 - 2 * t), t * (1 - t) * (1 - t), t * t * (t - 1));
}

vec3s span_velocity(const SplineSpan *span, float t)
{
    return weigh(span, 6 * t * (1 - t), (1 - t) * (1 - 3 * t), t * (3 * t - 2));
}

/* By Gauss-Legendre quadrature on three points. */
float span_length(const SplineSpan *span, float from, float to)
{
    const float middle = (from + to) / 2;
    const float reach = (to - from) / 2 * 0.77459667F;
    const float sides =
        glms_vec3_norm(span_velocity(span, middle - reach)) + glms_vec3_norm(span_velocity(span, middle + reach));
    return (to - from) * (8 * glms_vec3_norm(span_velocity(span, middle)) + 5 * sides) / 18;
}

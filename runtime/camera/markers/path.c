#include "camera/markers/path.h"

enum { SAMPLES_PER_SPAN = 16, NEWTON_STEPS = 3, BISECTIONS = 20 };

/* The part of a span from one sample to the next. */
typedef struct PathPiece {
    SplineSpan span;
    float from, to; /* its range of `t` */
} PathPiece;

static PathPiece piece_at(const Path *path, uint32_t index)
{
    const float step = (float)(index % SAMPLES_PER_SPAN);
    return (PathPiece){spline_span(&path->spline, index / SAMPLES_PER_SPAN), step / SAMPLES_PER_SPAN,
                       (step + 1) / SAMPLES_PER_SPAN};
}

bool path_build(Path *path, const Allocator *allocator, Spline spline)
{
    *path = (Path){.spline = spline, .count = spline_span_count(&spline) * SAMPLES_PER_SPAN + 1};
    path->samples = memory_allocate(allocator, path->count * sizeof *path->samples);
    if (!path->samples) {
        return false;
    }
    path->samples[0].position = spline.points[0];
    double distance = 0;
    for (uint32_t i = 0; i + 1 < path->count; i++) {
        const PathPiece piece = piece_at(path, i);
        distance += span_length(&piece.span, piece.from, piece.to);
        path->samples[i + 1] =
            (PathSample){glms_vec3_add(piece.span.start, span_offset(&piece.span, piece.to)), (float)distance};
    }
    return true;
}

void path_free(const Path *path, const Allocator *allocator)
{
    memory_free(allocator, path->spline.points);
    memory_free(allocator, path->samples);
}

void path_shift(Path *path, vec3s offset)
{
    vec3s *points = (vec3s *)path->spline.points;
    for (uint32_t i = 0; i < path->spline.count; i++) {
        points[i] = glms_vec3_add(points[i], offset);
    }
    for (uint32_t i = 0; i < path->count; i++) {
        path->samples[i].position = glms_vec3_add(path->samples[i].position, offset);
    }
}

float path_wrap(const Path *path, float distance)
{
    const float length = path_length(path);
    const float laps = path->spline.closed && length > 0 ? floorf(distance / length) : 0;
    return glm_clamp(distance - length * laps, 0, length);
}

float path_travel(const Path *path, float from, float to)
{
    const float length = path_length(path);
    return path->spline.closed && length > 0 ? remainderf(to - from, length) : to - from;
}

/* The piece that holds a wrapped distance. It has some length, if the path has. */
static uint32_t find_piece(const Path *path, float along)
{
    uint32_t low = 0;
    uint32_t high = path->count - 1;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        if (path->samples[middle].distance <= along && path->samples[middle].distance < path_length(path)) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

vec3s path_point(const Path *path, float distance, vec3s *direction)
{
    const float along = path_wrap(path, distance);
    const uint32_t index = find_piece(path, along);
    const PathPiece piece = piece_at(path, index);
    const PathSample *sample = &path->samples[index];
    const float wanted = along - sample->distance;
    float t = glm_lerp(piece.from, piece.to, wanted / fmaxf(sample[1].distance - sample->distance, 1e-12F));
    for (int i = 0; i < NEWTON_STEPS; i++) {
        const float speed = fmaxf(glms_vec3_norm(span_velocity(&piece.span, t)), 1e-12F);
        const float excess = span_length(&piece.span, piece.from, t) - wanted;
        t = speed > 1e-3F * glms_vec3_norm(piece.span.chord) ? glm_clamp(t - excess / speed, piece.from, piece.to) : t;
    }
    if (direction) {
        /* Where a path turns straight back on itself it has no velocity. */
        *direction =
            vec3_direction(span_velocity(&piece.span, t), vec3_direction(piece.span.chord, vec3_make(0, 0, -1)));
    }
    return glms_vec3_add(piece.span.start, span_offset(&piece.span, t));
}

static float span_distance(const Path *path, int32_t span)
{
    const int32_t spans = (int32_t)spline_span_count(&path->spline);
    const PathSample *start = &path->samples[(size_t)((span + spans) % spans) * SAMPLES_PER_SPAN];
    return fmaxf(start[SAMPLES_PER_SPAN].distance - start->distance, 1e-6F);
}

/* For numbers this is the harmonic mean, or 0 at a peak. It does not go axis by axis, so a place takes the same way
 * however the level is turned. */
static vec3s mean_slope(vec3s before, vec3s after)
{
    const float sum = fmaxf(glms_vec3_norm(before) + glms_vec3_norm(after), 1e-12F);
    return vec3_mix(after, before, glms_vec3_norm(after) / sum);
}

vec3s path_interpolate(const Path *path, float distance, PointValue value_at, void *context)
{
    const float along = path_wrap(path, distance);
    const int32_t span = (int32_t)(find_piece(path, along) / SAMPLES_PER_SPAN);
    const float length = span_distance(path, span);
    const vec3s from = value_at(context, span);
    const vec3s to = value_at(context, span + 1);
    const vec3s chord = glms_vec3_sub(to, from);
    SplineSpan curve = {from, chord, chord, chord};
    if (path->spline.closed || span > 0) {
        const vec3s before = glms_vec3_sub(from, value_at(context, span - 1));
        curve.leaving = mean_slope(glms_vec3_scale(before, length / span_distance(path, span - 1)), chord);
    }
    if (path->spline.closed || span + 2 < (int32_t)path->spline.count) {
        const vec3s after = glms_vec3_sub(value_at(context, span + 2), to);
        curve.arriving = mean_slope(chord, glms_vec3_scale(after, length / span_distance(path, span + 1)));
    }
    const float t = (along - path->samples[(size_t)span * SAMPLES_PER_SPAN].distance) / length;
    return glms_vec3_add(from, span_offset(&curve, t));
}

/* Positive where going on along the path leads away from the point. */
static float recession(const PathPiece *piece, float t, vec3s point)
{
    const vec3s away = glms_vec3_add(glms_vec3_sub(piece->span.start, point), span_offset(&piece->span, t));
    return glms_vec3_dot(away, span_velocity(&piece->span, t));
}

/* It goes by slopes, since the distances themselves are too nearly equal there to compare as floats. */
static float descend(const Path *path, uint32_t index, vec3s point)
{
    const uint32_t pieces = path->count - 1;
    PathPiece piece = piece_at(path, index);
    const bool goes_on = recession(&piece, piece.to, point) <= 0;
    for (uint32_t i = 0; i < pieces; i++) {
        const bool is_at_end = !path->spline.closed && index == (goes_on ? pieces - 1 : 0);
        if (is_at_end ||
            (goes_on ? recession(&piece, piece.to, point) > 0 : recession(&piece, piece.from, point) < 0)) {
            break;
        }
        index = (index + (goes_on ? 1 : pieces - 1)) % pieces;
        piece = piece_at(path, index);
    }
    if (recession(&piece, piece.to, point) <= 0) {
        return path->samples[index + 1].distance;
    }
    float low = piece.from;
    float high = piece.to;
    for (int i = 0; i < BISECTIONS; i++) {
        const float middle = (low + high) / 2;
        *(recession(&piece, middle, point) <= 0 ? &low : &high) = middle;
    }
    return path->samples[index].distance + span_length(&piece.span, piece.from, low);
}

float path_nearest(const Path *path, vec3s point)
{
    float least = INFINITY;
    uint32_t nearest = 0;
    for (uint32_t i = 0; i + 1 < path->count; i++) {
        const PathSample *from = &path->samples[i];
        const vec3s step = glms_vec3_sub(from[1].position, from->position);
        const vec3s to_point = glms_vec3_sub(point, from->position);
        const float t = glm_clamp_zo(glms_vec3_dot(to_point, step) / fmaxf(glms_vec3_norm2(step), 1e-12F));
        const float squared = glms_vec3_norm2(vec3_along(to_point, step, -t));
        if (squared < least) {
            least = squared;
            nearest = i;
        }
    }
    return descend(path, nearest, point);
}

float path_nearest_from(const Path *path, float from, vec3s point)
{
    return descend(path, find_piece(path, path_wrap(path, from)), point);
}

#include "camera/path.h"

enum { SAMPLES_PER_SPAN = 16 };

static vec3s point_at(const vec3s *points, uint32_t count, bool closed, int64_t index)
{
    if (closed) {
        return points[(index + count) % count];
    }
    /* Mirroring past an end keeps a path of two points straight and even. */
    if (index < 0) {
        return vec3_mix(points[1], points[0], 2);
    }
    return index < count ? points[index] : vec3_mix(points[count - 2], points[count - 1], 2);
}

/* A Catmull-Rom span from p[1] to p[2], its tangents scaled to its own length so that uneven points make no loops. */
static vec3s span_point(const vec3s p[4], float t)
{
    const float length = glms_vec3_distance(p[1], p[2]);
    const float before = fmaxf(glms_vec3_distance(p[0], p[1]) + length, 1e-6F);
    const float after = fmaxf(glms_vec3_distance(p[2], p[3]) + length, 1e-6F);
    const vec3s level = vec3_mix(p[1], p[2], t * t * (3 - 2 * t));
    const vec3s leaving = vec3_along(level, glms_vec3_sub(p[2], p[0]), length / before * t * (1 - t) * (1 - t));
    return vec3_along(leaving, glms_vec3_sub(p[3], p[1]), length / after * t * t * (t - 1));
}

bool path_build(Path *path, const Allocator *allocator, const vec3s *points, uint32_t count, bool closed)
{
    const uint32_t spans = closed ? count : count - 1;
    *path = (Path){.count = spans * SAMPLES_PER_SPAN + 1, .closed = closed};
    path->samples = memory_allocate(allocator, path->count * sizeof *path->samples);
    if (!path->samples) {
        return false;
    }
    PathSample *sample = path->samples;
    sample->position = points[0];
    for (uint32_t span = 0; span < spans; span++) {
        vec3s around[4];
        for (int i = 0; i < 4; i++) {
            around[i] = point_at(points, count, closed, (int64_t)span + i - 1);
        }
        for (int step = 1; step <= SAMPLES_PER_SPAN; step++, sample++) {
            sample[1].position = span_point(around, (float)step / SAMPLES_PER_SPAN);
            sample[1].distance = sample->distance + glms_vec3_distance(sample->position, sample[1].position);
        }
    }
    return true;
}

vec3s path_point(const Path *path, float distance, vec3s *direction)
{
    const float length = path_length(path);
    const float along =
        path->closed && length > 0 ? distance - length * floorf(distance / length) : glm_clamp(distance, 0, length);
    uint32_t low = 0;
    uint32_t high = path->count - 1;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        if (path->samples[middle].distance <= along) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const PathSample *from = &path->samples[low];
    const PathSample *to = &path->samples[high];
    const vec3s heading = vec3_direction(glms_vec3_sub(to->position, from->position), vec3_make(0, 0, -1));
    if (direction) {
        *direction = heading;
    }
    return vec3_along(from->position, heading, along - from->distance);
}

float path_nearest(const Path *path, vec3s point)
{
    float least = INFINITY;
    float distance = 0;
    for (const PathSample *from = path->samples; from + 1 < path->samples + path->count; from++) {
        const vec3s step = glms_vec3_sub(from[1].position, from->position);
        const vec3s to_point = glms_vec3_sub(point, from->position);
        const float t = glm_clamp_zo(glms_vec3_dot(to_point, step) / fmaxf(glms_vec3_norm2(step), 1e-12F));
        const float squared = glms_vec3_norm2(vec3_along(to_point, step, -t));
        if (squared < least) {
            least = squared;
            distance = from->distance + t * (from[1].distance - from->distance);
        }
    }
    return distance;
}

#include <cglm/struct/vec4.h>
#include <stdlib.h>

#include "sim/model/gltf/gltf.h"

#define SPLINE_RATE 60      /* keys a second */
#define MAX_SPLINE_STEPS 32 /* between two of the file's keys */

static uint32_t spline_steps(const float *times, size_t key)
{
    return (uint32_t)fminf(fmaxf(roundf((times[key + 1] - times[key]) * SPLINE_RATE), 1), MAX_SPLINE_STEPS);
}

vec4s spline_keys_at(const vec4s *keys, float seconds, float t)
{
    const float rest = 1 - t;
    vec4s value = glms_vec4_scale(keys[1], rest * rest * (1 + 2 * t));
    value = glms_vec4_muladds(keys[2], seconds * t * rest * rest, value);
    value = glms_vec4_muladds(keys[3], -seconds * t * t * rest, value);
    return glms_vec4_muladds(keys[4], t * t * (3 - 2 * t), value);
}

static void resample_spline(Gltf *gltf, ClipChannel *channel)
{
    const size_t last = channel->key_count - 1;
    uint64_t count = 1;
    for (size_t key = 0; key < last; key++) {
        count += spline_steps(channel->times, key);
    }
    if (!gltf_reserve(gltf, count * (sizeof(float) + sizeof(vec4s)))) {
        return;
    }
    float *times = must_allocate(count, sizeof *times);
    vec4s *values = must_allocate(count, sizeof *values);
    uint32_t made = 0;
    for (size_t key = 0; key < last; key++) {
        const uint32_t steps = spline_steps(channel->times, key);
        const float seconds = channel->times[key + 1] - channel->times[key];
        for (uint32_t step = 0; step < steps; step++, made++) {
            const float t = (float)step / (float)steps;
            times[made] = channel->times[key] + t * seconds;
            values[made] = spline_keys_at(channel->values + 3 * key, seconds, t);
        }
    }
    times[made] = channel->times[last];
    values[made] = channel->values[3 * last + 1];
    free(channel->times);
    free(channel->values);
    channel->times = times;
    channel->values = values;
    channel->key_count = made + 1;
}

static void read_keys(Gltf *gltf, const Clip *clip, const json_t *sampler, ClipChannel *channel)
{
    const bool is_spline = gltf_text_is(sampler, "interpolation", "CUBICSPLINE");
    uint32_t value_count = 0;
    channel->is_stepped = gltf_text_is(sampler, "interpolation", "STEP");
    channel->times = gltf_floats(gltf, json_object_get(sampler, "input"), 1, &channel->key_count);
    channel->values = (vec4s *)gltf_floats(gltf, json_object_get(sampler, "output"), 4, &value_count);
    if (channel->key_count == 0 || value_count / (is_spline ? 3 : 1) < channel->key_count) {
        reader_fail(gltf->reader, "a channel of the animation '%s' has %u times and %u values", clip->name,
                    channel->key_count, value_count);
    } else if (is_spline) {
        resample_spline(gltf, channel);
    }
}

/* Channels of morph weights, and of nodes outside the scene, are left out. */
static void read_channel(Gltf *gltf, Clip *clip, const json_t *json, const json_t *samplers)
{
    static const char *const paths[] = {
        [CHANNEL_POSITION] = "translation", [CHANNEL_ROTATION] = "rotation", [CHANNEL_SCALE] = "scale"};
    const json_t *target = json_object_get(json, "target");
    const int32_t node = gltf_index(gltf, "nodes", json_object_get(target, "node"));
    for (ChannelTarget kind = 0; kind < COUNT_OF(paths); kind++) {
        if (node != MODEL_NONE && gltf->nodes[node] != MODEL_NONE && gltf_text_is(target, "path", paths[kind])) {
            ClipChannel *channel = MUST_PUSH(&clip->channels);
            *channel = (ClipChannel){.node = (uint32_t)gltf->nodes[node], .target = kind};
            read_keys(gltf, clip, json_array_get(samplers, gltf_size(gltf, json, "sampler")), channel);
        }
    }
}

void gltf_read_clips(Gltf *gltf)
{
    for (size_t i = 0; i < gltf_count(gltf, "animations"); i++) {
        const json_t *json = json_array_get(json_object_get(gltf->json, "animations"), i);
        const json_t *channels = json_object_get(json, "channels");
        Clip *clip = MUST_PUSH(&gltf->reader->model->clips);
        *clip = (Clip){.name = must_copy(gltf_text(json, "name"))};
        for (size_t j = 0; j < json_array_size(channels); j++) {
            read_channel(gltf, clip, json_array_get(channels, j), json_object_get(json, "samplers"));
        }
    }
}

/* The channels that move cameras. Blender writes an animation for each object, so all of a file's play together, and
 * the first to move a thing has it. */
#include <cglm/struct/vec4.h>
#include <stdlib.h>
#include <string.h>

#include "sim/model/gltf/gltf.h"

static const struct {
    const char *path; /* within a node or, for a lens, a camera */
    uint32_t width;
    float factor; /* from glTF's unit to ours */
} targets[TRACK_TARGET_COUNT] = {
    [TRACK_POSITION] = {"translation", 3, 1},
    [TRACK_ROTATION] = {"rotation", 4, 1},
    [TRACK_SCALE] = {"scale", 3, 1},
    [TRACK_FOV] = {"perspective/yfov", 1, 1 / RADIANS_PER_DEGREE},
    [TRACK_HEIGHT] = {"orthographic/ymag", 1, 2},
    [TRACK_NEAR] = {"perspective/znear", 1, 1},
};

typedef struct TrackReading {
    Gltf *gltf;
    uint8_t *wanted; /* for each of the Model's nodes, a bit for each target that has no track yet */
    json_t *users;   /* of each camera, by its index as text: a list of the Model's nodes */
} TrackReading;

static void check_keys(ModelReader *reader, const CameraTrack *track)
{
    const uint32_t stride = track->is_spline ? 3 : 1;
    for (uint32_t i = 0; i < track->key_count * stride && !reader->has_failed; i++) {
        const uint32_t key = i / stride;
        const vec4s value = track->values[i];
        const bool is_tangent = i % stride != stride / 2;
        if (!isfinite(track->times[key]) || !isfinite(glms_vec4_norm2(value))) {
            reader_fail(reader, "key %u is NaN or infinite", key + 1);
        } else if (key > 0 && track->times[key] < track->times[key - 1]) {
            reader_fail(reader, "key %u is earlier than the one before", key + 1);
        } else if (!is_tangent && track->target == TRACK_ROTATION && glms_vec4_norm(value) < 1e-6F) {
            reader_fail(reader, "key %u is a rotation of no length", key + 1);
        } else if (!is_tangent && track->target >= TRACK_FOV && value.x <= 0) {
            reader_fail(reader, "key %u is not above 0", key + 1);
        }
    }
}

static void read_keys(Gltf *gltf, const json_t *sampler, CameraTrack *track)
{
    const char *interpolation = gltf_text(sampler, "interpolation");
    const uint32_t width = targets[track->target].width;
    uint32_t count = 0;
    track->is_stepped = strcmp(interpolation, "STEP") == 0;
    track->is_spline = strcmp(interpolation, "CUBICSPLINE") == 0;
    track->times = gltf_floats(gltf, json_object_get(sampler, "input"), 1, &track->key_count);
    float *numbers = gltf_floats(gltf, json_object_get(sampler, "output"), width, &count);
    if (!sampler) {
        reader_fail(gltf->reader, "its sampler is missing");
    } else if (!track->is_stepped && !track->is_spline && interpolation[0] && strcmp(interpolation, "LINEAR") != 0) {
        reader_fail(gltf->reader, "its interpolation is '%.40s', not LINEAR, STEP or CUBICSPLINE", interpolation);
    } else if (track->key_count == 0 || count != (uint64_t)track->key_count * (track->is_spline ? 3 : 1)) {
        reader_fail(gltf->reader, "it has %u times and %u values", track->key_count, count);
    } else if (gltf_reserve(gltf, count * sizeof *track->values)) {
        track->values = must_allocate(count, sizeof *track->values);
        for (size_t i = 0; i < (size_t)count * width; i++) {
            track->values[i / width].raw[i % width] = numbers[i] * targets[track->target].factor;
        }
        check_keys(gltf->reader, track);
    }
    free(numbers);
}

static void add_track(const TrackReading *reading, int32_t node, TrackTarget target, const json_t *sampler)
{
    ModelReader *reader = reading->gltf->reader;
    if (node == MODEL_NONE || !(reading->wanted[node] & 1U << target)) {
        return;
    }
    reading->wanted[node] &= (uint8_t) ~(1U << target);
    CameraTrack *track = MUST_PUSH(&reader->model->camera_tracks);
    *track = (CameraTrack){.node = (uint32_t)node, .target = target};
    read_keys(reading->gltf, sampler, track);
    if (reader->has_failed) {
        reader_warn(reader, "the animated %s of '%s' is broken, so its camera holds still: %s", targets[target].path,
                    reader->model->nodes.items[node].name, reader->cause.text);
        reader->has_failed = false;
        track->key_count = 0;
    }
}

/* What follows "/LIST/INDEX/" in a pointer, or null. */
static const char *pointer_within(const char *pointer, const char *list, double *index)
{
    const size_t length = strlen(list);
    if (strncmp(pointer, list, length) != 0) {
        return NULL;
    }
    char *end = NULL;
    *index = (double)strtoul(pointer + length, &end, 10);
    return end > pointer + length && *end == '/' ? end + 1 : NULL;
}

static void read_lens_channel(const TrackReading *reading, double camera, const char *path, const json_t *sampler)
{
    char *key = must_format("%.0f", camera);
    const json_t *users = json_object_get(reading->users, key);
    free(key);
    path = strcmp(path, "orthographic/znear") == 0 ? targets[TRACK_NEAR].path : path;
    for (TrackTarget target = TRACK_FOV; target < TRACK_TARGET_COUNT; target++) {
        for (size_t i = 0; strcmp(path, targets[target].path) == 0 && i < json_array_size(users); i++) {
            add_track(reading, (int32_t)json_integer_value(json_array_get(users, i)), target, sampler);
        }
    }
}

static void read_channel(const TrackReading *reading, const json_t *channel, const json_t *samplers)
{
    const Gltf *gltf = reading->gltf;
    const json_t *target = json_object_get(channel, "target");
    const char *pointer = gltf_text(gltf_extension(target, "KHR_animation_pointer"), "pointer");
    const double number = gltf_number(channel, "sampler", -1);
    const bool has_sampler = number >= 0 && number < (double)json_array_size(samplers);
    const json_t *sampler = has_sampler ? json_array_get(samplers, (size_t)number) : NULL;
    double index = gltf_number(target, "node", -1);
    const char *path = pointer_within(pointer, "/cameras/", &index);
    if (path) {
        read_lens_channel(reading, index, path, sampler);
        return;
    }
    path = pointer[0] ? pointer_within(pointer, "/nodes/", &index) : gltf_text(target, "path");
    if (path && index >= (double)gltf_count(gltf, "nodes")) {
        reader_warn(gltf->reader,
                    "an animation names nodes[%.10g], but there are only %zu, so that channel is left out", index,
                    gltf_count(gltf, "nodes"));
        return;
    }
    for (TrackTarget kind = 0; path && index >= 0 && kind <= TRACK_SCALE; kind++) {
        if (strcmp(path, targets[kind].path) == 0) {
            add_track(reading, gltf->nodes[(size_t)index], kind, sampler);
        }
    }
}

static void want_cameras(const TrackReading *reading)
{
    const Gltf *gltf = reading->gltf;
    const ModelNode *nodes = gltf->reader->model->nodes.items;
    for (size_t i = 0; i < gltf_count(gltf, "nodes"); i++) {
        int32_t node = gltf->nodes[i];
        if (node == MODEL_NONE || !nodes[node].is_camera) {
            continue;
        }
        char *key =
            must_format("%.0f", gltf_number(json_array_get(json_object_get(gltf->json, "nodes"), i), "camera", 0));
        if (!json_object_get(reading->users, key)) {
            json_object_set_new(reading->users, key, json_array());
        }
        json_array_append_new(json_object_get(reading->users, key), json_integer(node));
        free(key);
        for (; node != MODEL_NONE; node = nodes[node].parent) {
            reading->wanted[node] = UINT8_MAX;
        }
    }
}

void gltf_read_camera_tracks(Gltf *gltf)
{
    const TrackReading reading = {gltf, must_allocate(gltf->reader->model->nodes.count, 1), json_object()};
    want_cameras(&reading);
    for (size_t i = 0; json_object_size(reading.users) > 0 && i < gltf_count(gltf, "animations"); i++) {
        const json_t *animation = json_array_get(json_object_get(gltf->json, "animations"), i);
        const json_t *channels = json_object_get(animation, "channels");
        for (size_t j = 0; j < json_array_size(channels); j++) {
            read_channel(&reading, json_array_get(channels, j), json_object_get(animation, "samplers"));
        }
    }
    free(reading.wanted);
    json_decref(reading.users);
}

#include "math/pose_keys.h"

#include "core/option.h"
#include "core/value.h"
#include "math/curve.h"

const char *const lens_value_names[LENS_VALUE_COUNT] = {"fov", "orthographic", "near"};

const mcam_value *pose_keys_of(const mcam_value *data)
{
    const mcam_value *keys = mcam_field(data, POSE_KEYS);
    return keys && keys->type == MCAM_TABLE && keys->as.table.count > 0 ? keys : NULL;
}

/* One that is missing is 0. */
static bool read_number(const mcam_value *table, const char *name, float *number)
{
    const mcam_value *field = mcam_field(table, name);
    const bool is_number = field && field->type == MCAM_NUMBER && fabs(field->as.number) <= MAX_MAGNITUDE;
    *number = is_number ? (float)field->as.number : 0;
    return is_number || !field;
}

const char *pose_key_read(const mcam_value *value, PoseKey *key)
{
    const mcam_value *at = mcam_field(value, "at");
    mcam_angles angles;
    *key = (PoseKey){.is_cut = value_is_set(value, "cut")};
    if (!mcam_field(value, "time") || !read_number(value, "time", &key->time)) {
        return "a number within 1e7 as its `time`";
    }
    if (at && !(vec3_from_value(at, &key->pose.position) && glms_vec3_norm(key->pose.position) <= MAX_MAGNITUDE)) {
        return "a place within 1e7 as its `at`";
    }
    if (!read_number(value, "yaw", &angles.yaw) || !read_number(value, "pitch", &angles.pitch) ||
        !read_number(value, "roll", &angles.roll)) {
        return "numbers within 1e7 as its `yaw`, `pitch` and `roll`";
    }
    key->pose.rotation = quat_from_angles(angles);
    for (LensValue i = 0; i < LENS_VALUE_COUNT; i++) {
        if (!read_number(value, lens_value_names[i], &key->lens[i]) || key->lens[i] < 0) {
            return "numbers from 0 to 1e7 as its `fov`, `orthographic` and `near`";
        }
    }
    return NULL;
}

uint32_t pose_keys_find(const mcam_value *keys, float time)
{
    uint32_t low = 0;
    uint32_t high = keys->as.table.count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        float found = 0;
        read_number(&keys->as.table.entries[middle], "time", &found);
        *(found <= time ? &low : &high) = middle;
    }
    return low;
}

PoseKey pose_key_between(const PoseKey *from, const PoseKey *to, float time)
{
    if (time >= to->time) {
        return *to;
    }
    if (time <= from->time || to->is_cut) {
        return *from;
    }
    const float share = (time - from->time) / (to->time - from->time);
    PoseKey key = {.time = time,
                   .pose = {glms_vec3_lerp(from->pose.position, to->pose.position, share),
                            quat_slerp(from->pose.rotation, to->pose.rotation, share)}};
    for (LensValue i = 0; i < LENS_VALUE_COUNT; i++) {
        const bool is_in_both = from->lens[i] > 0 && to->lens[i] > 0;
        key.lens[i] = is_in_both ? glm_lerp(from->lens[i], to->lens[i], share) : from->lens[i];
    }
    return key;
}

#include "math/curve.h"

/* A weighted harmonic mean of the slopes on both sides, which keeps each span monotone (Fritsch and Butland). */
static float slope_between(float before, float after, float width_before, float width_after)
{
    if (before * after <= 0) {
        return 0;
    }
    const float weight_before = 2 * width_after + width_before;
    const float weight_after = width_after + 2 * width_before;
    return (weight_before + weight_after) / (weight_before / before + weight_after / after);
}

void curve_smooth(CurveKey *keys, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        keys[i].slope = glms_vec3_zero();
        if (i == 0 || i + 1 == count) {
            continue;
        }
        const float width_before = keys[i].at - keys[i - 1].at;
        const float width_after = keys[i + 1].at - keys[i].at;
        for (int axis = 0; axis < 3; axis++) {
            const float before = (keys[i].value.raw[axis] - keys[i - 1].value.raw[axis]) / width_before;
            const float after = (keys[i + 1].value.raw[axis] - keys[i].value.raw[axis]) / width_after;
            keys[i].slope.raw[axis] = slope_between(before, after, width_before, width_after);
        }
    }
}

vec3s curve_sample(const CurveKey *keys, uint32_t count, float at)
{
    if (!(at > keys[0].at)) {
        return keys[0].value;
    }
    if (at >= keys[count - 1].at) {
        return keys[count - 1].value;
    }
    const CurveKey *from = keys;
    while (from[1].at <= at) {
        from++;
    }
    const CurveKey *to = from + 1;
    const float width = to->at - from->at;
    const float t = (at - from->at) / width;
    const vec3s level = vec3_mix(from->value, to->value, t * t * (3 - 2 * t));
    return vec3_along(vec3_along(level, from->slope, width * t * (1 - t) * (1 - t)), to->slope,
                      width * t * t * (t - 1));
}

static bool is_list_of(const mcam_value *value, uint32_t count)
{
    return value->type == MCAM_TABLE && value->as.table.count == count && !value->as.table.entries[count - 1].key;
}

bool vec3_from_value(const mcam_value *value, vec3s *vector)
{
    if (value->type == MCAM_VECTOR) {
        *vector = vec3_from_public(value->as.vector);
        return true;
    }
    if (!is_list_of(value, 3)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        const mcam_value *part = &value->as.table.entries[axis];
        if (part->type != MCAM_NUMBER) {
            return false;
        }
        vector->raw[axis] = (float)part->as.number;
    }
    return vec3_is_finite(*vector);
}

static bool read_height(const mcam_value *value, vec3s *height, bool *is_vector)
{
    *is_vector = value->type != MCAM_NUMBER;
    if (*is_vector) {
        return vec3_from_value(value, height);
    }
    *height = vec3_make((float)value->as.number, 0, 0);
    return isfinite(height->x);
}

const char *curve_from_value(const mcam_value *value, CurveKey *keys, uint32_t *count, bool *of_vectors)
{
    keys[0] = (CurveKey){0};
    *count = 1;
    if (read_height(value, &keys[0].value, of_vectors)) {
        return NULL;
    }
    if (value->type != MCAM_TABLE || value->as.table.count == 0) {
        return "must be a number or a list of keys, such as { { -90, 3 }, { 90, 2 } }";
    }
    if (value->as.table.count > CURVE_MAX_KEYS) {
        return "has more than 128 keys";
    }
    *count = value->as.table.count;
    for (uint32_t i = 0; i < *count; i++) {
        const mcam_value *key = &value->as.table.entries[i];
        bool is_vector = false;
        if (key->key || !is_list_of(key, 2) || key->as.table.entries[0].type != MCAM_NUMBER ||
            !read_height(&key->as.table.entries[1], &keys[i].value, &is_vector)) {
            return "has a key that is not { x, number } or { x, vec3 }";
        }
        keys[i].at = (float)key->as.table.entries[0].as.number;
        if (!isfinite(keys[i].at) || (i > 0 && keys[i].at <= keys[i - 1].at)) {
            return "has keys whose x does not rise";
        }
        if (i > 0 && is_vector != *of_vectors) {
            return "mixes numbers and vectors";
        }
        *of_vectors = is_vector;
    }
    curve_smooth(keys, *count);
    return NULL;
}

void path_data_shift(const mcam_value *data, vec3s offset)
{
    const mcam_value *points = mcam_field(data, "points");
    for (uint32_t i = 0; points && points->type == MCAM_TABLE && i < points->as.table.count; i++) {
        const mcam_value *point = &points->as.table.entries[i];
        for (uint32_t j = 0; point->type == MCAM_TABLE && j < point->as.table.count; j++) {
            mcam_value *field = (mcam_value *)&point->as.table.entries[j];
            vec3s place;
            if (vec3_from_value(field, &place)) {
                *field = mcam_vector(field->key, vec3_to_public(glms_vec3_add(place, offset)));
            }
        }
    }
}

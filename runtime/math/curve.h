/* Curves through keys: smooth, never overshooting a key, and flat past both ends. */
#pragma once

#include "math/vector.h"
#include "mooncam/value.h"

enum { CURVE_MAX_KEYS = 128 };

/* A curve of numbers uses `value.x` alone. */
typedef struct CurveKey {
    float at;
    vec3s value;
    vec3s slope;
} CurveKey;

/* Works out the slopes of keys that are in rising order. */
void curve_smooth(CurveKey *keys, uint32_t count);

/* There must be a key. */
vec3s curve_sample(const CurveKey *keys, uint32_t count, float at);

/* Reads a number or a vector as a flat curve, or a list of keys {at, number} or {at, vector}, into room for
 * CURVE_MAX_KEYS. Returns null, or what is wrong with it. */
const char *curve_from_value(const mcam_value *value, CurveKey *keys, uint32_t *count, bool *of_vectors);

/* Reads a vector, or a list of three numbers. */
bool vec3_from_value(const mcam_value *value, vec3s *vector);

/* Moves the places among the `points` in a path's data, which must be the caller's own copy. */
void path_data_shift(const mcam_value *data, vec3s offset);

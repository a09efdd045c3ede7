/* The `pose_keys` of a marker's data: a camera's motion, read in place. The format is in scripts/types/levels.lua. */
#pragma once

#include "math/transform.h"
#include "mooncam/value.h"

#define POSE_KEYS "pose_keys"

typedef enum LensValue { LENS_FOV, LENS_ORTHOGRAPHIC, LENS_NEAR, LENS_VALUE_COUNT } LensValue;
extern const char *const lens_value_names[LENS_VALUE_COUNT];

typedef struct PoseKey {
    float time;                   /* seconds */
    Transform pose;               /* within the marker's own */
    float lens[LENS_VALUE_COUNT]; /* degrees, metres and metres; 0 for one that is not given */
    bool is_cut;                  /* the key before holds until this one */
} PoseKey;

/* The list in a marker's data, or null when there is none or it is empty. */
const mcam_value *pose_keys_of(const mcam_value *data);

/* Returns null, or what the key lacks, such as "a place as its `at`". */
const char *pose_key_read(const mcam_value *value, PoseKey *key);

/* The index of the last key at or before a time, or of the first. */
uint32_t pose_keys_find(const mcam_value *keys, float time);

/* In a line and the short way round. It holds still outside the two keys' times. */
PoseKey pose_key_between(const PoseKey *from, const PoseKey *to, float time);

/* Checking a JSON object against a table of its keys, and reading one that has passed. */
#pragma once

#include <jansson.h>

#include "mooncam/base.h"
#include "sim/fault.h"

typedef enum KeyShape {
    SHAPE_NUMBER,
    SHAPE_NUMBERS,
    SHAPE_WHOLE,
    SHAPE_WHOLES,
    SHAPE_FLAG,
    SHAPE_TEXT,
    SHAPE_CHOICE,
    SHAPE_LIST,
    SHAPE_OBJECT,
    SHAPE_ANY
} KeyShape;

/* A table of them ends with one that has no key. */
typedef struct KeyRule {
    const char *key;
    KeyShape shape;
    bool is_needed, may_be_null;
    size_t count;                /* of numbers, or the most items of a list */
    double least, most;          /* of each number */
    const struct KeyRule *rules; /* the table of an object, or null for any keys; the one rule for a list's items */
    const char *const *choices;  /* ends with null */
} KeyRule;

/* `name` is the object's own key, and messages speak of "the NAME's 'KEY'". */
bool keys_check(const char *name, const KeyRule *rules, json_t *object, Fault *fault);

/* The place of a value among some choices, or -1. */
int key_choice(const json_t *value, const char *const *choices);

/* Each gives the fallback, or null, when the object lacks the key. */
float key_float(const json_t *object, const char *key, float fallback);
mcam_vec3 key_vector(const json_t *object, const char *key, mcam_vec3 fallback);
mcam_angles key_angles(const json_t *object, const char *key, mcam_angles fallback);
const char *key_text(const json_t *object, const char *key);

/* Each gives 0 where the list has no number. */
static inline double number_at(const json_t *list, size_t index)
{
    return json_number_value(json_array_get(list, index));
}

static inline uint32_t whole_at(const json_t *list, size_t index)
{
    return (uint32_t)number_at(list, index);
}

#define ID_FROM_JSON(Type, list) ((Type){whole_at(list, 0), whole_at(list, 1)})

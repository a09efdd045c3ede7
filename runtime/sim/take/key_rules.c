#include "sim/take/key_rules.h"

#include <math.h>
#include <string.h>

#include "mooncam/value.h"

#define MAX_SUGGESTIONS 32

static bool is_in_range(const KeyRule *rule, const json_t *json)
{
    const double number = json_number_value(json);
    const bool may_be_part = rule->shape == SHAPE_NUMBER || rule->shape == SHAPE_NUMBERS;
    return json_is_number(json) && number >= rule->least && number <= rule->most &&
           (may_be_part || number == floor(number));
}

static bool are_in_range(const KeyRule *rule, const json_t *list)
{
    bool fit = json_array_size(list) == rule->count;
    for (size_t i = 0; fit && i < rule->count; i++) {
        fit = is_in_range(rule, json_array_get(list, i));
    }
    return fit;
}

int key_choice(const json_t *value, const char *const *choices)
{
    for (int i = 0; json_is_string(value) && choices[i]; i++) {
        if (strcmp(json_string_value(value), choices[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static bool refuse_choice(const char *owner, const KeyRule *rule, Fault *fault)
{
    fault_set(fault, "the %s's '%s' must be \"%s\"", owner, rule->key, rule->choices[0]);
    for (size_t i = 1; rule->choices[i]; i++) {
        const Fault so_far = *fault;
        fault_set(fault, "%s%s\"%s\"", so_far.text, rule->choices[i + 1] ? ", " : " or ", rule->choices[i]);
    }
    return false;
}

static bool check_object(const char *owner, const char *name, const KeyRule *rules, json_t *object, Fault *fault);
static bool check_value(const char *owner, const KeyRule *rule, json_t *value, Fault *fault);

static bool check_list(const char *owner, const KeyRule *rule, const json_t *list, Fault *fault)
{
    bool fits = (json_is_array(list) && json_array_size(list) <= rule->count) ||
                fault_set(fault, "the %s's '%s' must be a list, of at most %zu", owner, rule->key, rule->count);
    for (size_t i = 0; fits && i < json_array_size(list); i++) {
        fits = check_value(owner, rule->rules, json_array_get(list, i), fault);
    }
    return fits;
}

static bool check_value(const char *owner, const KeyRule *rule, json_t *value, Fault *fault)
{
    switch (rule->shape) {
    case SHAPE_NUMBER:
        return is_in_range(rule, value) || fault_set(fault, "the %s's '%s' must be a number from %g to %g", owner,
                                                     rule->key, rule->least, rule->most);
    case SHAPE_NUMBERS:
        return are_in_range(rule, value) || fault_set(fault, "the %s's '%s' must be %zu numbers from %g to %g", owner,
                                                      rule->key, rule->count, rule->least, rule->most);
    case SHAPE_WHOLE:
        return is_in_range(rule, value) ||
               fault_set(fault, "the %s's '%s' must be a whole number from 0 to %.0f", owner, rule->key, rule->most);
    case SHAPE_WHOLES:
        return are_in_range(rule, value) || fault_set(fault, "the %s's '%s' must be %zu whole numbers from 0 to %.0f",
                                                      owner, rule->key, rule->count, rule->most);
    case SHAPE_FLAG:
        return json_is_boolean(value) || fault_set(fault, "the %s's '%s' must be true or false", owner, rule->key);
    case SHAPE_TEXT:
        return (json_is_string(value) && json_string_length(value) <= MCAM_MAX_NAME) ||
               fault_set(fault, "the %s's '%s' must be a name in quotes, of at most %d bytes", owner, rule->key,
                         MCAM_MAX_NAME);
    case SHAPE_CHOICE:
        return key_choice(value, rule->choices) >= 0 || refuse_choice(owner, rule, fault);
    case SHAPE_LIST:
        return check_list(owner, rule, value, fault);
    case SHAPE_OBJECT:
        return rule->rules
                   ? check_object(owner, rule->key, rule->rules, value, fault)
                   : json_is_object(value) || fault_set(fault, "the %s's '%s' must be an object", owner, rule->key);
    default:
        return true;
    }
}

static bool check_key(const char *owner, const char *name, const KeyRule *rules, const char *key, json_t *value,
                      Fault *fault)
{
    for (const KeyRule *rule = rules; rule->key; rule++) {
        if (strcmp(key, rule->key) == 0) {
            return (rule->may_be_null && json_is_null(value)) || check_value(owner, rule, value, fault);
        }
    }
    const char *keys[MAX_SUGGESTIONS];
    size_t count = 0;
    for (; count < MAX_SUGGESTIONS && rules[count].key; count++) {
        keys[count] = rules[count].key;
    }
    fault_set(fault, "'%s' has no key '%s'", name, key);
    return fault_suggest(fault, key, keys, count);
}

static bool check_object(const char *owner, const char *name, const KeyRule *rules, json_t *object, Fault *fault)
{
    if (!json_is_object(object)) {
        return fault_set(fault, "'%s' must be an object, with keys such as '%s'", name, rules[0].key);
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value)
    {
        if (!check_key(owner, name, rules, key, value, fault)) {
            return false;
        }
    }
    for (const KeyRule *rule = rules; rule->key; rule++) {
        if (rule->is_needed && !json_object_get(object, rule->key)) {
            return fault_set(fault, "'%s' needs its '%s'", name, rule->key);
        }
    }
    return true;
}

bool keys_check(const char *name, const KeyRule *rules, json_t *object, Fault *fault)
{
    return check_object(name, name, rules, object, fault);
}

float key_float(const json_t *object, const char *key, float fallback)
{
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? (float)json_number_value(number) : fallback;
}

mcam_vec3 key_vector(const json_t *object, const char *key, mcam_vec3 fallback)
{
    const json_t *list = json_object_get(object, key);
    return json_is_array(list)
               ? (mcam_vec3){(float)number_at(list, 0), (float)number_at(list, 1), (float)number_at(list, 2)}
               : fallback;
}

mcam_angles key_angles(const json_t *object, const char *key, mcam_angles fallback)
{
    const mcam_vec3 angles = key_vector(object, key, (mcam_vec3){fallback.yaw, fallback.pitch, fallback.roll});
    return (mcam_angles){angles.x, angles.y, angles.z};
}

const char *key_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

#include "sim/take/take_parse.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/skeleton/cast.h"
#include "sim/take/capture_keys.h"

/* Facts and events stand inside tables of the library's own. */
#define MAX_DEPTH (MCAM_MAX_VALUE_DEPTH - 2)

/* Degrees. Past this a double no longer holds a yaw to a millionth. */
#define MAX_ANGLE 1e9

/* Such as 0,5 where a key or the object's end should follow a number. */
static bool has_decimal_comma(const char *text, size_t length, const json_error_t *error)
{
    size_t at = error->position > 0 && (size_t)error->position <= length ? (size_t)error->position : 0;
    const size_t end = at;
    while (at > 0 && isdigit((unsigned char)text[at - 1])) {
        at--;
    }
    return at < end && at >= 2 && text[at - 1] == ',' && isdigit((unsigned char)text[at - 2]);
}

json_t *take_parse_json(const char *text, size_t length, Fault *fault)
{
    json_error_t error;
    json_t *json = json_loadb(text, length, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (json_is_object(json)) {
        return json;
    }
    if (json || text[0] == '[') {
        fault_set(fault, "each line of a take must be one JSON object, {...}, and not part of a list");
    } else if (json_error_code(&error) == json_error_premature_end_of_input) {
        fault_set(fault, "the line is cut short; each line of a take must be one whole JSON object");
    } else if (has_decimal_comma(text, length, &error)) {
        fault_set(fault, "a number has a decimal comma, at column %d; JSON needs a point", error.column);
    } else {
        fault_set(fault, "not JSON, at column %d: %s", error.column, error.text);
    }
    json_decref(json);
    return NULL;
}

static bool read_number(const json_t *json, const char *key, double least, double most, double *number, Fault *fault)
{
    if (!json_is_number(json)) {
        const bool has_comma = json_is_string(json) && strchr(json_string_value(json), ',');
        return fault_set(fault, "'%s' must be a number%s", key,
                         has_comma ? ", with no quotes and a decimal point, not a decimal comma" : "");
    }
    *number = json_number_value(json);
    return (*number >= least && *number <= most) ||
           fault_set(fault, "'%s' is %.10g, but must be from %.10g to %.10g", key, *number, least, most);
}

static bool read_numbers(const json_t *json, const char *key, const char *shape, size_t count, double limit,
                         double *numbers, Fault *fault)
{
    if (json_array_size(json) != count) {
        return fault_set(fault, "'%s' must be %zu numbers, %s%s", key, count, shape,
                         json_array_size(json) > count ? " (is there a decimal comma?)" : "");
    }
    for (size_t i = 0; i < count; i++) {
        if (!json_is_number(json_array_get(json, i))) {
            return fault_set(fault, "'%s' must be %zu numbers, %s", key, count, shape);
        }
        if (!read_number(json_array_get(json, i), key, -limit, limit, &numbers[i], fault)) {
            return false;
        }
    }
    return true;
}

static bool read_flag(const json_t *json, const char *key, bool *flag, Fault *fault)
{
    *flag = json_is_true(json);
    return json_is_boolean(json) || fault_set(fault, "'%s' must be true or false", key);
}

static bool check_name(const char *name, const char *what, Fault *fault)
{
    return (name && name[0] && strlen(name) <= MCAM_MAX_NAME) ||
           fault_set(fault, "%s must be a name in quotes, of 1 to %d bytes", what, MCAM_MAX_NAME);
}

static bool read_version(const json_t *object, Fault *fault)
{
    const json_t *version = json_object_get(object, "mooncam_take");
    if (!version) {
        return fault_set(fault, "not a take: the first line must be a header like {\"mooncam_take\":1,\"duration\":6}");
    }
    if (json_number_value(version) > TAKE_VERSION) {
        return fault_set(fault, "this take is of version %g, from a newer mooncam; this one reads version %d",
                         json_number_value(version), TAKE_VERSION);
    }
    return json_number_value(version) == TAKE_VERSION ||
           fault_set(fault, "'mooncam_take' must be the number %d", TAKE_VERSION);
}

static bool read_header_number(const char *key, const json_t *value, TakeHeader *header, Fault *fault)
{
    double number = 0;
    bool read = true;
    if (strcmp(key, "scale") == 0) {
        read = read_number(value, key, LEVEL_MIN_SCALE, LEVEL_MAX_SCALE, &number, fault);
        header->scale = read ? (float)number : 0;
    } else if (strcmp(key, "aspect") == 0) {
        read = read_number(value, key, TAKE_MIN_ASPECT, TAKE_MAX_ASPECT, &number, fault);
        header->aspect = read ? (float)number : 0;
    } else if (strcmp(key, "seed") == 0 && json_is_string(value)) {
        const char *digits = json_string_value(value);
        errno = 0;
        header->seed = strtoull(digits, NULL, 10);
        read = (digits[0] && !digits[strspn(digits, "0123456789")] && errno == 0) ||
               fault_set(fault, "'seed' must be a number, or the digits of one below 2^64 in quotes");
    } else if (strcmp(key, "seed") == 0) {
        read = read_number(value, key, -0x1p63, 0x1p64, &number, fault) &&
               (number == floor(number) || fault_set(fault, "'seed' must be a whole number"));
        if (read) {
            header->seed = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)fmod(number, 0x1p64);
        }
    } else if (json_number_value(value) > TAKE_MAX_SECONDS) {
        read = fault_set(fault, "'duration' is %g seconds, over the limit of 24 hours", json_number_value(value));
    } else {
        read = read_number(value, key, 0, TAKE_MAX_SECONDS, &header->duration, fault);
    }
    return read;
}

/* Other keys are a writer's own notes, unless they look like a typo. */
static bool check_other_header_key(const char *key, Fault *fault)
{
    static const char *const keys[] = {"mooncam_take", "duration", "level",  "scale",  "z_up",
                                       "seed",         "spawn",    "aspect", "tuning", "mode"};
    if (strcmp(key, "default_mode") == 0) {
        return fault_set(fault, "'default_mode' is a key for lines; in the header it is 'mode'");
    }
    /* The last is near to too many words, such as "note", unless they start as it does. */
    const size_t count = COUNT_OF(keys) - (tolower((unsigned char)key[0]) == 'm' ? 0 : 1);
    const char *nearest = mcam_nearest_name(key, keys, count);
    if (nearest && strcmp(nearest, key) != 0) {
        fault_set(fault, "a take's header has no key '%s'", key);
        return fault_suggest(fault, key, keys, count);
    }
    return true;
}

static bool read_header_key(const char *key, json_t *value, const char *path, TakeHeader *header, Fault *fault)
{
    if (strcmp(key, "duration") == 0 || strcmp(key, "scale") == 0 || strcmp(key, "seed") == 0 ||
        strcmp(key, "aspect") == 0) {
        return read_header_number(key, value, header, fault);
    }
    if (strcmp(key, "z_up") == 0) {
        return read_flag(value, key, &header->z_up, fault);
    }
    if (strcmp(key, "spawn") == 0) {
        double at[3] = {0};
        header->has_spawn = read_numbers(value, key, "[x, y, z]", 3, TAKE_MAX_COORDINATE, at, fault);
        header->spawn = header->has_spawn ? vec3_make((float)at[0], (float)at[1], (float)at[2]) : glms_vec3_zero();
        return header->has_spawn;
    }
    if (strcmp(key, "level") == 0) {
        header->level = json_string_length(value) > 0 ? path_beside(path, json_string_value(value)) : NULL;
        return header->level || fault_set(fault, "'level' must be a file's path, in quotes");
    }
    /* Anything else under this key is a writer's own note. */
    if (strcmp(key, "character") == 0 && json_is_string(value) && is_character_path(json_string_value(value))) {
        header->character = path_beside(path, json_string_value(value));
        return true;
    }
    if (strcmp(key, "mode") == 0) {
        header->mode = must_copy(json_string_value(value));
        return check_name(header->mode, "'mode'", fault);
    }
    if (strcmp(key, "mods") == 0 || strcmp(key, "tuning") == 0) {
        *(strcmp(key, "mods") == 0 ? &header->mods : &header->tuning) = json_incref(value);
        return json_is_object(value) || fault_set(fault, "'%s' must be an object", key);
    }
    if (strcmp(key, "mooncam_capture") == 0) {
        header->capture = json_incref(value);
        return capture_header_check(value, fault);
    }
    return check_other_header_key(key, fault);
}

bool take_parse_header(json_t *object, const char *path, TakeHeader *header, Fault *fault)
{
    if (!read_version(object, fault)) {
        return false;
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value)
    {
        if (!json_is_null(value) && !read_header_key(key, value, path, header, fault)) {
            return false;
        }
    }
    return json_is_number(json_object_get(object, "duration")) ||
           fault_set(fault, "the header needs a 'duration', in seconds");
}

const char *cue_name(const json_t *names, size_t index)
{
    if (json_is_string(names)) {
        return index == 0 ? json_string_value(names) : NULL;
    }
    return json_string_value(json_array_get(names, index));
}

static bool check_actions(const json_t *names, const char *key, Fault *fault)
{
    const size_t count = json_is_array(names) ? json_array_size(names) : 1;
    for (size_t i = 0; i < count; i++) {
        if (!check_name(cue_name(names, i), "each action", fault)) {
            return fault_set(fault, "'%s' must be an action's name or a list of names", key);
        }
    }
    return true;
}

static bool check_data(json_t *json, int depth, Fault *fault)
{
    if (depth > MAX_DEPTH) {
        return fault_set(fault, "values nest more than %d deep", MAX_DEPTH);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        if (!check_data(json_array_get(json, i), depth + 1, fault)) {
            return false;
        }
    }
    const char *key = NULL;
    json_t *field = NULL;
    json_object_foreach(json, key, field)
    {
        if (!check_name(key, "each key", fault) || !check_data(field, depth + 1, fault)) {
            return false;
        }
    }
    return true;
}

static bool check_cue(const char *key, json_t *value, Fault *fault)
{
    if (strcmp(key, "press") == 0 || strcmp(key, "release") == 0) {
        return check_actions(value, key, fault);
    }
    if (strcmp(key, "facts") == 0) {
        return json_is_object(value) ? check_data(value, 0, fault)
                                     : fault_set(fault, "'facts' must be an object, such as {\"won\":true}");
    }
    if (strcmp(key, "event") == 0) {
        return check_name(json_string_value(json_object_get(value, "type")), "an event's 'type'", fault) &&
               check_data(value, 0, fault);
    }
    if (strcmp(key, "mode") == 0 || strcmp(key, "default_mode") == 0) {
        return json_is_null(value) || check_name(json_string_value(value), "a mode, unless null,", fault);
    }
    if (strcmp(key, "sequence") == 0) {
        return json_is_null(value) || check_name(json_string_value(value), "a sequence, unless null,", fault);
    }
    if (strcmp(key, "host") == 0) {
        return host_keys_check(value, fault) && check_data(value, 0, fault);
    }
    if (strcmp(key, "scene") == 0) {
        return scene_keys_check(value, fault);
    }
    if (strcmp(key, "tilt") == 0) {
        double degrees = 0;
        return read_number(value, key, -TAKE_MAX_TILT, TAKE_MAX_TILT, &degrees, fault);
    }
    if (strcmp(key, "wheel") == 0) {
        double notches = 0;
        return read_number(value, key, -TAKE_MAX_WHEEL, TAKE_MAX_WHEEL, &notches, fault);
    }
    if (strcmp(key, "shake") == 0) {
        return check_name(json_string_value(value), "'shake'", fault);
    }
    if (strcmp(key, "mooncam_take") == 0) {
        return fault_set(fault, "a second header; a file holds one take");
    }
    static const char *const keys[] = {"t",       "look",  "move",  "at",   "teleport",     "press",
                                       "release", "facts", "event", "mode", "default_mode", "shake",
                                       "tilt",    "host",  "wheel", "up",   "sequence",     "scene"};
    fault_set(fault, "a take's line has no key '%s'", key);
    return fault_suggest(fault, key, keys, COUNT_OF(keys));
}

static bool read_line_key(const char *key, json_t *value, TakeLine *line, Fault *fault)
{
    if (strcmp(key, "t") == 0) {
        return read_number(value, key, 0, TAKE_MAX_SECONDS, &line->time, fault);
    }
    if (strcmp(key, "look") == 0) {
        line->has_look = true;
        return read_numbers(value, key, "[yaw, pitch]", 2, MAX_ANGLE, line->look, fault);
    }
    if (strcmp(key, "move") == 0) {
        line->has_move = true;
        return read_numbers(value, key, "[right, forward]", 2, TAKE_MAX_COORDINATE, line->move, fault);
    }
    if (strcmp(key, "at") == 0) {
        line->has_at = true;
        return read_numbers(value, key, "[x, y, z]", 3, TAKE_MAX_COORDINATE, line->at, fault);
    }
    if (strcmp(key, "up") == 0) {
        line->has_up = read_numbers(value, key, "[x, y, z]", 3, DBL_MAX, line->up, fault) &&
                       (line->up[0] != 0 || line->up[1] != 0 || line->up[2] != 0 ||
                        fault_set(fault, "'up' has no length; it must point some way, such as [0, 1, 0]"));
        return line->has_up;
    }
    if (strcmp(key, "teleport") == 0) {
        return read_flag(value, key, &line->teleport, fault);
    }
    line->cues = line->cues ? line->cues : json_object();
    json_object_set(line->cues, key, value);
    return check_cue(key, value, fault);
}

static bool read_line(json_t *object, TakeLine *line, Fault *fault)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value)
    {
        if (!read_line_key(key, value, line, fault)) {
            return false;
        }
    }
    if (!json_object_get(object, "t")) {
        return fault_set(fault, "the line needs a time, 't'");
    }
    return !line->teleport || line->has_at || fault_set(fault, "'teleport' needs an 'at' on the same line");
}

bool take_parse_line(json_t *object, TakeLine *line, Fault *fault)
{
    *line = (TakeLine){0};
    if (read_line(object, line, fault)) {
        return true;
    }
    json_decref(line->cues);
    line->cues = NULL;
    return false;
}

#include "sim/level/gravity.h"

#include <string.h>

#include "core/value.h"
#include "sim/level/marker_checks.h"

#define GRAVITY_TAG "gravity"

/* Metres by which a box reaches past its faces, so that feet on a floor that is flush with one are in it. */
#define BOX_MARGIN 0.01F

typedef enum GravityPull { PULL_DIRECTION, PULL_POINT, PULL_AXIS, PULL_COUNT } GravityPull;

static const char *const pull_names[] = {"direction", "point", "axis"};

typedef struct GravityField {
    GravityPull pull;
    bool away;
    double priority;
    vec3s centre;
    Basis axes;
    vec3s half_size; /* infinite for a pose */
    float volume;    /* likewise */
} GravityField;

static bool read_pull(const mcam_value *data, GravityPull *pull, Fault *fault)
{
    const char *name = value_string(data, "pull", "");
    for (*pull = 0; *pull < PULL_COUNT; (*pull)++) {
        if (strcmp(name, pull_names[*pull]) == 0) {
            return true;
        }
    }
    fault_set(fault, "its data needs a 'pull' of \"direction\", \"point\" or \"axis\"");
    return name[0] != '\0' && fault_suggest(fault, name, pull_names, PULL_COUNT);
}

/* Other keys are for scripts, unless they look like a typo. */
static bool check_other_keys(const mcam_value *data, Fault *fault)
{
    static const char *const keys[] = {"pull", "away", "priority"};
    for (uint32_t i = 0; data && i < data->as.table.count; i++) {
        const char *key = data->as.table.entries[i].key;
        const char *nearest = key ? mcam_nearest_name(key, keys, COUNT_OF(keys)) : NULL;
        if (nearest && !mcam_field(data, nearest)) {
            fault_set(fault, "its data has a key '%s'", key);
            return fault_suggest(fault, key, keys, COUNT_OF(keys));
        }
    }
    return true;
}

static bool read_field(const mcam_marker_def *def, GravityField *field, Fault *fault)
{
    const mcam_value *away = mcam_field(def->data, "away");
    const mcam_value *priority = mcam_field(def->data, "priority");
    if (def->kind == MCAM_MARKER_PATH) {
        return fault_set(fault, "it is a path, and must be a pose or a box");
    }
    /* Blender before 3.5 has no boolean properties. */
    if (away && away->type != MCAM_BOOLEAN && away->type != MCAM_NUMBER) {
        return fault_set(fault, "'away' must be true or false");
    }
    if (priority && (priority->type != MCAM_NUMBER || !isfinite(priority->as.number))) {
        return fault_set(fault, "'priority' must be a number");
    }
    const vec3s half_size =
        def->kind == MCAM_MARKER_VOLUME ? vec3_from_public(def->half_size) : glms_vec3_broadcast(INFINITY);
    *field = (GravityField){.away = away && (away->type == MCAM_BOOLEAN ? away->as.boolean : away->as.number != 0),
                            .priority = priority ? priority->as.number : 0,
                            .centre = vec3_from_public(def->position),
                            .axes = basis_from_angles(def->rotation),
                            .half_size = glms_vec3_adds(half_size, BOX_MARGIN),
                            .volume = 8 * half_size.x * half_size.y * half_size.z};
    return check_other_keys(def->data, fault) && read_pull(def->data, &field->pull, fault);
}

void gravity_read(Level *level)
{
    bool has_tagged = false;
    level->gravity.count = 0;
    for (uint32_t i = 0; i < level->marker_count; i++) {
        if (level->markers[i].is_replaced || !marker_is_tagged(&level->markers[i], GRAVITY_TAG)) {
            continue;
        }
        GravityField field;
        Fault cause;
        has_tagged = true;
        if (read_field(&level->markers[i].def, &field, &cause)) {
            *MUST_PUSH(&level->gravity) = field;
        } else {
            Fault warning;
            fault_set(&warning, "is left out: %s", cause.text);
            marker_warn(level, &level->markers[i], NULL, "gravity field", warning.text);
        }
    }
    if (!has_tagged && json_object_get(level->file_tags, GRAVITY_TAG)) {
        level_warn(level, level->source.path, 0,
                   "what is tagged 'gravity' is no field: that takes an empty with a 'pull', or the tag 'volume' too");
    }
    for (uint32_t i = 0; level->moves && i < level->solid_count; i++) {
        Travel *travel = &level->solids[i].travel;
        travel->up = gravity_up_at(level, travel->hinge, upright_up(&level->upright));
    }
}

/* From the nearest point of what a field pulls toward. A direction has none, and counts from its marker. */
static vec3s offset_in(const GravityField *field, vec3s place)
{
    const vec3s offset = glms_vec3_sub(place, field->centre);
    return field->pull == PULL_AXIS ? vec3_on_plane(offset, field->axes.up) : offset;
}

static bool reaches(const GravityField *field, vec3s place)
{
    const vec3s own = glms_vec3_abs(basis_to_local(&field->axes, glms_vec3_sub(place, field->centre)));
    return own.x <= field->half_size.x && own.y <= field->half_size.y && own.z <= field->half_size.z;
}

static bool outranks(const GravityField *field, const GravityField *other, vec3s place)
{
    if (field->priority != other->priority) {
        return field->priority > other->priority;
    }
    if (field->volume != other->volume) {
        return field->volume < other->volume;
    }
    return glms_vec3_norm2(offset_in(field, place)) < glms_vec3_norm2(offset_in(other, place));
}

vec3s gravity_up_at(const Level *level, vec3s place, vec3s fallback)
{
    const GravityField *best = NULL;
    for (uint32_t i = 0; i < level->gravity.count; i++) {
        const GravityField *field = &level->gravity.items[i];
        best = reaches(field, place) && (!best || outranks(field, best, place)) ? field : best;
    }
    if (!best) {
        return upright_up(&level->upright);
    }
    const vec3s up = best->pull == PULL_DIRECTION ? best->axes.up : offset_in(best, place);
    return vec3_direction(best->away ? glms_vec3_negate(up) : up, fallback);
}

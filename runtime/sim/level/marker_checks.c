#include "sim/level/marker_checks.h"

#include <stdlib.h>
#include <string.h>

#include "core/option.h"
#include "core/value.h"
#include "math/curve.h"
#include "math/polygon.h"
#include "math/pose_keys.h"
#include "sim/level/placed.h"

bool marker_is_tagged(const LevelMarker *marker, const char *tag)
{
    for (uint32_t i = 0; marker->tag_names && i < marker->tag_names->as.table.count; i++) {
        const mcam_value *name = &marker->tag_names->as.table.entries[i];
        if (name->type == MCAM_STRING && strcmp(name->as.string, tag) == 0) {
            return true;
        }
    }
    return false;
}

void marker_warn(Level *level, const LevelMarker *marker, const mcam_value *where, const char *noun, const char *text)
{
    const mcam_marker_def *def = &marker->def;
    const bool is_placed = marker >= level->markers + (level->marker_count - level->placed.count);
    char *path = is_placed ? placed_path(level->source.path) : must_copy(level->source.path);
    char *name = def->name ? must_format(" '%s'", def->name) : must_copy("");
    const mcam_value *whole = def->data ? def->data : marker->tag_names;
    where = where && where->line ? where : whole;
    level_warn(level, path, where ? where->line : 0, "the %s%s %s", noun, name, text);
    free(name);
    free(path);
}

static bool check_point(const mcam_value *point, uint32_t number, Fault *fault)
{
    if (point->type != MCAM_TABLE || (point->as.table.count > 0 && !point->as.table.entries[0].key)) {
        return fault_set(fault, "needs a table of named values for point %u, such as { roll = 10 }", number);
    }
    for (uint32_t i = 0; i < point->as.table.count; i++) {
        const mcam_value *value = &point->as.table.entries[i];
        const char *key = value->key ? value->key : "";
        const bool wants_number = strcmp(key, "roll") == 0 || strcmp(key, "fov") == 0;
        const bool wants_place = strcmp(key, "aim") == 0;
        vec3s place;
        const bool is_number = value->type == MCAM_NUMBER && fabs(value->as.number) <= MAX_MAGNITUDE;
        const bool is_place = vec3_from_value(value, &place) && glms_vec3_norm(place) <= MAX_MAGNITUDE;
        if (!(is_number && !wants_place) && !(is_place && !wants_number)) {
            const char *other = wants_place ? "place" : "number or a place";
            return fault_set(fault, "needs a %s within 1e7 as the `%s` of point %u", wants_number ? "number" : other,
                             key, number);
        }
    }
    return true;
}

static void check_points(Level *level, const LevelMarker *marker, const mcam_value *points)
{
    Fault fault;
    if (points->type != MCAM_TABLE || (points->as.table.count > 0 && points->as.table.entries[0].key)) {
        marker_warn(level, marker, points, "path", "needs a list as its `points`, with a table for each point");
        return;
    }
    if (points->as.table.count > marker->def.point_count) {
        fault_set(&fault, "has %u points, but %u entries in `points`", marker->def.point_count, points->as.table.count);
        marker_warn(level, marker, points, "path", fault.text);
    }
    for (uint32_t i = 0; i < points->as.table.count; i++) {
        if (!check_point(&points->as.table.entries[i], i + 1, &fault)) {
            marker_warn(level, marker, &points->as.table.entries[i], "path", fault.text);
            return;
        }
    }
}

static void check_path(Level *level, const LevelMarker *marker)
{
    static const char *const keys[] = {"straight", "points", "extrude"};
    const mcam_value *data = marker->def.data;
    const mcam_value *straight = mcam_field(data, "straight");
    const mcam_value *points = mcam_field(data, "points");
    const bool confines = marker_is_tagged(marker, "confine");
    const char *cause = polygon_fault(&marker->def);
    Fault fault;
    if (cause || (confines && !mcam_field(data, "extrude"))) {
        fault_set(&fault, "is no polygon: %s", cause ? cause : "to confine, it needs a thickness as `extrude`");
        marker_warn(level, marker, NULL, "path", fault.text);
    }
    if (straight && straight->type != MCAM_BOOLEAN && straight->type != MCAM_NUMBER) {
        marker_warn(level, marker, straight, "path", "needs true or false as its `straight`");
    }
    if (points) {
        check_points(level, marker, points);
    }
    for (uint32_t i = 0; data && (confines || marker_is_tagged(marker, "rail")) && i < data->as.table.count; i++) {
        const mcam_value *entry = &data->as.table.entries[i];
        const char *nearest = mcam_nearest_name(entry->key, keys, COUNT_OF(keys));
        if (nearest && !mcam_field(data, nearest)) {
            fault_set(&fault, "has the key '%s' in its data (did you mean '%s'?)", entry->key, nearest);
            marker_warn(level, marker, entry, "path", fault.text);
        }
    }
}

static bool check_pose_key(const mcam_value *keys, uint32_t index, Fault *fault)
{
    static const char *const names[] = {"time", "at", "yaw", "pitch", "roll", "fov", "orthographic", "near", "cut"};
    const mcam_value *value = &keys->as.table.entries[index];
    for (uint32_t i = 0; value->type == MCAM_TABLE && i < value->as.table.count; i++) {
        const char *name = value->as.table.entries[i].key;
        bool is_known = !name;
        for (size_t j = 0; j < COUNT_OF(names) && !is_known; j++) {
            is_known = strcmp(name, names[j]) == 0;
        }
        if (!is_known) {
            fault_set(fault, "has '%s' in pose key %u, which means nothing", name, index + 1);
            return fault_suggest(fault, name, names, COUNT_OF(names));
        }
    }
    PoseKey key;
    const char *lack = pose_key_read(value, &key);
    if (lack) {
        return fault_set(fault, "needs, in pose key %u, %s", index + 1, lack);
    }
    return index == 0 || value_number(value, "time", 0) >= value_number(value - 1, "time", 0) ||
           fault_set(fault, "has pose key %u earlier than the one before", index + 1);
}

static void check_pose_keys(Level *level, const LevelMarker *marker)
{
    const mcam_value *keys = pose_keys_of(marker->def.data);
    Fault fault;
    for (uint32_t i = 0; keys && i < keys->as.table.count; i++) {
        if (!check_pose_key(keys, i, &fault)) {
            marker_warn(level, marker, &keys->as.table.entries[i], "marker", fault.text);
            return;
        }
    }
}

void markers_check(Level *level)
{
    for (uint32_t i = 0; i < level->marker_count; i++) {
        const LevelMarker *marker = &level->markers[i];
        const mcam_value *room = mcam_field(marker->def.data, "room");
        if (marker->is_replaced) {
            continue;
        }
        if (marker->def.kind == MCAM_MARKER_PATH) {
            check_path(level, marker);
        }
        check_pose_keys(level, marker);
        if (room && room->type != MCAM_STRING && room->type != MCAM_NUMBER && marker_is_tagged(marker, "confine")) {
            marker_warn(level, marker, room, "volume", "needs a name or a number as its `room`");
        }
    }
}

#include "sim/level/node_markers.h"

#include <cglm/struct/mat4.h>
#include <stdlib.h>
#include <string.h>

#include "core/text.h"
#include "core/value.h"
#include "math/pose_keys.h"
#include "sim/level/camera_keys.h"
#include "sim/level/topology.h"
#include "sim/take/json.h"

typedef struct MarkerNode {
    Level *level;
    const LevelModel *file;
    const ModelNode *node;
    const NodeRole *role;
    mat4s placement, world; /* of the file and of the node, in the level */
} MarkerNode;

static bool is_in_reach(vec3s point)
{
    return vec3_is_finite(point) && glms_vec3_max(glms_vec3_abs(point)) <= WORLD_REACH;
}

/* An empty spans -1 to 1, as Blender draws one of the Cube type. */
static void fit_volume(const MarkerNode *marker, const Basis *basis, mcam_marker_def *def)
{
    const int32_t mesh = marker->node->mesh;
    const Bounds own = mesh != MODEL_NONE ? marker->file->model->meshes.items[mesh].bounds
                                          : (Bounds){vec3_make(-1, -1, -1), glms_vec3_one()};
    vec3s half = glms_vec3_zero();
    for (size_t axis = 0; axis < 3; axis++) {
        const float reach = (own.high.raw[axis] - own.low.raw[axis]) / 2;
        half = vec3_along(half, glms_vec3_abs(basis_to_local(basis, glms_vec3(marker->world.col[axis]))), reach);
    }
    def->kind = MCAM_MARKER_VOLUME;
    def->position = vec3_to_public(glms_mat4_mulv3(marker->world, glms_vec3_center(own.low, own.high), 1));
    def->half_size = vec3_to_public(half);
    if (glms_vec3_min(half) < 1e-4F) {
        level_warn(marker->level, marker->file->path, 0, "the volume '%s' is flat, so nothing is ever in it",
                   marker->role->name);
    }
}

static bool trace_path(const MarkerNode *marker, mcam_marker_def *def)
{
    const char *path = marker->file->path;
    const char *name = marker->role->name;
    const Polyline line = topology_polyline(&marker->file->model->meshes.items[marker->node->mesh]);
    const uint32_t count = line.count < LEVEL_MAX_POINTS ? line.count : LEVEL_MAX_POINTS;
    mcam_vec3 *points = must_allocate(count, sizeof *points);
    bool is_usable = count >= 2;
    for (uint64_t i = 0; is_usable && i < count; i++) {
        const vec3s point = glms_mat4_mulv3(marker->world, line.points[i * (line.count - 1) / (count - 1)], 1);
        points[i] = vec3_to_public(point);
        is_usable = is_in_reach(point);
    }
    free(line.points);
    if (!is_usable) {
        level_warn(marker->level, path, 0, "the path '%s' is left out: it has no length, or is over 1,000 km away",
                   name);
        free(points);
        return false;
    }
    if (!line.is_whole) {
        level_warn(marker->level, path, 0, "the lines of '%s' fork or have gaps, so its path is their longest run",
                   name);
    }
    if (count < line.count) {
        level_warn(marker->level, path, 0, "the path '%s' keeps %u of its %u points", name, count, line.count);
    }
    def->kind = MCAM_MARKER_PATH;
    def->points = points;
    def->point_count = count;
    def->closed = line.is_closed;
    return true;
}

static bool shape_marker(const MarkerNode *marker, mcam_marker_def *def)
{
    if (marker->role->kind == NODE_PATH) {
        return trace_path(marker, def);
    }
    const Basis basis = basis_of_node(marker->world, marker->file->has_z_up_nodes && !marker->node->is_camera);
    def->kind = MCAM_MARKER_POSE;
    def->position = vec3_to_public(glms_vec3(marker->world.col[3]));
    def->rotation = basis_to_angles(basis, yaw_of(glms_vec3_cross(vec3_make(0, 1, 0), basis.right)));
    if (marker->role->kind == NODE_VOLUME) {
        fit_volume(marker, &basis, def);
    }
    const bool is_usable = is_in_reach(vec3_from_public(def->position)) &&
                           is_in_reach(vec3_from_public(def->half_size)) && vec3_is_finite(basis.up);
    if (!is_usable) {
        level_warn(marker->level, marker->file->path, 0, "'%s' is left out: it reaches over 1,000 km from the origin",
                   marker->role->name);
    }
    return is_usable;
}

static json_t *name_of(const MarkerNode *marker)
{
    const char *name = marker->role->name;
    size_t length = strlen(name);
    if (length > MCAM_MAX_NAME) {
        length = MCAM_MAX_NAME;
        while (length > 0 && ((unsigned char)name[length] & 0xC0U) == 0x80U) { /* within a UTF-8 character */
            length--;
        }
        level_warn(marker->level, marker->file->path, 0, "the name '%.*s...' is cut short, as the limit is %d bytes",
                   (int)length, name, MCAM_MAX_NAME);
    }
    return json_stringn_nocheck(name, length);
}

static json_t *tag_names_of(const MarkerNode *marker)
{
    json_t *names = json_array();
    const char *name = NULL;
    const json_t *bit = NULL;
    json_object_foreach(marker->file->tag_bits, name, bit)
    {
        if (marker->role->tags & (mcam_tags)json_integer_value(bit)) {
            json_array_append_new(names, json_string_nocheck(name));
        }
    }
    return names;
}

static bool fits_in_data(const json_t *value)
{
    mcam_value plain = plain_from_json("", value, false);
    const mcam_value data = mcam_table(NULL, &plain, 1);
    const bool fits = !value_fault(&data);
    plain_release(&plain);
    return fits;
}

/* Blender before 3.5 has no boolean properties, so people type a number or a word, and to Lua all of those are true. */
static json_t *flag_of(const MarkerNode *marker, const char *key, const json_t *value)
{
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    if (json_is_number(value)) {
        return json_boolean(json_number_value(value) != 0);
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_equals_in_any_case(json_string_value(value), words[i])) {
            return json_boolean(i % 2 == 1);
        }
    }
    level_warn(marker->level, marker->file->path, 0, "'%s' needs true or false as its '%s'", marker->role->name, key);
    return json_deep_copy(value);
}

static json_t *data_of(const MarkerNode *marker, bool is_animated)
{
    json_t *data = json_object();
    if (marker->node->is_camera && marker->node->fov > 0) {
        json_object_set_new(data, "fov", json_real(rounded(marker->node->fov)));
    } else if (is_animated && marker->node->height > 0) {
        json_object_set_new(data, "orthographic", json_real(marker->node->height));
    } else if (marker->node->is_camera && !json_object_get(marker->role->properties, "fov")) {
        level_warn(marker->level, marker->file->path, 0, "the camera '%s' is orthographic, so its pose has no fov",
                   marker->role->name);
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(marker->role->properties, key, value)
    {
        const bool is_stock_flag = strcmp(key, "track") == 0 || strcmp(key, "freeze") == 0;
        if (is_stock_flag && (json_is_number(value) || json_is_string(value))) {
            json_object_set_new(data, key, flag_of(marker, key, value));
        } else if (!fits_in_data(value)) {
            level_warn(marker->level, marker->file->path, 0, "'%s' loses its property '%s', which nests over %d deep",
                       marker->role->name, key, MCAM_MAX_VALUE_DEPTH);
        } else if (strcmp(key, "tags") != 0) {
            json_object_set_nocheck(data, key, value);
        }
    }
    if (is_animated) {
        json_object_set_new(data, POSE_KEYS, json_array());
    }
    return data;
}

static mcam_value pose_keys_for(const MarkerNode *marker, const mcam_marker_def *def)
{
    if (!marker->node->is_camera) {
        return (mcam_value){.type = MCAM_NIL};
    }
    const uint32_t index = (uint32_t)(marker->node - marker->file->model->nodes.items);
    const Transform rest = {vec3_from_public(def->position), quat_from_angles(def->rotation)};
    return camera_keys_bake(marker->level, marker->file, index, marker->placement, rest);
}

static void add_marker(const MarkerNode *node, mcam_marker_def def)
{
    Level *level = node->level;
    const mcam_value keys = pose_keys_for(node, &def);
    const bool is_animated = keys.type == MCAM_TABLE;
    json_t *parts =
        json_pack("{so so so}", "name", name_of(node), "tags", tag_names_of(node), "data", data_of(node, is_animated));
    mcam_value *values = MUST_PUSH(&level->node_values);
    *values = plain_from_json(NULL, parts, false);
    json_decref(parts);
    def.name = node->role->name[0] ? mcam_field(values, "name")->as.string : NULL;
    def.tags = node->role->tags;
    def.data = mcam_field(values, "data");
    if (is_animated) { /* they are too many to go by way of JSON */
        mcam_value *place = (mcam_value *)mcam_field(def.data, POSE_KEYS);
        plain_release(place);
        *place = keys;
    }
    level->markers = must_resize(level->markers, (size_t)level->marker_count + 1, sizeof *level->markers);
    level->markers[level->marker_count++] = (LevelMarker){.def = def, .tag_names = mcam_field(values, "tags")};
}

/* True when the spawn is all that the node gives. */
static bool take_spawn(const MarkerNode *marker, const mcam_marker_def *def)
{
    Level *level = marker->level;
    if (!level->has_spawn) {
        level->has_spawn = true;
        level->spawn = vec3_from_public(def->position);
        level->spawn_yaw = def->rotation.yaw;
        return json_object_size(marker->role->properties) == 0;
    }
    if (!mcam_field(level->data, "spawn")) {
        level_warn(level, marker->file->path, 0,
                   "there is more than one spawn; the first is used, and the rest are poses");
    }
    return false;
}

static bool is_bare_empty(const ModelNode *node, const NodeRole *role)
{
    return role->kind == NODE_POSE && !node->is_camera && json_object_size(role->properties) == 0;
}

void node_markers_add(Level *level, const LevelModel *file, mat4s placement)
{
    /* Bare empties go last, so that thousands of them cannot crowd out a camera. */
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < file->model->nodes.count; i++) {
            const ModelNode *node = &file->model->nodes.items[i];
            const NodeRole *role = &file->roles[i];
            if (!is_marker(role->kind) || is_bare_empty(node, role) != (pass == 1)) {
                continue;
            }
            const uint32_t limit = pass == 0 ? 2 * LEVEL_MAX_MARKERS : LEVEL_MAX_MARKERS;
            const bool is_full = level->node_values.count >= limit;
            if (is_full && role->kind != NODE_SPAWN) {
                level_warn(level, file->path, 0, "some %s are left out, past the limit of %u markers",
                           pass == 0 ? "cameras, volumes or paths" : "empties", limit);
                break;
            }
            const MarkerNode marker = {level, file, node, role, placement, glms_mat4_mul(placement, node->world)};
            mcam_marker_def def = mcam_default_marker_def();
            if (shape_marker(&marker, &def) && !(role->kind == NODE_SPAWN && (take_spawn(&marker, &def) || is_full))) {
                add_marker(&marker, def);
            }
        }
    }
}

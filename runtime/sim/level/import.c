#include "sim/level/import.h"

#include <cglm/struct/mat4.h>
#include <stdlib.h>

#include "sim/level/node_markers.h"

/* Of solids, and of props. */
#define MAX_PIECES 2000000U

/* Frees the key. True when it is new, and now stands for `next`. */
static bool find_index(LevelImports *imports, char *key, uint32_t next, uint32_t *index)
{
    imports->indices = imports->indices ? imports->indices : json_object();
    const json_t *known = json_object_get(imports->indices, key);
    *index = known ? (uint32_t)json_integer_value(known) : next;
    if (!known) {
        json_object_set_new_nocheck(imports->indices, key, json_integer(next));
    }
    free(key);
    return !known;
}

/* A Lua level's own places may have been chosen to fit the file's raw numbers, which is how version 1.0 read them. */
static void warn_of_declared_units(Level *level, const Model *model, const char *path)
{
    const mat4s units = model->nodes.items[0].world;
    const float scale = glms_vec3_norm(glms_vec3(units.col[0]));
    const bool is_turned = units.raw[0][0] < scale / 2 || units.raw[1][1] < scale / 2;
    if (is_turned || fabsf(scale - 1) > 1e-4F) {
        level_warn(level, path, 0,
                   "as the file declares, it is scaled by %.4g%s; give its solid 'scale = 1' for its raw numbers, or "
                   "'scale = %.4g'%s to keep this size with no warning",
                   scale, is_turned ? " and turned" : "", scale,
                   units.raw[2][1] > scale / 2 ? " and 'z_up = true'" : "");
    }
}

static bool read_file(LevelImports *imports, ModelSource source, Fault *fault)
{
    Level *level = imports->level;
    Model *model = level_load_model(level, source, fault);
    if (model && level->data && source.scale == 0 && !source.z_up) {
        warn_of_declared_units(level, model, source.path);
    }
    if (model) {
        *MUST_PUSH(&level->models) = model;
        *MUST_PUSH(&imports->files) = roles_assign(level, model, source);
    }
    return model != NULL;
}

static bool place_pieces(Level *level, const Prefab *prefab, const Solid *like)
{
    if (level->solid_count + prefab->solids.count > MAX_PIECES ||
        level->props.count + prefab->props.count > MAX_PIECES) {
        return false;
    }
    for (uint32_t i = 0; !(like->tags & MCAM_TAG_CAMERA_ONLY) && i < prefab->props.count; i++) {
        Prop *prop = MUST_PUSH(&level->props);
        *prop = prefab->props.items[i];
        prop->solid += level->solid_count;
    }
    for (uint32_t i = 0; i < prefab->solids.count; i++) {
        const Solid *piece = &prefab->solids.items[i];
        Solid *solid = level_add_solid(level, like);
        solid->mesh = piece->mesh;
        solid->mesh_index = piece->mesh_index;
        solid->is_stand_in = piece->is_stand_in;
        solid->tags |= piece->tags;
        if (i > 0) {
            solid->rest = (Transform){transform_to_world(like->rest, piece->rest.position),
                                      glms_quat_mul(like->rest.rotation, piece->rest.rotation)};
            solid->explosive.reach = 0; /* the first goes off for all */
        }
    }
    return true;
}

static void place_markers(Level *level, const LevelModel *file, const Solid *like, float scale)
{
    mat4s placement = glms_quat_mat4(like->rest.rotation);
    for (size_t axis = 0; axis < 3; axis++) {
        placement.col[axis] = glms_vec4_scale(placement.col[axis], scale);
    }
    placement.col[3] = glms_vec4(like->rest.position, 1);
    const uint32_t count_before = level->marker_count;
    node_markers_add(level, file, placement);
    if (like->moves && level->marker_count > count_before) {
        level_warn(level, file->path, 0, "its markers stay where they are when it travels");
    }
}

bool imports_place(LevelImports *imports, LevelSource source, const Solid *like, Fault *fault)
{
    Level *level = imports->level;
    /* A Lua level may place a file at many scales, so there its raw numbers are read, and scaled afterwards. */
    const float scale = level->data && source.scale > 0 ? source.scale : 1;
    const ModelSource reading = {.path = source.path,
                                 .scale = source.scale / scale,
                                 .z_up = source.z_up,
                                 .wants = MODEL_CAMERA_TRACKS | (level->source.wants_looks ? MODEL_LOOKS : 0)};
    uint32_t file = 0;
    char *key = must_format("file %d %d %s", source.scale > 0, source.z_up, source.path);
    if (find_index(imports, key, imports->files.count, &file) && !read_file(imports, reading, fault)) {
        return false;
    }
    uint32_t index = 0;
    if (find_index(imports, must_format("prefab %u %.9g", file, scale), imports->prefabs.count, &index) &&
        !prefab_build(MUST_PUSH(&imports->prefabs), level, &imports->files.items[file], scale, fault)) {
        return false;
    }
    const Prefab *prefab = &imports->prefabs.items[index];
    if (!place_pieces(level, prefab, like)) {
        return fault_at(fault, source.path, 0, "the level is over the limit of 2 million placed meshes");
    }
    if (prefab->has_markers) {
        place_markers(level, &imports->files.items[file], like, scale);
    }
    return true;
}

void imports_free(LevelImports *imports)
{
    for (uint32_t i = 0; i < imports->files.count; i++) {
        roles_free(&imports->files.items[i]);
    }
    for (uint32_t i = 0; i < imports->prefabs.count; i++) {
        prefab_free(&imports->prefabs.items[i]);
    }
    ARRAY_FREE(&must_allocator, &imports->files);
    ARRAY_FREE(&must_allocator, &imports->prefabs);
    json_decref(imports->indices);
}

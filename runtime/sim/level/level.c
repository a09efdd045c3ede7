#include "sim/level/level.h"

#include <cglm/struct/quat.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/level/gravity.h"
#include "sim/level/import.h"
#include "sim/level/level_data.h"
#include "sim/level/marker_checks.h"
#include "sim/level/placed.h"
#include "sim/level/survey.h"
#include "sim/skeleton/cast.h"
#include "sim/take/json.h"

#define FLOOR_WIDTH 2048.0F /* of the endless floor, in metres */
#define MAX_WARNINGS 40

bool level_source_equal(LevelSource a, LevelSource b)
{
    const bool same_player =
        a.character && b.character ? is_same_file(a.character, b.character) : a.character == b.character;
    return same_player && a.path && b.path && is_same_file(a.path, b.path) && a.scale == b.scale && a.z_up == b.z_up &&
           glms_vec3_eqv(a.up, b.up);
}

void level_add_file(Level *level, const char *path)
{
    path_list_add(&level->files.needed, path);
    level->files.version += file_version(path);
}

Model *level_load_model(Level *level, ModelSource source, Fault *fault)
{
    LevelFiles *files = &level->files;
    const uint32_t first = files->side.count;
    level_add_file(level, source.path);
    Model *model = model_load(source, &files->side, fault);
    for (uint32_t i = first; i < files->side.count; i++) {
        const uint64_t version = file_version(files->side.items[i]);
        files->version += version;
        files->missing_count += version == 0;
    }
    for (uint32_t i = 0; model && i < model->warnings.count; i++) {
        level_warn(level, source.path, 0, "%s", model->warnings.items[i]);
    }
    return model;
}

/* Returns how many are missing. */
static uint32_t add_versions(const PathList *paths, uint64_t *sum)
{
    uint32_t missing = 0;
    for (uint32_t i = 0; i < paths->count; i++) {
        const uint64_t version = file_version(paths->items[i]);
        *sum += version;
        missing += version == 0;
    }
    return missing;
}

static uint64_t version_of(const LevelFiles *files, bool *is_whole)
{
    uint64_t sum = 0;
    const uint32_t missing = add_versions(&files->needed, &sum);
    *is_whole = add_versions(&files->side, &sum) <= files->missing_count && missing == 0;
    return sum;
}

uint64_t level_version(const Level *level, bool *is_whole)
{
    return version_of(&level->files, is_whole);
}

void level_warn(Level *level, const char *path, long line, const char *format, ...)
{
    Fault cause;
    Fault warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    fault_at(&warning, path, line, "%s", cause.text);
    if (level->warnings.count >= MAX_WARNINGS) {
        fault_at(&warning, level_name(level), 0, "there are more warnings than these %d", MAX_WARNINGS);
    }
    for (uint32_t i = 0; i < level->warnings.count; i++) {
        if (strcmp(level->warnings.items[i], warning.text) == 0) {
            return;
        }
    }
    *MUST_PUSH(&level->warnings) = must_copy(warning.text);
}

bool level_explain(const Level *level, Fault *fault)
{
    for (uint32_t i = 0; i < level->warnings.count; i++) {
        const Fault so_far = *fault;
        fault_set(fault, "%s\n%s", so_far.text, level->warnings.items[i]);
    }
    return false;
}

Solid *level_add_solid(Level *level, const Solid *solid)
{
    const uint32_t count = level->solid_count++;
    if ((count & (count - 1)) == 0) { /* the room doubles at each power of two */
        level->solids = must_resize(level->solids, 2 * (size_t)count, sizeof *level->solids);
    }
    level->solids[count] = *solid;
    return &level->solids[count];
}

bool level_hold_mesh(Level *level, Solid *solid, LevelMesh mesh)
{
    solid->mesh = mesh;
    solid->mesh_index = level->meshes.count;
    *MUST_PUSH(&level->meshes) = mesh;
    level->triangle_count += mesh.triangle_count;
    return level->triangle_count <= MESH_MAX_TRIANGLES;
}

static bool read_source(Level *level, Fault *fault)
{
    const LevelSource *source = &level->source;
    const Solid plain = {.colour = SOLID_COLOUR, .rest.rotation = glms_quat_identity()};
    if (!source->path) {
        Solid *floor = level_add_solid(level, &plain);
        floor->is_drawn = true;
        level->endless = true;
        level->has_spawn = true;
        return level_hold_mesh(level, floor, mesh_floor(FLOOR_WIDTH));
    }
    if (!path_has_extension(source->path, ".lua")) {
        LevelImports imports = {.level = level};
        const bool is_placed = imports_place(&imports, *source, &plain, fault);
        imports_free(&imports);
        return is_placed;
    }
    if ((source->scale > 0 && source->scale != 1) || source->z_up) {
        level_warn(level, source->path, 0, "a Lua level is not scaled or turned; give its meshes a 'scale'");
    }
    level_add_file(level, source->path);
    return level_read_data(level, fault);
}

static bool read_player(Level *level, Fault *fault)
{
    return !level->source.character || cast_read_file(level, level->source.character, &level->character, fault);
}

/* A box round a solid that lies askew reaches far past it, so this goes by its vertices, unless the box adds nothing.
 */
static Bounds with_solid_upright(const Level *level, Bounds bounds, const Solid *solid, Bounds own)
{
    Bounds loose = bounds;
    for (unsigned corner = 0; corner < 8; corner++) {
        const vec3s point = transform_to_world(solid->rest, bounds_corner(own, corner));
        loose = bounds_with(loose, upright_in(&level->upright, point));
    }
    const bool adds = !glms_vec3_eqv(loose.low, bounds.low) || !glms_vec3_eqv(loose.high, bounds.high);
    for (uint32_t i = 0; adds && i < solid->mesh.vertex_count; i++) {
        const vec3s point = transform_to_world(solid->rest, vec3_from_public(solid->mesh.vertices[i]));
        bounds = bounds_with(bounds, upright_in(&level->upright, point));
    }
    return bounds;
}

static void measure(Level *level)
{
    Bounds *own = must_allocate(level->meshes.count, sizeof *own);
    for (uint32_t i = 0; i < level->meshes.count; i++) {
        own[i] = mesh_bounds(&level->meshes.items[i]);
    }
    level->bounds = level->upright_bounds = bounds_empty();
    for (uint32_t i = 0; i < level->solid_count; i++) {
        Solid *solid = &level->solids[i];
        solid->pose = solid->rest;
        solid->explosive.exploded = -1;
        level->moves = level->moves || solid->moves;
        for (unsigned corner = 0; solid_has_body(solid) && corner < 8; corner++) {
            const vec3s point = bounds_corner(own[solid->mesh_index], corner);
            level->bounds = bounds_with(level->bounds, transform_to_world(solid->rest, point));
        }
        if (level->upright.is_turned && solid_has_body(solid)) {
            level->upright_bounds = with_solid_upright(level, level->upright_bounds, solid, own[solid->mesh_index]);
        }
    }
    if (level->triangle_count == 0) {
        level->bounds = bounds_with(level->bounds, level->spawn);
        level->upright_bounds = bounds_with(level->upright_bounds, upright_in(&level->upright, level->spawn));
    }
    level->upright_bounds = level->upright.is_turned ? level->upright_bounds : level->bounds;
    free(own);
}

float level_lowest(const Level *level, vec3s up)
{
    if (glms_vec3_eqv(up, upright_up(&level->upright))) {
        return level->upright_bounds.low.y;
    }
    float lowest = INFINITY;
    for (unsigned corner = 0; corner < 8; corner++) {
        lowest = fminf(lowest, glms_vec3_dot(bounds_corner(level->bounds, corner), up));
    }
    return lowest;
}

static Level *empty_level(mcam_runtime *runtime, LevelSource source)
{
    Level *level = must_allocate(1, sizeof *level);
    level->runtime = runtime;
    level->file_tags = json_object();
    level->source = source;
    level->upright = upright_along(source.up);
    level->source.path = must_copy(source.path);
    level->source.character = must_copy(source.character);
    mcam_tag(runtime, "passable", &level->passable);
    level->passable |= MCAM_TAG_CAMERA_ONLY;
    return level;
}

/* The library's copy of one of the level's meshes. */
typedef struct PlacedMesh {
    mcam_mesh_id id;
    bool is_made;
} PlacedMesh;

static mcam_status place_solid(mcam_runtime *runtime, Solid *solid, PlacedMesh *placed)
{
    mcam_body_def body = mcam_default_body_def();
    body.position = vec3_to_public(solid->pose.position);
    body.rotation = quat_to_public(solid->pose.rotation);
    body.tags = solid->tags;
    if (solid->box.x > 0) {
        body.half_size = vec3_to_public(glms_vec3_scale(solid->box, 0.5F));
        return mcam_create_body(runtime, &body, &solid->body);
    }
    mcam_mesh_def mesh = mcam_default_mesh_def();
    mesh.vertices = solid->mesh.vertices;
    mesh.vertex_count = solid->mesh.vertex_count;
    mesh.indices = solid->mesh.indices;
    mesh.triangle_count = solid->mesh.triangle_count;
    const mcam_status status = placed->is_made ? MCAM_OK : mcam_create_mesh(runtime, &mesh, &placed->id);
    placed->is_made = status == MCAM_OK;
    body.shape = MCAM_SHAPE_MESH;
    body.mesh = placed->id;
    return placed->is_made ? mcam_create_body(runtime, &body, &solid->body) : status;
}

static mcam_status place_solids(Level *level)
{
    PlacedMesh *meshes = must_allocate(level->meshes.count, sizeof *meshes);
    mcam_status status = MCAM_OK;
    for (uint32_t i = 0; status == MCAM_OK && i < level->solid_count; i++) {
        Solid *solid = &level->solids[i];
        status = solid_has_body(solid) ? place_solid(level->runtime, solid, &meshes[solid->mesh_index]) : MCAM_OK;
    }
    for (uint32_t i = 0; i < level->meshes.count; i++) {
        if (meshes[i].is_made) {
            mcam_destroy_mesh(level->runtime, meshes[i].id);
        }
    }
    free(meshes);
    return status;
}

static bool place(Level *level, Fault *fault)
{
    mcam_status status = place_solids(level);
    int line = 0;
    for (uint32_t i = 0; status == MCAM_OK && i < level->marker_count; i++) {
        const mcam_marker_def *def = &level->markers[i].def;
        status = mcam_create_marker(level->runtime, def, &level->markers[i].id);
        line = def->data ? def->data->line : 0;
    }
    const char *path = level->source.path ? level->source.path : "the floor";
    return status == MCAM_OK || fault_at(fault, path, line, "%s", library_error(level->runtime));
}

static bool add_placed_markers(Level *level, Fault *fault)
{
    if (!level->source.path || placed_load(level, fault)) {
        return true;
    }
    char *path = placed_path(level->source.path);
    level_add_file(level, path); /* the fix will come there */
    free(path);
    return false;
}

static void drop_npcs(Level *level)
{
    while (level->npc_count > 0) {
        free(level->npcs[--level->npc_count].patrol);
    }
}

static void destroy_bodies(const Level *level)
{
    for (uint32_t i = 0; i < level->solid_count; i++) {
        mcam_destroy_body(level->runtime, level->solids[i].body);
    }
}

static void free_solids(Level *level)
{
    for (uint32_t i = 0; i < level->meshes.count; i++) {
        mesh_free(&level->meshes.items[i]);
    }
    ARRAY_FREE(&must_allocator, &level->meshes);
    ARRAY_FREE(&must_allocator, &level->props);
    free(level->solids);
}

/* Those of a level with a mesh file are kept, to be drawn. Other shapes look no better than a capture's bodies. */
static void drop_solids(Level *level)
{
    destroy_bodies(level);
    if (level->source.wants_looks && level->props.count > 0) {
        level->looks = must_allocate(1, sizeof *level->looks);
        *level->looks = (Level){
            .solids = level->solids, .solid_count = level->solid_count, .meshes = level->meshes, .props = level->props};
    } else {
        free_solids(level);
    }
    level->solids = NULL;
    level->solid_count = 0;
    level->meshes = (LevelMeshes){0};
    level->props = (Props){0};
    level->triangle_count = 0;
    level->moves = level->endless = false;
}

static Level *drop_unwanted(Level *level)
{
    if (level && level->source.use != LEVEL_WHOLE) {
        drop_npcs(level);
    }
    if (level && level->source.use == LEVEL_MARKERS_ALONE) {
        drop_solids(level);
    }
    return level;
}

/* Reads and places a level, and destroys the one that it replaces, if any, before the survey. */
static Level *load(mcam_runtime *runtime, LevelSource source, Level *replaced, Fault *fault)
{
    Level *level = empty_level(runtime, source);
    bool is_whole = false;
    const uint64_t version_before = replaced ? level_version(replaced, &is_whole) : 0;
    const bool is_read = read_source(level, fault) && read_player(level, fault);
    /* Side files are known only after they are read. If one changed meanwhile, this has the level read again. */
    level->files.version += replaced && level_version(replaced, &is_whole) != version_before;
    if (is_read) {
        measure(level);
    }
    if (!is_read || !place(level, fault) || !add_placed_markers(level, fault)) {
        if (replaced) {
            const LevelFiles tried = level->files;
            level->files = replaced->files;
            replaced->files = tried;
        }
        level_destroy(level);
        return NULL;
    }
    level_destroy(replaced);
    markers_check(level);
    gravity_read(level);
    if (!level->endless) {
        survey_level(level);
    }
    return level;
}

/* Some exporters declare a unit or an up axis that their numbers are not in. */
static Level *retry_raw_numbers(Level *level)
{
    if (!level || !survey_doubts_declared_units(level)) {
        return level;
    }
    LevelSource source = level->source;
    source.scale = 1;
    Fault unused;
    Level *raw = load(level->runtime, source, level, &unused);
    if (raw) {
        raw->source.scale = 0;
        level_warn(raw, raw->source.path, 0,
                   "the unit and up axis that it declares leave no room to stand, so its raw numbers are used, as "
                   "with --scale 1");
    }
    return raw ? raw : level;
}

Level *level_load(mcam_runtime *runtime, LevelSource source, Fault *fault)
{
    return drop_unwanted(retry_raw_numbers(load(runtime, source, NULL, fault)));
}

Level *level_reload(Level *level, Fault *fault)
{
    return drop_unwanted(retry_raw_numbers(load(level->runtime, level->source, level, fault)));
}

static void free_imports(Level *level)
{
    for (uint32_t i = 0; i < level->models.count; i++) {
        model_free(level->models.items[i]);
    }
    for (uint32_t i = 0; i < level->node_values.count; i++) {
        plain_release(&level->node_values.items[i]);
    }
    ARRAY_FREE(&must_allocator, &level->models);
    ARRAY_FREE(&must_allocator, &level->node_values);
    json_decref(level->file_tags);
}

void level_destroy(Level *level)
{
    if (!level) {
        return;
    }
    destroy_bodies(level);
    free_solids(level);
    if (level->looks) {
        free_solids(level->looks);
        free(level->looks);
    }
    /* Last first, so that the next level's markers are listed in their own order. */
    for (uint32_t i = level->marker_count; i-- > 0;) {
        mcam_destroy_marker(level->runtime, level->markers[i].id);
        free((void *)level->markers[i].def.points);
    }
    drop_npcs(level);
    for (uint32_t i = 0; i < level->warnings.count; i++) {
        free(level->warnings.items[i]);
    }
    ARRAY_FREE(&must_allocator, &level->warnings);
    ARRAY_FREE(&must_allocator, &level->gravity);
    path_list_free(&level->files.needed);
    path_list_free(&level->files.side);
    free_imports(level);
    placed_free(level);
    mcam_free_value(level->runtime, level->data);
    cast_destroy(level->cast);
    free((void *)level->source.character);
    free((void *)level->source.path);
    free(level->markers);
    free(level->npcs);
    free(level);
}

const Solid *level_find_solid(const Level *level, mcam_body_id body)
{
    for (uint32_t i = 0; i < level->solid_count; i++) {
        if (same_body(level->solids[i].body, body) && solid_has_body(&level->solids[i])) {
            return &level->solids[i];
        }
    }
    return NULL;
}

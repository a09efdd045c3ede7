#include "sim/level/level.h"

#include <cglm/struct/quat.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/level/level_data.h"
#include "sim/level/placed.h"
#include "sim/level/survey.h"
#include "sim/skeleton/cast.h"

/* The endless floor, in metres. It moves by whole tiles, so that it seldom does. */
#define FLOOR_WIDTH 2048.0F
#define FLOOR_TILE 64.0F

#define MAX_WARNINGS 40

bool level_source_equal(LevelSource a, LevelSource b)
{
    const bool same_player =
        a.character && b.character ? is_same_file(a.character, b.character) : a.character == b.character;
    return same_player && a.path && b.path && is_same_file(a.path, b.path) && a.scale == b.scale && a.z_up == b.z_up;
}

static uint64_t with_version(uint64_t sum, uint64_t version)
{
    return (sum * 0x9E3779B97F4A7C15U + version) | 1U;
}

void level_add_file(Level *level, const char *path)
{
    level->files = must_resize(level->files, level->file_count + 1, sizeof *level->files);
    level->files[level->file_count++] = must_copy(path);
    level->version = with_version(level->version, file_version(path));
}

uint64_t level_version(const Level *level, bool *is_whole)
{
    uint64_t sum = 0;
    *is_whole = true;
    for (uint32_t i = 0; i < level->file_count; i++) {
        const uint64_t version = file_version(level->files[i]);
        *is_whole = *is_whole && version != 0;
        sum = with_version(sum, version);
    }
    return sum;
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
        fault_at(&warning, level->source.path, 0, "there are more warnings than these %d", MAX_WARNINGS);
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

static void swap_files(Level *a, Level *b)
{
    const Level first = *a;
    a->files = b->files;
    a->file_count = b->file_count;
    a->version = b->version;
    b->files = first.files;
    b->file_count = first.file_count;
    b->version = first.version;
}

static Solid *add_only_solid(Level *level)
{
    level->solids = must_allocate(1, sizeof *level->solids);
    level->solid_count = 1;
    level->solids[0] = (Solid){.colour = SOLID_COLOUR, .rest.rotation = glms_quat_identity()};
    return level->solids;
}

static bool read_source(Level *level, Fault *fault)
{
    const LevelSource *source = &level->source;
    if (!source->path) {
        add_only_solid(level)->mesh = mesh_floor(FLOOR_WIDTH);
        level->solids[0].is_drawn = true;
        level->endless = true;
        level->has_spawn = true;
        return true;
    }
    level_add_file(level, source->path);
    if (!path_has_extension(source->path, ".lua")) {
        return mesh_load(&add_only_solid(level)->mesh, source->path, source->scale > 0 ? source->scale : 1,
                         source->z_up, &level->side_files, fault);
    }
    if ((source->scale > 0 && source->scale != 1) || source->z_up) {
        level_warn(level, source->path, 0, "a Lua level is not scaled or turned; give its meshes a 'scale'");
    }
    return level_read_data(level, fault);
}

static bool read_player(Level *level, Fault *fault)
{
    return !level->source.character || cast_read_file(level, level->source.character, &level->character, fault);
}

static void measure(Level *level)
{
    level->bounds = bounds_empty();
    for (uint32_t i = 0; i < level->solid_count; i++) {
        Solid *solid = &level->solids[i];
        solid->pose = solid->rest;
        solid->explosive.exploded = -1;
        level->moves = level->moves || solid->moves;
        const Bounds own = mesh_bounds(&solid->mesh);
        for (unsigned corner = 0; corner < 8; corner++) {
            const vec3s point = vec3_make(corner & 1U ? own.high.x : own.low.x, corner & 2U ? own.high.y : own.low.y,
                                          corner & 4U ? own.high.z : own.low.z);
            level->bounds = bounds_with(level->bounds, transform_to_world(solid->rest, point));
        }
    }
    if (level->solid_count == 0) {
        level->bounds = bounds_with(level->bounds, level->spawn);
    }
}

static Level *empty_level(mcam_runtime *runtime, LevelSource source)
{
    Level *level = must_allocate(1, sizeof *level);
    level->runtime = runtime;
    level->source = source;
    level->source.path = must_copy(source.path);
    level->source.character = must_copy(source.character);
    mcam_tag(runtime, "passable", &level->passable);
    level->passable |= MCAM_TAG_CAMERA_ONLY;
    return level;
}

static mcam_status place_solid(mcam_runtime *runtime, Solid *solid)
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
    body.shape = MCAM_SHAPE_MESH;
    mcam_status status = mcam_create_mesh(runtime, &mesh, &body.mesh);
    if (status == MCAM_OK) {
        status = mcam_create_body(runtime, &body, &solid->body);
        mcam_destroy_mesh(runtime, body.mesh);
    }
    return status;
}

static bool place(Level *level, Fault *fault)
{
    mcam_status status = MCAM_OK;
    for (uint32_t i = 0; status == MCAM_OK && i < level->solid_count; i++) {
        status = place_solid(level->runtime, &level->solids[i]);
    }
    for (uint32_t i = 0; status == MCAM_OK && i < level->marker_count; i++) {
        status = mcam_create_marker(level->runtime, &level->markers[i].def, &level->markers[i].id);
    }
    const char *path = level->source.path ? level->source.path : "the floor";
    return status == MCAM_OK || fault_at(fault, path, 0, "%s", library_error(level->runtime));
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

/* Reads and places a level, and destroys the one that it replaces, if any, before the survey. */
static Level *load(mcam_runtime *runtime, LevelSource source, Level *replaced, Fault *fault)
{
    Level *level = empty_level(runtime, source);
    const bool is_read = read_source(level, fault) && read_player(level, fault);
    if (is_read) {
        measure(level);
    }
    if (!is_read || !place(level, fault) || !add_placed_markers(level, fault)) {
        if (replaced) {
            swap_files(level, replaced);
        }
        level_destroy(level);
        return NULL;
    }
    level_destroy(replaced);
    if (!level->endless) {
        survey_level(level);
    }
    return level;
}

Level *level_load(mcam_runtime *runtime, LevelSource source, Fault *fault)
{
    return load(runtime, source, NULL, fault);
}

Level *level_reload(Level *level, Fault *fault)
{
    return load(level->runtime, level->source, level, fault);
}

void level_destroy(Level *level)
{
    if (!level) {
        return;
    }
    for (uint32_t i = 0; i < level->solid_count; i++) {
        mcam_destroy_body(level->runtime, level->solids[i].body);
        mesh_free(&level->solids[i].mesh);
    }
    /* Last first, so that the next level's markers are listed in their own order. */
    for (uint32_t i = level->marker_count; i-- > 0;) {
        mcam_destroy_marker(level->runtime, level->markers[i].id);
        free((void *)level->markers[i].def.points);
    }
    for (uint32_t i = 0; i < level->npc_count; i++) {
        free(level->npcs[i].patrol);
    }
    for (uint32_t i = 0; i < level->file_count; i++) {
        free(level->files[i]);
    }
    for (uint32_t i = 0; i < level->warnings.count; i++) {
        free(level->warnings.items[i]);
    }
    ARRAY_FREE(&must_allocator, &level->warnings);
    path_list_free(&level->side_files);
    placed_free(level);
    mcam_free_value(level->runtime, level->data);
    cast_destroy(level->cast);
    free((void *)level->source.character);
    free((void *)level->source.path);
    free(level->solids);
    free(level->markers);
    free(level->npcs);
    free(level->files);
    free(level);
}

/* How far along its way a solid is, 0 to 1. It starts and stops gently. */
static float travel_fraction(const Travel *travel, double time)
{
    const double one_way = (double)travel->wait + travel->time;
    const double phase = fmod(time, 2 * one_way);
    const bool returning = phase >= one_way;
    const double moving = (returning ? phase - one_way : phase) - travel->wait;
    const float fraction = glm_smooth(glm_clamp_zo((float)(moving / travel->time)));
    return returning ? 1 - fraction : fraction;
}

Transform solid_pose_at(const Solid *solid, double time)
{
    if (!solid->moves) {
        return solid->pose;
    }
    const Travel *travel = &solid->travel;
    const float fraction = travel_fraction(travel, time);
    const Transform hinge = {vec3_along(travel->hinge, travel->by, fraction),
                             rotation_of((mcam_angles){travel->turn * fraction, 0, 0})};
    return (Transform){transform_to_world(hinge, glms_vec3_sub(solid->rest.position, travel->hinge)),
                       glms_quat_mul(hinge.rotation, solid->rest.rotation)};
}

static void move_solid(const Level *level, Solid *solid, Transform pose)
{
    if (!glms_vec3_eqv(pose.position, solid->pose.position) ||
        !glm_vec4_eqv(pose.rotation.raw, solid->pose.rotation.raw)) {
        solid->pose = pose;
        mcam_move_body(level->runtime, solid->body, vec3_to_public(pose.position), quat_to_public(pose.rotation));
    }
}

void level_pose(Level *level, double time, vec3s near)
{
    if (level->endless) {
        const vec3s tile =
            vec3_make(FLOOR_TILE * roundf(near.x / FLOOR_TILE), 0, FLOOR_TILE * roundf(near.z / FLOOR_TILE));
        move_solid(level, level->solids, (Transform){tile, glms_quat_identity()});
    }
    for (uint32_t i = 0; level->moves && i < level->solid_count; i++) {
        if (level->solids[i].moves) {
            move_solid(level, &level->solids[i], solid_pose_at(&level->solids[i], time));
        }
    }
}

const Solid *level_find_solid(const Level *level, mcam_body_id body)
{
    for (uint32_t i = 0; i < level->solid_count; i++) {
        if (same_body(level->solids[i].body, body)) {
            return &level->solids[i];
        }
    }
    return NULL;
}

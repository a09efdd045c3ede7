#include "arena.h"

#include <cglm/struct/quat.h>
#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/take/take.h"

#define UNSEEN_TAGS (MCAM_TAG_IGNORE_CAMERA | MCAM_TAG_CAMERA_ONLY)

/* Square metres. A larger face counts as this large, so that a ground plane 2 km wide does not take every query. */
#define MOST_FACE_AREA 100.0

/* A generated level's squares have one obstacle each, on a metre grid of ground. */
enum { SQUARE_SIDE = 5, SQUARE_TRIANGLES = 2 * SQUARE_SIDE * SQUARE_SIDE + 12 };

/* The mesh must have room. */
static void append(LevelMesh *mesh, const LevelMesh *part, Transform pose)
{
    for (size_t i = 0; i < (size_t)part->triangle_count * 3; i++) {
        mesh->indices[(size_t)mesh->triangle_count * 3 + i] = mesh->vertex_count + part->indices[i];
    }
    for (size_t i = 0; i < part->vertex_count; i++) {
        mesh->vertices[mesh->vertex_count++] =
            vec3_to_public(transform_to_world(pose, vec3_from_public(part->vertices[i])));
    }
    mesh->triangle_count += part->triangle_count;
}

static LevelMesh merge_solids(const Level *level)
{
    size_t vertices = 0;
    size_t triangles = 0;
    for (const Solid *solid = level->solids; solid < level->solids + level->solid_count; solid++) {
        vertices += solid->mesh.vertex_count;
        triangles += solid->mesh.triangle_count;
    }
    LevelMesh mesh = mesh_with_room(vertices, triangles);
    for (const Solid *solid = level->solids; solid < level->solids + level->solid_count; solid++) {
        if (!(solid->tags & UNSEEN_TAGS)) {
            append(&mesh, &solid->mesh, solid->pose);
        }
    }
    return mesh;
}

static float ground_height(float x, float z)
{
    return 1.5F * sinf(x / 9) * sinf(z / 7) + 0.15F * sinf(1.3F * x + 0.7F * z);
}

/* A square of ground, `side` metres each way. */
static void add_ground(LevelMesh *mesh, uint32_t side)
{
    for (uint32_t row = 0; row <= side; row++) {
        for (uint32_t column = 0; column <= side; column++) {
            const float x = (float)column - (float)side / 2;
            const float z = (float)row - (float)side / 2;
            const uint32_t here = mesh->vertex_count++;
            mesh->vertices[here] = (mcam_vec3){x, ground_height(x, z), z};
            if (row < side && column < side) {
                const uint32_t cell[] = {here, here + side + 1, here + 1, here + 1, here + side + 1, here + side + 2};
                memcpy(&mesh->indices[(size_t)mesh->triangle_count * 3], cell, sizeof cell);
                mesh->triangle_count += 2;
            }
        }
    }
}

static void add_obstacle(LevelMesh *mesh, int column, int row)
{
    uint64_t random = (uint64_t)(column * 40503 + row) * 0x9E3779B97F4A7C15U;
    const float x = ((float)column + random_between(&random, 0.3F, 0.7F)) * SQUARE_SIDE;
    const float z = ((float)row + random_between(&random, 0.3F, 0.7F)) * SQUARE_SIDE;
    const float width = random_between(&random, 0.2F, 3);
    const float yaw = random_between(&random, 0, 180);
    LevelMesh box = mesh_box(vec3_make(width, 4, 0.3F));
    append(mesh, &box,
           (Transform){vec3_make(x, ground_height(x, z) + 1.5F, z), rotation_of((mcam_angles){.yaw = yaw})});
    mesh_free(&box);
}

static LevelMesh generate(uint32_t triangles)
{
    const int half = (int)ceil(sqrt((double)triangles / SQUARE_TRIANGLES) / 2);
    const size_t room = (size_t)half * (size_t)half * 4 * SQUARE_TRIANGLES;
    LevelMesh mesh = mesh_with_room(2 * room, room);
    add_ground(&mesh, (uint32_t)(2 * half * SQUARE_SIDE));
    for (int row = -half; row < half; row++) {
        for (int column = -half; column < half; column++) {
            add_obstacle(&mesh, column, row);
        }
    }
    return mesh;
}

mcam_mesh_def arena_mesh_def(const Arena *arena)
{
    mcam_mesh_def def = mcam_default_mesh_def();
    def.vertices = arena->mesh.vertices;
    def.vertex_count = arena->mesh.vertex_count;
    def.indices = arena->mesh.indices;
    def.triangle_count = arena->mesh.triangle_count;
    return def;
}

static Arena *arena_begin(const char *name, mcam_simd simd)
{
    Arena *arena = must_allocate(1, sizeof *arena);
    arena->name = must_copy(name);
    mcam_runtime_def def = runtime_def(&arena->usage);
    def.simd = simd;
    arena->runtime = runtime_from(def);
    return arena;
}

static void load_level(Arena *arena, LevelSource source)
{
    Fault fault;
    arena->source = source;
    arena->source.path = must_copy(source.path);
    arena->level = level_load(arena->runtime, arena->source, &fault);
    if (!arena->level) {
        fail("%s", fault.text);
    }
    arena->mesh = merge_solids(arena->level);
    arena->spawn = arena->level->spawn;
}

static void add_mesh_as_body(Arena *arena)
{
    const mcam_mesh_def mesh = arena_mesh_def(arena);
    mcam_body_def body = mcam_default_body_def();
    body.shape = MCAM_SHAPE_MESH;
    must(arena->runtime, mcam_create_mesh(arena->runtime, &mesh, &body.mesh));
    must(arena->runtime, mcam_create_body(arena->runtime, &body, NULL));
}

Arena *arena_open(const char *path)
{
    const char *slash = strrchr(path, '/');
    Arena *arena = arena_begin(slash ? slash + 1 : path, MCAM_SIMD_BEST);
    if (!path_has_extension(path, ".jsonl")) {
        load_level(arena, (LevelSource){.path = path});
        return arena;
    }
    Fault fault;
    Take *take = take_open(path, TAKE_STREAMED, NULL, &fault);
    if (!take) {
        fail("%s", fault.text);
    }
    if (!take->header.level) {
        fail("%s: the take names no level", path);
    }
    arena->take = must_copy(path);
    load_level(arena,
               (LevelSource){.path = take->header.level, .scale = take->header.scale, .z_up = take->header.z_up});
    take_destroy(take);
    return arena;
}

Arena *arena_generate(uint32_t triangles)
{
    char name[32];
    snprintf(name, sizeof name, "generated-%u", triangles);
    Arena *arena = arena_begin(name, MCAM_SIMD_BEST);
    arena->mesh = generate(triangles);
    add_mesh_as_body(arena);
    return arena;
}

Arena *arena_copy(const Arena *arena, mcam_simd simd)
{
    Arena *copy = arena_begin(arena->name, simd);
    if (arena->level) {
        load_level(copy, arena->source);
    } else {
        copy->mesh = mesh_with_room(arena->mesh.vertex_count, arena->mesh.triangle_count);
        append(&copy->mesh, &arena->mesh, (Transform){.rotation = glms_quat_identity()});
        add_mesh_as_body(copy);
    }
    return copy;
}

void arena_destroy(const Bench *bench, Arena *arena)
{
    for (size_t i = 0; i < PEER_MESHES && arena->peer_meshes[i]; i++) {
        bench->peer->destroy(arena->peer_meshes[i]);
    }
    level_destroy(arena->level);
    mcam_destroy_runtime(arena->runtime);
    mesh_free(&arena->mesh);
    free((char *)arena->source.path);
    free(arena->take);
    free(arena->name);
    free(arena);
}

size_t arena_build_peer(const Bench *bench, Arena *arena)
{
    if (!bench->peer) {
        return 0;
    }
    const mcam_mesh_def def = arena_mesh_def(arena);
    for (uint32_t i = 0; i < PEER_MESHES && !arena->peer_meshes[i]; i++) {
        arena->peer_meshes[i] = bench->peer->prepare(&def, i + 1);
        if (!bench->peer->build(arena->peer_meshes[i])) {
            fail("%s: Jolt could not build a mesh of it", arena->name);
        }
    }
    return PEER_MESHES;
}

mcam_filter arena_filter(void)
{
    static const mcam_actor_id subject = {.generation = 1};
    mcam_filter filter = mcam_default_filter();
    filter.ignored_tags = UNSEEN_TAGS;
    filter.ignored_actors = &subject;
    filter.ignored_actor_count = 1;
    filter.behind_tags = MCAM_TAG_CAMERA_ONLY;
    filter.plane_normal = (mcam_vec3){0, 0, -1};
    return filter;
}

static vec3s corner_of(const LevelMesh *mesh, size_t triangle, size_t corner)
{
    return vec3_from_public(mesh->vertices[mesh->indices[3 * triangle + corner]]);
}

/* For each triangle, the area of floor up to and including it. Floor slopes by 45 degrees at most. */
static double *sum_floor_areas(const LevelMesh *mesh)
{
    double *sums = must_allocate(mesh->triangle_count, sizeof *sums);
    double sum = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const vec3s a = corner_of(mesh, i, 0);
        const vec3s normal =
            glms_vec3_cross(glms_vec3_sub(corner_of(mesh, i, 1), a), glms_vec3_sub(corner_of(mesh, i, 2), a));
        const float area = glms_vec3_norm(normal) / 2;
        sum += fabsf(normal.y) >= GLM_SQRT2f * area ? fmin(area, MOST_FACE_AREA) : 0;
        sums[i] = sum;
    }
    return sums;
}

static vec3s pick_floor_point(const LevelMesh *mesh, const double *sums, uint64_t *random)
{
    const double wanted = random_between(random, 0, 1) * sums[mesh->triangle_count - 1];
    size_t low = 0;
    for (size_t high = mesh->triangle_count - 1; low < high;) {
        const size_t middle = (low + high) / 2;
        if (sums[middle] > wanted) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    const vec3s on_edge =
        glms_vec3_lerp(corner_of(mesh, low, 1), corner_of(mesh, low, 2), random_between(random, 0, 1));
    return glms_vec3_lerp(corner_of(mesh, low, 0), on_edge, sqrtf(random_between(random, 0, 1)));
}

/* Lowers the capsule onto a point of floor. False when there is no room for it. */
static bool stand(const Arena *arena, vec3s *feet)
{
    const float drop = 0.25F;
    const float gap = 0.02F;
    const mcam_filter filter = arena_filter();
    const mcam_capsule body = {vec3_to_public(vec3_raised(*feet, 0.9F + drop)), {0, 0.55F, 0}, 0.35F};
    mcam_contact contact;
    uint32_t count = 0;
    mcam_hit hit;
    must(arena->runtime, mcam_overlap(arena->runtime, &body, &filter, &contact, 1, &count));
    must(arena->runtime, mcam_sweep(arena->runtime, &body, (mcam_vec3){0, -drop, 0}, &filter, &hit));
    const float fallen = drop * hit.fraction;
    *feet = vec3_raised(*feet, drop - fallen + gap);
    return count == 0 && fallen > gap;
}

vec3s *arena_standing_places(const Arena *arena, size_t count)
{
    double *sums = sum_floor_areas(&arena->mesh);
    const bool has_floor = arena->mesh.triangle_count > 0 && sums[arena->mesh.triangle_count - 1] > 0;
    vec3s *places = must_allocate(count, sizeof *places);
    uint64_t random = 1;
    for (size_t found = 0, tries = 0; found < count; tries++) {
        if (!has_floor || tries > 100 * count) {
            fail("%s: there is no floor with room to stand on", arena->name);
        }
        places[found] = pick_floor_point(&arena->mesh, sums, &random);
        found += stand(arena, &places[found]);
    }
    free(sums);
    return places;
}

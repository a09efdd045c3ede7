/* A level that is ready to be measured on, in mooncam and in the peer. */
#pragma once

#include "bench.h"
#include "sim/level/level.h"

/* The peer's mesh is built with leaves of one triangle and of two, and the faster counts. */
enum { PEER_MESHES = 2 };

typedef struct Arena {
    char *name;
    LevelSource source; /* its path is null for a generated level */
    char *take;         /* the take that named the level, or null */
    LevelMesh mesh;     /* all that blocks a camera, in the world */
    vec3s spawn;

    mcam_runtime *runtime; /* holds the level as the game would: a body for each solid */
    Usage usage;
    Level *level;
    PeerMesh *peer_meshes[PEER_MESHES]; /* null until arena_build_peer */
} Arena;

/* `path` is a level or a take. */
Arena *arena_open(const char *path);

/* Hills with a post or a wall in every 5 m square. Its middle is the same whatever its size. */
Arena *arena_generate(uint32_t triangles);

/* The same level in a runtime of its own, with these instructions at most. */
Arena *arena_copy(const Arena *arena, mcam_simd simd);
void arena_destroy(const Bench *bench, Arena *arena);

mcam_mesh_def arena_mesh_def(const Arena *arena);

/* Gives how many meshes the peer has: none when there is no peer. */
size_t arena_build_peer(const Bench *bench, Arena *arena);

/* The filter of a camera's queries: tags, an actor and a plane, all in use. */
mcam_filter arena_filter(void);

/* Where a capsule of radius 0.35 and height 1.8 stands with its feet a little over walkable floor. */
vec3s *arena_standing_places(const Arena *arena, size_t count);

/* A capture's bodies as triangles, to be drawn and scored. Whatever its shape, each is a shared mesh, scaled and posed.
 */
#pragma once

#include "sim/game/capture/scene.h"
#include "sim/level/mesh.h"

typedef struct BodyMeshKey {
    uint64_t key;
    uint32_t index;
} BodyMeshKey;

/* The meshes that bodies have needed so far. A zeroed one is empty. */
typedef struct BodyMeshes {
    ARRAY(LevelMesh) all;
    ARRAY(BodyMeshKey) keys; /* in order */
    uint64_t era;            /* tells which capture they are from; 0 for none */
} BodyMeshes;

typedef struct BodySolid {
    uint32_t mesh; /* its index in `all` */
    vec3s scale;   /* no part of it is 0 */
    Transform pose;
} BodySolid;

/* Empties them, and returns true, when they are another capture's. Call it in each frame before body_solid. */
bool body_meshes_follow(BodyMeshes *meshes, const CapturedScene *scene);
void body_meshes_free(BodyMeshes *meshes);

/* A capsule's mesh lies inside it, by at most 2% of its radius. */
BodySolid body_solid(BodyMeshes *meshes, const CapturedScene *scene, const CapturedBody *body);

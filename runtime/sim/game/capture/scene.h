/* The actors, bodies and markers of a capture, as they stand in the frame last made. They are in the runtime too, under
 * the game's own ids. Places are as the runtime holds them, so after any shifts of the origin. */
#pragma once

#include "mooncam/mooncam.h"
#include "sim/character/pawn.h"
#include "sim/take/capture_keys.h"

typedef struct CapturedPoint {
    const char *name;
    mcam_vec3 offset;
} CapturedPoint;

typedef struct CapturedActor {
    mcam_actor_def def; /* with its id, and its present place and tags */
    mcam_vec3 velocity;
    ARRAY(CapturedPoint) points;
} CapturedActor;

typedef struct CapturedBody {
    mcam_body_def def;                   /* with its id, and its present pose. Its `mesh` is not set */
    uint32_t first_vertex, vertex_count; /* of a mesh. The same pair is the same mesh */
    double place[3];                     /* its position, which shifts do not round */
    bool has_moved;                      /* since it was made, other than by a shift */
} CapturedBody;

/* Snapshots share a thing with the scene until it changes. */
typedef struct Thing {
    uint32_t references;
    union {
        CapturedActor actor;
        CapturedBody body;
        mcam_marker_def marker;
    };
} Thing;

/* By the index of their ids, with null where there is none. */
typedef ARRAY(Thing *) Things;

typedef struct CapturedScene {
    Things things[THING_KINDS];
    uint64_t body_changes; /* grows when a body is made, removed or first moved, and at a shift or a seek */
    uint64_t mesh_era;     /* not 0; it changes when a pair of first vertex and count may mean another mesh */
    double origin[3];      /* the sum of the shifts so far */

    mcam_runtime *runtime;
    const struct CaptureLog *log;
    json_t *meshes;    /* the id of each that has been built, by its pair */
    bool holds_bodies; /* false while a level's solids are in the runtime in their place */
    bool rewinds;      /* snapshots may be taken of it */
} CapturedScene;

/* For loops: indices below this may hold a thing. A null scene is empty. */
static inline uint32_t captured_end(const CapturedScene *scene, ThingKind kind)
{
    return scene ? scene->things[kind].count : 0;
}

/* Each is null where there is none, and lasts until the next frame or seek. */
static inline const Thing *captured_thing(const CapturedScene *scene, ThingKind kind, uint32_t index)
{
    return index < captured_end(scene, kind) ? scene->things[kind].items[index] : NULL;
}

static inline const CapturedActor *captured_actor(const CapturedScene *scene, uint32_t index)
{
    const Thing *thing = captured_thing(scene, THING_ACTOR, index);
    return thing ? &thing->actor : NULL;
}

static inline const CapturedBody *captured_body(const CapturedScene *scene, uint32_t index)
{
    const Thing *thing = captured_thing(scene, THING_BODY, index);
    return thing ? &thing->body : NULL;
}

static inline const mcam_marker_def *captured_marker(const CapturedScene *scene, uint32_t index)
{
    const Thing *thing = captured_thing(scene, THING_MARKER, index);
    return thing ? &thing->marker : NULL;
}

/* A mesh body's, three to a triangle, before its scale and pose. They last until the take grows. */
const mcam_vec3 *captured_vertices(const CapturedScene *scene, const CapturedBody *body);

/* One that stands where the actor does, in a space. */
Pawn captured_pawn(const CapturedActor *actor, const Upright *space);

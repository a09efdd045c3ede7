/* All is kept in the level's coordinates, with a capture's shifts taken out, so a shift moves nothing here. */
#include "score/scenery.h"

#include <stdlib.h>

#include "core/digest.h"
#include "sim/game/capture/solids.h"

/* What the camera may pass through or cannot see. */
#define NO_WALL_TAGS (MCAM_TAG_IGNORE_CAMERA | MCAM_TAG_CAMERA_ONLY | MCAM_TAG_PAWN)

/* New bodies are tested one by one, like those that move, until there are more than this. */
enum { MAX_UNFILED = 64 };

/* One that is tested alone, and not through a tree of solids. */
typedef struct MovingSolid {
    const Solid *solid; /* the level's, or null for a capture's body */
    mcam_body_id body;
    ExactInstance now;
    Placement first; /* where it stood until it was found to move */
} MovingSolid;

typedef struct CapturedScenery {
    BodyMeshes meshes;
    ARRAY(ExactTree *) trees;   /* for each of those */
    ARRAY(ExactInstance) filed; /* by a body's index: what `still` holds */
    ExactTree still;
    uint64_t version; /* of all that decides which bodies are filed */
} CapturedScenery;

struct Scenery {
    ExactTree world;          /* all of the level that stands still */
    ExactTree *meshes;        /* for each of the level's meshes; empty unless it moves or is repeated */
    ExactInstance *instances; /* for each of its solids, likewise */
    uint32_t mesh_count, level_movers;
    MovingSolids movers; /* the level's, then the capture's by index */
    CapturedScenery captured;
    Point origin;
};

static void build_mesh(ExactTree *tree, const LevelMesh *mesh)
{
    exact_add_mesh(tree, mesh, (Transform){.rotation = {{0, 0, 0, 1}}});
    exact_build(tree);
}

static void add_solid(Scenery *scenery, const Level *level, uint32_t index, bool is_repeated)
{
    const Solid *solid = &level->solids[index];
    const bool moves = solid->moves || level->endless;
    if (!moves && !is_repeated) {
        exact_add_mesh(&scenery->world, &solid->mesh, solid->pose);
        return;
    }
    ExactTree *mesh = &scenery->meshes[solid->mesh_index];
    if (mesh->triangle_count == 0) {
        build_mesh(mesh, &solid->mesh);
    }
    const ExactInstance instance = scenery->instances[index] = (ExactInstance){mesh, placement_of(solid->pose)};
    if (moves) {
        *MUST_PUSH(&scenery->movers) = (MovingSolid){.solid = solid, .now = instance, .first = instance.placement};
    } else {
        exact_add_instance(&scenery->world, &scenery->instances[index]);
    }
}

Scenery *scenery_create(const Level *level)
{
    Scenery *scenery = must_allocate(1, sizeof *scenery);
    scenery->mesh_count = level->meshes.count;
    scenery->meshes = must_allocate(scenery->mesh_count, sizeof *scenery->meshes);
    scenery->instances = must_allocate(level->solid_count, sizeof *scenery->instances);
    uint32_t *uses = must_allocate(scenery->mesh_count, sizeof *uses);
    for (uint32_t i = 0; i < level->solid_count; i++) {
        uses[level->solids[i].mesh_index]++;
    }
    for (uint32_t i = 0; i < level->solid_count; i++) {
        const Solid *solid = &level->solids[i];
        if (solid_has_body(solid) && !(solid->tags & NO_WALL_TAGS)) {
            add_solid(scenery, level, i, uses[solid->mesh_index] > 1);
        }
    }
    exact_build(&scenery->world);
    scenery->level_movers = scenery->movers.count;
    free(uses);
    return scenery;
}

static void forget_bodies(CapturedScenery *captured)
{
    for (uint32_t i = 0; i < captured->trees.count; i++) {
        exact_free(captured->trees.items[i]);
        free(captured->trees.items[i]);
    }
    ARRAY_FREE(&must_allocator, &captured->trees);
    ARRAY_FREE(&must_allocator, &captured->filed);
    exact_free(&captured->still);
    captured->version = 0;
}

void scenery_destroy(Scenery *scenery)
{
    if (!scenery) {
        return;
    }
    for (size_t i = 0; i < scenery->mesh_count; i++) {
        exact_free(&scenery->meshes[i]);
    }
    exact_free(&scenery->world);
    forget_bodies(&scenery->captured);
    body_meshes_free(&scenery->captured.meshes);
    ARRAY_FREE(&must_allocator, &scenery->movers);
    free(scenery->instances);
    free(scenery->meshes);
    free(scenery);
}

/* The camera passes through the bodies of its subject, and of the actors that it was told to ignore. */
static bool is_wall(const Frame *frame, const CapturedBody *body)
{
    if (!body || body->def.tags & NO_WALL_TAGS) {
        return false;
    }
    const mcam_actor_id actor = body->def.actor;
    bool is_passed = ID_EQUAL(actor, frame->actor);
    for (uint32_t i = 0; i < frame->ignored_actor_count; i++) {
        is_passed = is_passed || ID_EQUAL(actor, frame->ignored_actors[i]);
    }
    return ID_IS_NONE(actor) || !is_passed;
}

static ExactInstance instance_of(Scenery *scenery, const Frame *frame, const CapturedBody *body)
{
    CapturedScenery *captured = &scenery->captured;
    const BodySolid solid = body_solid(&captured->meshes, frame->scene, body);
    if (solid.mesh == captured->trees.count) {
        ExactTree *tree = must_allocate(1, sizeof *tree);
        build_mesh(tree, &captured->meshes.all.items[solid.mesh]);
        *MUST_PUSH(&captured->trees) = tree;
    }
    const Point place = {body->place[0], body->place[1], body->place[2]};
    return (ExactInstance){captured->trees.items[solid.mesh],
                           {point_from(solid.scale), solid.pose.rotation, point_sub(place, scenery->origin)}};
}

static bool stand_alike(const ExactInstance *a, const ExactInstance *b)
{
    const versors first = a->placement.rotation;
    const versors second = b->placement.rotation;
    return a->mesh == b->mesh && point_distance(a->placement.position, b->placement.position) < 1e-9 &&
           point_distance(a->placement.scale, b->placement.scale) == 0 && first.x == second.x && first.y == second.y &&
           first.z == second.z && first.w == second.w;
}

/* Strikes from the tree each body that has changed, and lists all that are not in it. Gives how many of those are
 * still.
 */
static uint32_t list_unfiled(Scenery *scenery, const Frame *frame)
{
    CapturedScenery *captured = &scenery->captured;
    const uint32_t end = captured_end(frame->scene, THING_BODY);
    uint32_t still = 0;
    scenery->movers.count = scenery->level_movers;
    for (uint32_t i = 0; i < end || i < captured->filed.count; i++) {
        ExactInstance none = {0};
        ExactInstance *filed = i < captured->filed.count ? &captured->filed.items[i] : &none;
        const CapturedBody *body = captured_body(frame->scene, i);
        if (is_wall(frame, body)) {
            const ExactInstance now = instance_of(scenery, frame, body);
            if (!body->has_moved && stand_alike(filed, &now)) {
                continue;
            }
            const Placement first = body->has_moved && filed->mesh == now.mesh ? filed->placement : now.placement;
            *MUST_PUSH(&scenery->movers) = (MovingSolid){NULL, body->def.id, now, first};
            still += !body->has_moved;
        }
        filed->mesh = NULL;
    }
    return still;
}

/* Moves the still bodies from the list of movers into the tree. */
static void file_still_bodies(Scenery *scenery, const CapturedScene *scene)
{
    CapturedScenery *captured = &scenery->captured;
    while (captured->filed.count < captured_end(scene, THING_BODY)) {
        *MUST_PUSH(&captured->filed) = (ExactInstance){0};
    }
    uint32_t kept = scenery->level_movers;
    for (uint32_t i = kept; i < scenery->movers.count; i++) {
        const MovingSolid mover = scenery->movers.items[i];
        if (captured_body(scene, mover.body.index)->has_moved) {
            scenery->movers.items[kept++] = mover;
        } else {
            captured->filed.items[mover.body.index] = mover.now;
        }
    }
    scenery->movers.count = kept;
    exact_free(&captured->still);
    for (uint32_t i = 0; i < captured->filed.count; i++) {
        if (captured->filed.items[i].mesh) {
            exact_add_instance(&captured->still, &captured->filed.items[i]);
        }
    }
    exact_build(&captured->still);
}

static void follow_bodies(Scenery *scenery, const Frame *frame)
{
    CapturedScenery *captured = &scenery->captured;
    if (body_meshes_follow(&captured->meshes, frame->scene)) {
        forget_bodies(captured);
        scenery->movers.count = scenery->level_movers;
    }
    if (!frame->scene) {
        return;
    }
    uint64_t version = digest_bytes(DIGEST_START, &frame->scene->body_changes, sizeof frame->scene->body_changes);
    version = digest_bytes(version, &frame->actor, sizeof frame->actor);
    version = digest_bytes(version, frame->ignored_actors, frame->ignored_actor_count * sizeof *frame->ignored_actors);
    if (version != captured->version && list_unfiled(scenery, frame) > MAX_UNFILED) {
        file_still_bodies(scenery, frame->scene);
    }
    captured->version = version;
}

void scenery_follow(Scenery *scenery, const Frame *frame)
{
    scenery->origin = (Point){frame->origin[0], frame->origin[1], frame->origin[2]};
    follow_bodies(scenery, frame);
    for (uint32_t i = 0; i < scenery->movers.count; i++) {
        MovingSolid *mover = &scenery->movers.items[i];
        mover->now = mover->solid ? (ExactInstance){mover->now.mesh, placement_of(mover->solid->pose)}
                                  : instance_of(scenery, frame, captured_body(frame->scene, mover->body.index));
    }
}

void scenery_note_movers(const Scenery *scenery, MovingSolids *movers)
{
    (void)ARRAY_COPY(&must_allocator, movers, &scenery->movers);
}

/* Where mover number `index` was. Both lists are in order, so the search goes on from `next`. */
static const Placement *placement_before(const Scenery *scenery, uint32_t index, const MovingSolids *before,
                                         uint32_t *next)
{
    const MovingSolid *mover = &scenery->movers.items[index];
    if (mover->solid) {
        return index < before->count ? &before->items[index].now.placement : &mover->first;
    }
    while (*next < before->count && before->items[*next].body.index < mover->body.index) {
        ++*next;
    }
    const bool was_there = *next < before->count && same_body(before->items[*next].body, mover->body);
    return was_there ? &before->items[*next].now.placement : &mover->first;
}

bool scenery_blocks_step(const Scenery *scenery, Point from, Point to, const MovingSolids *before)
{
    from = point_sub(from, scenery->origin);
    to = point_sub(to, scenery->origin);
    uint32_t next = scenery->level_movers;
    for (uint32_t i = 0; i < scenery->movers.count; i++) {
        const ExactInstance *now = &scenery->movers.items[i].now;
        const Placement *start = before ? placement_before(scenery, i, before, &next) : &now->placement;
        if (exact_blocks_line(now->mesh, placement_to_local(start, from), placement_to_local(&now->placement, to))) {
            return true;
        }
    }
    return exact_blocks_line(&scenery->world, from, to) || exact_blocks_line(&scenery->captured.still, from, to);
}

bool scenery_blocks_line(const Scenery *scenery, Point from, Point to)
{
    return scenery_blocks_step(scenery, from, to, NULL);
}

bool scenery_touches_pyramid(const Scenery *scenery, Pyramid pyramid)
{
    pyramid.apex = point_sub(pyramid.apex, scenery->origin);
    for (size_t i = 0; i < COUNT_OF(pyramid.base); i++) {
        pyramid.base[i] = point_sub(pyramid.base[i], scenery->origin);
    }
    for (uint32_t i = 0; i < scenery->movers.count; i++) {
        if (exact_instance_touches_pyramid(&scenery->movers.items[i].now, pyramid)) {
            return true;
        }
    }
    return exact_touches_pyramid(&scenery->world, pyramid) || exact_touches_pyramid(&scenery->captured.still, pyramid);
}

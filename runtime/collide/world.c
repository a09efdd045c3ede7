#include "collide/world.h"

#include "collide/host.h"
#include "collide/kernel.h"
#include "collide/moves.h"

enum { MAX_BODIES = 1 << 24 };

struct World {
    Bodies bodies;
    Kernel kernel;
    HostCollision host; /* its callbacks are null unless they answer the queries */
    MoveLog moves;
    uint64_t move_count;
    uint32_t last_moved;     /* a body's index plus one, or 0 */
    Pool meshes;             /* of pointers to Mesh */
    uint32_t occluder_count; /* bodies tagged ignore_camera */
    Allocator allocator;
};

World *world_create(const Allocator *allocator, mcam_simd simd, const mcam_collision *host, const Space *space)
{
    World *world = memory_allocate(allocator, sizeof *world);
    if (!world) {
        return NULL;
    }
    world->allocator = *allocator;
    world->kernel = kernel_choose(simd);
    world->host = (HostCollision){host ? *host : (mcam_collision){0}, *space};
    world->meshes = pool_make(sizeof(Mesh *));
    world->bodies.pool = pool_make(sizeof(Body));
    if (!tree_reserve(&world->bodies.tree, allocator, 0, 0)) {
        world_destroy(world);
        return NULL;
    }
    return world;
}

void world_destroy(World *world)
{
    if (!world) {
        return;
    }
    const Allocator allocator = world->allocator;
    for (uint32_t i = 0; i < pool_end(&world->bodies.pool); i++) {
        const Body *body = pool_at(&world->bodies.pool, i);
        mesh_release(&allocator, body ? body->mesh : NULL);
    }
    for (uint32_t i = 0; i < pool_end(&world->meshes); i++) {
        Mesh **mesh = pool_at(&world->meshes, i);
        mesh_release(&allocator, mesh ? *mesh : NULL);
    }
    ARRAY_FREE(&allocator, &world->moves.ring);
    tree_free(&world->bodies.tree, &allocator);
    pool_free(&world->bodies.pool, &allocator);
    pool_free(&world->meshes, &allocator);
    memory_free(&allocator, world);
}

mcam_status world_create_mesh(World *world, const mcam_mesh_def *def, mcam_mesh_id *result, Error *error)
{
    Mesh *mesh = NULL;
    const mcam_status status = mesh_create(&world->allocator, def, &world->host.space, &mesh, error);
    if (status != MCAM_OK) {
        return status;
    }
    Id id;
    Mesh **entry = pool_add(&world->meshes, &world->allocator, &id);
    if (!entry) {
        mesh_release(&world->allocator, mesh);
        return error_no_memory(error);
    }
    *entry = mesh;
    mesh->serial = pool_serial_at(&world->meshes, id.index);
    *result = ID_AS(mcam_mesh_id, id);
    return MCAM_OK;
}

bool world_destroy_mesh(World *world, mcam_mesh_id id)
{
    Mesh **mesh = pool_get(&world->meshes, ID_OF(id));
    if (mesh) {
        mesh_release(&world->allocator, *mesh);
        pool_remove(&world->meshes, ID_OF(id));
    }
    return mesh != NULL;
}

static float max_coordinate_of(const Mesh *mesh, mcam_vec3 scale)
{
    float most = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float furthest = greaterf(-mesh->box.low[axis], mesh->box.high[axis]);
        most = greaterf(most, furthest * fabsf(vec3_from_public(scale).raw[axis]));
    }
    return most;
}

static void set_shape(Body *body, const mcam_body_def *def, Mesh *mesh)
{
    body->shape = def->shape;
    body->scale = mesh ? vec3_from_public(def->scale) : glms_vec3_one();
    body->is_scaled = body->scale.x != 1 || body->scale.y != 1 || body->scale.z != 1;
    if (mesh) {
        body->mesh = mesh;
        body->max_coordinate = max_coordinate_of(mesh, def->scale);
        mesh->ref_count++;
    } else if (def->shape == MCAM_SHAPE_BOX) {
        body->half_size = vec3_from_public(def->half_size);
        body->max_coordinate = glms_vec3_max(body->half_size);
    } else {
        body->radius = def->radius;
        body->half_height = def->half_height;
        body->half_length = greaterf(def->half_height - def->radius, 0);
    }
}

mcam_status world_create_body(World *world, const mcam_body_def *def, mcam_body_id *result, Error *error)
{
    Bodies *bodies = &world->bodies;
    Mesh **mesh = def->shape == MCAM_SHAPE_MESH ? pool_get(&world->meshes, ID_OF(def->mesh)) : NULL;
    if (def->shape == MCAM_SHAPE_MESH && !mesh) {
        return error_set(error, MCAM_ERROR_STALE_ID, "the mesh was destroyed, or never made");
    }
    if (mesh && max_coordinate_of(*mesh, def->scale) > MAX_COORDINATE) {
        return error_set(error, MCAM_ERROR_ARGUMENT, "at that scale the mesh is over a million kilometres across");
    }
    if (bodies->tree.count >= MAX_BODIES) {
        return error_set(error, MCAM_ERROR_LIMIT, "a runtime may have %d bodies", MAX_BODIES);
    }
    Id id = ID_OF(def->id);
    const uint32_t end = pool_end(&bodies->pool);
    const uint32_t id_end = 1 + (!ID_IS_NONE(id) && id.index > end ? id.index : end);
    const bool has_room = tree_reserve(&bodies->tree, &world->allocator, bodies->tree.count + 1, id_end) &&
                          move_log_reserve(&world->moves, &world->allocator, bodies->tree.count + 1);
    Body *body = has_room ? pool_add_as(&bodies->pool, &world->allocator, &id) : NULL;
    if (!body) {
        return error_no_memory(error);
    }
    body->id = ID_AS(mcam_body_id, id);
    body->actor = def->actor;
    body->tags = def->tags;
    body->user = def->user;
    body->made_after = world->moves.newest;
    world->occluder_count += (def->tags & MCAM_TAG_IGNORE_CAMERA) != 0;
    set_shape(body, def, mesh ? *mesh : NULL);
    const mcam_quat turn = def->rotation;
    body_set_transform(body, vec3_from_public(def->position), (versors){{turn.x, turn.y, turn.z, turn.w}});
    const Box box = body_bounds(body);
    tree_insert(&bodies->tree, id.index, &box);
    *result = body->id;
    return MCAM_OK;
}

/* `link` is an index plus one. */
static Body *linked_body(const World *world, uint32_t link)
{
    return (Body *)world->bodies.pool.items + (link - 1);
}

static void unlink_moved(World *world, const Body *body)
{
    if (body->moved_at) {
        *(body->later ? &linked_body(world, body->later)->earlier : &world->last_moved) = body->earlier;
        if (body->earlier) {
            linked_body(world, body->earlier)->later = body->later;
        }
    }
}

static void note_moved(World *world, Body *body)
{
    unlink_moved(world, body);
    body->moved_at = ++world->move_count;
    body->earlier = world->last_moved;
    body->later = 0;
    world->last_moved = body->id.index + 1;
    if (body->earlier) {
        linked_body(world, body->earlier)->later = world->last_moved;
    }
}

bool world_destroy_body(World *world, mcam_body_id id)
{
    const Body *body = pool_get(&world->bodies.pool, ID_OF(id));
    if (body) {
        world->occluder_count -= (body->tags & MCAM_TAG_IGNORE_CAMERA) != 0;
        unlink_moved(world, body);
        tree_remove(&world->bodies.tree, id.index);
        mesh_release(&world->allocator, body->mesh);
        pool_remove(&world->bodies.pool, ID_OF(id));
    }
    return body != NULL;
}

bool world_move_body(World *world, mcam_body_id id, vec3s position, versors rotation)
{
    Body *body = pool_get(&world->bodies.pool, ID_OF(id));
    if (body) {
        BodyMove *move = (body->tags & UNSEEN_TAGS) ? NULL : move_log_add(&world->moves, body);
        body_set_transform(body, position, rotation);
        const Box box = body_bounds(body);
        if (move) {
            box_include(&move->swept, &box);
        }
        tree_move(&world->bodies.tree, id.index, &box);
        note_moved(world, body);
    }
    return body != NULL;
}

const Pool *world_bodies(const World *world)
{
    return &world->bodies.pool;
}

uint64_t world_move_count(const World *world)
{
    return world->move_count;
}

const Body *world_next_moved(const World *world, uint64_t since, const Body *previous)
{
    const uint32_t link = previous ? previous->earlier : world->last_moved;
    return link && linked_body(world, link)->moved_at > since ? linked_body(world, link) : NULL;
}

bool world_is_hosts_own(const World *world)
{
    return world->host.calls.sweep != NULL;
}

bool world_may_have_occluders(const World *world)
{
    return world->occluder_count > 0 || world->host.calls.sweep;
}

void world_shift(World *world, vec3s offset)
{
    Bodies *bodies = &world->bodies;
    move_log_shift(&world->moves, offset);
    tree_clear(&bodies->tree);
    for (uint32_t i = 0; i < pool_end(&bodies->pool); i++) {
        Body *body = pool_at(&bodies->pool, i);
        if (body) {
            body->position = precise_add(body->position, precise_from(vec3_to_public(offset)));
            const Box box = body_bounds(body);
            tree_insert(&bodies->tree, i, &box);
        }
    }
}

uint64_t world_close_moves(World *world)
{
    return world->moves.closed = world->moves.newest;
}

static bool box_meets(const Box *box, vec3s low, vec3s high)
{
    return box->low[0] <= high.x && box->low[1] <= high.y && box->low[2] <= high.z && box->high[0] >= low.x &&
           box->high[1] >= low.y && box->high[2] >= low.z;
}

bool world_next_mover(const World *world, const mcam_filter *filter, MoverSearch *search)
{
    const MoveLog *log = &world->moves;
    if (search->at == log->newest || !move_log_at(log, search->since + 1)) {
        return false;
    }
    const vec3s low = glms_vec3_minv(search->from, search->to);
    const vec3s high = glms_vec3_maxv(search->from, search->to);
    while (search->at < log->newest) {
        const BodyMove *move = move_log_at(log, ++search->at);
        const Body *body = box_meets(&move->swept, low, high) ? pool_get(&world->bodies.pool, ID_OF(move->body)) : NULL;
        if (body && search->at > body->made_after && !body_is_ignored(body, filter)) {
            search->body = move->body;
            search->carried = move_log_carry(log, move, body, search->since, search->from);
            return true;
        }
    }
    return false;
}

static bool is_zero(mcam_vec3 v)
{
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) == 0;
}

/* Sets all of a sweep but its planes, which are too large to clear for every query. */
static ALWAYS_INLINE void begin_sweep(Sweep *sweep, mcam_vec3 centre, const mcam_feeler *feelers, uint32_t count,
                                      const mcam_filter *filter, mcam_hit *hits)
{
    sweep->centre = centre;
    sweep->half_axis = (mcam_vec3){0};
    sweep->has_axis = false;
    sweep->must_repeat = false;
    sweep->filter = filter;
    sweep->feelers = feelers;
    sweep->hits = hits;
    sweep->count = count;
    sweep->plane_count = 0;
}

void world_sweep(const World *world, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter,
                 mcam_hit *hit)
{
    clear_hits(hit, 1);
    if (is_zero(move)) {
        return;
    }
    if (world->host.calls.sweep) {
        host_sweep(&world->host, shape, move, filter, hit);
        return;
    }
    const mcam_feeler feeler = {move, shape->radius, 0};
    Sweep sweep;
    begin_sweep(&sweep, shape->centre, &feeler, 1, filter, hit);
    sweep.half_axis = shape->half_axis;
    sweep.has_axis = !is_zero(shape->half_axis);
    world->kernel.sweep(&world->bodies, &sweep);
    if (sweep.must_repeat) {
        clear_hits(hit, 1);
        world->kernel.sweep(&world->bodies, &sweep);
    }
}

static NEVER_INLINE void sweep_one_by_one(const World *world, mcam_vec3 origin, const mcam_feeler *feelers,
                                          uint32_t count, const mcam_filter *filter, mcam_hit *hits)
{
    for (uint32_t i = 0; i < count; i++) {
        mcam_filter own = *filter;
        own.ignored_tags |= feelers[i].ignored_tags;
        const mcam_capsule sphere = {.centre = origin, .radius = feelers[i].radius};
        world_sweep(world, &sphere, feelers[i].move, &own, &hits[i]);
    }
}

void world_sweep_fan(const World *world, mcam_vec3 origin, const mcam_feeler *feelers, uint32_t count,
                     const mcam_filter *filter, mcam_hit *hits)
{
    if (world->host.calls.sweep || count == 1) {
        sweep_one_by_one(world, origin, feelers, count, filter, hits);
        return;
    }
    Sweep sweep;
    begin_sweep(&sweep, origin, feelers, count, filter, hits);
    world->kernel.sweep_fan(&world->bodies, &sweep);
    if (sweep.must_repeat) {
        world->kernel.sweep_fan(&world->bodies, &sweep);
    }
}

uint32_t world_overlap(const World *world, const mcam_capsule *shape, const mcam_filter *filter, mcam_contact *contacts,
                       uint32_t capacity)
{
    if (world->host.calls.overlap) {
        return host_overlap(&world->host, shape, filter, contacts, capacity);
    }
    Overlap overlap = {*shape, filter, contacts, capacity, 0};
    world->kernel.overlap(&world->bodies, &overlap);
    return overlap.count;
}

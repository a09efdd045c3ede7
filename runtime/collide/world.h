/* The collision world, in the library's own axes and metres. Queries behave as mooncam/collision.h says. Their
 * arguments must be finite, their filter is whole and never null, and they never allocate. */
#pragma once

#include "core/message.h"
#include "core/pool.h"
#include "math/space.h"
#include "mooncam/collision.h"

/* What cannot be seen to be a wall, and so neither clips the lens nor hides the subject. */
#define UNSEEN_TAGS (MCAM_TAG_IGNORE_CAMERA | MCAM_TAG_CAMERA_ONLY | MCAM_TAG_PAWN)

typedef struct World World;
typedef struct Body Body;

/* With `host` given, its callbacks answer every query, through `space`. Null when out of memory. */
World *world_create(const Allocator *allocator, mcam_simd simd, const mcam_collision *host, const Space *space);
void world_destroy(World *world);

/* Vertices are in the host's axes and unit, so that a large mesh need not be copied to convert it. A vertex that is not
 * finite or an index out of range is an error that names the triangle. */
mcam_status world_create_mesh(World *world, const mcam_mesh_def *def, mcam_mesh_id *result, Error *error);

/* The calls that take an id return false when it is stale. */
bool world_destroy_mesh(World *world, mcam_mesh_id id);

/* The definition's numbers must be in range, and its id free. */
mcam_status world_create_body(World *world, const mcam_body_def *def, mcam_body_id *result, Error *error);
bool world_destroy_body(World *world, mcam_body_id id);

/* Never allocates. */
bool world_move_body(World *world, mcam_body_id id, vec3s position, versors rotation);

/* A pool of Body. */
const Pool *world_bodies(const World *world);

/* Grows with each move of any body. A shift is no move. */
uint64_t world_move_count(const World *world);

/* Walks the live bodies that have moved since world_move_count was `since`, the latest first. `previous` is null for
 * the first, and null follows the last. */
const Body *world_next_moved(const World *world, uint64_t since, const Body *previous);

/* Whether the host's callbacks answer the queries, in place of the bodies. */
bool world_is_hosts_own(const World *world);

/* False when no body is tagged ignore_camera. That is never known of a host's own collision. */
bool world_may_have_occluders(const World *world);

void world_shift(World *world, vec3s offset);

/* Ends the moves of one frame and starts those of the next, and gives the number of the last move so far. */
uint64_t world_close_moves(World *world);

/* A search of the solids that have moved across a segment, or near to it. */
typedef struct MoverSearch {
    uint64_t since; /* what world_close_moves gave */
    uint64_t at;    /* starts as `since` */
    vec3s from, to;
    mcam_body_id body; /* the one found */
    vec3s carried;     /* where `from` would be now, had it gone along with that body */
} MoverSearch;

/* False when there are no more. A host's own collision has no bodies, and only the last 4,096 moves, or as many as
 * there are bodies, are remembered. */
bool world_next_mover(const World *world, const mcam_filter *filter, MoverSearch *search);

void world_sweep(const World *world, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter,
                 mcam_hit *hit);
void world_sweep_fan(const World *world, mcam_vec3 origin, const mcam_feeler *feelers, uint32_t count,
                     const mcam_filter *filter, mcam_hit *hits);

/* Contacts come deepest first. */
uint32_t world_overlap(const World *world, const mcam_capsule *shape, const mcam_filter *filter, mcam_contact *contacts,
                       uint32_t capacity);

/* True when the shape is clear after `move`. The move never takes the shape's centre through a surface. */
bool world_depenetrate(const World *world, const mcam_capsule *shape, const mcam_filter *filter, mcam_vec3 *move);

/* The collision world, in the library's own axes and metres. Queries behave as mooncam/collision.h says. Their
 * arguments must be finite, their filter is whole and never null, and they never allocate. */
#pragma once

#include "core/message.h"
#include "core/pool.h"
#include "math/space.h"
#include "mooncam/collision.h"

typedef struct World World;

/* With `host` given, its callbacks answer every query, through `space`. Null when memory is refused. */
World *world_create(const Allocator *allocator, mcam_simd simd, const mcam_collision *host, const Space *space);
void world_destroy(World *world);

void world_shift(World *world, vec3s offset);

void world_sweep(const World *world, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter,
                 mcam_hit *hit);
void world_sweep_fan(const World *world, mcam_vec3 origin, const mcam_feeler *feelers, uint32_t count,
                     const mcam_filter *filter, mcam_hit *hits);
uint32_t world_overlap(const World *world, const mcam_capsule *shape, const mcam_filter *filter, mcam_contact *contacts,
                       uint32_t capacity);

/* True when the shape is clear after `move`. The move never takes the shape's centre through a surface. */
bool world_depenetrate(const World *world, const mcam_capsule *shape, const mcam_filter *filter, mcam_vec3 *move);

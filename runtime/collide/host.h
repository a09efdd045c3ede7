/* Adapts the host's collision callbacks to give the same results as the built-in collision, edge cases included.
 * Arguments and results are in the library's axes and metres. */
#pragma once

#include "math/space.h"
#include "mooncam/collision.h"

typedef struct HostCollision {
    mcam_collision calls;
    Space space;
} HostCollision;

/* The move is not zero. */
void host_sweep(const HostCollision *host, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter,
                mcam_hit *hit);

/* Contacts come deepest first. */
uint32_t host_overlap(const HostCollision *host, const mcam_capsule *shape, const mcam_filter *filter,
                      mcam_contact *contacts, uint32_t capacity);

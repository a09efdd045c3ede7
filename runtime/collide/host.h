/* A host's own collision, made to answer as the built-in kind does. Arguments and results are in the library's terms.
 */
#pragma once

#include "math/space.h"
#include "mooncam/collision.h"

typedef struct Host {
    mcam_collision calls;
    Space space;
} Host;

/* The move is not zero. */
void host_sweep(const Host *host, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter, mcam_hit *hit);

/* Contacts come deepest first. */
uint32_t host_overlap(const Host *host, const mcam_capsule *shape, const mcam_filter *filter, mcam_contact *contacts,
                      uint32_t capacity);

/* Lists of queries, and the contenders that answer them. */
#pragma once

#include "arena.h"

enum { MAX_CONTENDERS = 1 + PEER_MESHES };

typedef struct Queries {
    QueryKind kind;
    Query *items;
    size_t count;
} Queries;

/* One engine's work on a list. */
typedef struct Sweeper {
    const Queries *queries;
    mcam_runtime *runtime;
    const Peer *peer;
    const PeerMesh *mesh;
    float *fractions;
} Sweeper;

/* The seven stock feelers, on an arm from `origin`. */
Query stock_feelers(vec3s origin, vec3s arm);
QueryKind stock_feelers_kind(void);

/* The contender keeps a pointer to the sweeper. Free its fractions afterwards. */
Contender our_contender(Sweeper *sweeper, mcam_runtime *runtime, const Queries *queries);

/* The same for each of the peer's meshes; gives how many there are. */
size_t add_peer_contenders(const Bench *bench, Arena *arena, const Queries *queries, Sweeper *sweepers,
                           Contender *contenders);

/* 0 when there are no contenders. */
double fastest(const Contender *contenders, size_t count);

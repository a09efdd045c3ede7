/* The engine that mooncam is measured beside, and the queries that both answer. */
#pragma once

#include "mooncam/collision.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { FEELER_COUNT = 7 };

/* Sweeps from one origin. A case uses the first feeler, or all. */
typedef struct Query {
    mcam_vec3 origin;
    mcam_feeler feelers[FEELER_COUNT];
} Query;

/* What a case's queries share. The first feeler has this shape, about the origin, and the others are rays. */
typedef struct QueryKind {
    float radius;
    float half_length; /* of an upright capsule's axis; 0 for a sphere */
    uint32_t feeler_count;
} QueryKind;

typedef struct PeerMesh PeerMesh;

typedef struct Peer {
    /* Does all that comes before the build, such as copying the triangles and weeding out those of no area. */
    PeerMesh *(*prepare)(const mcam_mesh_def *triangles, uint32_t leaf_size);
    bool (*build)(PeerMesh *mesh);
    /* Writes a fraction for each feeler of each query: 1 for a miss. */
    void (*sweep)(const PeerMesh *mesh, const QueryKind *kind, const Query *queries, size_t count, float *fractions);
    void (*destroy)(PeerMesh *mesh);
} Peer;

/* Only where HAS_JOLT is defined. Call it once. */
const Peer *jolt_start(void);

#ifdef __cplusplus
}
#endif

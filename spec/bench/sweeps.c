/* The cases that measure collision alone. */
#include "sweeps.h"

#include <stdlib.h>

#include "cases.h"

enum { QUERY_COUNT = 16384, QUICK_QUERY_COUNT = 1024, PASSES = 21 };

#define BOOM 3.0F

/* Metres by which two answers may differ. Jolt rounds its vertices to 21 bits of the mesh's bounds. */
#define AGREEMENT 0.005F

/* Grazing sweeps differ by more, and so do those that only one engine calls a hit. */
#define MOST_DIFFERING_PERCENT 2.0

QueryKind stock_feelers_kind(void)
{
    return (QueryKind){.radius = 0.14F, .feeler_count = FEELER_COUNT};
}

Query stock_feelers(vec3s origin, vec3s arm)
{
    static const float sideways[FEELER_COUNT] = {0, 16, -16, 32, -32, 0, 0};
    static const float upward[FEELER_COUNT] = {0, 0, 0, 0, 0, -20, 20};
    const vec3s along = vec3_direction(arm, vec3_make(0, 0, 1));
    const vec3s right = vec3_direction(glms_vec3_cross(vec3_make(0, 1, 0), along), vec3_make(1, 0, 0));
    const vec3s up = glms_vec3_cross(along, right);
    Query query = {.origin = vec3_to_public(origin)};
    for (size_t i = 0; i < FEELER_COUNT; i++) {
        const vec3s turned = glms_vec3_rotate(arm, glm_rad(sideways[i]), up);
        query.feelers[i].move = vec3_to_public(glms_vec3_rotate(turned, glm_rad(-upward[i]), right));
    }
    query.feelers[0].radius = stock_feelers_kind().radius;
    return query;
}

static void run_our_sweeps(void *context, size_t first, size_t count)
{
    const Sweeper *sweeper = context;
    const Queries *queries = sweeper->queries;
    const mcam_filter filter = arena_filter();
    for (size_t i = first; i < first + count; i++) {
        const Query *query = &queries->items[i];
        const mcam_capsule shape = {query->origin, {0, queries->kind.half_length, 0}, queries->kind.radius};
        mcam_hit hit;
        mcam_sweep(sweeper->runtime, &shape, query->feelers[0].move, &filter, &hit);
        sweeper->fractions[i] = hit.fraction;
    }
}

static void run_our_fans(void *context, size_t first, size_t count)
{
    const Sweeper *sweeper = context;
    const mcam_filter filter = arena_filter();
    for (size_t i = first; i < first + count; i++) {
        const Query *query = &sweeper->queries->items[i];
        mcam_hit hits[FEELER_COUNT];
        mcam_sweep_fan(sweeper->runtime, query->origin, query->feelers, FEELER_COUNT, &filter, hits);
        for (size_t feeler = 0; feeler < FEELER_COUNT; feeler++) {
            sweeper->fractions[i * FEELER_COUNT + feeler] = hits[feeler].fraction;
        }
    }
}

static void run_peer(void *context, size_t first, size_t count)
{
    const Sweeper *sweeper = context;
    const Queries *queries = sweeper->queries;
    sweeper->peer->sweep(sweeper->mesh, &queries->kind, &queries->items[first], count,
                         &sweeper->fractions[first * queries->kind.feeler_count]);
}

static float *room_for_answers(const Queries *queries)
{
    return must_allocate(queries->count * queries->kind.feeler_count, sizeof(float));
}

Contender our_contender(Sweeper *sweeper, mcam_runtime *runtime, const Queries *queries)
{
    *sweeper = (Sweeper){.queries = queries, .runtime = runtime, .fractions = room_for_answers(queries)};
    return (Contender){.run = queries->kind.feeler_count == 1 ? run_our_sweeps : run_our_fans, .context = sweeper};
}

size_t add_peer_contenders(const Bench *bench, Arena *arena, const Queries *queries, Sweeper *sweepers,
                           Contender *contenders)
{
    if (arena_build_peer(bench, arena) == 0) {
        return 0;
    }
    for (size_t i = 0; i < PEER_MESHES; i++) {
        sweepers[i] = (Sweeper){queries, NULL, bench->peer, arena->peer_meshes[i], room_for_answers(queries)};
        contenders[i] = (Contender){.run = run_peer, .context = &sweepers[i]};
    }
    return PEER_MESHES;
}

double fastest(const Contender *contenders, size_t count)
{
    double least = count > 0 ? contenders[0].ns : 0;
    for (size_t i = 1; i < count; i++) {
        least = fmin(least, contenders[i].ns);
    }
    return least;
}

static vec3s random_direction(uint64_t *random)
{
    const float rise = random_between(random, -1, 1);
    return vec3_raised(glms_vec3_scale(ahead_of(random_between(random, 0, 360)), sqrtf(1 - rise * rise)), rise);
}

/* From `height` over places to stand, a move of `length` in any direction. */
static Queries random_queries(const Bench *bench, const Arena *arena, QueryKind kind, float height, float length)
{
    const size_t count = bench->quick ? QUICK_QUERY_COUNT : QUERY_COUNT;
    const Queries queries = {kind, must_allocate(count, sizeof(Query)), count};
    vec3s *places = arena_standing_places(arena, count);
    uint64_t random = 2;
    for (size_t i = 0; i < count; i++) {
        queries.items[i] =
            stock_feelers(vec3_raised(places[i], height), glms_vec3_scale(random_direction(&random), length));
    }
    free(places);
    return queries;
}

static double percent_hit(const Sweeper *ours)
{
    const size_t count = ours->queries->count * ours->queries->kind.feeler_count;
    size_t hits = 0;
    for (size_t i = 0; i < count; i++) {
        hits += ours->fractions[i] < 1;
    }
    return 100.0 * (double)hits / (double)count;
}

static double percent_differing(const Sweeper *ours, const Sweeper *peer, float length)
{
    const size_t count = ours->queries->count * ours->queries->kind.feeler_count;
    size_t agreeing = 0;
    for (size_t i = 0; i < count; i++) {
        agreeing += fabsf(ours->fractions[i] - peer->fractions[i]) * length <= AGREEMENT;
    }
    return 100.0 * (double)(count - agreeing) / (double)count;
}

typedef struct SweepCase {
    QueryKind kind;
    float height, length;
    double target; /* times as fast as the peer */
} SweepCase;

static void measure_sweeps(Bench *bench, Arena *arena, Condition condition, SweepCase sweep)
{
    const Queries queries = random_queries(bench, arena, sweep.kind, sweep.height, sweep.length);
    Arena *narrow = condition == CONDITION_SSE2 ? arena_copy(arena, MCAM_SIMD_SSE2) : NULL;
    Sweeper sweepers[MAX_CONTENDERS];
    Contender contenders[MAX_CONTENDERS] = {our_contender(&sweepers[0], (narrow ? narrow : arena)->runtime, &queries)};
    const size_t peers = add_peer_contenders(bench, arena, &queries, &sweepers[1], &contenders[1]);
    time_contenders(bench, contenders, 1 + peers, queries.count, condition == CONDITION_COLD ? 1 : PASSES);
    if (condition == CONDITION_COLD) {
        time_contenders_cold(bench, contenders, 1 + peers, queries.count);
    }

    const double peer_ns = fastest(&contenders[1], peers);
    const double differing = peers > 0 ? percent_differing(&sweepers[0], &sweepers[1], sweep.length) : NAN;
    const Bound bound = condition == CONDITION_WARM ? BOUND_AT_LEAST : BOUND_NONE;
    bench->answers_differ = bench->answers_differ || differing > MOST_DIFFERING_PERCENT;
    report(bench, &(Row){arena->name,
                         contenders[0].ns,
                         peer_ns,
                         {speedup(contenders[0].ns, peer_ns, bound, sweep.target),
                          {.key = "hit_pct", .value = percent_hit(&sweepers[0])},
                          {"differing_pct", differing, BOUND_AT_MOST, MOST_DIFFERING_PERCENT}}});

    for (size_t i = 0; i <= peers; i++) {
        free(sweepers[i].fractions);
    }
    free(queries.items);
    if (narrow) {
        arena_destroy(bench, narrow);
    }
}

void measure_sphere(Bench *bench, Arena *arena, Condition condition)
{
    measure_sweeps(bench, arena, condition, (SweepCase){{.radius = 0.14F, .feeler_count = 1}, 1.6F, BOOM, 2.7});
}

void measure_capsule(Bench *bench, Arena *arena, Condition condition)
{
    measure_sweeps(bench, arena, condition, (SweepCase){{0.35F, 0.55F, 1}, 0.9F, 0.1F, 3.4});
}

void measure_fan(Bench *bench, Arena *arena, Condition condition)
{
    measure_sweeps(bench, arena, condition, (SweepCase){stock_feelers_kind(), 1.6F, BOOM, 6});
}

typedef struct Builder {
    const Arena *arena;
    size_t bytes; /* that our mesh holds */
    const Peer *peer;
    PeerMesh *mesh;
} Builder;

/* Each contender pays for freeing one mesh, too. */
static void run_our_build(void *context, size_t first, size_t count)
{
    Builder *builder = context;
    const Arena *arena = builder->arena;
    const mcam_mesh_def def = arena_mesh_def(arena);
    for (size_t i = first; i < first + count; i++) {
        const size_t before = arena->usage.bytes;
        mcam_mesh_id mesh;
        must(arena->runtime, mcam_create_mesh(arena->runtime, &def, &mesh));
        builder->bytes = arena->usage.bytes - before;
        must(arena->runtime, mcam_destroy_mesh(arena->runtime, mesh));
    }
}

static void run_peer_build(void *context, size_t first, size_t count)
{
    const Builder *builder = context;
    for (size_t i = first; i < first + count; i++) {
        builder->peer->build(builder->mesh);
    }
}

void measure_build(Bench *bench, Arena *arena, Condition condition)
{
    (void)condition;
    Builder builders[MAX_CONTENDERS] = {{.arena = arena}};
    Contender contenders[MAX_CONTENDERS] = {{.run = run_our_build, .context = &builders[0]}};
    const size_t peers = arena_build_peer(bench, arena);
    for (size_t i = 0; i < peers; i++) {
        builders[1 + i] = (Builder){.peer = bench->peer, .mesh = arena->peer_meshes[i]};
        contenders[1 + i] = (Contender){.run = run_peer_build, .context = &builders[1 + i]};
    }
    const uint32_t triangles = arena->mesh.triangle_count;
    time_contenders(bench, contenders, 1 + peers, 1, triangles > 100000 ? 3 : PASSES);
    const double peer_ns = fastest(&contenders[1], peers);
    report(bench, &(Row){arena->name,
                         contenders[0].ns,
                         peer_ns,
                         {speedup(contenders[0].ns, peer_ns, BOUND_AT_LEAST, 1.5),
                          {"bytes_per_triangle", (double)builders[0].bytes / triangles, BOUND_AT_MOST, 60}}});
}

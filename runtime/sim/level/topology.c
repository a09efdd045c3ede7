#include "sim/level/topology.h"

#include <libqhull_r/qhull_ra.h>
#include <stdlib.h>

typedef struct WeldedVertex {
    vec3s at;
    uint32_t index;
} WeldedVertex;

/* A mesh's parts as one. Each index is that of the first vertex at its place. */
typedef struct WeldedMesh {
    vec3s *points;
    uint32_t *indices;
    uint32_t point_count;
    size_t index_count;
} WeldedMesh;

static int compare_vertices(const void *first, const void *second)
{
    const WeldedVertex *a = first;
    const WeldedVertex *b = second;
    for (size_t axis = 0; axis < 3; axis++) {
        if (a->at.raw[axis] != b->at.raw[axis]) {
            return a->at.raw[axis] < b->at.raw[axis] ? -1 : 1;
        }
    }
    return (a->index > b->index) - (a->index < b->index);
}

static void join_vertices(WeldedMesh *welded)
{
    WeldedVertex *sorted = must_allocate(welded->point_count, sizeof *sorted);
    uint32_t *firsts = must_allocate(welded->point_count, sizeof *firsts);
    for (uint32_t i = 0; i < welded->point_count; i++) {
        sorted[i] = (WeldedVertex){welded->points[i], i};
    }
    qsort(sorted, welded->point_count, sizeof *sorted, compare_vertices);
    for (uint32_t i = 0; i < welded->point_count; i++) {
        const bool is_repeat = i > 0 && glms_vec3_eqv(sorted[i].at, sorted[i - 1].at);
        firsts[sorted[i].index] = is_repeat ? firsts[sorted[i - 1].index] : sorted[i].index;
    }
    for (size_t i = 0; i < welded->index_count; i++) {
        welded->indices[i] = firsts[welded->indices[i]];
    }
    free(firsts);
    free(sorted);
}

static WeldedMesh weld(const ModelMesh *mesh, bool of_lines)
{
    size_t points = 0;
    size_t indices = 0;
    for (uint32_t i = 0; i < mesh->parts.count; i++) {
        const MeshPart *part = &mesh->parts.items[i];
        points += part->vertex_count;
        indices += of_lines ? 2 * (size_t)part->line_count : 3 * (size_t)part->triangle_count;
    }
    WeldedMesh welded = {must_allocate(points, sizeof(vec3s)), must_allocate(indices, sizeof(uint32_t)), 0, 0};
    for (uint32_t i = 0; i < mesh->parts.count; i++) {
        const MeshPart *part = &mesh->parts.items[i];
        for (size_t j = 0; j < (of_lines ? 2 * (size_t)part->line_count : 3 * (size_t)part->triangle_count); j++) {
            welded.indices[welded.index_count++] =
                welded.point_count + (of_lines ? part->line_indices : part->indices)[j];
        }
        for (uint32_t j = 0; j < part->vertex_count; j++) {
            welded.points[welded.point_count++] = part->positions[j];
        }
    }
    join_vertices(&welded);
    return welded;
}

typedef ARRAY(uint32_t) IndexList;

static void add_facets(qhT *qh, const WeldedMesh *welded, const uint32_t *members, IndexList *triangles)
{
    for (const facetT *facet = qh->facet_list; facet && facet->next; facet = facet->next) {
        uint32_t corners[3];
        vec3s at[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = members[qh_pointid(qh, SETelemt_(facet->vertices, i, vertexT)->point)];
            at[i] = welded->points[corners[i]];
        }
        const vec3s normal = glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
        const bool is_outward =
            normal.x * facet->normal[0] + normal.y * facet->normal[1] + normal.z * facet->normal[2] > 0;
        for (size_t i = 0; i < 3; i++) {
            *MUST_PUSH(triangles) = corners[is_outward ? i : 2 - i];
        }
    }
}

/* Qhull shakes the points a little (QJ), so that a flat piece has a hull too and every facet is a triangle. Only its
 * choice of corners is used. */
static void add_hull(const WeldedMesh *welded, const IndexList *members, IndexList *triangles)
{
    if (members->count < 4) {
        for (uint32_t i = 0; i < 3; i++) {
            *MUST_PUSH(triangles) = members->items[i % members->count];
        }
        return;
    }
    coordT *coordinates = must_allocate(3 * (size_t)members->count, sizeof *coordinates);
    for (size_t i = 0; i < 3 * (size_t)members->count; i++) {
        coordinates[i] =
            (coordT)welded->points[members->items[i / 3]].raw[i % 3] - welded->points[members->items[0]].raw[i % 3];
    }
    char options[] = "qhull QJ Pp";
    qhT *qh = must_allocate(1, sizeof *qh);
    qh_zero(qh, stderr);
    if (qh_new_qhull(qh, 3, (int)members->count, coordinates, False, options, NULL, stderr) == 0) {
        add_facets(qh, welded, members->items, triangles);
    }
    int blocks_left = 0;
    int bytes_left = 0;
    qh_freeqhull(qh, !qh_ALL);
    qh_memfreeshort(qh, &blocks_left, &bytes_left);
    free(qh);
    free(coordinates);
}

/* Of a union-find forest in which 0 is a point that no triangle uses, and others hold their parent's index plus 1. */
static uint32_t root_of(uint32_t *parents, uint32_t point)
{
    parents[point] = parents[point] ? parents[point] : point + 1;
    while (parents[point] != point + 1) {
        parents[point] = parents[parents[point] - 1];
        point = parents[point] - 1;
    }
    return point;
}

LevelMesh topology_hull(const ModelMesh *mesh, bool by_piece)
{
    WeldedMesh welded = weld(mesh, false);
    uint32_t *parents = must_allocate(welded.point_count, sizeof *parents);
    for (size_t i = 0; i < welded.index_count; i++) {
        const uint32_t joined = root_of(parents, welded.indices[by_piece ? i - i % 3 : 0]);
        parents[root_of(parents, welded.indices[i])] = joined + 1;
    }
    IndexList *pieces = must_allocate(welded.point_count, sizeof *pieces);
    for (uint32_t i = 0; i < welded.point_count; i++) {
        if (parents[i]) {
            IndexList *piece = &pieces[root_of(parents, i)];
            *MUST_PUSH(piece) = i;
        }
    }
    IndexList triangles = {0};
    for (uint32_t i = 0; i < welded.point_count; i++) {
        if (pieces[i].count > 0) {
            add_hull(&welded, &pieces[i], &triangles);
            ARRAY_FREE(&must_allocator, &pieces[i]);
        }
    }
    LevelMesh hull = mesh_with_room(triangles.count, triangles.count / 3);
    hull.vertex_count = triangles.count;
    hull.triangle_count = triangles.count / 3;
    for (uint32_t i = 0; i < triangles.count; i++) {
        hull.vertices[i] = vec3_to_public(welded.points[triangles.items[i]]);
        hull.indices[i] = i;
    }
    ARRAY_FREE(&must_allocator, &triangles);
    free(pieces);
    free(parents);
    free(welded.points);
    free(welded.indices);
    return hull;
}

/* A point of a mesh of lines. A run goes on through it when it has exactly two neighbours. */
typedef struct LinePoint {
    uint32_t neighbours[2];
    uint32_t degree;
    bool is_passed;
} LinePoint;

static void link_point(LinePoint *point, uint32_t neighbour)
{
    for (uint32_t i = 0; i < point->degree && i < 2; i++) {
        if (point->neighbours[i] == neighbour) {
            return;
        }
    }
    if (point->degree < 2) {
        point->neighbours[point->degree] = neighbour;
    }
    point->degree++;
}

/* Goes from one point through its neighbour to an end, a fork or the start. Returns the length. */
static float follow_run(const WeldedMesh *welded, LinePoint *points, uint32_t from, uint32_t to, IndexList *run)
{
    float length = 0;
    run->count = 0;
    *MUST_PUSH(run) = from;
    for (;;) {
        *MUST_PUSH(run) = to;
        length += glms_vec3_distance(welded->points[from], welded->points[to]);
        LinePoint *point = &points[to];
        const bool is_end = point->degree != 2 || point->is_passed || to == run->items[0];
        point->is_passed = point->degree == 2;
        if (is_end) {
            return length;
        }
        const uint32_t next = point->neighbours[point->neighbours[0] == from];
        from = to;
        to = next;
    }
}

typedef struct RunSearch {
    IndexList longest, latest;
    float length;
} RunSearch;

static void try_run(RunSearch *search, const WeldedMesh *welded, LinePoint *points, uint32_t from, uint32_t to)
{
    const float length = points[to].is_passed ? 0 : follow_run(welded, points, from, to, &search->latest);
    if (length > search->length) {
        const IndexList spare = search->longest;
        *search = (RunSearch){search->latest, spare, length};
    }
}

static IndexList find_longest_run(const WeldedMesh *welded, LinePoint *points)
{
    RunSearch search = {0};
    for (size_t i = 0; i < welded->index_count; i++) {
        if (points[welded->indices[i]].degree != 2) {
            try_run(&search, welded, points, welded->indices[i], welded->indices[i ^ 1U]);
        }
    }
    /* Only loops are left. */
    for (uint32_t i = 0; i < welded->point_count; i++) {
        const uint32_t *neighbours = points[i].neighbours;
        if (points[i].degree == 2 && !points[i].is_passed) {
            try_run(&search, welded, points, i, neighbours[neighbours[1] < neighbours[0]]);
        }
    }
    ARRAY_FREE(&must_allocator, &search.latest);
    return search.longest;
}

Polyline topology_polyline(const ModelMesh *mesh)
{
    WeldedMesh welded = weld(mesh, true);
    LinePoint *points = must_allocate(welded.point_count, sizeof *points);
    uint32_t linked = 0;
    for (size_t i = 0; i < welded.index_count; i++) {
        LinePoint *point = &points[welded.indices[i]];
        if (welded.indices[i] != welded.indices[i ^ 1U]) {
            linked += point->degree == 0;
            link_point(point, welded.indices[i ^ 1U]);
        }
    }
    IndexList run = find_longest_run(&welded, points);
    Polyline line = {.points = must_allocate(run.count, sizeof(vec3s))};
    if (run.count > 0) {
        const uint32_t first = run.items[0];
        const uint32_t last = run.items[run.count - 1];
        line.is_closed = first == last;
        line.count = run.count - line.is_closed;
        line.is_whole = line.count == linked && points[first].degree <= 2;
        for (uint32_t i = 0; i < line.count; i++) {
            line.points[i] = welded.points[run.items[first > last ? line.count - 1 - i : i]];
        }
    }
    ARRAY_FREE(&must_allocator, &run);
    free(points);
    free(welded.points);
    free(welded.indices);
    return line;
}

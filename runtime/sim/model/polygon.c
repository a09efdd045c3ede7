/* Ear clipping. A convex face gets the triangles that assimp gives it, corner for corner: takes were recorded on them,
 * and another diagonal is another surface when the face is not flat. */
#include "sim/model/polygon.h"

#include <stdlib.h>

/* Clipping takes the square of the corners or worse. This is about a second of it. */
#define MAX_TESTS 300000000U

typedef struct RingCorner {
    double x, y; /* in the face's plane, where it runs anticlockwise */
    uint32_t previous, next;
    bool is_clipped;
} RingCorner;

typedef struct CornerRing {
    RingCorner *corners;
    uint32_t *dents; /* the corners that turn inward; no other can be alone in an ear */
    uint32_t dent_count;
    uint64_t tests;
} CornerRing;

/* Twice the area of a triangle; above 0 when it runs anticlockwise. */
static double turn(const RingCorner *a, const RingCorner *b, const RingCorner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn_at(const RingCorner *ring, uint32_t corner)
{
    return turn(&ring[ring[corner].previous], &ring[corner], &ring[ring[corner].next]);
}

static bool coincide(const RingCorner *a, const RingCorner *b)
{
    return a->x == b->x && a->y == b->y;
}

/* A corner that is repeated, or where the outline doubles back, counts too. */
static bool is_dent(const RingCorner *ring, uint32_t corner)
{
    const RingCorner *b = &ring[corner];
    const RingCorner *a = &ring[b->previous];
    const RingCorner *c = &ring[b->next];
    const bool goes_on = (b->x - a->x) * (c->x - b->x) + (b->y - a->y) * (c->y - b->y) > 0;
    return turn(a, b, c) < 0 || (turn(a, b, c) == 0 && !goes_on);
}

/* Drops the axis that the face is most nearly square to. */
static void flatten(const vec3s *positions, const uint32_t *corners, uint32_t count, RingCorner *ring)
{
    double normal[3] = {0};
    for (uint32_t i = 0; i < count; i++) {
        const float *from = positions[corners[i]].raw;
        const float *to = positions[corners[(i + 1) % count]].raw;
        for (size_t axis = 0; axis < 3; axis++) {
            const size_t u = (axis + 1) % 3;
            const size_t v = (axis + 2) % 3;
            normal[axis] += ((double)from[u] - to[u]) * ((double)from[v] + to[v]);
        }
    }
    size_t axis = fabs(normal[0]) > fabs(normal[1]) ? 0 : 1;
    axis = fabs(normal[2]) > fabs(normal[axis]) ? 2 : axis;
    for (uint32_t i = 0; i < count; i++) {
        const float *point = positions[corners[i]].raw;
        ring[i] = (RingCorner){.x = normal[axis] < 0 ? -point[(axis + 1) % 3] : point[(axis + 1) % 3],
                               .y = point[(axis + 2) % 3],
                               .previous = (i + count - 1) % count,
                               .next = (i + 1) % count};
    }
}

/* Whether a corner can be cut off. A dent on the new edge forbids it as one inside does. */
static bool is_ear(CornerRing *ring, uint32_t corner)
{
    const RingCorner *b = &ring->corners[corner];
    const RingCorner *a = &ring->corners[b->previous];
    const RingCorner *c = &ring->corners[b->next];
    ring->tests++;
    if (turn(a, b, c) <= 0) {
        return turn(a, b, c) == 0;
    }
    for (uint32_t i = 0; i < ring->dent_count; i++) {
        const RingCorner *dent = &ring->corners[ring->dents[i]];
        ring->tests++;
        if (dent->is_clipped || turn(c, a, dent) < 0 || turn(a, b, dent) < 0 || turn(b, c, dent) < 0) {
            continue;
        }
        /* A face with a hole passes twice through the ends of the cut that leads to it. */
        if (!coincide(dent, a) && !coincide(dent, b) && !coincide(dent, c)) {
            return false;
        }
    }
    return true;
}

/* The first ear from `start` on. With none, the face has no area or crosses itself, and the flattest corner will do. */
static uint32_t find_ear(CornerRing *ring, uint32_t start)
{
    uint32_t flattest = start;
    uint32_t corner = start;
    do {
        if (ring->tests > MAX_TESTS || is_ear(ring, corner)) {
            return corner;
        }
        flattest = fabs(turn_at(ring->corners, corner)) < fabs(turn_at(ring->corners, flattest)) ? corner : flattest;
        corner = ring->corners[corner].next;
    } while (corner != start);
    return flattest;
}

static uint32_t middle_of_three(const RingCorner *ring, uint32_t corner)
{
    while (ring[corner].previous > corner || ring[corner].next < corner) {
        corner = ring[corner].next;
    }
    return corner;
}

static void split_quad(const vec3s *positions, const uint32_t *corners, uint32_t *triangles)
{
    RingCorner ring[4];
    flatten(positions, corners, 4, ring);
    uint32_t first = 0;
    for (uint32_t i = 4; i-- > 0;) {
        first = turn_at(ring, i) < 0 ? i : first;
    }
    static const uint32_t order[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        triangles[i] = corners[(first + order[i]) % 4];
    }
}

void polygon_split(ModelReader *reader, const vec3s *positions, const uint32_t *corners, uint32_t count,
                   uint32_t *triangles)
{
    if (count == 3) {
        for (size_t i = 0; i < 3; i++) {
            triangles[i] = corners[i];
        }
        return;
    }
    if (count == 4) {
        split_quad(positions, corners, triangles);
        return;
    }
    CornerRing ring = {.corners = must_allocate(count, sizeof *ring.corners),
                       .dents = must_allocate(count, sizeof *ring.dents)};
    flatten(positions, corners, count, ring.corners);
    for (uint32_t i = 0; i < count; i++) {
        if (is_dent(ring.corners, i)) {
            ring.dents[ring.dent_count++] = i;
        }
    }
    uint32_t corner = 0;
    uint32_t last_start = count;
    for (uint32_t left = count; left >= 3; left--) {
        corner = left > 3 ? find_ear(&ring, corner) : middle_of_three(ring.corners, corner);
        RingCorner *ear = &ring.corners[corner];
        const uint32_t triangle[] = {ear->previous, corner, ear->next};
        const size_t start = triangle[0] == last_start ? 2 : 0; /* no two in a row start alike */
        last_start = triangle[start];
        for (size_t i = 0; i < 3; i++) {
            *triangles++ = corners[triangle[(start + i) % 3]];
        }
        ear->is_clipped = true;
        ring.corners[ear->previous].next = ear->next;
        ring.corners[ear->next].previous = ear->previous;
        corner = ear->next;
    }
    if (ring.tests > MAX_TESTS) {
        reader_fail(reader, "a face of %u corners is too intricate to split; export the mesh as triangles", count);
    }
    free(ring.corners);
    free(ring.dents);
}

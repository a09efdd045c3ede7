/* Pushes a shape out of what it overlaps. Each iteration adds the deepest contact as a plane to stay in front of, and
 * finds the shortest move that clears all planes so far. Taking only the deepest keeps the seams of a flat surface from
 * pushing the shape sideways. */
#include "collide/precise.h"
#include "collide/world.h"

enum { MAX_PLANES = 12, BISECTIONS = 12 };

/* Metres left between the shape and what it overlapped, beyond what rounding at that place needs. */
#define CLEARANCE 5e-5

/* The move must go at least `distance` along `normal`. */
typedef struct Plane {
    Precise normal;
    double distance;
} Plane;

typedef struct Planes {
    Plane items[MAX_PLANES];
    int count;
    double max_move; /* metres; longer moves are rejected */
} Planes;

typedef struct PlaneSearch {
    const Planes *planes;
    double tolerance; /* metres of penetration allowed at every plane */
    Precise best;
    double least; /* the best move's length, squared */
    bool found;
} PlaneSearch;

static void try_move(PlaneSearch *search, Precise move)
{
    const double squared = precise_dot(move, move);
    bool better = squared < search->least;
    for (int i = 0; better && i < search->planes->count; i++) {
        const Plane *plane = &search->planes->items[i];
        better = precise_dot(move, plane->normal) >= plane->distance - search->tolerance - 1e-7;
    }
    if (better) {
        search->best = move;
        search->least = squared;
        search->found = true;
    }
}

/* Tries the nearest point on the line where two planes meet, and where each earlier plane cuts that line. */
static void try_plane_pair(PlaneSearch *search, int first, int second)
{
    const Plane *planes = search->planes->items;
    const Plane *a = &planes[first];
    const Plane *b = &planes[second];
    const Precise line = precise_cross(a->normal, b->normal);
    const double squared = precise_dot(line, line);
    if (squared < 1e-12) {
        return;
    }
    const Precise from_a = precise_scale(precise_cross(b->normal, line), (a->distance - search->tolerance) / squared);
    const Precise nearest =
        precise_along(from_a, precise_cross(line, a->normal), (b->distance - search->tolerance) / squared);
    try_move(search, nearest);
    for (const Plane *c = planes; c < b; c++) {
        const double slope = precise_dot(line, c->normal);
        if (fabs(slope) > 1e-9) {
            const double missing = c->distance - search->tolerance - precise_dot(nearest, c->normal);
            try_move(search, precise_along(nearest, line, missing / slope));
        }
    }
}

/* The shortest move ends on one, two or three of the planes, so every such combination is tried. */
static bool find_shortest(const Planes *planes, double tolerance, Precise *move)
{
    PlaneSearch search = {.planes = planes, .tolerance = tolerance, .least = planes->max_move * planes->max_move};
    try_move(&search, (Precise){0});
    for (int first = 0; first < planes->count; first++) {
        try_move(&search, precise_scale(planes->items[first].normal, planes->items[first].distance - tolerance));
        for (int second = 0; second < first; second++) {
            try_plane_pair(&search, first, second);
        }
    }
    if (search.found) {
        *move = search.best;
    }
    return search.found;
}

/* For when no move clears all the planes: bisects for the move with the least worst penetration. */
static Precise find_least_deep(const Planes *planes)
{
    double too_little = 0;
    double enough = 0;
    for (int i = 0; i < planes->count; i++) {
        enough = greater(enough, planes->items[i].distance);
    }
    Precise move = {0};
    for (int step = 0; step < BISECTIONS; step++) {
        const double tolerance = (too_little + enough) / 2;
        if (find_shortest(planes, tolerance, &move)) {
            enough = tolerance;
        } else {
            too_little = tolerance;
        }
    }
    return move;
}

/* Adds the plane of the first surface that a move would take the shape's centre through, if there is one. */
static bool add_crossed_plane(const World *world, const mcam_capsule *shape, const mcam_filter *filter, mcam_vec3 move,
                              double clearance, Planes *planes)
{
    mcam_hit hit;
    world_sweep(world, &(mcam_capsule){.centre = shape->centre}, move, filter, &hit);
    /* A hit at fraction 0 means that the centre starts inside a solid, which it must be allowed to leave. */
    if (!hit.hit || hit.fraction == 0) {
        return false;
    }
    const Precise normal = precise_from(hit.normal);
    const double reach = shape->radius + fabs(precise_dot(precise_from(shape->half_axis), normal)) + clearance;
    planes->items[planes->count++] = (Plane){normal, precise_dot(precise_from(move), normal) * hit.fraction + reach};
    return true;
}

bool world_depenetrate(const World *world, const mcam_capsule *shape, const mcam_filter *filter, mcam_vec3 *move)
{
    const Precise centre = precise_from(shape->centre);
    const double clearance = CLEARANCE + 1e-7 * precise_length(centre);
    const double size = shape->radius + precise_length(precise_from(shape->half_axis));
    Planes planes = {.max_move = 0};
    mcam_vec3 trial = {0};
    float least_depth = INFINITY;
    bool stuck = false;
    while (planes.count < MAX_PLANES) {
        if (!add_crossed_plane(world, shape, filter, trial, clearance, &planes)) {
            mcam_capsule moved = *shape;
            moved.centre = precise_rounded(precise_add(centre, precise_from(trial)));
            mcam_contact deepest;
            if (world_overlap(world, &moved, filter, &deepest, 1) == 0) {
                *move = trial;
                return true;
            }
            if (deepest.depth < least_depth) {
                least_depth = deepest.depth;
                *move = trial;
            }
            const Precise normal = precise_from(deepest.normal);
            const double distance = precise_dot(precise_from(trial), normal) + deepest.depth + clearance;
            planes.items[planes.count++] = (Plane){normal, distance};
            planes.max_move = greater(planes.max_move, 4 * size + 2 * (deepest.depth + clearance));
        }
        Precise next = {0};
        stuck = stuck || !find_shortest(&planes, 0, &next);
        next = stuck ? find_least_deep(&planes) : next;
        if (stuck && precise_length(precise_sub(next, precise_from(trial))) < clearance) {
            break;
        }
        trial = precise_rounded(next);
    }
    return false;
}

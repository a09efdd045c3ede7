/* A walled yard of boxes: as bodies, as a level, and behind callbacks that share no code with the library. */
#include "host.h"

typedef struct Box {
    mcam_vec3 centre, half_size;
} Box;

static const Box boxes[] = {
    {{0, -0.5F, 0}, {20, 0.5F, 20}},      {{0, 2, -5.5F}, {6, 2, 0.5F}},         {{0, 2, 5}, {6, 2, 0.5F}},
    {{-5, 2, 0}, {0.5F, 2, 6}},           {{5.2F, 2, 0}, {0.5F, 2, 6}},          {{0.2F, 2, 0.1F}, {0.7F, 2, 0.5F}},
    {{-3, 2.6F, -3}, {1.5F, 0.2F, 1.5F}}, {{3.9F, 1.5F, 2}, {0.1F, 1.5F, 0.1F}},
};

static mcam_vec3 size_out(const Host *host, mcam_vec3 size)
{
    const mcam_vec3 turned = vector_out(host, size);
    return (mcam_vec3){fabsf(turned.x), fabsf(turned.y), fabsf(turned.z)};
}

void yard_add_bodies(Host *host)
{
    for (size_t i = 0; i < LENGTH_OF(boxes); i++) {
        mcam_body_def def = mcam_default_body_def();
        def.position = place_out(host, boxes[i].centre);
        def.half_size = size_out(host, boxes[i].half_size);
        TRY(host, mcam_create_body(host->runtime, &def, NULL));
    }
}

void yard_print_level(void)
{
    puts("return { spawn = { at = { 3, 0, 0 } }, solids = {");
    for (const Box *box = boxes; box < boxes + LENGTH_OF(boxes); box++) {
        printf("  { at = { %.9g, %.9g, %.9g }, box = { %.9g, %.9g, %.9g } },\n", box->centre.x, box->centre.y,
               box->centre.z, 2 * box->half_size.x, 2 * box->half_size.y, 2 * box->half_size.z);
    }
    puts("} }");
}

/* All that follows is in the host's own axes and unit. */
typedef struct Point {
    double at[3];
} Point;

/* How a shape stands to a box. Inside the box, the distance is negative and to the nearest face. */
typedef struct Gap {
    double distance; /* from the shape's axis */
    Point point, normal;
} Gap;

static Point along(Point from, mcam_vec3 move, double share)
{
    return (Point){{from.at[0] + move.x * share, from.at[1] + move.y * share, from.at[2] + move.z * share}};
}

static Point to_point(mcam_vec3 vector)
{
    return along((Point){{0}}, vector, 1);
}

static mcam_vec3 to_vector(Point point)
{
    return (mcam_vec3){(float)point.at[0], (float)point.at[1], (float)point.at[2]};
}

static Gap point_gap(const Host *host, const Box *box, Point point)
{
    const Point centre = to_point(place_out(host, box->centre));
    const Point half = to_point(size_out(host, box->half_size));
    Gap gap = {.point = point};
    double excess[3];
    int farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        excess[axis] = fabs(point.at[axis] - centre.at[axis]) - half.at[axis];
        gap.distance = hypot(gap.distance, fmax(excess[axis], 0));
        farthest = excess[axis] > excess[farthest] ? axis : farthest;
    }
    const bool is_inside = gap.distance == 0;
    gap.distance = is_inside ? excess[farthest] : gap.distance;
    for (int axis = 0; axis < 3; axis++) {
        const double share = is_inside ? axis == farthest : fmax(excess[axis], 0) / gap.distance;
        gap.normal.at[axis] = copysign(share, point.at[axis] - centre.at[axis]);
        gap.point.at[axis] -= gap.normal.at[axis] * gap.distance;
    }
    return gap;
}

/* The distance to a box is convex along the capsule's axis, so a search by thirds finds its least. */
static Gap shape_gap(const Host *host, const Box *box, const mcam_capsule *shape, Point centre)
{
    const mcam_vec3 axis = shape->half_axis;
    double low = axis.x != 0 || axis.y != 0 || axis.z != 0 ? -1 : 1;
    double high = 1;
    while (high - low > 1e-7) {
        const double third = (high - low) / 3;
        if (point_gap(host, box, along(centre, axis, low + third)).distance <
            point_gap(host, box, along(centre, axis, high - third)).distance) {
            high -= third;
        } else {
            low += third;
        }
    }
    return point_gap(host, box, along(centre, axis, high));
}

/* It is convex along the move too, so Newton's steps never pass the first touch. */
static void sweep(void *user, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter, mcam_hit *hit)
{
    (void)filter;
    call_from_callback(user);
    for (const Box *box = boxes; box < boxes + LENGTH_OF(boxes); box++) {
        for (double fraction = 0; fraction < hit->fraction;) {
            const Gap gap = shape_gap(user, box, shape, along(to_point(shape->centre), move, fraction));
            const double room = gap.distance - shape->radius;
            const double closing = -(gap.normal.at[0] * move.x + gap.normal.at[1] * move.y + gap.normal.at[2] * move.z);
            if (room < 1e-9) {
                *hit = (mcam_hit){.hit = true,
                                  .fraction = (float)fraction,
                                  .point = to_vector(gap.point),
                                  .normal = to_vector(gap.normal)};
            }
            fraction = room >= 1e-9 && closing > 0 ? fraction + room / closing : 1;
        }
    }
}

static uint32_t overlap(void *user, const mcam_capsule *shape, const mcam_filter *filter, mcam_contact *contacts,
                        uint32_t capacity)
{
    (void)filter;
    call_from_callback(user);
    uint32_t count = 0;
    for (const Box *box = boxes; box < boxes + LENGTH_OF(boxes) && count < capacity; box++) {
        const Gap gap = shape_gap(user, box, shape, to_point(shape->centre));
        if (gap.distance < shape->radius) {
            contacts[count++] = (mcam_contact){.point = to_vector(gap.point),
                                               .normal = to_vector(gap.normal),
                                               .depth = (float)(shape->radius - gap.distance)};
        }
    }
    return count;
}

mcam_collision yard_callbacks(Host *host)
{
    mcam_collision collision = mcam_default_collision();
    collision.user = host;
    collision.sweep = sweep;
    collision.overlap = overlap;
    return collision;
}

#include "collide/body.h"

#include <float.h>

void body_set_transform(Body *body, vec3s position, versors rotation)
{
    const Precise v = {rotation.x, rotation.y, rotation.z};
    const double w = rotation.w;
    const double s = 2 / (precise_dot(v, v) + w * w);
    body->position = (Precise){position.x, position.y, position.z};
    body->rotation = rotation;
    body->is_rotated = precise_dot(v, v) > 0;
    body->axes[0] = (Precise){1 - s * (v.y * v.y + v.z * v.z), s * (v.x * v.y + w * v.z), s * (v.x * v.z - w * v.y)};
    body->axes[1] = (Precise){s * (v.x * v.y - w * v.z), 1 - s * (v.x * v.x + v.z * v.z), s * (v.y * v.z + w * v.x)};
    body->axes[2] = (Precise){s * (v.x * v.z + w * v.y), s * (v.y * v.z - w * v.x), 1 - s * (v.x * v.x + v.y * v.y)};
}

static Precise absolute(Precise v)
{
    return (Precise){fabs(v.x), fabs(v.y), fabs(v.z)};
}

Box body_bounds(const Body *body)
{
    Precise centre = body->position;
    Precise half = {body->half_size.x, body->half_size.y, body->half_size.z};
    Precise extent = {0};
    if (body->shape == MCAM_SHAPE_CAPSULE) {
        half = (Precise){0, body->half_length, 0};
        extent = (Precise){body->radius, body->radius, body->radius};
    } else if (body->shape == MCAM_SHAPE_MESH) {
        const Box *own = &body->mesh->box;
        const vec3s scale = body->scale;
        const Precise first = {own->low[0] * scale.x, own->low[1] * scale.y, own->low[2] * scale.z};
        const Precise last = {own->high[0] * scale.x, own->high[1] * scale.y, own->high[2] * scale.z};
        const Precise to_middle = precise_scale(precise_sub(last, first), 0.5);
        half = absolute(to_middle);
        centre = precise_add(centre, body_rotate(body, precise_add(first, to_middle)));
    }
    extent = precise_along(extent, absolute(body->axes[0]), half.x);
    extent = precise_along(extent, absolute(body->axes[1]), half.y);
    extent = precise_along(extent, absolute(body->axes[2]), half.z);
    extent = precise_along(extent, precise_add(absolute(centre), extent), FLT_EPSILON);
    const mcam_vec3 low = precise_rounded(precise_sub(centre, extent));
    const mcam_vec3 high = precise_rounded(precise_add(centre, extent));
    return (Box){{low.x, low.y, low.z, 0}, {high.x, high.y, high.z, 0}};
}

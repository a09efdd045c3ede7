#include "camera/markers/volume.h"

vec3s volume_corner(const Marker *volume, uint32_t index)
{
    if (volume->outline) {
        return volume->outline[index % volume->outline_count];
    }
    return glms_vec3_mul(volume->half_size, vec3_make((index + 1) & 2U ? 1 : -1, 0, index & 2U ? 1 : -1));
}

static vec3s to_local(const Marker *volume, vec3s point)
{
    return basis_to_local(&volume->basis, glms_vec3_sub(point, volume->position));
}

/* By the parity of the edges that a ray along +X crosses. */
static bool outline_contains(const Marker *volume, vec3s local)
{
    bool is_inside = false;
    for (uint32_t i = 0; i < volume->outline_count; i++) {
        const vec3s from = volume_corner(volume, i);
        const vec3s to = volume_corner(volume, i + 1);
        if ((from.z > local.z) != (to.z > local.z) &&
            local.x < from.x + (to.x - from.x) * (local.z - from.z) / (to.z - from.z)) {
            is_inside = !is_inside;
        }
    }
    return is_inside;
}

bool volume_contains(const Marker *volume, vec3s point)
{
    const vec3s local = to_local(volume, point);
    return fabsf(local.x) <= volume->half_size.x && fabsf(local.y) <= volume->half_size.y &&
           fabsf(local.z) <= volume->half_size.z && (!volume->outline || outline_contains(volume, local));
}

vec3s volume_nearest(const Marker *volume, vec3s point)
{
    const vec3s local = to_local(volume, point);
    if (!volume->outline || outline_contains(volume, local)) {
        return volume_clamp(volume, point, glms_vec3_zero());
    }
    vec3s shortest = glms_vec3_broadcast(INFINITY);
    for (uint32_t i = 0; i < volume->outline_count; i++) {
        const vec3s edge = glms_vec3_sub(volume_corner(volume, i + 1), volume_corner(volume, i));
        const vec3s to_corner = glms_vec3_sub(volume_corner(volume, i), vec3_flat(local));
        const float t = glm_clamp_zo(-glms_vec3_dot(to_corner, edge) / fmaxf(glms_vec3_norm2(edge), 1e-12F));
        const vec3s move = vec3_along(to_corner, edge, t);
        shortest = glms_vec3_norm2(move) < glms_vec3_norm2(shortest) ? move : shortest;
    }
    shortest.y = glm_clamp(local.y, -volume->half_size.y, volume->half_size.y) - local.y;
    return glms_vec3_add(point, basis_to_world(&volume->basis, shortest));
}

vec3s volume_clamp(const Marker *volume, vec3s point, vec3s margin)
{
    const vec3s reach = glms_vec3_maxv(glms_vec3_sub(volume->half_size, margin), glms_vec3_zero());
    const vec3s local = to_local(volume, point);
    const vec3s held = glms_vec3_minv(glms_vec3_maxv(local, glms_vec3_negate(reach)), reach);
    return glms_vec3_add(point, basis_to_world(&volume->basis, glms_vec3_sub(held, local)));
}

/* Half the length of the volume's box along a unit direction. */
static float reach_along(const Marker *volume, vec3s direction)
{
    return glms_vec3_dot(glms_vec3_abs(basis_to_local(&volume->basis, direction)), volume->half_size);
}

bool volumes_touch(const Marker *a, const Marker *b, float gap)
{
    const vec3s axes[] = {a->basis.right, a->basis.up, a->basis.back, b->basis.right, b->basis.up, b->basis.back};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        const float apart = fabsf(glms_vec3_dot(glms_vec3_sub(a->position, b->position), axes[i]));
        if (apart > reach_along(a, axes[i]) + reach_along(b, axes[i]) + gap) {
            return false;
        }
    }
    return true;
}

bool volume_encloses(const Marker *outer, const Marker *inner)
{
    const float shrink = 0.999F; /* so that a shared face counts as inside */
    for (uint32_t i = 0; i < 2 * volume_corner_count(inner); i++) {
        const vec3s corner = vec3_raised(volume_corner(inner, i / 2), i % 2 ? inner->half_size.y : -inner->half_size.y);
        if (!volume_contains(outer, vec3_along(inner->position, basis_to_world(&inner->basis, corner), shrink))) {
            return false;
        }
    }
    return true;
}

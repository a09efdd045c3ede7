#include "math/polygon.h"

#include "core/option.h"
#include "core/value.h"

/* Of a polygon's width: how far a corner may be off its plane, and over an edge. */
#define FLATNESS 0.01F
#define ROUNDING 1e-4F

/* From the first. The index wraps. */
static vec3s corner(const mcam_marker_def *def, uint32_t index)
{
    return glms_vec3_sub(vec3_from_public(def->points[index % def->point_count]), vec3_from_public(def->points[0]));
}

vec3s polygon_area(const mcam_marker_def *def)
{
    vec3s sum = glms_vec3_zero();
    for (uint32_t i = 2; i < def->point_count; i++) {
        sum = glms_vec3_add(sum, glms_vec3_cross(corner(def, i), corner(def, i - 1)));
    }
    return sum;
}

/* Whether the ends of one edge are on opposite sides of another's line, each by more than `slack`. */
static bool straddles(const mcam_marker_def *def, uint32_t edge, uint32_t line, vec3s normal, float slack)
{
    const vec3s start = corner(def, line);
    const vec3s across = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(corner(def, line + 1), start), normal));
    const float from = glms_vec3_dot(glms_vec3_sub(corner(def, edge), start), across);
    const float to = glms_vec3_dot(glms_vec3_sub(corner(def, edge + 1), start), across);
    return fminf(from, to) < -slack && fmaxf(from, to) > slack;
}

static const char *outline_fault(const mcam_marker_def *def)
{
    /* The plane is that of the largest triangle, since the areas on either side of a crossing cancel. */
    vec3s normal = glms_vec3_zero();
    float width = 0;
    for (uint32_t i = 1; i < def->point_count; i++) {
        const vec3s triangle = glms_vec3_cross(corner(def, i), corner(def, i + 1));
        normal = glms_vec3_norm2(triangle) > glms_vec3_norm2(normal) ? triangle : normal;
        width = fmaxf(width, glms_vec3_norm(corner(def, i)));
    }
    normal = glms_vec3_normalize(normal);
    for (uint32_t i = 0; i < def->point_count; i++) {
        if (fabsf(glms_vec3_dot(corner(def, i), normal)) > FLATNESS * width) {
            return "its points are not in one plane";
        }
    }
    for (uint32_t i = 0; i < def->point_count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            if (straddles(def, i, j, normal, ROUNDING * width) && straddles(def, j, i, normal, ROUNDING * width)) {
                return "its edges cross";
            }
        }
    }
    const float area = glms_vec3_norm(polygon_area(def));
    return area > 1e-5F && isfinite(area) ? NULL : "it goes round no area";
}

const char *polygon_fault(const mcam_marker_def *def)
{
    if (def->kind != MCAM_MARKER_PATH || !mcam_field(def->data, "extrude")) {
        return NULL;
    }
    const double thickness = value_number(def->data, "extrude", 0);
    if (thickness <= 0 || thickness > MAX_MAGNITUDE) {
        return "its `extrude` must be a thickness over 0 and within 1e7";
    }
    if (!def->closed) {
        return "it is not closed";
    }
    return def->point_count > MAX_POLYGON_CORNERS ? "it has more than 128 points" : outline_fault(def);
}

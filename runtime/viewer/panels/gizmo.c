#include "viewer/panels/gizmo.h"

#include <cglm/struct/quat.h>

#include "core/value.h"
#include "math/spline.h"
#include "viewer/panels/ui.h"

static const float LINE_WIDTH = 1.5F;
static const float DOT_RADIUS = 3;

void gizmo_stroke(const Viewport *viewport, vec3s from, vec3s to, float width, Colour colour)
{
    Spot ends[2];
    if (viewport_project_segment(viewport, from, to, ends)) {
        ui_draw_line(ends[0], ends[1], width, colour);
    }
}

void gizmo_line(const Viewport *viewport, vec3s from, vec3s to, Colour colour)
{
    gizmo_stroke(viewport, from, to, LINE_WIDTH, colour);
}

void gizmo_arrow(const Viewport *viewport, vec3s from, vec3s to, Colour colour)
{
    const float length = glms_vec3_distance(from, to);
    if (length < 1e-4F) {
        return;
    }
    const vec3s along = glms_vec3_divs(glms_vec3_sub(to, from), length);
    const float head = fminf(0.1F, length / 3);
    const vec3s neck = vec3_along(to, along, -head);
    gizmo_line(viewport, from, to, colour);
    gizmo_line(viewport, to, vec3_along(neck, direction_across(along), head / 2), colour);
    gizmo_line(viewport, to, vec3_along(neck, direction_across(along), -head / 2), colour);
}

void gizmo_circle(const Viewport *viewport, vec3s centre, vec3s normal, float radius, Colour colour)
{
    enum { SIDES = 24 };
    const vec3s across = direction_across(normal);
    const vec3s beside = glms_vec3_cross(normal, across);
    vec3s last = vec3_along(centre, across, radius);
    for (int side = 1; side <= SIDES; side++) {
        const float angle = 2 * GLM_PIf * (float)side / SIDES;
        const vec3s next = vec3_along(vec3_along(centre, across, radius * cosf(angle)), beside, radius * sinf(angle));
        gizmo_line(viewport, last, next, colour);
        last = next;
    }
}

void gizmo_sphere(const Viewport *viewport, vec3s centre, float radius, Colour colour)
{
    const vec3s forward = vec3_from_public(viewport->view.forward);
    const float distance = glms_vec3_dot(glms_vec3_sub(centre, vec3_from_public(viewport->view.eye)), forward);
    Spot spot;
    /* From inside or nearly so, its outline would be a stray arc across the whole picture. */
    if (distance < 2 * radius || !viewport_project(viewport, centre, &spot)) {
        return;
    }
    if (radius / view_half_height(&viewport->view, distance) * viewport->area.height / 2 <= DOT_RADIUS) {
        ui_draw_disc(spot, DOT_RADIUS, colour);
        return;
    }
    gizmo_circle(viewport, centre, forward, radius, colour);
    gizmo_circle(viewport, centre, vec3_make(0, 1, 0), radius, colour_faded(colour, 0.45F));
}

void gizmo_capsule(const Viewport *viewport, vec3s from, vec3s to, float radius, Colour colour)
{
    const vec3s across =
        glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(to, from), vec3_from_public(viewport->view.forward)));
    gizmo_sphere(viewport, from, radius, colour);
    gizmo_sphere(viewport, to, radius, colour);
    gizmo_line(viewport, vec3_along(from, across, radius), vec3_along(to, across, radius), colour);
    gizmo_line(viewport, vec3_along(from, across, -radius), vec3_along(to, across, -radius), colour);
}

/* Joins corners whose indices differ in one bit. */
static void gizmo_edges(const Viewport *viewport, const vec3s corners[8], Colour colour)
{
    for (unsigned corner = 0; corner < 8; corner++) {
        for (unsigned bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                gizmo_line(viewport, corners[corner], corners[corner | bit], colour);
            }
        }
    }
}

void gizmo_box(const Viewport *viewport, vec3s centre, vec3s half_size, versors rotation, Colour colour)
{
    vec3s corners[8];
    for (unsigned corner = 0; corner < 8; corner++) {
        corners[corner] = box_corner(centre, half_size, rotation, corner);
    }
    gizmo_edges(viewport, corners, colour);
}

void gizmo_frustum(const Viewport *viewport, const mcam_view *view, float reach, Colour colour)
{
    vec3s corners[8];
    for (unsigned corner = 0; corner < 8; corner++) {
        const float distance = corner & 4U ? reach : view->near_plane;
        const float height = view_half_height(view, distance);
        const float width = height * view->aspect;
        const vec3s middle = vec3_along(vec3_from_public(view->eye), vec3_from_public(view->forward), distance);
        const vec3s side = vec3_along(middle, vec3_from_public(view->right), corner & 1U ? width : -width);
        corners[corner] = vec3_along(side, vec3_from_public(view->up), corner & 2U ? height : -height);
    }
    gizmo_edges(viewport, corners, colour);
}

void gizmo_label(const Viewport *viewport, vec3s place, const char *text, Colour colour)
{
    Spot spot;
    if (!viewport_project(viewport, place, &spot) || !area_holds(viewport->area, spot)) {
        return;
    }
    const Spot size = ui_text_size(text);
    const Spot corner = {floorf(spot.x - size.x / 2), floorf(spot.y - size.y - 6)};
    ui_draw_box((Area){corner.x - 4, corner.y - 1, size.x + 8, size.y + 2}, 3, colour_faded(COLOUR_PANEL, 0.75F));
    ui_draw_text(corner, colour, text);
}

/* The curve that the library rides, or the outline of a polygon. */
static void draw_path(const Viewport *viewport, const mcam_marker_def *marker, Colour colour)
{
    _Static_assert(sizeof(vec3s) == sizeof(mcam_vec3), "a path's points are read in place");
    const bool is_straight = value_is_set(marker->data, "straight") || value_is_set(marker->data, "extrude");
    const Spline spline = {(const vec3s *)(const void *)marker->points, marker->point_count, marker->closed,
                           is_straight};
    const int steps = is_straight ? 1 : 16;
    for (uint32_t i = 0; i < spline_span_count(&spline); i++) {
        const SplineSpan span = spline_span(&spline, i);
        vec3s last = span.start;
        for (int step = 1; step <= steps; step++) {
            const vec3s next = glms_vec3_add(span.start, span_offset(&span, (float)step / (float)steps));
            gizmo_line(viewport, last, next, colour);
            last = next;
        }
    }
}

void gizmo_marker(const Viewport *viewport, const mcam_marker_def *marker, Colour colour)
{
    const vec3s place = vec3_from_public(marker->kind == MCAM_MARKER_PATH ? marker->points[0] : marker->position);
    const versors rotation = rotation_of(marker->rotation);
    if (marker->kind == MCAM_MARKER_POSE) {
        gizmo_sphere(viewport, place, 0.12F, colour);
        gizmo_arrow(viewport, place, vec3_along(place, glms_quat_rotatev(rotation, vec3_make(0, 0, -1)), 0.8F), colour);
    } else if (marker->kind == MCAM_MARKER_VOLUME) {
        gizmo_box(viewport, place, vec3_from_public(marker->half_size), rotation, colour);
    } else {
        draw_path(viewport, marker, colour);
    }
    if (marker->name && marker->name[0]) {
        gizmo_label(viewport, vec3_raised(place, 0.15F), marker->name, colour);
    }
}

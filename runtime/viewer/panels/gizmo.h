/* Debug lines and labels at world positions, drawn over the picture with no depth test. */
#pragma once

#include "mooncam/scene.h"
#include "viewer/render/viewport.h"

void gizmo_line(const Viewport *viewport, vec3s from, vec3s to, Colour colour);

/* `width` is in points. */
void gizmo_stroke(const Viewport *viewport, vec3s from, vec3s to, float width, Colour colour);
void gizmo_arrow(const Viewport *viewport, vec3s from, vec3s to, Colour colour);

/* `normal` is a unit vector. */
void gizmo_circle(const Viewport *viewport, vec3s centre, vec3s normal, float radius, Colour colour);

/* A sphere too small to see is a dot. */
void gizmo_sphere(const Viewport *viewport, vec3s centre, float radius, Colour colour);

/* `from` and `to` are the centres of the end caps. */
void gizmo_capsule(const Viewport *viewport, vec3s from, vec3s to, float radius, Colour colour);
void gizmo_box(const Viewport *viewport, vec3s centre, vec3s half_size, versors rotation, Colour colour);

/* What another view sees, out to `reach` metres from its eye. */
void gizmo_frustum(const Viewport *viewport, const mcam_view *view, float reach, Colour colour);
void gizmo_label(const Viewport *viewport, vec3s place, const char *text, Colour colour);
void gizmo_marker(const Viewport *viewport, const mcam_marker_def *marker, Colour colour);

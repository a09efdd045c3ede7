/* Thin lines and labels at places in the world, drawn over the picture, for debug views. */
#pragma once

#include "viewer/render/viewport.h"

void sketch_line(const Viewport *lens, vec3s from, vec3s to, Colour colour);

/* `width` is in points. */
void sketch_stroke(const Viewport *lens, vec3s from, vec3s to, float width, Colour colour);
void sketch_arrow(const Viewport *lens, vec3s from, vec3s to, Colour colour);

/* `normal` is a unit vector. */
void sketch_circle(const Viewport *lens, vec3s centre, vec3s normal, float radius, Colour colour);

/* A sphere too small to see is a dot. */
void sketch_sphere(const Viewport *lens, vec3s centre, float radius, Colour colour);

/* `from` and `to` are the centres of the end caps. */
void sketch_capsule(const Viewport *lens, vec3s from, vec3s to, float radius, Colour colour);
void sketch_box(const Viewport *lens, vec3s centre, vec3s half_size, versors rotation, Colour colour);

/* What another view sees, out to `reach` metres from its eye. */
void sketch_frustum(const Viewport *lens, const mcam_view *view, float reach, Colour colour);
void sketch_label(const Viewport *lens, vec3s place, const char *text, Colour colour);

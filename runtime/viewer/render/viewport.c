#include "viewer/render/viewport.h"

#include <cglm/struct.h>

enum { NEAR_SIDE = 4 };

Area area_fitted(Area room, float aspect)
{
    const float width = fminf(room.width, roundf(room.height * aspect));
    const float height = fminf(room.height, roundf(room.width / aspect));
    return (Area){room.x + floorf((room.width - width) / 2), room.y + floorf((room.height - height) / 2), width,
                  height};
}

Viewport viewport_make(const mcam_view *view, Area room)
{
    Viewport viewport = {.view = *view, .area = area_fitted(room, view->aspect)};
    mat4s to_view = glms_mat4_identity();
    mat4s projection = glms_mat4_identity();
    mcam_view_matrix(view, (float *)to_view.raw);
    mcam_projection_matrix(view, view->near_plane + VIEW_DEPTH, MCAM_CLIP_OPENGL, (float *)projection.raw);
    viewport.to_clip = glms_mat4_mul(projection, to_view);
    glms_frustum_planes(viewport.to_clip, viewport.sides);
    return viewport;
}

static float height_over(vec4s plane, vec3s point)
{
    return glms_vec3_dot(glms_vec3(plane), point) + plane.w;
}

Viewport viewport_shifted(const Viewport *viewport, vec3s shift)
{
    Viewport shifted = *viewport;
    shifted.view.eye = vec3_to_public(glms_vec3_sub(vec3_from_public(viewport->view.eye), shift));
    shifted.to_clip = glms_translate(viewport->to_clip, shift);
    for (size_t side = 0; side < sizeof shifted.sides / sizeof *shifted.sides; side++) {
        shifted.sides[side].w = height_over(viewport->sides[side], shift);
    }
    return shifted;
}

bool viewport_sees(const Viewport *viewport, Bounds bounds)
{
    const vec3s centre = middle_of(bounds);
    const vec3s half_size = half_size_of(bounds);
    for (int side = 0; side <= NEAR_SIDE; side++) {
        const float reach = glms_vec3_dot(glms_vec3_abs(glms_vec3(viewport->sides[side])), half_size);
        if (height_over(viewport->sides[side], centre) < -reach) {
            return false;
        }
    }
    return true;
}

static Spot spot_of(const Viewport *viewport, vec3s point)
{
    const vec4s clip = glms_mat4_mulv(viewport->to_clip, glms_vec4(point, 1));
    return (Spot){viewport->area.x + viewport->area.width * (0.5F + 0.5F * clip.x / clip.w),
                  viewport->area.y + viewport->area.height * (0.5F - 0.5F * clip.y / clip.w)};
}

bool viewport_project(const Viewport *viewport, vec3s point, Spot *spot)
{
    if (height_over(viewport->sides[NEAR_SIDE], point) < 0) {
        return false;
    }
    *spot = spot_of(viewport, point);
    return true;
}

bool viewport_project_segment(const Viewport *viewport, vec3s from, vec3s to, Spot ends[2])
{
    float enters = 0;
    float leaves = 1;
    for (int side = 0; side <= NEAR_SIDE; side++) {
        const float start = height_over(viewport->sides[side], from);
        const float end = height_over(viewport->sides[side], to);
        if (start < 0 && end < 0) {
            return false;
        }
        if (start < 0) {
            enters = fmaxf(enters, start / (start - end));
        } else if (end < 0) {
            leaves = fminf(leaves, start / (start - end));
        }
    }
    if (enters >= leaves) {
        return false;
    }
    ends[0] = spot_of(viewport, glms_vec3_lerp(from, to, enters));
    ends[1] = spot_of(viewport, glms_vec3_lerp(from, to, leaves));
    return true;
}

vec3s viewport_ray(const Viewport *viewport, Spot spot)
{
    const mcam_view *view = &viewport->view;
    const float spread = view_half_height(view, 1);
    const float right = (2 * (spot.x - viewport->area.x) / viewport->area.width - 1) * spread * view->aspect;
    const float up = (1 - 2 * (spot.y - viewport->area.y) / viewport->area.height) * spread;
    const vec3s level = vec3_along(vec3_from_public(view->forward), vec3_from_public(view->right), right);
    return glms_vec3_normalize(vec3_along(level, vec3_from_public(view->up), up));
}

float view_half_height(const mcam_view *view, float distance)
{
    return view->orthographic > 0 ? view->orthographic / 2 : distance * tanf(glm_rad(view->fov) / 2);
}

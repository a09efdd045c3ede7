/* While the aim view blends in, the middle of the screen sweeps across the level. The reticle marks the point on which
 * that will come to rest, so it stays on its point and arrives in the middle with it. */
#include "viewer/panels/reticle.h"

#include "viewer/panels/ui.h"

static const float RANGE = 200;        /* metres */
static const float LEAST_SHARE = 0.1F; /* below this the blend says too little about where it is going */

static vec3s aimed_point(const Viewer *viewer, vec3s from, vec3s direction, vec3s pivot)
{
    /* From level with the subject, so that it cannot aim at itself or at what is behind it. */
    const float ahead = glms_vec3_dot(glms_vec3_sub(pivot, from), direction) + 2 * PAWN_RADIUS;
    const vec3s start = vec3_along(from, direction, fmaxf(ahead, 0));
    mcam_filter filter = mcam_default_filter();
    filter.ignored_tags = MCAM_TAG_CAMERA_ONLY;
    mcam_hit hit = {.fraction = 1};
    mcam_sweep(viewer->runtime, &(mcam_capsule){.centre = vec3_to_public(start)},
               vec3_to_public(glms_vec3_scale(direction, RANGE)), &filter, &hit);
    return vec3_along(start, direction, RANGE * hit.fraction);
}

static void draw_mark(Spot spot, float share)
{
    const float radius = 9 + 14 * (1 - share);
    ui_draw_ring(spot, radius, 3.5F, colour_faded(COLOUR_WELL, 0.55F * share));
    ui_draw_ring(spot, radius, 1.5F, colour_faded(0xFFFFFFFFU, share));
    ui_draw_disc(spot, 3, colour_faded(COLOUR_WELL, 0.55F * share));
    ui_draw_disc(spot, 2, colour_faded(0xFFFFFFFFU, share));
}

static bool is_aiming(const Frame *frame)
{
    return frame->player->aiming && !frame->player->dead;
}

static Transform control_frame(const mcam_view *view)
{
    return (Transform){vec3_from_public(view->pivot), rotation_of((mcam_angles){view->look_yaw, view->look_pitch, 0})};
}

void reticle_note(Reticle *reticle, const Frame *frame)
{
    if (!is_aiming(frame)) {
        *reticle = (Reticle){true, pose_to_local(control_frame(&frame->view), vec3_from_public(frame->view.eye))};
    }
}

void reticle_draw(const Reticle *reticle, const Viewer *viewer, uint32_t camera, const Viewport *lens)
{
    const Game *game = viewer->playback.game;
    if (!is_aiming(game_frame(game, camera))) {
        return;
    }
    const mcam_view *view = &game_frame(game, camera)->view;
    const Transform control = control_frame(view);
    const vec3s eye = pose_to_local(control, vec3_from_public(view->eye));
    const float share = mcam_mode_share(viewer->runtime, game_camera(game, camera), view->mode);
    vec3s settled_eye = vec3_from_public(view->eye);
    if (reticle->knows_start && share < 1) {
        const vec3s travel = glms_vec3_sub(eye, reticle->start);
        settled_eye = pose_to_world(control, vec3_along(reticle->start, travel, 1 / fmaxf(share, LEAST_SHARE)));
    }
    Spot spot;
    const vec3s point = aimed_point(viewer, settled_eye, vec3_from_public(view->forward), control.position);
    if (lens_project(lens, point, &spot) && area_holds(lens->area, spot)) {
        draw_mark(spot, share);
    }
}

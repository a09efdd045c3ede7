/* While the aim view blends in, the middle of the screen sweeps across the level. The reticle marks the point on which
 * that will come to rest, so it stays on its point and arrives in the middle with it. With `camera.aim_range` set,
 * the library holds the point itself. */
#include "viewer/panels/reticle.h"

#include "sim/take/track.h"
#include "viewer/panels/ui.h"

static const float RANGE = 200;        /* metres */
static const float LEAST_SHARE = 0.1F; /* below this the blend says too little about where it is going */

static vec3s aimed_point(mcam_runtime *runtime, vec3s from, vec3s direction, vec3s pivot)
{
    /* From level with the subject, so that it cannot aim at itself or at what is behind it. */
    const float ahead = glms_vec3_dot(glms_vec3_sub(pivot, from), direction) + 2 * PAWN_RADIUS;
    const vec3s start = vec3_along(from, direction, fmaxf(ahead, 0));
    mcam_filter filter = mcam_default_filter();
    filter.ignored_tags = MCAM_TAG_CAMERA_ONLY;
    mcam_hit hit = {.fraction = 1};
    mcam_sweep(runtime, &(mcam_capsule){.centre = vec3_to_public(start)},
               vec3_to_public(glms_vec3_scale(direction, RANGE)), &filter, &hit);
    return vec3_along(start, direction, RANGE * hit.fraction);
}

static void draw_mark(Spot spot, float share)
{
    const float radius = 9 + 14 * (1 - share);
    ui_draw_ring(spot, radius, 3.5F, colour_faded(COLOUR_INSET, 0.55F * share));
    ui_draw_ring(spot, radius, 1.5F, colour_faded(0xFFFFFFFFU, share));
    ui_draw_disc(spot, 3, colour_faded(COLOUR_INSET, 0.55F * share));
    ui_draw_disc(spot, 2, colour_faded(0xFFFFFFFFU, share));
}

/* Where the eye was before aiming began, in the control frame. NaN when that is not known. */
static vec3s blend_start(const History *history, double time)
{
    const size_t frames_so_far = samples_find(history->samples, time + SAME_TIME);
    return frames_so_far > 0 ? history->samples[frames_so_far - 1].unaimed_eye : glms_vec3_fill(NAN);
}

static vec3s settling_point(const Game *game, uint32_t camera, const History *history, float share)
{
    const vec3s start = blend_start(history, game_frame(game, camera)->time);
    const mcam_view *view = &game_frame(game, camera)->view;
    const Transform control = view_control_frame(view);
    const vec3s eye = transform_to_local(control, vec3_from_public(view->eye));
    vec3s settled_eye = vec3_from_public(view->eye);
    if (vec3_is_finite(start) && share < 1) {
        const vec3s travel = glms_vec3_sub(eye, start);
        settled_eye = transform_to_world(control, vec3_along(start, travel, 1 / fmaxf(share, LEAST_SHARE)));
    }
    return aimed_point(game_runtime(game), settled_eye, vec3_from_public(view->forward), control.position);
}

void reticle_draw(const Game *game, uint32_t camera, const History *history, const Viewport *viewport)
{
    if (!frame_is_aiming(game_frame(game, camera)) || viewport->view.holds_move) {
        return;
    }
    const mcam_view *view = &game_frame(game, camera)->view;
    const float share = mcam_mode_share(game_runtime(game), game_camera(game, camera), view->mode);
    const mcam_aim *aim = NULL;
    const bool is_held = mcam_find_aim(game_runtime(game), game_camera(game, camera), view->pivot, &aim) == MCAM_OK;
    const vec3s point = is_held ? vec3_from_public(aim->point) : settling_point(game, camera, history, share);
    Spot spot;
    if (viewport_project(viewport, point, &spot) && area_holds(viewport->area, spot)) {
        draw_mark(spot, share);
    }
}

#include "viewer/panels/debug.h"

#include "viewer/list.h"
#include "viewer/panels/chain.h"
#include "viewer/panels/gizmo.h"
#include "viewer/panels/scene.h"
#include "viewer/panels/widgets.h"
#include "viewer/render/draw_list.h"

enum { MAX_TRAIL_SEGMENTS = 400 };

static const double TRAIL_SECONDS = 4;
static const float TRAIL_CLEARANCE = 1.2F; /* metres; a trail any nearer to the eye would be a streak across the view */
static const float VISIBLE_DEPARTURE = 0.01F; /* metres from a captured game's own eye */
static const float FRUSTUM_REACH = 0.7F;
static const float QUADRANT_DISTANCE = 4;

static void draw_camera_shapes(const Game *game, const Viewport *viewport, uint32_t camera)
{
    const mcam_camera_id id = game_camera(game, camera);
    const mcam_debug_shape *shape = NULL;
    for (uint32_t i = 0; (shape = mcam_get_debug_shape(game_runtime(game), id, i)); i++) {
        const Colour colour = colour_opaque(shape->colour);
        if (shape->kind == MCAM_DEBUG_LINE) {
            gizmo_line(viewport, vec3_from_public(shape->from), vec3_from_public(shape->to), colour);
        } else if (shape->kind == MCAM_DEBUG_SPHERE) {
            gizmo_sphere(viewport, vec3_from_public(shape->from), shape->radius, colour);
            scene_draw_body(game, viewport, shape->body, colour_faded(colour, 0.35F));
        } else if (shape->kind == MCAM_DEBUG_LABEL) {
            gizmo_label(viewport, vec3_from_public(shape->from), shape->text, colour);
        }
    }
}

static void draw_probes(const Viewport *viewport, const Probes *probes)
{
    if (probes->climb_ran) {
        const vec3s centre = vec3_from_public(probes->climb_centre);
        const vec3s axis = vec3_from_public(probes->climb_half_axis);
        gizmo_capsule(viewport, glms_vec3_sub(centre, axis), glms_vec3_add(centre, axis), probes->climb_radius,
                      COLOUR_ACCENT);
        for (uint32_t i = 0; i < probes->contact_count; i++) {
            gizmo_sphere(viewport, probes->contacts[i], 0, COLOUR_WARNING);
        }
        if (probes->contact_count > 0) {
            gizmo_arrow(viewport, probes->surface_point, vec3_along(probes->surface_point, probes->surface_normal, 1),
                        COLOUR_GOOD);
        }
    }
    for (size_t i = 0; i < COUNT_OF(probes->sides); i++) {
        const SideProbe *side = &probes->sides[i];
        if (side->ran) {
            gizmo_capsule(viewport, side->from, side->to, side->radius,
                          side->hit ? COLOUR_ERROR : colour_faded(COLOUR_GOOD, 0.6F));
        }
        if (side->ran && side->hit) {
            gizmo_sphere(viewport, side->point, 0, COLOUR_ERROR);
        }
    }
}

/* A ring on the ground in four parts, with the one that the player is in picked out. */
static void draw_quadrants(const Viewport *viewport, const Pawn *npc, vec3s player, bool names)
{
    static const char *const NAMES[2][2] = {{"left_back", "left_front"}, {"right_back", "right_front"}};
    const float radius = 0.8F;
    const vec3s centre = vec3_raised(npc->position, 0.02F);
    const vec3s ahead = ahead_of(npc->rotation.yaw);
    const vec3s right = right_of(npc->rotation.yaw);
    const bool on_right = glms_vec3_dot(glms_vec3_sub(player, centre), right) >= 0;
    const bool in_front = glms_vec3_dot(glms_vec3_sub(player, centre), ahead) >= 0;
    const vec3s side = vec3_along(centre, right, on_right ? radius : -radius);
    const vec3s end = vec3_along(centre, ahead, in_front ? radius : -radius);
    const Colour faint = colour_faded(COLOUR_TEXT, 0.7F);
    gizmo_circle(viewport, centre, vec3_make(0, 1, 0), radius, faint);
    gizmo_arrow(viewport, vec3_along(centre, ahead, -radius), vec3_along(centre, ahead, radius + 0.2F), faint);
    gizmo_line(viewport, vec3_along(centre, right, -radius), vec3_along(centre, right, radius), faint);
    gizmo_line(viewport, centre, side, COLOUR_GHOST);
    gizmo_line(viewport, side, end, COLOUR_GHOST);
    gizmo_line(viewport, end, centre, COLOUR_GHOST);
    if (names) {
        gizmo_label(viewport, vec3_raised(npc->position, npc->height + 0.1F), NAMES[on_right][in_front], COLOUR_GHOST);
    }
}

static void draw_bodies(const Game *game, const Viewport *viewport)
{
    const vec3s player = game_player(game)->position;
    draw_probes(viewport, game_probes(game));
    for (uint32_t i = 0; i < game_level(game)->npc_count; i++) {
        const float distance = glms_vec3_distance(game_npc(game, i)->position, player);
        if (distance < QUADRANT_DISTANCE) {
            draw_quadrants(viewport, game_npc(game, i), player, distance < QUADRANT_DISTANCE / 2);
        }
    }
}

/* The eye's path between two times, broken at cuts; or that of a captured game's own. */
static void draw_trail(const Viewport *viewport, const PlotSample *samples, double from, double to, bool is_real,
                       Colour colour)
{
    const size_t first = samples_find(samples, from);
    const size_t end = samples_find(samples, to + 1e-9);
    const size_t stride = 1 + (end - first) / MAX_TRAIL_SEGMENTS;
    const vec3s eye = vec3_from_public(viewport->view.eye);
    size_t last = first;
    for (size_t i = first + 1; i < end; i++) {
        if (samples[i].cut) {
            last = i;
        } else if (i - last >= stride || i + 1 == end) {
            const vec3s place = is_real ? samples[i].real_eye : samples[i].eye;
            if (glms_vec3_distance(place, eye) > TRAIL_CLEARANCE) {
                gizmo_stroke(viewport, is_real ? samples[last].real_eye : samples[last].eye, place, 2.5F, colour);
            }
            last = i;
        }
    }
}

static void draw_real_eye(const Frame *frame, const Viewport *viewport)
{
    if (frame_departure(frame) > VISIBLE_DEPARTURE) {
        gizmo_line(viewport, frame->real_eye, vec3_from_public(frame->view.eye), COLOUR_ERROR);
        gizmo_sphere(viewport, frame->real_eye, 0.08F, COLOUR_ERROR);
        gizmo_label(viewport, frame->real_eye, "game", COLOUR_ERROR);
    }
}

static void draw_trails(const Playback *playback, const Viewport *shown, bool observes)
{
    const Viewport unshifted = viewport_shifted(shown, frame_shift_since(game_frame(playback->game, 0), NULL));
    const Viewport *viewport = &unshifted;
    const bool has_ghost = playback->ghost && playback->transport != TRANSPORT_LIVE;
    const double from = playback->looping ? playback->loop_from : playback->playhead - TRAIL_SECONDS;
    const double to = playback->looping ? playback->loop_to : playback->playhead + (has_ghost ? TRAIL_SECONDS : 0);
    if (has_ghost) {
        const size_t now = samples_find(playback->ghost, playback->playhead);
        draw_trail(viewport, playback->ghost, from, to, false, COLOUR_GHOST);
        if (observes && now < arrlenu(playback->ghost)) {
            gizmo_sphere(viewport, playback->ghost[now].eye, 0.12F, COLOUR_GHOST);
        }
    }
    if (observes && playback->histories[0].has_departed) {
        draw_trail(viewport, playback->histories[0].samples, from, to, true, COLOUR_ERROR);
    }
    for (uint32_t i = 0; (has_ghost || observes) && i < game_camera_count(playback->game); i++) {
        draw_trail(viewport, playback->histories[i].samples, from, to, false, colour_of_camera(i));
    }
}

static void draw_world(const Game *game, const Shown *shown, const Viewport *viewport)
{
    const uint32_t parts = shown->debug ? shown->debug_parts : 0;
    if (parts & DEBUG_LEVEL) {
        scene_draw_markers(game, viewport);
    }
    if (parts & DEBUG_BODY) {
        draw_bodies(game, viewport);
    }
}

static void draw_observed(const Playback *playback, const Shown *shown, const Viewport *viewport, Area clip)
{
    const Game *game = playback->game;
    ui_push_clip(clip);
    draw_world(playback->game, shown, viewport);
    scene_draw_actors(game, viewport);
    draw_trails(playback, viewport, true);
    draw_real_eye(game_frame(game, 0), viewport);
    for (uint32_t i = 0; i < game_camera_count(game); i++) {
        draw_camera_shapes(game, viewport, i);
        gizmo_frustum(viewport, &game_frame(game, i)->view, FRUSTUM_REACH, colour_of_camera(i));
    }
    ui_pop_clip();
}

static void draw_shares(const Game *game, uint32_t camera, Area area)
{
    const mcam_share_info *share = NULL;
    const mcam_camera_id id = game_camera(game, camera);
    for (uint32_t i = 0; (share = mcam_get_share(game_runtime(game), id, i)); i++) {
        Area bar = {area.x + area.width - 190, area.y + 10 + 28 * (float)i, 180, 25};
        char text[MCAM_MAX_NAME + 16];
        snprintf(text, sizeof text, "%.0f%%  %s", 100 * share->share, share->mode);
        ui_draw_box(bar, 6, colour_faded(COLOUR_PANEL, 0.8F));
        bar.width *= share->share;
        ui_draw_box(bar, 6, COLOUR_ACTIVE);
        ui_draw_text((Spot){bar.x + 9, bar.y + 5}, COLOUR_TEXT, text);
    }
}

static void draw_through_camera(const Playback *playback, const Shown *shown, uint32_t camera, const Viewport *viewport,
                                Area clip)
{
    ui_push_clip(clip);
    ui_push_clip(viewport->area);
    draw_world(playback->game, shown, viewport);
    draw_trails(playback, viewport, false);
    if (shown->debug) {
        draw_camera_shapes(playback->game, viewport, camera);
    }
    ui_pop_clip();
    ui_pop_clip();
}

void debug_draw(const Playback *playback, const Layout *layout, const Shown *shown)
{
    const Area insets = layout->insets;
    const uint32_t cameras = game_camera_count(playback->game);
    /* The views behind the insets are clipped to two rectangles: above the insets, and beside them. */
    const Area parts[] = {{0, 0, layout->room.width, insets.y},
                          {0, insets.y, insets.x, layout->room.height - insets.y}};
    for (size_t part = 0; part < COUNT_OF(parts) && parts[part].height > 0; part++) {
        if (shown->observer) {
            draw_observed(playback, shown, layout->observer, parts[part]);
        }
        for (uint32_t i = 0; !shown->observer && i < cameras; i++) {
            draw_through_camera(playback, shown, i, &layout->cameras[i], parts[part]);
        }
    }
    for (uint32_t i = 0; i < cameras; i++) {
        if (shown->observer) {
            ui_draw_frame(layout->cameras[i].area, 2, colour_of_camera(i));
        } else if (shown->debug) {
            draw_shares(playback->game, i, layout->cameras[i].area);
        }
    }
    if (shown->observer && shown->workbench && shown->tab == TAB_WHY) {
        const mcam_value *why = mcam_get_why(game_runtime(playback->game), game_camera(playback->game, 0));
        ui_push_clip(layout->room);
        chain_draw(why, shown->pointed_pose, layout->observer, (Area){0, 0, insets.x, layout->room.height});
        ui_pop_clip();
    }
    if (layout->observer && !shown->observer) {
        draw_observed(playback, shown, layout->observer, insets);
        ui_draw_frame(insets, 2, COLOUR_PANEL);
    }
}

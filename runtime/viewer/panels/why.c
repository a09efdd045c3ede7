/* The tab that says why the camera is where it is. */
#include "viewer/app/tweaks.h"
#include "viewer/panels/ui.h"
#include "viewer/panels/workbench.h"

static const float SECOND_COLUMN = 118;
static const float THIRD_COLUMN = 290;

static void draw_shares(const Viewer *viewer, mcam_camera_id camera)
{
    /* Room is kept for a blend, so that what is below does not jump. */
    enum { LEAST_ROWS = 3 };
    ui_heading("Shares of the view");
    uint32_t rows = 0;
    for (const mcam_share_info *share = NULL; (share = mcam_get_share(viewer->runtime, camera, rows)); rows++) {
        char text[3 * MCAM_MAX_NAME];
        snprintf(text, sizeof text, "%.0f%%   %s %s%s", 100 * share->share, share->mode, share->key,
                 share->frozen ? " (frozen)" : "");
        ui_bar(share->share, COLOUR_LIT, text);
    }
    for (; rows < LEAST_ROWS; rows++) {
        ui_caption(COLOUR_DIM, " ");
    }
}

static void draw_requests(const Viewer *viewer, mcam_camera_id camera)
{
    enum { LEAST_ROWS = 3 };
    ui_heading("Requests");
    ui_text(COLOUR_DIM, "mode");
    ui_column(SECOND_COLUMN);
    ui_text(COLOUR_DIM, "asked for by");
    ui_column(THIRD_COLUMN);
    ui_text(COLOUR_DIM, "priority");
    uint32_t rows = 0;
    for (const mcam_request_info *request = NULL; (request = mcam_get_request(viewer->runtime, camera, rows)); rows++) {
        const Colour colour = request->won ? COLOUR_GOOD : COLOUR_TEXT;
        ui_text(colour, "%s", request->mode);
        ui_column(SECOND_COLUMN);
        ui_text(colour, "%s", request->by);
        ui_column(THIRD_COLUMN);
        if (fabs(request->priority) < 1e9) {
            ui_text(colour, "%g", request->priority);
        } else {
            ui_text(colour, "%s", request->priority > 0 ? "highest" : "lowest");
        }
    }
    for (; rows < LEAST_ROWS; rows++) {
        ui_text(COLOUR_DIM, " ");
    }
}

static void begin_row(const char *name)
{
    ui_text(COLOUR_DIM, "%s", name);
    ui_column(SECOND_COLUMN);
}

/* What rounds to zero has no sign, which would flicker. */
static void show_three(const float numbers[3], int decimals)
{
    double shown[3];
    for (size_t i = 0; i < 3; i++) {
        shown[i] = fabsf(numbers[i]) < pow(10, -decimals) / 2 ? 0 : numbers[i];
    }
    ui_text(COLOUR_TEXT, "%.*f, %.*f, %.*f", decimals, shown[0], decimals, shown[1], decimals, shown[2]);
}

static void draw_view(const Viewer *viewer, mcam_camera_id camera)
{
    const Frame *frame = game_frame(viewer->playback.game, 0);
    const mcam_view *view = &frame->view;
    ui_heading("View");
    begin_row("eye");
    show_three((const float[]){view->eye.x, view->eye.y, view->eye.z}, 2);
    begin_row("rotation");
    show_three((const float[]){view->rotation.yaw, view->rotation.pitch, view->rotation.roll}, 1);
    begin_row("lens");
    if (view->orthographic > 0) {
        ui_text(COLOUR_TEXT, "%.1f m high, near %.3f", view->orthographic, view->near_plane);
    } else {
        ui_text(COLOUR_TEXT, "fov %.1f, near %.3f", view->fov, view->near_plane);
    }
    begin_row("subject");
    ui_text(COLOUR_TEXT, "%s, %.0f%% faded", motion_name(frame->motion), 100 * view->fade);
    begin_row("sweeps");
    ui_text(COLOUR_TEXT, "%u", view->sweeps);
    const mcam_value *channel = NULL;
    for (uint32_t i = 0; (channel = mcam_get_channel(viewer->runtime, camera, i)); i++) {
        begin_row(channel->key);
        ui_text(COLOUR_TEXT, "%.3g", channel->as.number);
    }
}

static void draw_switches(Viewer *viewer)
{
    static const struct {
        const char *label, *help;
        uint32_t flag;
    } PARTS[] = {
        {"Arms", "Feelers and sweeps, their hits, the safe point, and the wanted and the real eye", MCAM_DEBUG_ARMS},
        {"Guard", "The guard's sphere and its push", MCAM_DEBUG_GUARD},
        {"Scripts", "What scripts draw", MCAM_DEBUG_SCRIPTS},
        {"Bodies", "The climb probe, the side probes and NPCs' quadrants", DEBUG_BODY},
        {"Level", "Markers, triggers and camera-only volumes", DEBUG_LEVEL},
    };
    ui_heading("Draw");
    order_button(viewer, "Debug view", 0, viewer->shown.debug, ORDER_DEBUG);
    ui_same_line();
    order_button(viewer, "Observer", 0, viewer->shown.observer, ORDER_OBSERVER);
    if (viewer->shown.observer) {
        ui_same_line();
        ui_checkbox("stays put", &viewer->observer.stays);
    }
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        bool on = viewer->shown.debug_parts & PARTS[i].flag;
        if (i % 3 > 0) {
            ui_column((float)(i % 3) * SECOND_COLUMN);
        }
        if (ui_checkbox(PARTS[i].label, &on)) {
            viewer->shown.debug_parts ^= PARTS[i].flag;
            tweaks_refresh(viewer);
        }
        ui_tooltip(PARTS[i].help);
    }
}

void why_draw(Viewer *viewer)
{
    const mcam_camera_id camera = game_camera(viewer->playback.game, 0);
    ui_begin_scroll("why", 0);
    draw_switches(viewer);
    draw_shares(viewer, camera);
    draw_requests(viewer, camera);
    draw_view(viewer, camera);
    ui_end_scroll(false);
}

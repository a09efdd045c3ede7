/* The tab that says why the camera is where it is. */
#include "viewer/panels/tabs.h"

static const float SECOND_COLUMN = 118;
static const float THIRD_COLUMN = 290;

static void draw_shares(mcam_runtime *runtime, mcam_camera_id camera)
{
    /* Room is kept for a blend, so that what is below does not jump. */
    enum { LEAST_ROWS = 3 };
    ui_heading("Blend weights");
    uint32_t rows = 0;
    for (const mcam_share_info *share = NULL; (share = mcam_get_share(runtime, camera, rows)); rows++) {
        char text[3 * MCAM_MAX_NAME];
        snprintf(text, sizeof text, "%.0f%%   %s %s%s", 100 * share->share, share->mode, share->key,
                 share->frozen ? " (frozen)" : "");
        ui_bar(share->share, COLOUR_ACTIVE, text);
    }
    for (; rows < LEAST_ROWS; rows++) {
        ui_caption(COLOUR_DIM, " ");
    }
}

/* A shot's request is made in the name of its sequence. */
static bool is_shots(const mcam_request_info *request, const mcam_sequence_info *playing)
{
    const char *colon = strchr(request->by, ':');
    return playing && colon && strcmp(colon + 1, playing->name) == 0;
}

static void draw_requests(mcam_runtime *runtime, mcam_camera_id camera)
{
    enum { LEAST_ROWS = 3 };
    const mcam_sequence_info *playing = mcam_get_sequence(runtime, camera);
    ui_heading("Requests");
    ui_text(COLOUR_DIM, "mode");
    ui_column(SECOND_COLUMN);
    ui_text(COLOUR_DIM, "requested by");
    ui_column(THIRD_COLUMN);
    ui_text(COLOUR_DIM, "priority");
    uint32_t rows = 0;
    for (const mcam_request_info *request = NULL; (request = mcam_get_request(runtime, camera, rows)); rows++) {
        const Colour colour = request->won ? COLOUR_GOOD : COLOUR_TEXT;
        ui_text(colour, "%s", request->mode);
        ui_column(SECOND_COLUMN);
        if (is_shots(request, playing)) {
            ui_text(colour, "%s, shot %u", playing->name, playing->shot + 1);
        } else {
            ui_text(colour, "%s", request->by);
        }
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

static void draw_shot(mcam_runtime *runtime, mcam_camera_id camera)
{
    const mcam_sequence_info *playing = mcam_get_sequence(runtime, camera);
    ShotSpan shot;
    if (!playing || !shot_read(&shot, runtime, playing->name, playing->shot, 0)) {
        return;
    }
    ui_heading("Sequence");
    begin_row("name");
    ui_text(COLOUR_TEXT, "%s, at %.2f s", shot.sequence, playing->time);
    begin_row("shot");
    ui_text(COLOUR_TEXT, "%u, on line %u, at %.2f s", shot.index + 1, shot.line, playing->shot_time);
    begin_row("asks for");
    ui_text(COLOUR_TEXT, "%s", shot.label);
    begin_row("lasts");
    ui_text(COLOUR_TEXT, "%s", shot_length(&shot).text);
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

static void draw_view(mcam_runtime *runtime, mcam_camera_id camera, const Frame *frame)
{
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
    if (view->holds_move || view->holds_look) {
        begin_row("held");
        ui_text(COLOUR_TEXT, "%s", view->holds_move ? (view->holds_look ? "movement and look" : "movement") : "look");
    }
    begin_row("sweeps");
    ui_text(COLOUR_TEXT, "%u", view->sweeps);
    const mcam_value *channel = NULL;
    for (uint32_t i = 0; (channel = mcam_get_channel(runtime, camera, i)); i++) {
        begin_row(channel->key);
        ui_text(COLOUR_TEXT, "%.3g", channel->as.number);
    }
}

static ViewerCommand draw_switches(Shown *shown, Observer *observer)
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
    ViewerCommand command = COMMAND_NONE;
    ui_heading("Draw");
    command_button("Debug view", 0, shown->debug, COMMAND_DEBUG, &command);
    ui_same_line();
    command_button("Observer", 0, shown->observer, COMMAND_OBSERVER, &command);
    if (shown->observer) {
        ui_same_line();
        ui_checkbox("Fixed", &observer->fixed);
    }
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        bool on = shown->debug_parts & PARTS[i].flag;
        if (i % 3 > 0) {
            ui_column((float)(i % 3) * SECOND_COLUMN);
        }
        if (ui_checkbox(PARTS[i].label, &on)) {
            shown->debug_parts ^= PARTS[i].flag;
        }
        ui_tooltip(PARTS[i].help);
    }
    return command;
}

ViewerCommand why_draw(const Game *game, Shown *shown, Observer *observer)
{
    mcam_runtime *runtime = game_runtime(game);
    const mcam_camera_id camera = game_camera(game, 0);
    ui_begin_scroll("why", 0);
    const ViewerCommand command = draw_switches(shown, observer);
    draw_shares(runtime, camera);
    draw_requests(runtime, camera);
    draw_shot(runtime, camera);
    draw_view(runtime, camera, game_frame(game, 0));
    ui_end_scroll(false);
    return command;
}

/* The tab that makes things happen: modes, shakes and events. */
#include "viewer/app/list.h"
#include "viewer/app/tweaks.h"
#include "viewer/panels/ui.h"
#include "viewer/panels/workbench.h"

static const float NAME_WIDTH = 90;

static void draw_modes(Viewer *viewer)
{
    ui_heading("Modes");
    Name mode;
    SDL_strlcpy(mode, viewer->mode, sizeof mode);
    ui_caption(COLOUR_TEXT, "Default");
    ui_tooltip("The mode that runs when no rule asks for another");
    ui_column(NAME_WIDTH);
    ui_width(-1);
    if (choose_mode(&viewer->catalogue, "##default", "as the scripts say", mode)) {
        tweaks_set_mode(viewer, mode);
    }
    ui_caption(COLOUR_TEXT, "Solo");
    ui_tooltip("A mode that runs whatever the rules ask for. It is not recorded.");
    ui_column(NAME_WIDTH);
    ui_width(-1);
    if (choose_mode(&viewer->catalogue, "##solo", "none", viewer->solo)) {
        tweaks_solo(viewer);
    }
}

static void draw_shakes(Viewer *viewer)
{
    ui_heading("Shakes");
    bool first = true;
    for (size_t i = 0; i < arrlenu(viewer->catalogue.scripts); i++) {
        const ListedScript *script = &viewer->catalogue.scripts[i];
        if (script->kind != MCAM_SCRIPT_SHAKE) {
            continue;
        }
        if (!first) {
            ui_flow(script->name);
        }
        first = false;
        if (ui_named_button(script->name)) {
            tweaks_shake(viewer, script->name);
        }
        ui_tooltip(script->help);
    }
}

/* With the fields that the game's own events have, so that any handler finds what it reads. */
static void send_event(Viewer *viewer, const char *type)
{
    const vec3s feet = game_frame(viewer->playback.game, 0)->subject;
    tweaks_send_event(
        viewer, type,
        json_pack("{s:[fff],s:f,s:f}", "position", feet.x, feet.y, feet.z, "speed", 10.0, "strength", 1.0));
}

static void draw_events(Viewer *viewer)
{
    ui_heading("Events");
    ui_push_id("events");
    for (size_t i = 0; i < arrlenu(viewer->catalogue.events); i++) {
        const char *type = viewer->catalogue.events[i];
        if (i > 0) {
            ui_flow(type);
        }
        if (ui_named_button(type)) {
            send_event(viewer, type);
        }
    }
    ui_pop_id();
    ui_width(-1);
    if (ui_text_field("##event", "another type, then Enter", viewer->typed_event, sizeof viewer->typed_event) &&
        viewer->typed_event[0]) {
        send_event(viewer, viewer->typed_event);
    }
    ui_text(COLOUR_DIM, "Each is sent with the subject's position, a speed of 10 and a strength of 1.");
}

void try_draw(Viewer *viewer)
{
    const bool paused = viewer->playback.transport == TRANSPORT_PAUSED;
    ui_begin_scroll("try", 0);
    draw_modes(viewer);
    ui_begin_disabled(paused);
    draw_shakes(viewer);
    draw_events(viewer);
    ui_end_disabled();
    if (paused) {
        ui_text(COLOUR_WARNING, "Shakes and events need time to run. Press P.");
    }
    ui_end_scroll(false);
}

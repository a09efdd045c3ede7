/* The tab that triggers modes, shakes and events by hand. */
#include "viewer/list.h"
#include "viewer/panels/tabs.h"

static const float NAME_WIDTH = 90;

static void draw_modes(Playtest *playtest)
{
    ui_heading("Modes");
    NameText mode;
    SDL_strlcpy(mode, playtest->mode, sizeof mode);
    ui_caption(COLOUR_TEXT, "Default");
    ui_tooltip("The mode that runs when no rule asks for another");
    ui_column(NAME_WIDTH);
    ui_width(-1);
    if (mode_choice(&playtest->catalogue, "##default", "chosen by the scripts", mode)) {
        playtest_set_mode(playtest, mode);
    }
    ui_caption(COLOUR_TEXT, "Solo");
    ui_tooltip("A mode that runs whatever the rules ask for. It is not recorded.");
    ui_column(NAME_WIDTH);
    ui_width(-1);
    if (mode_choice(&playtest->catalogue, "##solo", "none", playtest->solo)) {
        playtest_apply_solo(playtest);
    }
}

static void draw_shakes(Playtest *playtest)
{
    ui_heading("Shakes");
    bool first = true;
    for (size_t i = 0; i < arrlenu(playtest->catalogue.scripts); i++) {
        const ListedScript *script = &playtest->catalogue.scripts[i];
        if (script->kind != MCAM_SCRIPT_SHAKE) {
            continue;
        }
        if (!first) {
            ui_same_line_if_fits(script->name);
        }
        first = false;
        if (ui_named_button(script->name)) {
            playtest_shake(playtest, script->name);
        }
        ui_tooltip(script->help);
    }
}

/* With the fields that the game's own events have, so that any handler finds what it reads. */
static void send_event(Playtest *playtest, const char *type)
{
    const vec3s feet = game_frame(playtest->playback.game, 0)->subject;
    playtest_send_event(
        playtest, type,
        json_pack("{s:[fff],s:f,s:f}", "position", feet.x, feet.y, feet.z, "speed", 10.0, "strength", 1.0));
}

static void draw_events(NameText typed_event, Playtest *playtest)
{
    ui_heading("Events");
    ui_push_id("events");
    for (size_t i = 0; i < arrlenu(playtest->catalogue.events); i++) {
        const char *type = playtest->catalogue.events[i];
        if (i > 0) {
            ui_same_line_if_fits(type);
        }
        if (ui_named_button(type)) {
            send_event(playtest, type);
        }
    }
    ui_pop_id();
    ui_width(-1);
    if (ui_text_field("##event", "another type, then Enter", typed_event, sizeof(NameText)) && typed_event[0]) {
        send_event(playtest, typed_event);
    }
    ui_text(COLOUR_DIM, "Each is sent with the subject's position, a speed of 10 and a strength of 1.");
}

void try_draw(NameText typed_event, Playtest *playtest)
{
    const bool paused = playtest->playback.transport == TRANSPORT_PAUSED;
    ui_begin_scroll("try", 0);
    draw_modes(playtest);
    ui_begin_disabled(paused);
    draw_shakes(playtest);
    draw_events(typed_event, playtest);
    ui_end_disabled();
    if (paused) {
        ui_text(COLOUR_WARNING, "Shakes and events do not play while paused. Press P.");
    }
    ui_end_scroll(false);
}

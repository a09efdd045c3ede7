/* The tab that triggers modes, sequences, shakes and events by hand. */
#include "viewer/list.h"
#include "viewer/panels/tabs.h"

static const float NAME_WIDTH = 90;
static const float BUTTON_WIDTH = 48;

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

/* The row is there when nothing plays too, so that what is below does not jump. */
static void draw_sequence_controls(Playtest *playtest)
{
    const mcam_sequence_info *playing = mcam_get_sequence(playtest->runtime, game_camera(playtest->playback.game, 0));
    ShotSpan shot;
    const bool is_on = playing && shot_read(&shot, playtest->runtime, playing->name, playing->shot, 0);
    ui_begin_disabled(!is_on || playtest->playback.transport == TRANSPORT_PAUSED);
    if (ui_button("Stop", BUTTON_WIDTH, false)) {
        playtest_stop_sequence(playtest);
    }
    ui_tooltip("end the sequence, and blend back");
    ui_same_line();
    ui_begin_disabled(is_on && !playing->skippable);
    if (ui_button("Skip", BUTTON_WIDTH, false)) {
        playtest_skip_sequence(playtest);
    }
    ui_tooltip("cut to its end, as the player can");
    ui_end_disabled();
    if (is_on && shot.awaited[0]) {
        char label[sizeof shot.awaited + 8];
        snprintf(label, sizeof label, "Send %s", shot.awaited);
        ui_same_line();
        if (ui_named_button(label)) {
            send_event(playtest, shot.awaited);
        }
        ui_tooltip("the event that this shot waits for");
    }
    ui_end_disabled();
}

static void draw_sequences(Playtest *playtest)
{
    Playback *playback = &playtest->playback;
    const mcam_sequence_info *playing = mcam_get_sequence(playtest->runtime, game_camera(playback->game, 0));
    const ListedScript *played = NULL;
    const ListedScript *looped = NULL;
    size_t count = 0;
    for (size_t i = 0; i < arrlenu(playtest->catalogue.scripts); i++) {
        const ListedScript *script = &playtest->catalogue.scripts[i];
        if (script->kind != MCAM_SCRIPT_SEQUENCE) {
            continue;
        }
        if (count++ == 0) {
            ui_heading("Sequences");
        }
        const bool is_looping = playback->looping && strcmp(playback->rehearsal.sequence, script->name) == 0;
        ui_push_id(script->key);
        played = ui_button("Play", BUTTON_WIDTH, false) ? script : played;
        ui_tooltip("from its start; a replay gets it at its end");
        ui_same_line();
        looped = ui_button("Loop", BUTTON_WIDTH, is_looping) ? script : looped;
        ui_tooltip("loop it at the end of the run, while you edit it");
        ui_same_line();
        ui_caption(playing && strcmp(playing->name, script->name) == 0 ? COLOUR_GOOD : COLOUR_TEXT, "%s", script->name);
        ui_tooltip(script->help);
        ui_pop_id();
    }
    if (count > 0) {
        draw_sequence_controls(playtest);
    }
    /* Last, since these may replace the camera that was being described. */
    if (played) {
        playtest_play_sequence(playtest, played->name);
    } else if (looped) {
        playback_rehearse(playback, looped->name, true);
    }
}

void try_draw(NameText typed_event, Playtest *playtest)
{
    const bool paused = playtest->playback.transport == TRANSPORT_PAUSED;
    ui_begin_scroll("try", 0);
    draw_modes(playtest);
    draw_sequences(playtest);
    ui_begin_disabled(paused);
    draw_shakes(playtest);
    draw_events(typed_event, playtest);
    ui_end_disabled();
    if (paused) {
        ui_text(COLOUR_WARNING, "Shakes and events do not play while paused. Press P.");
    }
    ui_end_scroll(false);
}

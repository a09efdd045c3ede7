/* The tab that triggers modes, sequences, shakes and events, and sets facts and actions, by hand. */
#include "core/value.h"
#include "core/value_box.h"
#include "viewer/list.h"
#include "viewer/model/trial.h"
#include "viewer/panels/tabs.h"

static const float NAME_WIDTH = 90;
static const float BUTTON_WIDTH = 48;
static const float TYPE_WIDTH = 124;
static const float VALUE_WIDTH = 106;
static const float CROSS_WIDTH = 26;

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

static void show_fault(const Fault *fault)
{
    if (fault->text[0]) {
        ui_text(COLOUR_ERROR, "%s", fault->text);
    }
}

/* The user's fields go over those that the game's own events have, so that any handler finds what it reads. */
static void send_event(TryTab *tab, Playtest *playtest, const char *type)
{
    const Frame *frame = game_frame(playtest->playback.game, 0);
    const vec3s feet = frame->subject;
    tab->event_fault.text[0] = '\0';
    json_t *own = trial_parse(playtest->runtime, tab->fields, &tab->event_fault);
    if (!own) {
        return;
    }
    json_t *fields = json_pack("{s:[fff],s:f,s:f}", "position", feet.x, feet.y, feet.z, "speed", 10.0, "strength", 1.0);
    json_object_update_new(fields, own);
    if (json_object_size(fields) > MAX_EVENT_FIELDS) {
        fault_set(&tab->event_fault, "an event may have %d fields, and no more", MAX_EVENT_FIELDS);
        json_decref(fields);
    } else {
        playtest_send_event(playtest, type, fields);
    }
}

static void draw_events(TryTab *tab, Playtest *playtest)
{
    ui_heading("Events");
    ui_push_id("events");
    for (size_t i = 0; i < arrlenu(playtest->catalogue.events); i++) {
        const char *type = playtest->catalogue.events[i];
        if (i > 0) {
            ui_same_line_if_fits(type);
        }
        if (ui_named_button(type)) {
            SDL_strlcpy(tab->event, type, sizeof tab->event);
            send_event(tab, playtest, type);
        }
    }
    ui_pop_id();
    ui_width(TYPE_WIDTH);
    bool sends = ui_text_field("##event", "any type", tab->event, sizeof tab->event);
    ui_tooltip("Enter sends it");
    ui_same_line();
    ui_width(-1);
    sends |= ui_text_field("##fields", "speed = 4, side = \"left\"", tab->fields, sizeof tab->fields);
    ui_tooltip("Fields for each event that is sent, as in a Lua table. Unless they say otherwise, it has the subject's "
               "position, a speed of 10 and a strength of 1.");
    if (sends && tab->event[0]) {
        send_event(tab, playtest, tab->event);
    } else if (sends) {
        fault_set(&tab->event_fault, "give the event a type, or press one of the buttons");
    }
    show_fault(&tab->event_fault);
}

/* A change makes a new frame, which ends the answer that the rows are read from. So it waits until they are drawn. */
typedef struct TryChange {
    json_t *facts;
    NameText name;
    json_t *lets_go_in;
    bool sets_action, held;
} TryChange;

static void change_fact(TryChange *change, const char *name, json_t *value)
{
    change->facts = change->facts ? change->facts : json_object();
    json_object_set_new(change->facts, name, value);
}

/* A row's name is yellow while it is laid over a replay, and the row then ends in a button that lets it go. */
static void begin_named_row(const json_t *tried, const char *name)
{
    ui_push_id(name);
    ui_label(json_object_get(tried, name) ? COLOUR_WARNING : COLOUR_TEXT, name, TYPE_WIDTH);
    ui_tooltip(ui_text_size(name).x > TYPE_WIDTH ? name : "");
    ui_same_line();
}

static void end_named_row(TryChange *change, json_t *tried, const char *name)
{
    if (json_object_get(tried, name)) {
        ui_column(TYPE_WIDTH + VALUE_WIDTH + CROSS_WIDTH + 18);
        if (ui_button("Let go", 0, false)) {
            change->lets_go_in = tried;
            SDL_strlcpy(change->name, name, sizeof change->name);
        }
        ui_tooltip("back to what the run has");
    }
    ui_pop_id();
}

static void draw_fact(TryChange *change, Playtest *playtest, const mcam_value *fact)
{
    begin_named_row(playtest->tried_facts.now, fact->key);
    bool is_on = fact->type == MCAM_BOOLEAN && fact->as.boolean;
    float number = fact->type == MCAM_NUMBER ? (float)fact->as.number : 0;
    if (fact->type == MCAM_NUMBER) {
        ui_width(VALUE_WIDTH);
        if (ui_drag("##number", &number, 1, -1e9F, 1e9F)) {
            change_fact(change, fact->key, json_real(shortest_decimal(number)));
        }
    } else if (fact->type != MCAM_BOOLEAN) {
        ui_label(COLOUR_DIM, text_fitted(value_text(fact).text, VALUE_WIDTH).text, VALUE_WIDTH);
    } else if (ui_checkbox("##on", &is_on)) {
        change_fact(change, fact->key, json_boolean(is_on));
    }
    if (fact->type != MCAM_NIL) {
        ui_column(TYPE_WIDTH + VALUE_WIDTH + 12);
        if (ui_button("\u00D7", CROSS_WIDTH, false)) {
            change_fact(change, fact->key, json_null());
        }
        ui_tooltip("remove this fact");
    }
    end_named_row(change, playtest->tried_facts.now, fact->key);
}

static void draw_facts(TryTab *tab, TryChange *change, Playtest *playtest, const mcam_value *facts)
{
    ui_heading("Facts");
    ui_push_id("facts");
    ui_width(-1);
    if (ui_text_field("##facts", "health = 0.2, then Enter", tab->facts, sizeof tab->facts)) {
        tab->fact_fault.text[0] = '\0';
        change->facts = trial_parse(playtest->runtime, tab->facts, &tab->fact_fault);
        if (change->facts && json_object_size(change->facts) == 0 && tab->facts[0]) {
            fault_set(&tab->fact_fault, "that sets nothing; to remove a fact, press its \u00D7");
        } else if (change->facts) {
            tab->facts[0] = '\0';
        }
    }
    show_fault(&tab->fact_fault);
    for (uint32_t i = 0; facts && i < facts->as.table.count; i++) {
        draw_fact(change, playtest, &facts->as.table.entries[i]);
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(playtest->tried_facts.now, name, value)
    {
        if (!mcam_field(facts, name)) {
            draw_fact(change, playtest, &(mcam_value){.type = MCAM_NIL, .key = name});
        }
    }
    ui_pop_id();
}

/* An object with a key for each: the game's that can be held, the mods', and any other that is held or tried. */
static json_t *list_actions(const Playtest *playtest, const mcam_value *held)
{
    json_t *names = json_pack("{s:n,s:n,s:n}", "aim", "crouch", "sprint");
    const mcam_action_info *action = NULL;
    for (uint32_t i = 0; (action = mcam_get_action(playtest->runtime, i)); i++) {
        json_object_set_new(names, action->name, json_null());
    }
    json_object_update(names, playtest->tried_actions.now);
    for (uint32_t i = 0; held && i < held->as.table.count; i++) {
        json_object_set_new(names, held->as.table.entries[i].key, json_null());
    }
    return names;
}

static void change_action(TryChange *change, const char *name, bool held)
{
    SDL_strlcpy(change->name, name, sizeof change->name);
    change->sets_action = true;
    change->held = held;
}

static void draw_actions(TryTab *tab, TryChange *change, Playtest *playtest, const mcam_value *held)
{
    ui_heading("Held actions");
    ui_push_id("actions");
    json_t *names = list_actions(playtest, held);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(names, name, value)
    {
        bool is_held = value_is_set(held, name);
        begin_named_row(playtest->tried_actions.now, name);
        if (ui_checkbox("##held", &is_held)) {
            change_action(change, name, is_held);
        }
        end_named_row(change, playtest->tried_actions.now, name);
    }
    json_decref(names);
    ui_width(-1);
    if (ui_text_field("##action", "another to hold, then Enter", tab->action, sizeof tab->action) && tab->action[0]) {
        change_action(change, tab->action, true);
    }
    show_fault(&tab->action_fault);
    ui_pop_id();
}

static void draw_facts_and_actions(TryTab *tab, Playtest *playtest)
{
    const mcam_value *why = mcam_get_why(playtest->runtime, game_camera(playtest->playback.game, 0));
    TryChange change = {0};
    draw_facts(tab, &change, playtest, mcam_field(why, "facts"));
    draw_actions(tab, &change, playtest, mcam_field(why, "actions"));
    if (json_object_size(change.facts) > 0) {
        trial_set_facts(playtest, json_incref(change.facts));
    } else if (change.lets_go_in) {
        trial_let_go(playtest, change.lets_go_in, change.name);
    } else if (change.sets_action && trial_set_action(playtest, change.name, change.held, &tab->action_fault)) {
        tab->action_fault.text[0] = tab->action[0] = '\0';
    }
    json_decref(change.facts);
}

/* The row is there when nothing plays too, so that what is below does not jump. */
static void draw_sequence_controls(TryTab *tab, Playtest *playtest)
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
            send_event(tab, playtest, shot.awaited);
        }
        ui_tooltip("the event that this shot waits for");
    }
    ui_end_disabled();
}

static void draw_sequences(TryTab *tab, Playtest *playtest)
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
        draw_sequence_controls(tab, playtest);
    }
    /* Last, since these may replace the camera that was being described. */
    if (played) {
        playtest_play_sequence(playtest, played->name);
    } else if (looped) {
        playback_rehearse(playback, looped->name, true);
    }
}

void try_draw(TryTab *tab, Playtest *playtest)
{
    const bool paused = playtest->playback.transport == TRANSPORT_PAUSED;
    ui_begin_scroll("try", 0);
    draw_modes(playtest);
    draw_sequences(tab, playtest);
    ui_begin_disabled(paused);
    draw_shakes(playtest);
    draw_events(tab, playtest);
    ui_end_disabled();
    if (paused) {
        ui_text(COLOUR_WARNING, "These do not play while paused. Press P.");
    } else {
        const bool is_live = playtest->playback.transport == TRANSPORT_LIVE;
        ui_text(COLOUR_DIM, is_live ? "These are recorded." : "These happen once, and are not recorded.");
    }
    draw_facts_and_actions(tab, playtest);
    ui_end_scroll(false);
}

void try_draw_notice(const Playtest *playtest, const Shown *shown, Area room)
{
    json_t *const tried[] = {playtest->tried_facts.now, playtest->tried_actions.now};
    char text[512] = "";
    for (size_t i = 0; i < COUNT_OF(tried); i++) {
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach(tried[i], name, value)
        {
            SDL_strlcat(text, text[0] ? ", " : "trying ", sizeof text);
            SDL_strlcat(text, name, sizeof text);
        }
    }
    if (text[0]) {
        const FittedText fitted = text_fitted(text, room.width / 3);
        const float width = ui_text_size(fitted.text).x + 18;
        const float margin = shown->debug && !shown->observer ? 196 : 10; /* for the blend's bars */
        const Area chip = {room.x + room.width - width - margin, room.y + 10, width, 25};
        ui_draw_box(chip, 6, colour_faded(COLOUR_PANEL, 0.8F));
        ui_draw_text((Spot){chip.x + 9, chip.y + 5}, COLOUR_WARNING, fitted.text);
    }
}

/* The panel that adds markers to the level, and edits their fields. */
#include <stdlib.h>
#include <string.h>

#include "sim/level/placed.h"
#include "viewer/list.h"
#include "viewer/panels/tabs.h"

static const float NAME_WIDTH = 64;
static const float FARTHEST = 1e6F; /* metres */

static const char *const KIND_NAMES[] = {
    [MCAM_MARKER_POSE] = "pose", [MCAM_MARKER_PATH] = "path", [MCAM_MARKER_VOLUME] = "volume"};

/* The floor under what the observer looks at, or under the subject. */
static vec3s floor_in_view(const Playtest *playtest, const Shown *shown, const Observer *observer)
{
    const Frame *frame = game_frame(playtest->playback.game, 0);
    const bool has_slid = shown->observer && observer->fixed;
    return frame_unshifted(frame, has_slid ? observer_floor(observer, playtest->runtime) : frame->subject);
}

static ViewerCommand draw_adding(MarkerEditor *editor, Playtest *playtest, vec3s floor)
{
    static const struct {
        const char *label;
        mcam_marker_kind kind;
    } buttons[] = {{"Pose", MCAM_MARKER_POSE}, {"Volume", MCAM_MARKER_VOLUME}, {"Path", MCAM_MARKER_PATH}};
    ViewerCommand command = COMMAND_NONE;
    ui_caption(COLOUR_TEXT, "Add");
    ui_column(NAME_WIDTH);
    command_button("This view", 0, false, COMMAND_SAVE_VIEW, &command);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        ui_same_line_if_fits(buttons[i].label);
        if (ui_button(buttons[i].label, 0, false)) {
            editor_add(editor, playtest, buttons[i].kind, floor);
        }
    }
    return command;
}

static void draw_choice(MarkerEditor *editor, Playtest *playtest, Observer *observer)
{
    const Level *level = game_level(playtest->playback.game);
    const char *own_name = editor->draft.name[0] ? editor->draft.name : KIND_NAMES[editor->draft.kind];
    ui_caption(COLOUR_TEXT, "Edit");
    ui_column(NAME_WIDTH);
    ui_width(-1);
    if (!ui_begin_choice("##marker", editor->has_selection ? own_name : "click a marker, or choose one")) {
        return;
    }
    uint32_t chosen = UINT32_MAX;
    for (uint32_t i = 0; i < level->marker_count; i++) {
        const mcam_marker_def *def = &level->markers[i].def;
        char label[sizeof(NameText) + 32];
        snprintf(label, sizeof label, "%u  %s  %s", i + 1, KIND_NAMES[def->kind], def->name ? def->name : "");
        if (!level->markers[i].is_replaced && ui_option(label, editor->has_selection && i == editor->selected)) {
            chosen = i;
        }
    }
    ui_end_choice();
    if (chosen != UINT32_MAX) {
        editor_select(editor, playtest, chosen);
        const vec3s shift = frame_shift_since(game_frame(playtest->playback.game, 0), NULL);
        observer->focus = editor->has_selection ? glms_vec3_add(*editor_position(editor), shift) : observer->focus;
        observer->fixed = true;
    }
}

static void begin_row(const char *caption, const char *help)
{
    ui_caption(COLOUR_TEXT, "%s", caption);
    ui_tooltip(help);
    ui_column(NAME_WIDTH);
    ui_width(-1);
}

static bool text_row(const char *caption, const char *hint, char *text, unsigned size)
{
    char before[MARKER_TEXT_SIZE];
    SDL_strlcpy(before, text, sizeof before);
    begin_row(caption, "");
    ui_push_id(caption);
    ui_text_field("##text", hint, text, size);
    ui_pop_id();
    return strcmp(before, text) != 0;
}

static bool draw_fields(MarkerEditor *editor, bool is_placed)
{
    MarkerDraft *draft = &editor->draft;
    /* A level's own marker is replaced by its name, so that must stay. */
    ui_begin_disabled(!is_placed);
    bool is_changed = text_row("name", "", draft->name, sizeof draft->name);
    ui_end_disabled();
    ui_begin_disabled(draft->has_long_text);
    is_changed |= text_row("tags", "such as camera_trigger, confine or rail", draft->tags, sizeof draft->tags);
    is_changed |= text_row("data", "such as fov = 40, track = true", draft->data, sizeof draft->data);
    ui_end_disabled();
    begin_row("at", "Metres. Drag, or Ctrl-click to type");
    is_changed |= ui_drag("##at", editor_position(editor)->raw, 3, -FARTHEST, FARTHEST);
    if (draft->kind == MCAM_MARKER_PATH) {
        return ui_checkbox("closed", &draft->closed) || is_changed;
    }
    float angles[] = {draft->rotation.yaw, draft->rotation.pitch, draft->rotation.roll};
    begin_row("turn", "Yaw, pitch and roll, in degrees");
    is_changed |= ui_drag("##turn", angles, 3, -360, 360);
    draft->rotation = (mcam_angles){angles[0], angles[1], angles[2]};
    if (draft->kind == MCAM_MARKER_VOLUME) {
        begin_row("size", "Metres");
        is_changed |= ui_drag("##size", draft->size.raw, 3, 0.01F, FARTHEST);
    }
    return is_changed;
}

static void draw_selected(MarkerEditor *editor, Playtest *playtest, vec3s floor)
{
    const Level *level = game_level(playtest->playback.game);
    const bool is_placed = editor_can_delete(editor, level);
    const bool can_change = editor_can_change(editor, level);
    const mcam_marker_kind kind = editor->draft.kind;
    ui_begin_disabled(!can_change);
    editor->is_changed |= draw_fields(editor, is_placed);
    const bool adds = kind == MCAM_MARKER_PATH
                          ? ui_button("Add a point", 0, false)
                          : kind == MCAM_MARKER_POSE && editor->draft.name[0] && ui_button("Add its trigger", 0, false);
    ui_end_disabled();
    if (kind == MCAM_MARKER_PATH || (kind == MCAM_MARKER_POSE && editor->draft.name[0])) {
        ui_same_line();
    }
    ui_begin_disabled(!is_placed);
    const bool deletes = ui_button("Delete", 0, false);
    ui_end_disabled();
    if (!is_placed) {
        ui_text(COLOUR_DIM, can_change ? "This is the level's own. A change saves a copy, which takes its place."
                                       : "This is the level's own. Give it a name there to change it here.");
    }
    if (adds && kind == MCAM_MARKER_PATH) {
        editor_add_point(editor, playtest);
    } else if (adds) {
        editor_add_trigger(editor, playtest, floor);
    } else if (deletes) {
        editor_delete(editor, playtest, false);
    }
}

static void draw_undoing(MarkerEditor *editor, Playtest *playtest)
{
    for (int step = -1; step <= 1; step += 2) {
        ui_begin_disabled(!editor_can_undo(editor, step));
        if (ui_button(step < 0 ? "Undo" : "Redo", 0, false)) {
            editor_undo(editor, playtest, step);
        }
        ui_end_disabled();
        ui_same_line();
    }
    char *path = editor->level_path[0] ? placed_path(editor->level_path) : NULL;
    ui_label(COLOUR_DIM, path ? path_last_part(path) : "", ui_width_left());
    ui_tooltip("Each change is saved here at once, beside the level");
    free(path);
}

static ViewerCommand draw_without_level(void)
{
    ViewerCommand command = COMMAND_NONE;
    ui_text(COLOUR_DIM, "Markers are saved beside a level's file, and this run has none. Frame a shot in the observer, "
                        "and copy its numbers for your own editor.");
    command_button("Copy this view", 0, false, COMMAND_SAVE_VIEW, &command);
    return command;
}

ViewerCommand place_draw(MarkerEditor *editor, Playtest *playtest, const Shown *shown, Observer *observer)
{
    const vec3s floor = floor_in_view(playtest, shown, observer);
    if (!game_level(playtest->playback.game)->source.path) {
        return draw_without_level();
    }
    ui_begin_scroll("place", UI_ROW);
    ui_heading("Markers");
    const ViewerCommand command = draw_adding(editor, playtest, floor);
    draw_choice(editor, playtest, observer);
    ui_separator();
    if (editor->has_selection) {
        char id[16];
        snprintf(id, sizeof id, "%u", editor->selected);
        ui_push_id(id);
        draw_selected(editor, playtest, floor);
        ui_pop_id();
    }
    ui_text(COLOUR_DIM, shown->observer
                            ? "Drag a dot to slide it, an arrow to move it, a ring to turn it and a face's dot "
                              "to resize it. Ctrl snaps. Delete deletes, and Ctrl-Z undoes."
                            : "Press F4 to pick and drag markers in the observer.");
    ui_end_scroll(false);
    draw_undoing(editor, playtest);
    return command;
}

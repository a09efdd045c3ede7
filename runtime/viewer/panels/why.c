/* The tab that says why the camera is where it is: what it was told, what its scripts made of that, and its view. */
#include <stdarg.h>

#include "core/value.h"
#include "viewer/list.h"
#include "viewer/panels/chain.h"
#include "viewer/panels/tabs.h"

static const float SECOND_COLUMN = 126;
static const double EVENT_SECONDS = 3; /* for which an event stays in the list */

/* The keys that a row shows by itself. */
static const char *const SHOWN_KEYS[] = {"kind", "script", "key", "stage", "param", "by", "file", "line", "code", NULL};
static const char *const TYPE_KEY[] = {"type", NULL};

/* One of the tables of mcam_get_why's answer. */
typedef struct WhyPart {
    WhyPath path;
    mcam_value table;
    const mcam_value *items;
    uint32_t count;
} WhyPart;

static WhyPart part_of(const char *key, const mcam_value *table)
{
    const mcam_value found = table ? *table : mcam_table(NULL, NULL, 0);
    return (WhyPart){path_step(&(WhyPath){0}, key, 0), found, found.as.table.entries, found.as.table.count};
}

static WhyPart find_part(const mcam_value *why, const char *key)
{
    return part_of(key, mcam_field(why, key));
}

static void put_field(Outline *outline, const WhyPath *path, const mcam_value *table, const char *key)
{
    const WhyPath field = path_step(path, key, 0);
    outline_value(outline, &field, mcam_field(table, key));
}

static void tip_source(Outline *outline, const mcam_value *made)
{
    if (mcam_field(made, "line")) {
        outline_tip(outline, "%s:%.0f\n%s", value_string(made, "file", ""), value_number(made, "line", 0),
                    value_string(made, "code", ""));
    } else {
        outline_tip(outline, "%s", value_string(made, "file", ""));
    }
}

static void draw_details(Outline *outline, const WhyPath *path, const mcam_value *made)
{
    if (mcam_field(made, "code")) {
        outline_row(outline, 2);
        outline_left(outline, COLOUR_TEXT, value_string(made, "code", ""));
        tip_source(outline, made);
    }
    outline_entries(outline, path, made, 1, SHOWN_KEYS);
}

static void draw_table(Outline *outline, const char *heading, WhyPart part)
{
    if (outline_heading(outline, heading, part.count == 0)) {
        outline_entries(outline, &part.path, &part.table, 0, NULL);
    }
}

static void draw_event(Outline *outline, const WhyPath *path, const mcam_value *event, Colour colour, const char *when)
{
    outline_row(outline, 0);
    const bool is_open = outline_fold(outline, path, false);
    outline_right(outline, COLOUR_DIM, when);
    outline_left(outline, colour, event_type(event));
    if (is_open) {
        outline_entries(outline, path, event, 1, TYPE_KEY);
    }
}

/* An event lasts for one frame, which is too short to read or to find, so the last few stay. Room is kept for them, so
 * that what is below does not jump. */
static void draw_events(Outline *outline, const mcam_value *why, const History *history, double now)
{
    enum { LEAST_ROWS = 2 };
    const WhyPart parts[] = {find_part(why, "events"), find_part(why, "emitted")};
    uint32_t rows = 0;
    if (!outline_heading(outline, "Events", false)) {
        return;
    }
    for (const WhyPart *part = parts; part < parts + COUNT_OF(parts); part++) {
        for (uint32_t i = 0; i < part->count; i++, rows++) {
            const WhyPath path = path_to_entry(&part->path, &part->table, i);
            draw_event(outline, &path, &part->items[i], COLOUR_WARNING, part == parts ? "received" : "emitted");
        }
    }
    const double latest = rows > 0 ? now - 1e-9 : now;
    for (size_t i = arrlenu(history->events); i-- > 0 && rows < LEAST_ROWS;) {
        const PastEvent *past = &history->events[i];
        if (past->time <= latest && past->time > now - EVENT_SECONDS) {
            char when[32];
            snprintf(when, sizeof when, "%.2f s ago", now - past->time);
            const WhyPath path = path_step(&parts[0].path, event_type(past->event), 0);
            draw_event(outline, &path, past->event, COLOUR_TEXT, when);
            rows++;
        }
    }
    for (; rows < LEAST_ROWS; rows++) {
        outline_row(outline, 1);
        outline_left(outline, COLOUR_DIM, rows == 0 ? "none lately" : "");
    }
}

/* A shot's request is made in the name of its sequence. */
static bool is_shots(const mcam_request_info *request, const mcam_sequence_info *playing)
{
    const char *colon = strchr(request->by, ':');
    return playing && colon && strcmp(colon + 1, playing->name) == 0;
}

static void draw_requests(Outline *outline, mcam_runtime *runtime, mcam_camera_id camera)
{
    const mcam_sequence_info *playing = mcam_get_sequence(runtime, camera);
    const bool is_open = outline_heading(outline, "Requests", false);
    const mcam_request_info *request = NULL;
    for (uint32_t i = 0; is_open && (request = mcam_get_request(runtime, camera, i)); i++) {
        const Colour colour = request->won ? COLOUR_GOOD : COLOUR_TEXT;
        const char *extreme = request->priority > 0 ? "highest" : "lowest";
        char shot[MCAM_MAX_NAME + 32];
        snprintf(shot, sizeof shot, "%s, shot %u", playing ? playing->name : "", playing ? playing->shot + 1 : 0);
        outline_row(outline, 1);
        outline_right(outline, colour, fabs(request->priority) < 1e9 ? number_text(request->priority).text : extreme);
        outline_left(outline, colour, request->mode);
        outline_at(outline, SECOND_COLUMN, colour, is_shots(request, playing) ? shot : request->by);
        outline_tip(outline, "The mode, who asks for it, and the priority");
    }
}

PRINTF_LIKE(3) static void draw_row(Outline *outline, const char *name, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    outline_row(outline, 1);
    outline_left(outline, COLOUR_DIM, name);
    outline_at(outline, SECOND_COLUMN, COLOUR_TEXT, text);
    outline_tip(outline, "%s", text);
}

static void draw_shot(Outline *outline, mcam_runtime *runtime, mcam_camera_id camera)
{
    const mcam_sequence_info *playing = mcam_get_sequence(runtime, camera);
    ShotSpan shot;
    if (playing && shot_read(&shot, runtime, playing->name, playing->shot, 0) &&
        outline_heading(outline, "Sequence", false)) {
        draw_row(outline, "name", "%s, at %.2f s", shot.sequence, playing->time);
        draw_row(outline, "shot", "%u, on line %u, at %.2f s", shot.index + 1, shot.line, playing->shot_time);
        draw_row(outline, "asks for", "%s", shot.label);
        draw_row(outline, "lasts", "%s", shot_length(&shot).text);
    }
}

static void draw_adjustments(Outline *outline, WhyPart part)
{
    const bool is_open = outline_heading(outline, "Adjusted params", part.count == 0);
    for (uint32_t i = 0; is_open && i < part.count; i++) {
        const mcam_value *made = &part.items[i];
        const mcam_value *to = mcam_field(made, "to");
        const WhyPath path = path_to_entry(&part.path, &part.table, i);
        outline_row(outline, 0);
        if (to && to->type != MCAM_VECTOR && to->type != MCAM_TABLE) {
            put_field(outline, &path, made, "to");
            outline_right(outline, COLOUR_DIM, "to");
            put_field(outline, &path, made, "from");
        }
        const bool has_details = outline_fold(outline, &path, false);
        outline_left(outline, COLOUR_TEXT, value_string(made, "param", "and more"));
        outline_row(outline, 2);
        outline_right(outline, COLOUR_DIM, place_text(made).text);
        outline_left(outline, COLOUR_DIM, "by");
        outline_left(outline, COLOUR_DIM, value_string(made, "by", "other rules"));
        tip_source(outline, made);
        if (has_details) {
            draw_details(outline, &path, made);
        }
    }
}

static bool has_same(const mcam_value *a, const mcam_value *b, const char *key)
{
    return value_equal(mcam_field(a, key), mcam_field(b, key));
}

static bool pose_is_unchanged(const mcam_value *pose, const mcam_value *before)
{
    static const char *const KEYS[] = {"yaw", "pitch", "roll", "fov", "near_plane", "orthographic"};
    bool is_same = value_number(pose, "moved", 0) < 0.0005;
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        is_same = is_same && fabs(value_number(pose, KEYS[i], 0) - value_number(before, KEYS[i], 0)) < 0.0005;
    }
    return is_same;
}

/* A bar of the mode's share, above its first pose. */
static void draw_share(Outline *outline, const WhyPart *scripts, const mcam_value *pose)
{
    for (uint32_t i = 0; i < scripts->count; i++) {
        const mcam_value *mode = &scripts->items[i];
        if (mcam_field(mode, "share") && has_same(mode, pose, "script") && has_same(mode, pose, "key")) {
            const WhyPath path = path_to_entry(&scripts->path, &scripts->table, i);
            outline_row(outline, 1);
            const Area row = outline->row;
            const float share = (float)value_number(mode, "share", 0);
            ui_draw_box((Area){row.x - 3, row.y + 1, (row.width - 52) * share, row.height - 2}, 3, COLOUR_BORDER);
            put_field(outline, &path, mode, "share");
            outline_left(outline, COLOUR_TEXT, value_string(mode, "script", ""));
            outline_left(outline, COLOUR_DIM, value_string(mode, "key", ""));
            outline_tip(outline, "A mode, and its share of the blend");
            return;
        }
    }
}

/* Gives the pose that the mouse is on, counted from 1, or 0. */
static uint32_t draw_poses(Outline *outline, WhyPart part, WhyPart scripts)
{
    uint32_t pointed = 0;
    const bool is_open = outline_heading(outline, "Poses", part.count == 0);
    outline_right(outline, COLOUR_DIM, is_open ? "eye moved, m" : "");
    for (uint32_t i = 0; is_open && i < part.count; i++) {
        const mcam_value *pose = &part.items[i];
        const char *stage = value_string(pose, "stage", "");
        const bool is_first = pose_starts_mode(pose);
        if (is_first) {
            draw_share(outline, &scripts, pose);
        }
        const WhyPath path = path_to_entry(&part.path, &part.table, i);
        const bool is_idle = !is_first && i > 0 && pose_is_unchanged(pose, pose - 1);
        outline_row(outline, 0);
        pointed = outline->is_hovered ? i + 1 : pointed;
        put_field(outline, &path, pose, "moved");
        const bool has_details = outline_fold(outline, &path, false);
        outline_left(outline, COLOUR_DIM, number_text(i + 1).text);
        outline_at(outline, 40, is_idle ? COLOUR_DIM : COLOUR_TEXT, stage);
        outline_at(outline, SECOND_COLUMN, COLOUR_DIM, place_text(pose).text);
        if (has_details) {
            draw_details(outline, &path, pose);
        } else {
            tip_source(outline, pose);
        }
    }
    return pointed;
}

static bool has_entries(const mcam_value *value)
{
    return value && (value->type != MCAM_TABLE || value->as.table.count > 0);
}

static void draw_script(Outline *outline, const WhyPath *path, const mcam_value *script)
{
    static const char *const KEYS[] = {"args", "state"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        const mcam_value *table = mcam_field(script, KEYS[i]);
        const WhyPath own = path_step(path, KEYS[i], 0);
        if (!has_entries(table)) {
            continue;
        }
        outline_row(outline, 0);
        const bool is_open = outline_fold(outline, &own, true);
        outline_value(outline, &own, table->type == MCAM_TABLE ? NULL : table);
        outline_right(outline, COLOUR_DIM, KEYS[i]);
        outline_left(outline, COLOUR_TEXT, value_string(script, "script", ""));
        outline_left(outline, COLOUR_DIM, value_string(script, "key", value_string(script, "kind", "")));
        tip_source(outline, script);
        if (is_open) {
            outline_entries(outline, &own, table, 1, NULL);
        }
    }
}

static void draw_scripts(Outline *outline, WhyPart part)
{
    bool has_any = false;
    for (const mcam_value *script = part.items; part.count > 0 && script < part.items + part.count; script++) {
        has_any = has_any || has_entries(mcam_field(script, "state")) || has_entries(mcam_field(script, "args"));
    }
    const bool is_open = outline_heading(outline, "State and args", !has_any);
    for (uint32_t i = 0; is_open && i < part.count; i++) {
        const WhyPath path = path_to_entry(&part.path, &part.table, i);
        draw_script(outline, &path, &part.items[i]);
    }
}

/* The eye and the lens are the last pose's. */
static void draw_view(Outline *outline, const Frame *frame, WhyPart poses)
{
    static const char *const SKIPPED[] = {"stage", "moved", "forward", NULL};
    const mcam_view *view = &frame->view;
    if (!outline_heading(outline, "View", false)) {
        return;
    }
    if (poses.count > 0) {
        const WhyPath path = path_to_entry(&poses.path, &poses.table, poses.count - 1);
        outline_entries(outline, &path, &poses.items[poses.count - 1], 0, SKIPPED);
    }
    draw_row(outline, "subject", "%s, %.0f%% faded", motion_name(frame->motion), 100 * view->fade);
    if (view->holds_move || view->holds_look) {
        draw_row(outline, "held", "%s",
                 view->holds_move ? (view->holds_look ? "movement and look" : "movement") : "look");
    }
    draw_row(outline, "sweeps", "%u", view->sweeps);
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

ViewerCommand why_draw(Outline *outline, Playtest *playtest, Shown *shown, Observer *observer)
{
    Playback *playback = &playtest->playback;
    const mcam_camera_id camera = game_camera(playback->game, 0);
    const mcam_value *why = mcam_get_why(playtest->runtime, camera);
    const Frame *frame = game_frame(playback->game, 0);
    const mcam_value channels = mcam_table(NULL, frame->channels, frame->channel_count);
    const ViewerCommand command = draw_switches(shown, observer);
    outline_begin(outline, &playtest->plotted);
    draw_table(outline, "Facts", find_part(why, "facts"));
    draw_table(outline, "Held actions", find_part(why, "actions"));
    draw_events(outline, why, &playback->histories[0], frame->time);
    draw_requests(outline, playtest->runtime, camera);
    draw_shot(outline, playtest->runtime, camera);
    draw_adjustments(outline, find_part(why, "adjustments"));
    shown->pointed_pose = draw_poses(outline, find_part(why, "poses"), find_part(why, "scripts"));
    draw_scripts(outline, find_part(why, "scripts"));
    draw_table(outline, "Channels", part_of("channels", &channels));
    draw_view(outline, frame, find_part(why, "poses"));
    outline_end(outline);
    /* Last, since this replaces the camera that was being described. */
    if (outline->clicked.depth > 0) {
        plotted_toggle(&playtest->plotted, playback, &outline->clicked);
    }
    return command;
}

#include "viewer/model/marker_editor.h"

#include <stdlib.h>
#include <string.h>

#include "core/lua_text.h"
#include "sim/level/placed.h"
#include "viewer/list.h"

enum { MAX_UNDOS = 200, MAX_TAGS = 64 };

static const float VOLUME_SIDE = 3; /* metres, for what is added */
static const float POINT_SPACING = 3;
static const float EYE_HEIGHT = 2;

static const Level *level_of(const Playtest *playtest)
{
    return game_level(playtest->playback.game);
}

static uint32_t first_placed(const Level *level)
{
    return level->marker_count - level->placed.count;
}

mcam_marker_def marker_draft_def(const MarkerDraft *draft)
{
    _Static_assert(sizeof(vec3s) == sizeof(mcam_vec3), "the points are handed over as they are");
    return (mcam_marker_def){.kind = draft->kind,
                             .name = draft->name,
                             .position = vec3_to_public(draft->position),
                             .rotation = draft->rotation,
                             .half_size = vec3_to_public(glms_vec3_scale(draft->size, 0.5F)),
                             .points = (const mcam_vec3 *)draft->points,
                             .point_count = (uint32_t)arrlenu(draft->points),
                             .closed = draft->closed};
}

/* Frees `text`. False when it does not fit. */
static bool fill_field(char field[MARKER_TEXT_SIZE], TextBuffer *text, size_t margin)
{
    const size_t length = text->chars.count > 2 * margin ? text->chars.count - 2 * margin : 0;
    snprintf(field, MARKER_TEXT_SIZE, "%.*s", (int)length, length > 0 ? text->chars.items + margin : "");
    text_free(text);
    return length < MARKER_TEXT_SIZE;
}

static void read_texts(MarkerDraft *draft, const LevelMarker *marker)
{
    TextBuffer tags = {.allocator = &must_allocator};
    TextBuffer data = {.allocator = &must_allocator};
    bool are_tags_plain = true;
    for (uint32_t i = 0; marker->tag_names && i < marker->tag_names->as.table.count; i++) {
        const char *tag = marker->tag_names->as.table.entries[i].as.string;
        are_tags_plain = are_tags_plain && !strchr(tag, ',') && tag[0] != ' ' && tag[strlen(tag) - 1] != ' ';
        text_add(&tags, i > 0 ? ", " : "");
        text_add(&tags, tag);
    }
    if (marker->def.data) {
        lua_text_line(&data, marker->def.data);
    }
    const bool tags_fit = fill_field(draft->tags, &tags, 0);
    draft->has_long_text = !fill_field(draft->data, &data, strlen("{ ")) || !tags_fit || !are_tags_plain;
}

static void clear_draft(MarkerEditor *editor)
{
    arrfree(editor->draft.points);
    editor->draft = (MarkerDraft){0};
    editor->is_changed = false;
}

static void read_draft(MarkerEditor *editor, const Level *level, uint32_t index)
{
    clear_draft(editor);
    editor->selected = index;
    editor->has_selection = index < level->marker_count && !level->markers[index].is_replaced;
    editor->versions[0] = level->files.version;
    editor->versions[1] = level->placed.version;
    if (!editor->has_selection) {
        return;
    }
    const mcam_marker_def *def = &level->markers[index].def;
    MarkerDraft *draft = &editor->draft;
    draft->kind = def->kind;
    draft->position = vec3_from_public(def->position);
    draft->size = glms_vec3_scale(vec3_from_public(def->half_size), 2);
    draft->rotation = def->rotation;
    draft->closed = def->closed;
    snprintf(draft->name, sizeof draft->name, "%s", def->name ? def->name : "");
    for (uint32_t i = 0; i < def->point_count; i++) {
        arrput(draft->points, vec3_from_public(def->points[i]));
    }
    editor->point = editor->point < def->point_count ? editor->point : 0;
    read_texts(draft, &level->markers[index]);
}

static void cut_history(MarkerEditor *editor, size_t length)
{
    for (size_t i = length; i < arrlenu(editor->history); i++) {
        free(editor->history[i]);
    }
    list_cut(editor->history, length);
}

/* An edit in a text editor is a step too. */
static void remember(MarkerEditor *editor, const char *text)
{
    if (arrlenu(editor->history) > 0 && strcmp(editor->history[editor->present], text) == 0) {
        return;
    }
    cut_history(editor, editor->present + 1);
    if (arrlenu(editor->history) > MAX_UNDOS) {
        free(editor->history[0]);
        arrdel(editor->history, 0);
    }
    arrput(editor->history, must_copy(text));
    editor->present = arrlenu(editor->history) - 1;
}

void editor_free(MarkerEditor *editor)
{
    clear_draft(editor);
    cut_history(editor, 0);
    arrfree(editor->history);
    free(editor->level_path);
    *editor = (MarkerEditor){0};
}

void editor_follow_level(MarkerEditor *editor, const Level *level)
{
    const char *path = level->source.path ? level->source.path : "";
    if (!editor->level_path || strcmp(editor->level_path, path) != 0) {
        editor_free(editor);
        editor->level_path = must_copy(path);
    } else if (editor->versions[0] == level->files.version && editor->versions[1] == level->placed.version) {
        return;
    }
    remember(editor, level->placed.text ? level->placed.text : "");
    read_draft(editor, level, editor->has_selection ? editor->selected : UINT32_MAX);
}

/* The viewer writes no comments or loops, so a file that it did not write is copied before it is replaced. */
static bool keep_written_file(const Level *level, Console *console, Fault *fault)
{
    char *rewritten = placed_text_with(level, UINT32_MAX, NULL);
    const bool is_ours = strcmp(rewritten, level->placed.text) == 0;
    free(rewritten);
    if (is_ours) {
        return true;
    }
    char *path = placed_path(level->source.path);
    char *copy = must_format("%s.bak", path);
    for (unsigned number = 2; path_is_taken(copy); number++) {
        free(copy);
        copy = must_format("%s.%u.bak", path, number);
    }
    const char *cause = draft_write_file(copy, level->placed.text, strlen(level->placed.text));
    if (cause) {
        fault_at(fault, copy, 0, "cannot write: %s", cause);
    } else {
        console_log(console, MCAM_LOG_INFO, "kept your own %s as %s", path, copy);
    }
    free(copy);
    free(path);
    return !cause;
}

static bool save(Playtest *playtest, const char *text, Fault *fault)
{
    const Level *level = level_of(playtest);
    if (!level->source.path) {
        return fault_set(fault, "markers are saved beside the level, and this floor has no file");
    }
    if (strcmp(text, level->placed.text) == 0) {
        return true;
    }
    if (!keep_written_file(level, playtest->console, fault) ||
        !game_save_markers(playtest->playback.game, text, fault)) {
        return false;
    }
    playtest_note_change(playtest);
    return true;
}

static void report(Playtest *playtest, const Fault *fault)
{
    console_log(playtest->console, MCAM_LOG_WARNING, "%s", fault->text);
}

/* Saves the file with `marker` in place of the selected one, and selects it. Null removes. */
static void save_selected(MarkerEditor *editor, Playtest *playtest, const LevelMarker *marker)
{
    const Level *level = level_of(playtest);
    const bool is_placed = editor->selected >= first_placed(level) && editor->selected < level->marker_count;
    char *text = placed_text_with(level, editor->selected, marker);
    Fault fault;
    if (save(playtest, text, &fault)) {
        remember(editor, text);
        editor->selected = !marker ? UINT32_MAX : (is_placed ? editor->selected : level->marker_count - 1);
    } else {
        report(playtest, &fault);
    }
    free(text);
    read_draft(editor, level, editor->selected);
}

/* Cuts `text` into the names. */
static mcam_value split_tags(char *text, mcam_value names[MAX_TAGS + 1])
{
    uint32_t count = 0;
    for (char *name = text + strspn(text, ", "); *name && count <= MAX_TAGS; name += strspn(name, ", ")) {
        names[count++] = mcam_string(NULL, name);
        char *end = name + strcspn(name, ",");
        name = *end ? end + 1 : end;
        while (end[-1] == ' ') {
            end--;
        }
        *end = '\0';
    }
    return mcam_table(NULL, names, count);
}

static bool parse_data(mcam_runtime *runtime, const char *fields, const mcam_value **data, Fault *fault)
{
    char *source = must_format("local mooncam = require \"mooncam\" return { %s }", fields);
    const bool is_parsed = mcam_parse_data(runtime, "the marker's data", source, strlen(source), data) == MCAM_OK;
    free(source);
    return is_parsed ? (*data && (*data)->type == MCAM_TABLE) || fault_set(fault, "the marker's data must be fields")
                     : fault_set(fault, "%s", library_error(runtime));
}

void editor_commit(MarkerEditor *editor, Playtest *playtest)
{
    if (!editor->has_selection || !editor->is_changed) {
        return;
    }
    editor->is_changed = false;
    const MarkerDraft *draft = &editor->draft;
    const mcam_value *data = NULL;
    Fault fault;
    if (!draft->has_long_text && !parse_data(playtest->runtime, draft->data, &data, &fault)) {
        report(playtest, &fault); /* the draft stays, to be mended */
        mcam_free_value(playtest->runtime, data);
        return;
    }
    char tag_text[MARKER_TEXT_SIZE];
    mcam_value names[MAX_TAGS + 1];
    const mcam_value tags = split_tags(memcpy(tag_text, draft->tags, sizeof tag_text), names);
    LevelMarker marker = {.def = marker_draft_def(draft), .tag_names = &tags};
    marker.def.data = data;
    if (draft->has_long_text) {
        const LevelMarker *saved = &level_of(playtest)->markers[editor->selected];
        marker.def.data = saved->def.data;
        marker.tag_names = saved->tag_names;
    }
    save_selected(editor, playtest, &marker);
    mcam_free_value(playtest->runtime, data);
}

void editor_select(MarkerEditor *editor, Playtest *playtest, uint32_t index)
{
    editor_commit(editor, playtest);
    editor->point = 0;
    read_draft(editor, level_of(playtest), index);
}

bool editor_can_delete(const MarkerEditor *editor, const Level *level)
{
    return editor->has_selection && editor->selected >= first_placed(level);
}

bool editor_can_change(const MarkerEditor *editor, const Level *level)
{
    return editor_can_delete(editor, level) || (editor->has_selection && editor->draft.name[0]);
}

vec3s *editor_position(MarkerEditor *editor)
{
    return editor->draft.kind == MCAM_MARKER_PATH ? &editor->draft.points[editor->point] : &editor->draft.position;
}

static bool is_name_taken(const Level *level, const char *name)
{
    for (uint32_t i = 0; i < level->marker_count; i++) {
        if (level->markers[i].def.name && strcmp(level->markers[i].def.name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* The draft of a new marker, named such as "camera_2". */
static MarkerDraft *begin_adding(MarkerEditor *editor, Playtest *playtest, mcam_marker_kind kind, const char *stem)
{
    editor_select(editor, playtest, UINT32_MAX);
    editor->has_selection = editor->is_changed = true;
    editor->draft.kind = kind;
    unsigned number = 1;
    do {
        snprintf(editor->draft.name, sizeof editor->draft.name, "%s_%u", stem, number++);
    } while (is_name_taken(level_of(playtest), editor->draft.name));
    return &editor->draft;
}

static vec3s tidy(vec3s point)
{
    return vec3_make((float)rounded(point.x), (float)rounded(point.y), (float)rounded(point.z));
}

void editor_add_camera(MarkerEditor *editor, Playtest *playtest, const mcam_view *view)
{
    const mcam_view seen = *view; /* saving makes the frame again */
    MarkerDraft *draft = begin_adding(editor, playtest, MCAM_MARKER_POSE, "camera");
    draft->position = tidy(frame_unshifted(game_frame(playtest->playback.game, 0), vec3_from_public(seen.eye)));
    draft->rotation = (mcam_angles){(float)rounded(remainderf(seen.rotation.yaw, 360)),
                                    (float)rounded(seen.rotation.pitch), (float)rounded(seen.rotation.roll)};
    snprintf(draft->data, sizeof draft->data, "fov = %g", rounded(seen.fov));
    editor_commit(editor, playtest);
    if (editor->has_selection) {
        char *path = placed_path(editor->level_path);
        console_log(playtest->console, MCAM_LOG_INFO, "saved this view as '%s' in %s", editor->draft.name, path);
        free(path);
    }
}

static void shape_volume(MarkerDraft *draft, vec3s floor)
{
    draft->position = tidy(vec3_raised(floor, VOLUME_SIDE / 2));
    draft->size = glms_vec3_broadcast(VOLUME_SIDE);
}

void editor_add(MarkerEditor *editor, Playtest *playtest, mcam_marker_kind kind, vec3s floor)
{
    static const char *const stems[] = {
        [MCAM_MARKER_POSE] = "pose", [MCAM_MARKER_PATH] = "path", [MCAM_MARKER_VOLUME] = "volume"};
    MarkerDraft *draft = begin_adding(editor, playtest, kind, stems[kind]);
    draft->position = tidy(vec3_raised(floor, EYE_HEIGHT));
    if (kind == MCAM_MARKER_VOLUME) {
        shape_volume(draft, floor);
    } else if (kind == MCAM_MARKER_PATH) {
        arrput(draft->points, draft->position);
        arrput(draft->points, tidy(vec3_along(draft->position, vec3_make(0, 0, -1), POINT_SPACING)));
        snprintf(draft->tags, sizeof draft->tags, "rail");
        editor->point = 1;
    }
    editor_commit(editor, playtest);
}

void editor_add_trigger(MarkerEditor *editor, Playtest *playtest, vec3s floor)
{
    TextBuffer data = {.allocator = &must_allocator};
    const mcam_value camera = mcam_string(NULL, editor->draft.name);
    text_add(&data, "camera = ");
    lua_text_line(&data, &camera);
    MarkerDraft *draft = begin_adding(editor, playtest, MCAM_MARKER_VOLUME, "trigger");
    shape_volume(draft, floor);
    snprintf(draft->tags, sizeof draft->tags, "camera_trigger");
    fill_field(draft->data, &data, 0);
    editor_commit(editor, playtest);
}

void editor_add_point(MarkerEditor *editor, Playtest *playtest)
{
    MarkerDraft *draft = &editor->draft;
    const size_t at = editor->point;
    const size_t count = arrlenu(draft->points);
    /* Halfway to the next or, at an open end, as far on again. */
    const vec3s point = at + 1 < count || draft->closed
                            ? glms_vec3_center(draft->points[at], draft->points[(at + 1) % count])
                            : glms_vec3_sub(glms_vec3_scale(draft->points[at], 2), draft->points[at - 1]);
    arrput(draft->points, point);
    memmove(&draft->points[at + 2], &draft->points[at + 1], (count - at - 1) * sizeof point);
    draft->points[at + 1] = tidy(point);
    editor->point++;
    editor->is_changed = true;
    editor_commit(editor, playtest);
}

void editor_delete(MarkerEditor *editor, Playtest *playtest, bool only_point)
{
    const Level *level = level_of(playtest);
    if (only_point && arrlenu(editor->draft.points) > 2 && editor_can_change(editor, level)) {
        arrdel(editor->draft.points, editor->point);
        editor->point -= editor->point > 0;
        editor->is_changed = true;
        editor_commit(editor, playtest);
    } else if (editor_can_delete(editor, level)) {
        save_selected(editor, playtest, NULL);
    }
}

bool editor_can_undo(const MarkerEditor *editor, int step)
{
    return step < 0 ? editor->present > 0 : editor->present + 1 < arrlenu(editor->history);
}

void editor_undo(MarkerEditor *editor, Playtest *playtest, int step)
{
    editor_commit(editor, playtest);
    if (!editor_can_undo(editor, step)) {
        return;
    }
    const size_t wanted = step < 0 ? editor->present - 1 : editor->present + 1;
    const uint32_t count = level_of(playtest)->marker_count;
    Fault fault;
    if (save(playtest, editor->history[wanted], &fault)) {
        editor->present = wanted;
    } else {
        report(playtest, &fault);
    }
    /* When one came or went, the index may now be another's. */
    const bool keeps_selection = editor->has_selection && count == level_of(playtest)->marker_count;
    read_draft(editor, level_of(playtest), keeps_selection ? editor->selected : UINT32_MAX);
}

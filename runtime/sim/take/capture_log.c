#include "sim/take/capture_log.h"

#include <stdlib.h>
#include <string.h>

#include "core/platform/disk.h"
#include "sim/take/take_parse.h"

CaptureLog *capture_log_create(void)
{
    CaptureLog *log = must_allocate(1, sizeof *log);
    log->text.allocator = &must_allocator;
    log->dropped = json_object();
    log->marker_names = json_object();
    log->param_names = json_object();
    log->mod_paths = json_object();
    return log;
}

void capture_log_destroy(CaptureLog *log)
{
    if (!log) {
        return;
    }
    ARRAY_FREE(&must_allocator, &log->frames);
    ARRAY_FREE(&must_allocator, &log->vertices);
    for (ThingKind kind = 0; kind < THING_KINDS; kind++) {
        ARRAY_FREE(&must_allocator, &log->is_alive[kind]);
    }
    text_free(&log->text);
    json_decref(log->dropped);
    json_decref(log->marker_names);
    json_decref(log->param_names);
    json_decref(log->mod_paths);
    capture_line_free(&log->line);
    free(log);
}

bool capture_line_parse(CaptureLine *line, const CaptureLog *log, const char *text, size_t length, Fault *fault)
{
    json_decref(line->keys.cues);
    line->keys = (TakeLine){0};
    if (scene_rows_scan(&line->rows, text, length, &line->keys.time)) {
        return true;
    }
    json_t *object = take_parse_json(text, length, fault);
    const bool is_read = object && take_parse_line(object, &line->keys, fault) &&
                         scene_rows_read(&line->rows, json_object_get(object, "scene"), fault);
    json_decref(object);
    const char *key = NULL;
    json_t *unused = NULL;
    json_object_foreach(log->dropped, key, unused)
    {
        json_object_del(line->keys.cues, key);
        json_object_del(json_object_get(line->keys.cues, "host"), key);
    }
    return is_read;
}

void capture_line_free(CaptureLine *line)
{
    json_decref(line->keys.cues);
    ARRAY_FREE(&must_allocator, &line->rows.list);
    *line = (CaptureLine){0};
}

static bool is_alive(const CaptureLog *log, ThingKind kind, uint32_t index)
{
    return index < log->is_alive[kind].count && log->is_alive[kind].items[index];
}

static bool check_alive(const CaptureLog *log, ThingKind kind, uint32_t index, Fault *fault)
{
    return is_alive(log, kind, index) ||
           fault_set(fault, "there is no %s of index %u: none was added, or it was removed", thing_names[kind], index);
}

/* How many vertices there must be for a mesh body or a path. */
static uint64_t vertices_needed(const json_t *thing)
{
    const json_t *mesh = json_object_get(thing, "mesh");
    const json_t *range = mesh ? mesh : json_object_get(thing, "points");
    return (uint64_t)whole_at(range, 0) + whole_at(range, 1);
}

bool capture_line_has_vertices(const CaptureLine *line, const CaptureLog *log)
{
    const json_t *scene = json_object_get(line->keys.cues, "scene");
    return vertices_needed(json_object_get(scene, "body")) <= log->vertices.count &&
           vertices_needed(json_object_get(scene, "marker")) <= log->vertices.count;
}

static bool fetch_vertices(CaptureLog *log, const json_t *thing, const char *take_path, Fault *fault)
{
    const json_t *mesh = json_object_get(thing, "mesh");
    if (key_choice(json_object_get(thing, "shape"), body_shape_names) == MCAM_SHAPE_MESH &&
        (!mesh || whole_at(mesh, 1) % 3 != 0)) {
        return fault_set(fault, "a mesh body needs its 'mesh', [first, count], with three vertices for each triangle");
    }
    return meshes_read(&log->vertices, take_path, vertices_needed(thing), fault);
}

static bool note_addition(CaptureLog *log, ThingKind kind, const json_t *thing, const char *take_path, Fault *fault)
{
    const json_t *id = json_object_get(thing, "id");
    const uint32_t index = whole_at(id, 0);
    if (index > CAPTURE_MAX_INDEX || whole_at(id, 1) % 2 == 0) {
        return fault_set(fault, "the %s's 'id' must be an index from 0 to %d and an odd generation", thing_names[kind],
                         CAPTURE_MAX_INDEX);
    }
    if (is_alive(log, kind, index)) {
        return fault_set(fault, "the %s of index %u is there already", thing_names[kind], index);
    }
    if (!fetch_vertices(log, thing, take_path, fault)) {
        return false;
    }
    while (log->is_alive[kind].count <= index) {
        *MUST_PUSH(&log->is_alive[kind]) = false;
    }
    log->is_alive[kind].items[index] = true;
    if (kind == THING_MARKER) {
        const char *name = key_text(thing, "name");
        json_object_set_new(log->marker_names, name ? name : "", json_true());
    }
    return true;
}

static bool note_scene(CaptureLog *log, const json_t *scene, const char *take_path, Fault *fault)
{
    for (ThingKind kind = 0; kind < THING_KINDS; kind++) {
        const json_t *added = json_object_get(scene, thing_names[kind]);
        const json_t *removed = json_object_get(scene, thing_removal_keys[kind]);
        const uint32_t index = (uint32_t)json_number_value(removed);
        if (added) {
            return note_addition(log, kind, added, take_path, fault);
        }
        if (removed && !check_alive(log, kind, index, fault)) {
            return false;
        }
        if (removed) {
            log->is_alive[kind].items[index] = false;
        }
    }
    const json_t *tagged = json_object_get(scene, "actor_tags");
    return !tagged || check_alive(log, THING_ACTOR, (uint32_t)key_float(tagged, "index", 0), fault);
}

static void note_host(CaptureLog *log, const json_t *host)
{
    const json_t *mods = json_object_get(host, "mods");
    log->mod_lists += mods != NULL;
    for (size_t i = 0; i < json_array_size(mods); i++) {
        const json_t *mod = json_array_get(mods, i);
        json_object_set(log->mod_paths, json_string_value(json_object_get(mod, "name")), json_object_get(mod, "path"));
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(host, "params"), name, value)
    {
        const char *dot = strrchr(name, '.');
        json_object_set_new(log->param_names, dot ? dot + 1 : name, json_true());
    }
}

bool capture_log_note(CaptureLog *log, const char *take_path, Fault *fault)
{
    const CaptureLine *line = &log->line;
    for (uint32_t i = 0; i < line->rows.list.count; i++) {
        if (!check_alive(log, rows_thing(&line->rows), line->rows.list.items[i].index, fault)) {
            return false;
        }
    }
    if (!note_scene(log, json_object_get(line->keys.cues, "scene"), take_path, fault)) {
        return false;
    }
    note_host(log, json_object_get(line->keys.cues, "host"));
    return true;
}

bool frame_text_open(FrameText *text, uint32_t frame)
{
    const Take *take = text->take;
    const CaptureLog *log = take->capture;
    const long long first = take->file ? take->start : 0;
    const long long start = frame > 0 ? log->frames.items[frame - 1].end : first;
    const size_t size = (size_t)(log->frames.items[frame].end - start);
    if (!take->file) {
        text->next = log->text.chars.items + start;
        text->end = text->next + size;
        return true;
    }
    text->fetched.allocator = &must_allocator;
    (void)ARRAY_RESERVE(&must_allocator, &text->fetched.chars, size + 1);
    char *bytes = text->fetched.chars.items;
    bytes[size] = '\0';
    text->next = bytes;
    text->end = bytes + size;
    return disk_seek(take->file, start, SEEK_SET) && fread(bytes, 1, size, take->file) == size;
}

const char *frame_text_next(FrameText *text, size_t *length)
{
    while (text->next < text->end) {
        const char *line = text->next;
        const char *newline = memchr(line, '\n', (size_t)(text->end - line));
        *length = (size_t)((newline ? newline : text->end) - line);
        text->next = newline ? newline + 1 : text->end;
        if (!is_blank_line(line, *length)) {
            return line;
        }
    }
    return NULL;
}

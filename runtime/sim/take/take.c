#include "sim/take/take.h"

#include <stdlib.h>
#include <string.h>

#include "sim/take/capture_log.h"
#include "sim/take/json.h"
#include "sim/take/take_parse.h"
#include "sim/take/track.h"

Take *take_create(LevelSource level)
{
    Take *take = must_allocate(1, sizeof *take);
    take->header = (TakeHeader){.level = must_copy(level.path),
                                .character = must_copy(level.character),
                                .scale = level.scale,
                                .z_up = level.z_up};
    take->waiting = json_array();
    return take;
}

void take_destroy(Take *take)
{
    if (!take) {
        return;
    }
    for (size_t i = 0; i < take->line_count; i++) {
        json_decref(take->lines[i].cues);
    }
    if (take->file) {
        fclose(take->file);
    }
    capture_log_destroy(take->capture);
    json_decref(take->waiting);
    json_decref(take->header.capture);
    json_decref(take->header.mods);
    json_decref(take->header.tuning);
    free(take->header.level);
    free(take->header.character);
    free(take->header.mode);
    free(take->lines);
    free(take->path);
    free(take);
}

LevelSource take_level(const TakeHeader *header)
{
    return (LevelSource){.path = header->level,
                         .scale = header->scale,
                         .z_up = header->z_up,
                         .up = header->up,
                         .character = header->character};
}

void take_note_keys(Take *take, const TakeLine *line)
{
    take->last_time = line->time;
    take->carried = take->carried || line->has_at;
    if (line->has_up && !take_has_up(take)) {
        take->header.up = track_unit_up(line->up);
    }
}

void take_drop_cues(Take *take, const char *key)
{
    if (take->capture) {
        json_object_set_new(take->capture->dropped, key, json_true());
    }
    for (size_t i = 0; i < take->line_count; i++) {
        json_object_del(take->lines[i].cues, key);
    }
}

void take_line_write(Json *json, const TakeLine *line)
{
    take_begin_line(json, line->time);
    if (line->has_at) {
        json_add_doubles(json, "at", line->at, COUNT_OF(line->at));
    }
    if (line->teleport) {
        json_add_boolean(json, "teleport", true);
    }
    if (line->has_up) {
        json_add_doubles(json, "up", line->up, COUNT_OF(line->up));
    }
    if (line->has_look) {
        json_add_doubles(json, "look", line->look, COUNT_OF(line->look));
    }
    if (line->has_move) {
        json_add_doubles(json, "move", line->move, COUNT_OF(line->move));
    }
    json_add_fields(json, line->cues);
    take_end_line(json);
}

static void append_as_text(Take *take, const TakeLine *line)
{
    Json json = {.allocator = &must_allocator};
    take_line_write(&json, line);
    Fault unused;
    if (json.chars.count > 0) {
        take_add_text(take, json.chars.items, json.chars.count - 1, &unused);
    }
    text_free(&json);
}

void take_append(Take *take, TakeLine line)
{
    if (take->capture) {
        append_as_text(take, &line);
        json_decref(line.cues);
        return;
    }
    if (take->line_count == take->line_capacity) {
        take->line_capacity = 2 * take->line_capacity + 256;
        take->lines = must_resize(take->lines, take->line_capacity, sizeof line);
    }
    take->lines[take->line_count++] = line;
    take_note_keys(take, &line);
    take->header.duration = fmax(take->header.duration, line.time);
}

static void cut_frames(CaptureLog *log, double time)
{
    while (log->frames.count > 0 && log->frames.items[log->frames.count - 1].time > time) {
        log->frames.count--;
    }
    log->text.chars.count = log->frames.count > 0 ? (uint32_t)log->frames.items[log->frames.count - 1].end : 0;
}

static void cut_lines(Take *take, double time)
{
    /* The keys after the cut shaped the way up to it, so keys at the cut take their place. */
    TakeLine last = {.time = time};
    Track look;
    Track at;
    Track up;
    track_open(&look, take, TRACK_LOOK);
    track_open(&at, take, TRACK_AT);
    track_open(&up, take, TRACK_UP);
    last.has_look = track_sample(&look, time, last.look);
    last.has_at = track_sample(&at, time, last.at);
    last.has_up = track_sample(&up, time, last.up);
    track_close(&look);
    track_close(&at);
    track_close(&up);

    while (take->line_count > 0 && take->lines[take->line_count - 1].time > time) {
        json_decref(take->lines[--take->line_count].cues);
    }
    if (last.has_look || last.has_at || last.has_up) {
        take_append(take, last);
    }
}

void take_cut(Take *take, double time)
{
    if (take->capture) {
        cut_frames(take->capture, time);
    } else {
        cut_lines(take, time);
    }
    take->header.duration = take->last_time = time;
    take->cuts++;
}

void take_cue(Take *take, json_t *cues)
{
    json_array_append_new(take->waiting, cues);
}

void take_cue_action(Take *take, const char *name, bool held)
{
    take_cue(take, json_pack("{s:s}", held ? "press" : "release", name));
}

void take_cursor_open(TakeCursor *cursor, const Take *take, const char *key)
{
    *cursor = (TakeCursor){.take = take, .key = key};
    if (take->file) {
        cursor->reader = (LineReader){.file = take->file, .seeks = true, .offset = take->start};
    }
}

void take_cursor_close(TakeCursor *cursor)
{
    json_decref(cursor->line.cues);
    line_reader_close(&cursor->reader);
    *cursor = (TakeCursor){0};
}

static const TakeLine *next_from_file(TakeCursor *cursor)
{
    while (!cursor->failed && line_reader_place(&cursor->reader) < cursor->take->end) {
        char *text = NULL;
        size_t length = 0;
        if (line_reader_next(&cursor->reader, &text, &length) != LINE_READ) {
            cursor->failed = true;
        } else if (!is_blank_line(text, length) && (!cursor->key || strstr(text, cursor->key) || strchr(text, '\\'))) {
            Fault unused;
            const double last_time = cursor->line.time;
            json_t *object = take_parse_json(text, length, &unused);
            json_decref(cursor->line.cues);
            cursor->line.cues = NULL;
            cursor->failed =
                !object || !take_parse_line(object, &cursor->line, &unused) || cursor->line.time < last_time;
            json_decref(object);
            return cursor->failed ? NULL : &cursor->line;
        }
    }
    return NULL;
}

const TakeLine *take_cursor_next(TakeCursor *cursor)
{
    if (cursor->take->file && !cursor->take->capture) {
        return next_from_file(cursor);
    }
    return cursor->index < cursor->take->line_count ? &cursor->take->lines[cursor->index++] : NULL;
}

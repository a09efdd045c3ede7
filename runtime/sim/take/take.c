#include "sim/take/take.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/take/take_parse.h"
#include "sim/take/track.h"

/* A day of lines at 240 a second, with room to spare. */
#define MAX_LINES 50000000L

static bool is_blank(const char *text, size_t length)
{
    return strspn(text, " \t\r") == length;
}

/* The first pass over a take's file. */
typedef struct TakeReading {
    Take *take;
    mcam_runtime *runtime;
    LineReader reader;
    bool keeps_lines, has_header;
    long line_number;
    double last_time;
} TakeReading;

/* Notes what a line says about the take as a whole. */
static void note_keys(Take *take, const TakeLine *line)
{
    take->carried = take->carried || line->has_at;
    if (line->has_up && !take_has_up(take)) {
        take->header.up = track_unit_up(line->up);
    }
}

static bool read_body_line(TakeReading *reading, json_t *object, Fault *fault)
{
    TakeLine line;
    if (!take_parse_line(object, &line, fault)) {
        return false;
    }
    bool good = !line.cues || !reading->runtime || take_check_names(line.cues, reading->runtime, fault);
    if (good && line.time < reading->last_time) {
        good = fault_set(fault, "out of order: t = %.10g comes after t = %.10g", line.time, reading->last_time);
    }
    reading->last_time = line.time;
    note_keys(reading->take, &line);
    if (good && reading->keeps_lines) {
        const double duration = reading->take->header.duration;
        take_append(reading->take, line);
        reading->take->header.duration = duration;
    } else {
        json_decref(line.cues);
    }
    return good;
}

static bool check_encoding(const char *text, size_t length, Fault *fault)
{
    const bool has_mark = strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0;
    if (has_mark || (length >= 2 && (text[0] == '\0') != (text[1] == '\0'))) {
        return fault_set(fault, "the file is UTF-16; save it as UTF-8");
    }
    const char *lone_return = strchr(text, '\r');
    if (lone_return && lone_return[1] == '{') {
        return fault_set(fault, "lines end with a carriage return alone; save it with LF or CRLF line ends");
    }
    return true;
}

static bool read_text_line(TakeReading *reading, const char *text, size_t length, Fault *fault)
{
    if (reading->line_number == 1) {
        if (!check_encoding(text, length, fault)) {
            return false;
        }
        const size_t mark = utf8_mark_length(text);
        text += mark;
        length -= mark;
    }
    if (is_blank(text, length)) {
        return true;
    }
    json_t *object = take_parse_json(text, length, fault);
    if (!object) {
        return false;
    }
    Take *take = reading->take;
    const bool good = reading->has_header ? read_body_line(reading, object, fault)
                                          : take_parse_header(object, take->path, &take->header, fault);
    if (!reading->has_header) {
        reading->has_header = true;
        take->start = line_reader_place(&reading->reader);
    }
    json_decref(object);
    return good;
}

static bool read_all(TakeReading *reading, Fault *fault)
{
    const char *path = reading->take->path;
    for (reading->line_number = 1; reading->line_number <= MAX_LINES; reading->line_number++) {
        char *text = NULL;
        size_t length = 0;
        Fault cause;
        switch (line_reader_next(&reading->reader, &text, &length)) {
        case LINE_END:
            reading->take->end = line_reader_place(&reading->reader);
            return reading->has_header || fault_at(fault, path, 1, "the take is empty; it needs at least a header");
        case LINE_TOO_LONG:
            return fault_at(fault, path, reading->line_number, "the line is over the limit of 1 MiB");
        case LINE_UNREADABLE:
            return fault_at(fault, path, 0, "cannot read the take: %s", strerror(errno));
        case LINE_READ:
            if (!read_text_line(reading, text, length, &cause)) {
                return fault_at(fault, path, reading->line_number, "%s", cause.text);
            }
        }
    }
    return fault_at(fault, path, reading->line_number, "the take is over the limit of %ld lines", MAX_LINES);
}

Take *take_open(const char *path, TakeStorage storage, mcam_runtime *runtime, Fault *fault)
{
    const char *source = strcmp(path, "-") == 0 ? DISK_STDIN : path;
    FILE *file = file_open(source, "take", fault);
    if (!file) {
        return NULL;
    }
    Take *take = take_create((LevelSource){0});
    take->path = must_copy(path);
    /* A pipe cannot be read twice. */
    const bool seeks = disk_look(source).kind == DISK_FILE;
    TakeReading reading = {.take = take,
                           .runtime = runtime,
                           .reader = {.file = file, .seeks = seeks},
                           .keeps_lines = storage == TAKE_IN_MEMORY || !seeks};
    const bool read = read_all(&reading, fault);
    line_reader_close(&reading.reader);
    if (reading.keeps_lines) {
        fclose(file);
    } else {
        take->file = file;
    }
    if (!read) {
        take_destroy(take);
        return NULL;
    }
    return take;
}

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
    json_decref(take->waiting);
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

void take_append(Take *take, TakeLine line)
{
    if (take->line_count == take->line_capacity) {
        take->line_capacity = 2 * take->line_capacity + 256;
        take->lines = must_resize(take->lines, take->line_capacity, sizeof line);
    }
    take->lines[take->line_count++] = line;
    note_keys(take, &line);
    take->header.duration = fmax(take->header.duration, line.time);
}

void take_cut(Take *take, double time)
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
    take->header.duration = time;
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
        } else if (!is_blank(text, length) && (!cursor->key || strstr(text, cursor->key) || strchr(text, '\\'))) {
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
    if (cursor->take->file) {
        return next_from_file(cursor);
    }
    return cursor->index < cursor->take->line_count ? &cursor->take->lines[cursor->index++] : NULL;
}

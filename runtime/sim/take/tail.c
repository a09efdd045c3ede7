#include "sim/take/tail.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/take/take_parse.h"

enum { LAST_BYTES = 1 << 16, MAX_FRAME_BYTES = 1 << 28 };

void tail_close(Tail *tail)
{
    if (tail->reader.file) {
        fclose(tail->reader.file);
    }
    line_reader_close(&tail->reader);
}

/* Forgets all that was read. The file stays open. */
static void forget(Tail *tail)
{
    free(tail->header);
    summary_free(&tail->summary);
    text_free(&tail->frame);
    *tail = (Tail){.path = tail->path, .frame.allocator = &must_allocator, .reader = tail->reader, .size = tail->size};
}

void tail_free(Tail *tail)
{
    tail_close(tail);
    forget(tail);
}

/* False at the file's end, and for a last line that has no newline yet. One that is too long comes in parts. */
static bool read_whole_line(LineReader *reader, TextSpan *line)
{
    const long long start = line_reader_place(reader);
    char *text = NULL;
    size_t length = 0;
    const LineResult result = line_reader_next(reader, &text, &length);
    *line = (TextSpan){text, text ? text + length : NULL};
    reader->begin += result == LINE_TOO_LONG ? length : 0;
    return result == LINE_TOO_LONG || (result == LINE_READ && line_reader_place(reader) - start > (long long)length);
}

static void read_from(Tail *tail, long long offset)
{
    FILE *file = tail->reader.file;
    line_reader_close(&tail->reader);
    tail->reader = (LineReader){.file = file, .seeks = true, .offset = offset};
}

/* Without the duration, which the game keeps writing anew. Null when it is no object. */
static json_t *lasting_keys(const char *header)
{
    Fault unused;
    json_t *keys = take_parse_json(header, strlen(header), &unused);
    json_object_del(keys, "duration");
    return keys;
}

static bool is_as_read(Tail *tail, const char *header)
{
    json_t *then = lasting_keys(tail->header);
    json_t *now = lasting_keys(header);
    char mark[sizeof tail->mark];
    const bool is_same = tail->size >= tail->offset && json_equal(then, now) &&
                         disk_seek(tail->reader.file, tail->mark_offset, SEEK_SET) &&
                         fread(mark, 1, tail->mark_length, tail->reader.file) == tail->mark_length &&
                         memcmp(mark, tail->mark, tail->mark_length) == 0;
    json_decref(then);
    json_decref(now);
    return is_same;
}

static Take *create_take(const char *path, const char *header, Fault *fault)
{
    Take *take = take_create((LevelSource){0});
    take->path = must_copy(path);
    Fault cause = {"the first line is blank"};
    if (take_add_text(take, header, strlen(header), &cause) && take->has_header) {
        take->header.duration = 0;
        return take;
    }
    fault_at(fault, path, 1, "%s", cause.text);
    take_destroy(take);
    return NULL;
}

static void begin(Tail *tail, const char *header, Fault *fault)
{
    Take *take = create_take(tail->path, header, fault);
    if (take) {
        tail->header = must_copy(header);
        tail->carries_on = json_object_get(take->header.capture, "from") != NULL;
        tail->offset = line_reader_place(&tail->reader);
        tail->lines = 1;
        tail->first_line = 2;
    }
    take_destroy(take);
}

TailNews tail_open(Tail *tail, Fault *fault)
{
    const DiskEntry entry = disk_look(tail->path);
    fault->text[0] = '\0';
    if (entry.kind != DISK_FILE && entry.kind != DISK_NOTHING) {
        fault_at(fault, tail->path, 0, "a capture is an ordinary file, and this is not one");
    }
    FILE *file = entry.kind == DISK_FILE ? file_open(tail->path, "capture", fault) : NULL;
    if (!file) {
        return TAIL_SAME;
    }
    tail->reader.file = file;
    tail->size = disk_seek(file, 0, SEEK_END) ? disk_tell(file) : 0;
    read_from(tail, 0);
    TextSpan line;
    const bool has_header = read_whole_line(&tail->reader, &line) && line.end - line.start <= TAKE_MAX_LINE_BYTES;
    const char *header = has_header ? line.start + utf8_mark_length(line.start) : "";
    const bool had_frames = tail->frames > 0;
    const bool is_same = had_frames && is_as_read(tail, header);
    if (!is_same) {
        forget(tail);
    }
    if (!is_same && has_header) {
        begin(tail, header, fault);
    }
    read_from(tail, tail->offset);
    return had_frames && !is_same ? TAIL_REPLACED : TAIL_SAME;
}

/* Negative when it has none that a take could. */
static double time_of(TextSpan line)
{
    const TextSpan value = line_value(line, "t");
    char *end = NULL;
    const double time = value.start ? strtod(value.start, &end) : -1;
    return end == value.end && time <= TAKE_MAX_SECONDS ? time : -1;
}

double tail_last_time(const Tail *tail)
{
    LineReader reader = {
        .file = tail->reader.file, .seeks = true, .offset = tail->size > LAST_BYTES ? tail->size - LAST_BYTES : 0};
    double time = 0;
    for (TextSpan line; reader.file && line_reader_place(&reader) < tail->size && read_whole_line(&reader, &line);) {
        time = time_of(line) >= 0 ? time_of(line) : time;
    }
    line_reader_close(&reader);
    return time;
}

bool tail_next(Tail *tail)
{
    for (TextSpan line; tail->reader.file && tail->header && read_whole_line(&tail->reader, &line);) {
        const size_t length = (size_t)(line.end - line.start);
        const long long start = tail->offset;
        const bool is_whole = length <= TAKE_MAX_LINE_BYTES;
        tail->offset = line_reader_place(&tail->reader);
        tail->lines += is_whole;
        if (!is_whole || tail->frame.chars.count > MAX_FRAME_BYTES) {
            continue;
        }
        text_add_bytes(&tail->frame, line.start, length);
        text_add(&tail->frame, "\n");
        if (strstr(line.start, "\"look\"") && line_value(line, "look").start && line_value(line, "at").start &&
            time_of(line) >= 0) {
            tail->time = time_of(line);
            tail->mark_offset = start;
            tail->mark_length = length < sizeof tail->mark ? length : sizeof tail->mark;
            memcpy(tail->mark, line.start, tail->mark_length);
            return true;
        }
    }
    return false;
}

/* `line` starts zeroed. */
static bool next_line(const Tail *tail, TextSpan *line)
{
    const char *end = tail->frame.chars.items + tail->frame.chars.count;
    line->start = line->start ? line->end + 1 : tail->frame.chars.items;
    line->end = line->start < end ? memchr(line->start, '\n', (size_t)(end - line->start)) : NULL;
    return line->end != NULL;
}

void tail_pass(Tail *tail)
{
    for (TextSpan line = {0}; next_line(tail, &line);) {
        summary_add(&tail->summary, line);
    }
    tail->frame.chars.count = 0;
    tail->first_line = tail->lines + 1;
    tail->frames++;
}

/* Takes over the text. One that is refused was bad when it was written, and names no line. */
static void add_made_line(Excerpt *excerpt, char *text)
{
    Fault unused;
    take_add_text(excerpt->take, text, strlen(text), &unused);
    free(text);
}

/* Adds a text such as "[10,-5]" to a pair. Null adds nothing. */
static void add_pair(double pair[2], const char *text)
{
    for (size_t i = 0; i < 2 && text && *text; i++) {
        char *end = NULL;
        pair[i] += strtod(text + 1, &end);
        text = strchr(end, ',');
    }
}

static void begin_excerpt(const Tail *tail, Excerpt *excerpt)
{
    Fault unused;
    excerpt->take = create_take(tail->path, tail->header, &unused);
    excerpt->origin = tail->frames > 0 ? tail->time : 0;
    add_pair(excerpt->steered, summary_host_field(&tail->summary, "steered"));
    json_t *lines = summary_lines(&tail->summary);
    for (size_t i = 0; i < json_array_size(lines); i++) {
        add_made_line(excerpt, must_copy(json_string_value(json_array_get(lines, i))));
    }
    json_decref(lines);
    if (tail->summary.wheel != 0 && !excerpt->has_zoom) {
        const double notches = fmin(fmax(tail->summary.wheel, -TAKE_MAX_WHEEL), TAKE_MAX_WHEEL);
        add_made_line(excerpt, must_format("{\"t\":0,\"wheel\":%.9g}", notches));
    }
}

/* Puts a text in place of a key's value, if the line has that key. The line then is `copy`, which the caller frees. */
PRINTF_LIKE(4) static void replace_value(TextSpan *line, char **copy, const char *key, const char *format, ...)
{
    const TextSpan value = line_value(*line, key);
    if (!value.start) {
        return;
    }
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    char *changed = must_format("%.*s%s%.*s", (int)(value.start - line->start), line->start, text,
                                (int)(line->end - value.end), value.end);
    free(*copy);
    *copy = changed;
    *line = (TextSpan){changed, changed + strlen(changed)};
}

/* A replay starts at its first key, and then gets only the changes. Pitch past a key's limit goes as `tilt`. */
static void steer_look(Excerpt *excerpt, double time, TextSpan *line, char **copy)
{
    double look[2] = {excerpt->steered[0], excerpt->steered[1]};
    add_pair(look, line_value(*line, "look").start);
    const double pitch = fmin(fmax(look[1], -TAKE_MAX_PITCH), TAKE_MAX_PITCH);
    const double tilt = look[1] - pitch - excerpt->lost_pitch;
    if (tilt != 0) {
        add_made_line(excerpt, must_format("{\"t\":%.17g,\"tilt\":%.17g}", time, tilt));
    }
    excerpt->lost_pitch = look[1] - pitch;
    replace_value(line, copy, "look", "[%.17g,%.17g]", look[0], pitch);
}

static bool add_line(const Tail *tail, Excerpt *excerpt, TextSpan line, Fault *fault)
{
    const bool is_last = line.end + 1 == tail->frame.chars.items + tail->frame.chars.count;
    const double written = time_of(line);
    const double time = fmax(written - excerpt->origin, 0);
    if (written > tail->time) {
        return fault_set(fault, "out of order: t = %.10g is in the frame at %.10g", written, tail->time);
    }
    char *copy = NULL;
    if (written >= 0 && excerpt->origin > 0) {
        replace_value(&line, &copy, "t", "%.17g", time);
    }
    if (excerpt->has_zoom && tail->frames == 0) {
        replace_value(&line, &copy, "wheel", "0");
    }
    if (is_last && (excerpt->steered[0] != 0 || excerpt->steered[1] != 0)) {
        steer_look(excerpt, time, &line, &copy);
    }
    const bool is_added = take_add_text(excerpt->take, line.start, (size_t)(line.end - line.start), fault);
    free(copy);
    return is_added;
}

bool tail_add_frame(const Tail *tail, Excerpt *excerpt, Fault *fault)
{
    if (!excerpt->take) {
        begin_excerpt(tail, excerpt);
    }
    bool is_good = true;
    long number = tail->first_line;
    for (TextSpan line = {0}; next_line(tail, &line); number++) {
        Fault cause;
        if (!add_line(tail, excerpt, line, &cause) && is_good) {
            is_good = fault_at(fault, tail->path, number, "%s", cause.text);
        }
    }
    excerpt->bytes += tail->frame.chars.count;
    return is_good;
}

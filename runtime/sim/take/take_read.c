/* The first pass over a take's text, which finds any fault in it. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/take/capture_log.h"
#include "sim/take/take_parse.h"

/* A day of lines at 240 a second, with room to spare. */
#define MAX_LINES 50000000L
#define MAX_CAPTURE_BYTES (2U << 30U)

typedef struct TakeReading {
    Take *take;
    mcam_runtime *runtime; /* to check names against, or null */
    bool keeps_lines;
    LineReader reader; /* when it is read from a file */
} TakeReading;

static bool check_line(const TakeReading *reading, const TakeLine *line, Fault *fault)
{
    const double last_time = reading->take->last_time;
    if (line->cues && reading->runtime && !take_check_names(line->cues, reading->runtime, fault)) {
        return false;
    }
    if (!reading->take->capture && json_object_get(line->cues, "scene")) {
        return fault_set(fault, "'scene' is for a capture whose header has 'mooncam_capture'");
    }
    return line->time >= last_time ||
           fault_set(fault, "out of order: t = %.10g comes after t = %.10g", line->time, last_time);
}

static bool read_header(TakeReading *reading, const char *text, size_t length, Fault *fault)
{
    Take *take = reading->take;
    json_t *object = take_parse_json(text, length, fault);
    take->has_header = object && take_parse_header(object, take->path, &take->header, fault);
    json_decref(object);
    take->start = line_reader_place(&reading->reader);
    if (take->has_header && take->header.capture) {
        take->capture = capture_log_create();
        take->header.duration = 0; /* its frames tell, since a crash may have left the header behind */
    }
    return take->has_header;
}

static bool read_plain_line(TakeReading *reading, const char *text, size_t length, Fault *fault)
{
    Take *take = reading->take;
    TakeLine line = {0};
    json_t *object = take_parse_json(text, length, fault);
    const bool is_good = object && take_parse_line(object, &line, fault) && check_line(reading, &line, fault);
    json_decref(object);
    if (is_good) {
        take_note_keys(take, &line);
    }
    if (is_good && reading->keeps_lines) {
        const double duration = take->header.duration;
        take_append(take, line);
        take->header.duration = duration;
    } else {
        json_decref(line.cues);
    }
    return is_good;
}

static bool read_captured_line(TakeReading *reading, const char *text, size_t length, Fault *fault)
{
    Take *take = reading->take;
    CaptureLog *log = take->capture;
    const TakeLine *line = &log->line.keys;
    if (log->text.chars.count + length >= MAX_CAPTURE_BYTES) {
        return fault_set(fault, "the capture is over the limit of 2 GiB for one that is held in memory");
    }
    if (!capture_line_parse(&log->line, log, text, length, fault) || !check_line(reading, line, fault) ||
        !capture_log_note(log, take->path, fault)) {
        return false;
    }
    take_note_keys(take, line);
    if (reading->keeps_lines) {
        text_add_bytes(&log->text, text, length);
        text_add(&log->text, "\n");
    }
    if (line_ends_frame(line)) {
        const long long end = reading->keeps_lines ? log->text.chars.count : line_reader_place(&reading->reader);
        *MUST_PUSH(&log->frames) = (LoggedFrame){line->time, end};
        take->header.duration = line->time;
    }
    return true;
}

/* A zero follows the text. */
static bool read_line(TakeReading *reading, const char *text, size_t length, Fault *fault)
{
    if (is_blank_line(text, length)) {
        return true;
    }
    if (!reading->take->has_header) {
        return read_header(reading, text, length, fault);
    }
    return (reading->take->capture ? read_captured_line : read_plain_line)(reading, text, length, fault);
}

bool take_add_text(Take *take, const char *text, size_t length, Fault *fault)
{
    TextBuffer copy = {.allocator = &must_allocator};
    text_add_bytes(&copy, text, length);
    text_add_bytes(&copy, "", 1);
    TakeReading reading = {.take = take, .keeps_lines = true};
    const bool is_added = read_line(&reading, copy.chars.items, copy.chars.count - 1, fault);
    take->header.duration = take->capture ? take->header.duration : fmax(take->header.duration, take->last_time);
    text_free(&copy);
    return is_added;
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

static bool read_first_line(TakeReading *reading, const char *text, size_t length, Fault *fault)
{
    const size_t mark = utf8_mark_length(text);
    return check_encoding(text, length, fault) && read_line(reading, text + mark, length - mark, fault);
}

/* A game that crashed, or that is still running, may have written only part of its last line. */
static bool is_torn(const TakeReading *reading, long long start, const char *text, size_t length)
{
    const bool has_newline = line_reader_place(&reading->reader) - start > (long long)length;
    if (!reading->take->capture || has_newline) {
        return false;
    }
    Fault unused;
    json_t *object = take_parse_json(text, length, &unused);
    json_decref(object);
    return !object;
}

static bool read_all(TakeReading *reading, Fault *fault)
{
    Take *take = reading->take;
    for (long number = 1; number <= MAX_LINES; number++) {
        const long long start = line_reader_place(&reading->reader);
        char *text = NULL;
        size_t length = 0;
        Fault cause;
        switch (line_reader_next(&reading->reader, &text, &length)) {
        case LINE_END:
            take->end = start;
            return take->has_header || fault_at(fault, take->path, 1, "the take is empty; it needs at least a header");
        case LINE_TOO_LONG:
            return fault_at(fault, take->path, number, "the line is over the limit of 1 MiB");
        case LINE_UNREADABLE:
            return fault_at(fault, take->path, 0, "cannot read the take: %s", strerror(errno));
        case LINE_READ:
            if (!is_torn(reading, start, text, length) &&
                !(number == 1 ? read_first_line : read_line)(reading, text, length, &cause)) {
                return fault_at(fault, take->path, number, "%s", cause.text);
            }
        }
    }
    return fault_at(fault, take->path, MAX_LINES + 1, "the take is over the limit of %ld lines", MAX_LINES);
}

/* One that ended before its first frame plays as an empty take. */
static void drop_empty_capture(Take *take)
{
    if (take->capture && take->capture->frames.count == 0) {
        capture_log_destroy(take->capture);
        json_decref(take->header.capture);
        take->capture = NULL;
        take->header.capture = NULL;
        take->carried = false;
        take->end = take->start;
    }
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
    drop_empty_capture(take);
    return take;
}

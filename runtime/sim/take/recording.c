#include "sim/take/recording.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/files.h"
#include "sim/take/json.h"

/* A recording's duration has room to grow, so that it can be rewritten in place. */
#define HEADER_START "{\"mooncam_take\":1,\"duration\":"
#define DURATION_WIDTH 24

#define SECONDS_BETWEEN_WRITES 0.5

static void write_numbers(FILE *file, const char *key, const double *numbers, size_t count)
{
    fprintf(file, ",\"%s\":", key);
    for (size_t i = 0; i < count; i++) {
        fputc(i == 0 ? '[' : ',', file);
        write_number(file, numbers[i]);
    }
    fputc(']', file);
}

static void write_fields(FILE *file, json_t *object)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value)
    {
        fprintf(file, ",\"%s\":", key);
        write_json(file, value);
    }
}

/* A reader of JSON keeps 53 bits of a number, so a longer seed goes in quotes. */
static json_t *seed_to_json(uint64_t seed)
{
    return seed >> 53U ? json_sprintf("%" PRIu64, seed) : json_integer((json_int_t)seed);
}

/* All that follows the duration. */
static void write_header_end(FILE *file, const TakeHeader *header, const char *path)
{
    json_t *fields = json_object();
    if (header->level) {
        char *level = path_from(path, header->level);
        json_object_set_new(fields, "level", text_to_json(level));
        free(level);
    }
    json_object_set_new(fields, "scale", header->scale != 1 ? json_real(header->scale) : NULL);
    json_object_set_new(fields, "z_up", header->z_up ? json_true() : NULL);
    json_object_set_new(fields, "seed", seed_to_json(header->seed));
    json_object_set_new(fields, "mode", header->mode ? text_to_json(header->mode) : NULL);
    json_object_set_new(fields, "aspect", header->aspect > 0 ? json_real(header->aspect) : NULL);
    json_object_set(fields, "mods", header->mods);
    json_object_set(fields, "tuning", header->tuning);
    if (header->has_spawn) {
        write_numbers(file, "spawn", (double[]){header->spawn.x, header->spawn.y, header->spawn.z}, 3);
    }
    write_fields(file, fields);
    fputs("}\n", file);
    json_decref(fields);
}

static void write_lines(FILE *file, const Take *take, size_t first)
{
    for (size_t i = first; i < take->line_count; i++) {
        const TakeLine *line = &take->lines[i];
        fputs("{\"t\":", file);
        write_number(file, line->time);
        if (line->has_at) {
            write_numbers(file, "at", line->at, 3);
        }
        if (line->teleport) {
            fputs(",\"teleport\":true", file);
        }
        if (line->has_look) {
            write_numbers(file, "look", line->look, 2);
        }
        if (line->has_move) {
            write_numbers(file, "move", line->move, 2);
        }
        write_fields(file, line->cues);
        fputs("}\n", file);
    }
}

bool take_save(const Take *take, const char *path, Fault *fault)
{
    Output output;
    if (!output_open(&output, path, false, fault)) {
        return false;
    }
    fputs(HEADER_START, output.file);
    write_number(output.file, take->header.duration);
    write_header_end(output.file, &take->header, path);
    write_lines(output.file, take, 0);
    return output_finish(&output, fault);
}

struct Recorder {
    const Take *take;
    char *path;
    int descriptor;
    off_t size;
    /* How the take stood at the last write. */
    size_t line_count;
    double duration;
    unsigned cuts;
};

static void note_written(Recorder *recorder)
{
    recorder->line_count = recorder->take->line_count;
    recorder->duration = recorder->take->header.duration;
    recorder->cuts = recorder->take->cuts;
}

/* Writes the whole take beside the file and puts it in its place, then keeps it open to add to. */
static bool start_over(Recorder *recorder, Fault *fault)
{
    Output output;
    if (!output_open(&output, recorder->path, false, fault)) {
        return false;
    }
    if (!output.draft) {
        output_discard(&output);
        return fault_at(fault, recorder->path, 0, "cannot record: a recording needs an ordinary file");
    }
    fprintf(output.file, HEADER_START "%-*.17g", DURATION_WIDTH, recorder->take->header.duration);
    write_header_end(output.file, &recorder->take->header, recorder->path);
    write_lines(output.file, recorder->take, 0);
    const off_t size = ftello(output.file);
    const int descriptor = dup(fileno(output.file));
    if (!output_finish(&output, fault)) {
        close(descriptor);
        return false;
    }
    if (recorder->descriptor >= 0) {
        close(recorder->descriptor);
    }
    recorder->descriptor = descriptor;
    recorder->size = size;
    note_written(recorder);
    return true;
}

/* The lines go in one write, and the duration after them, so that a kill at any moment leaves a valid take. */
static bool add_lines(Recorder *recorder, Fault *fault)
{
    char *text = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&text, &length);
    if (memory) {
        write_lines(memory, recorder->take, recorder->line_count);
        fclose(memory);
    }
    char duration[DURATION_WIDTH + 1];
    snprintf(duration, sizeof duration, "%-*.17g", DURATION_WIDTH, recorder->take->header.duration);
    errno = ENOSPC; /* a short write sets none */
    const bool written = text && pwrite(recorder->descriptor, text, length, recorder->size) == (ssize_t)length &&
                         pwrite(recorder->descriptor, duration, DURATION_WIDTH, sizeof HEADER_START - 1) > 0;
    const int cause = errno;
    free(text);
    if (!written) {
        const bool whole = ftruncate(recorder->descriptor, recorder->size) == 0;
        return fault_at(fault, recorder->path, 0, "cannot write: %s; the first %.1f s are kept%s", strerror(cause),
                        recorder->duration, whole ? "" : ", but the last line may be cut short");
    }
    recorder->size += (off_t)length;
    note_written(recorder);
    return true;
}

Recorder *recorder_open(const Take *take, const char *path, Fault *fault)
{
    Recorder *recorder = must_allocate(1, sizeof *recorder);
    *recorder = (Recorder){.take = take, .path = must_copy(path), .descriptor = -1};
    if (!start_over(recorder, fault)) {
        free(recorder->path);
        free(recorder);
        return NULL;
    }
    return recorder;
}

bool recorder_update(Recorder *recorder, Fault *fault)
{
    if (recorder->cuts != recorder->take->cuts) {
        return start_over(recorder, fault);
    }
    return recorder->take->header.duration < recorder->duration + SECONDS_BETWEEN_WRITES || add_lines(recorder, fault);
}

bool recorder_close(Recorder *recorder, Fault *fault)
{
    if (!recorder) {
        return true;
    }
    const bool written = recorder_update(recorder, fault) && add_lines(recorder, fault);
    close(recorder->descriptor);
    free(recorder->path);
    free(recorder);
    return written;
}

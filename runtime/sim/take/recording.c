#include "sim/take/recording.h"

#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/take/json.h"

struct Recorder {
    const Take *take;
    char *path;
    char *earlier_take; /* the copy of what was at the path, or null */
    TakeFile file;
    size_t line_count; /* in the file */
    unsigned cuts;     /* the take's, when the file was last written from its start */
};

static void add_header(Json *json, const TakeHeader *header, const char *path, bool grows)
{
    char *level = header->level ? path_from(path, header->level) : NULL;
    const mcam_vec3 spawn = vec3_to_public(header->spawn);
    const TakeHeaderKeys keys = {.duration = header->duration,
                                 .aspect = header->aspect,
                                 .spawn = header->has_spawn ? &spawn : NULL,
                                 .level = level,
                                 .scale = header->scale,
                                 .z_up = header->z_up,
                                 .seed = header->seed,
                                 .mode = header->mode};
    take_begin_header(json, &keys, grows);
    if (header->character) {
        char *character = path_from(path, header->character);
        json_add_string(json, "character", character);
        free(character);
    }
    if (header->mods) {
        json_add_tree(json, "mods", header->mods);
    }
    if (header->tuning) {
        json_add_tree(json, "tuning", header->tuning);
    }
    take_end_header(json);
    free(level);
}

static void add_take_line(Json *json, const TakeLine *line)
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

/* Replaces the file with the whole take. */
static bool write_take(const Take *take, const char *path, bool grows, Fault *fault)
{
    Output output;
    if (!output_open(&output, path, OUTPUT_TAKE, false, fault)) {
        return false;
    }
    if (grows && !output.draft) {
        output_discard(&output);
        return fault_at(fault, path, 0, "cannot record: a recording needs an ordinary file");
    }
    Json json = {.allocator = &must_allocator};
    add_header(&json, &take->header, path, grows);
    json_flush(&json, output.file);
    for (size_t i = 0; i < take->line_count; i++) {
        add_take_line(&json, &take->lines[i]);
        json_flush(&json, output.file);
    }
    text_free(&json);
    return output_finish(&output, fault);
}

bool take_save(const Take *take, const char *path, Fault *fault)
{
    return write_take(take, path, false, fault);
}

/* "run.jsonl" gives the first of "run-1.jsonl", "run-2.jsonl" and so on that is free. Free the result. */
static char *free_numbered_path(const char *path)
{
    const char *extension = strrchr(path, '.');
    if (!extension || strchr(extension, '/')) {
        extension = path + strlen(path);
    }
    for (unsigned number = 1;; number++) {
        char *numbered = must_format("%.*s-%u%s", (int)(extension - path), path, number, extension);
        if (!path_is_taken(numbered)) {
            return numbered;
        }
        free(numbered);
    }
}

static void write_bytes(void *file, const void *bytes, size_t length)
{
    fwrite(bytes, 1, length, file);
}

static bool copy_file(const char *from, const char *to, Fault *fault)
{
    Output output;
    if (!output_open(&output, to, OUTPUT_NEW, false, fault)) {
        return false;
    }
    const char *cause = disk_read(from, SIZE_MAX, write_bytes, output.file);
    if (cause) {
        output_discard(&output);
        return fault_at(fault, from, 0, "cannot read the earlier take, to keep it: %s", cause);
    }
    return output_finish(&output, fault);
}

/* A copy and not a rename, so that a link at `path` stays good, and a recording that fails to start changes nothing. */
static bool keep_earlier_take(Recorder *recorder, Fault *fault)
{
    const DiskEntry earlier = disk_look(recorder->path);
    if (earlier.kind != DISK_FILE || earlier.size == 0) {
        return true;
    }
    char *copy = free_numbered_path(recorder->path);
    if (!copy_file(recorder->path, copy, fault)) {
        free(copy);
        return false;
    }
    recorder->earlier_take = copy;
    return true;
}

static void close_file(Recorder *recorder)
{
    if (recorder->file.descriptor >= 0) {
        disk_close(recorder->file.descriptor);
    }
    recorder->file.descriptor = -1;
}

/* Writes the whole take, then opens the file to add to. */
static bool start_over(Recorder *recorder, Fault *fault)
{
    const Take *take = recorder->take;
    close_file(recorder); /* Windows cannot replace a file that is open */
    if (!write_take(take, recorder->path, true, fault)) {
        return false;
    }
    int file = -1;
    const char *cause = disk_open(recorder->path, &file);
    if (cause) {
        return fault_at(fault, recorder->path, 0, "cannot write: %s", cause);
    }
    recorder->file = (TakeFile){file, disk_look(recorder->path).size, take->header.duration, take->header.aspect};
    recorder->line_count = take->line_count;
    recorder->cuts = take->cuts;
    return true;
}

static bool append_new_lines(Recorder *recorder, Fault *fault)
{
    const Take *take = recorder->take;
    Json json = {.allocator = &must_allocator};
    for (size_t i = recorder->line_count; i < take->line_count; i++) {
        add_take_line(&json, &take->lines[i]);
    }
    const char *cause = take_file_append(&recorder->file, &json, take->header.duration);
    text_free(&json);
    if (cause) {
        return fault_at(fault, recorder->path, 0, "cannot write: %s; the first %.1f s are kept", cause,
                        recorder->file.duration);
    }
    recorder->line_count = take->line_count;
    return true;
}

static void free_recorder(Recorder *recorder)
{
    free(recorder->earlier_take);
    free(recorder->path);
    free(recorder);
}

Recorder *recorder_open(const Take *take, const char *path, Fault *fault)
{
    Recorder *recorder = must_allocate(1, sizeof *recorder);
    *recorder = (Recorder){.take = take, .path = must_copy(path), .file.descriptor = -1};
    const uint64_t version = file_version(path);
    if (keep_earlier_take(recorder, fault) && start_over(recorder, fault)) {
        return recorder;
    }
    if (recorder->earlier_take && file_version(path) == version) {
        disk_remove(recorder->earlier_take);
    }
    free_recorder(recorder);
    return NULL;
}

const char *recorder_earlier_take(const Recorder *recorder)
{
    return recorder->earlier_take;
}

bool recorder_update(Recorder *recorder, Fault *fault)
{
    if (recorder->cuts != recorder->take->cuts) {
        return start_over(recorder, fault);
    }
    const bool is_due = recorder->take->header.duration >= recorder->file.duration + TAKE_FLUSH_SECONDS;
    return !is_due || append_new_lines(recorder, fault);
}

bool recorder_close(Recorder *recorder, Fault *fault)
{
    if (!recorder) {
        return true;
    }
    const bool written = recorder_update(recorder, fault) && append_new_lines(recorder, fault);
    close_file(recorder);
    free_recorder(recorder);
    return written;
}

#include "sim/take/recording.h"

#include <stdlib.h>
#include <string.h>

#include "sim/files.h"
#include "sim/take/capture_log.h"
#include "sim/take/json.h"
#include "sim/take/take_parse.h"

struct Recorder {
    const Take *take;
    char *path;
    char *earlier_take; /* the copy of what was at the path, or null */
    TakeFile file;
    size_t part_count;     /* in the file */
    uint32_t vertex_count; /* in the file beside it */
    unsigned cuts;         /* the take's, when the file was last written from its start */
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
    if (header->capture) {
        json_add_tree(json, "mooncam_capture", header->capture);
    }
    take_end_header(json);
    free(level);
}

/* A take is written in parts: its lines, or a capture's frames. */
static size_t part_count(const Take *take)
{
    return take->capture ? take->capture->frames.count : take->line_count;
}

static void add_captured_frame(Json *json, const Take *take, uint32_t frame)
{
    FrameText text = {.take = take};
    frame_text_open(&text, frame);
    CaptureLine line = {0};
    const char *bytes = NULL;
    for (size_t length = 0; (bytes = frame_text_next(&text, &length));) {
        /* Rows have no key that could be dropped, and are slow to write again. */
        Fault unused;
        if (json_object_size(take->capture->dropped) > 0 &&
            capture_line_parse(&line, take->capture, bytes, length, &unused) && line.keys.cues) {
            take_line_write(json, &line.keys);
        } else {
            text_add_bytes(json, bytes, length + 1);
        }
    }
    capture_line_free(&line);
}

static void add_part(Json *json, const Take *take, size_t index)
{
    if (take->capture) {
        add_captured_frame(json, take, (uint32_t)index);
    } else {
        take_line_write(json, &take->lines[index]);
    }
}

static uint32_t vertex_count(const Take *take)
{
    return take->capture ? take->capture->vertices.count : 0;
}

/* Replaces the file with the whole take, and the one beside it with a capture's meshes. */
static bool write_take(const Take *take, const char *path, bool grows, Fault *fault)
{
    Output output;
    if (!output_open(&output, path, OUTPUT_TAKE, false, fault)) {
        return false;
    }
    if ((grows || vertex_count(take) > 0) && !output.draft) {
        output_discard(&output);
        return fault_at(fault, path, 0, "cannot record: a recording needs an ordinary file");
    }
    if (vertex_count(take) > 0 && !meshes_save(&take->capture->vertices, path, fault)) {
        output_discard(&output);
        return false;
    }
    Json json = {.allocator = &must_allocator};
    add_header(&json, &take->header, path, grows);
    json_flush(&json, output.file);
    for (size_t i = 0; i < part_count(take); i++) {
        add_part(&json, take, i);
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
        char *meshes = meshes_path(numbered);
        const bool is_free = !path_is_taken(numbered) && !path_is_taken(meshes);
        free(meshes);
        if (is_free) {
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

static bool copy_meshes(const char *from_take, const char *to_take, Fault *fault)
{
    char *from = meshes_path(from_take);
    char *to = meshes_path(to_take);
    const bool is_copied = disk_look(from).kind != DISK_FILE || copy_file(from, to, fault);
    free(from);
    free(to);
    return is_copied;
}

static void remove_take(const char *path)
{
    char *meshes = meshes_path(path);
    disk_remove(meshes);
    disk_remove(path);
    free(meshes);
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
    return copy_meshes(recorder->path, copy, fault);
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
    recorder->part_count = part_count(take);
    recorder->vertex_count = vertex_count(take);
    recorder->cuts = take->cuts;
    return true;
}

static bool append_new_lines(Recorder *recorder, Fault *fault)
{
    const Take *take = recorder->take;
    if (vertex_count(take) > recorder->vertex_count && !meshes_save(&take->capture->vertices, recorder->path, fault)) {
        return false;
    }
    recorder->vertex_count = vertex_count(take);
    Json json = {.allocator = &must_allocator};
    for (size_t i = recorder->part_count; i < part_count(take); i++) {
        add_part(&json, take, i);
    }
    const char *cause = take_file_append(&recorder->file, &json, take->header.duration);
    text_free(&json);
    if (cause) {
        return fault_at(fault, recorder->path, 0, "cannot write: %s; the first %.1f s are kept", cause,
                        recorder->file.duration);
    }
    recorder->part_count = part_count(take);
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
        remove_take(recorder->earlier_take);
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

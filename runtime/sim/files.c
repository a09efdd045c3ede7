#include "sim/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "core/take_writer.h"
#include "core/text.h"

/* The length of the folder part, with its last slash. */
static size_t folder_length(const char *path)
{
    return (size_t)(path_last_part(path) - path);
}

static void respell_if_alike(void *part, const char *name, bool is_folder)
{
    (void)is_folder;
    if (text_equals_in_any_case(part, name)) {
        memcpy(part, name, strlen(name) + 1);
    }
}

/* A file written on Windows may name another with backslashes, or in the wrong case. Respells `path` from `start` on.
 */
static void respell(char *path, size_t start)
{
    for (size_t end = start; path[end]; start = end + 1) {
        end = start + strcspn(path + start, "/\\");
        const bool is_last = path[end] == '\0';
        path[end] = '\0';
        if (disk_look(path).kind == DISK_NOTHING) {
            char *folder = must_format("%.*s.", (int)start, path);
            disk_list(folder, respell_if_alike, path + start);
            free(folder);
        }
        path[end] = is_last ? '\0' : '/';
    }
}

char *path_beside(const char *beside, const char *path)
{
    char *given = must_copy(path);
    path_use_slashes(given);
    const size_t folder = path_root_length(given) > 0 ? 0 : folder_length(beside);
    char *result = must_format("%.*s%s", (int)folder, beside, given);
    free(given);
    if (disk_look(result).kind == DISK_NOTHING) {
        respell(result, folder > 0 ? folder : path_root_length(result));
    }
    return result;
}

/* Both are absolute, and `folder` ends with a slash. */
static char *relative_path(const char *folder, const char *path)
{
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == path[i]; i++) {
        shared = folder[i] == '/' ? i + 1 : shared;
    }
    if (shared <= path_root_length(path)) {
        return must_copy(path);
    }
    char *result = must_copy(path + shared);
    for (const char *slash = strchr(folder + shared, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *longer = must_format("../%s", result);
        free(result);
        result = longer;
    }
    return result;
}

char *path_resolve(const char *path)
{
    char resolved[DISK_PATH_CAPACITY];
    return disk_resolve(path, resolved) ? must_copy(resolved) : NULL;
}

/* Frees `path`. Links in a loop end somewhere in it. */
static char *follow_links(char *path)
{
    enum { MAX_LINKS = 40 };
    char target[DISK_PATH_CAPACITY];
    for (int i = 0; i < MAX_LINKS && disk_read_link(path, target); i++) {
        char *next = path_beside(path, target);
        free(path);
        path = next;
    }
    return path;
}

char *path_destination(const char *path)
{
    char *target = follow_links(must_copy(path));
    const size_t length = folder_length(target);
    char *given_folder = must_format("%.*s.", (int)length, target);
    char *folder = path_resolve(given_folder);
    char *result = folder ? must_format("%s/%s", folder, target + length) : must_copy(target);
    free(folder);
    free(given_folder);
    free(target);
    return result;
}

bool path_is_stdout(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

bool path_is_taken(const char *path)
{
    return disk_look(path).kind != DISK_NOTHING || disk_is_link(path);
}

void path_list_add(PathList *list, const char *path)
{
    *MUST_PUSH(list) = must_copy(path);
}

void path_list_free(PathList *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    ARRAY_FREE(&must_allocator, list);
}

char *path_from(const char *beside, const char *path)
{
    char *given_folder = must_format("%.*s.", (int)folder_length(beside), beside);
    char *folder = path_resolve(given_folder);
    char *target = path_resolve(path);
    char *result = NULL;
    if (folder && target) {
        char *closed_folder = must_format("%s/", folder);
        result = relative_path(closed_folder, target);
        free(closed_folder);
    } else {
        result = must_copy(target ? target : path);
    }
    free(given_folder);
    free(folder);
    free(target);
    return result;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && text_equals_in_any_case(dot, extension);
}

bool is_same_file(const char *path, const char *other)
{
    return disk_look(path).kind == DISK_FILE && disk_is_same(path, other);
}

FILE *file_open(const char *path, const char *what, Fault *fault)
{
    FILE *file = NULL;
    const char *cause = disk_look(path).kind == DISK_FOLDER ? "it is a folder" : disk_open_stream(path, false, &file);
    if (cause) {
        fault_at(fault, path, 0, "cannot read the %s: %s", what, cause);
    }
    return file;
}

static bool cannot_write(const char *path, const char *cause, Fault *fault)
{
    return fault_at(fault, strcmp(path, "-") == 0 ? "standard output" : path, 0, "cannot write: %s", cause);
}

/* How each kind of file starts, and what else its first bytes hold. */
static const struct {
    const char *noun;
    const char *start, *mark;
} output_kinds[] = {
    [OUTPUT_NEW] = {"new file", NULL, NULL},
    [OUTPUT_TRACE] = {"trace", "{\"t\":", ",\"eye\":["},
    [OUTPUT_TAKE] = {"take", "{", "\"mooncam_take\""},
    [OUTPUT_SCREENSHOT] = {"screenshot", "\x89PNG\r\n", ""},
    [OUTPUT_REPORT] = {"report", "<!DOCTYPE html>", "<title>Camera score</title>"},
    [OUTPUT_ZIP] = {"zip", "PK\3\4", ""},
    [OUTPUT_EXPORT] = {"camera export", "glTF", "\"generator\":\"" EXPORT_GENERATOR "\""},
    [OUTPUT_MESHES] = {"file of meshes", TAKE_MESHES_MARK, ""},
    [OUTPUT_FOLDER] = {"folder", NULL, NULL},
};

const char *output_noun(OutputKind kind)
{
    return output_kinds[kind].noun;
}

/* OUTPUT_NEW for a file that is of none of the kinds. */
static OutputKind kind_of_file(FILE *file)
{
    char head[4096] = "";
    if (fread(head, 1, sizeof head - 1, file) > 0 && strncmp(head, "glTF", 4) == 0) {
        memset(head + 4, ' ', 12); /* the numbers before its JSON, whose zeros would end the text */
    }
    char *text = head + utf8_mark_length(head);
    text += strspn(text, " \t\r\n");
    if (text[0] == '{') {
        text[strcspn(text, "\n")] = '\0'; /* JSON Lines are told apart by their first */
    }
    for (OutputKind kind = 0; kind < COUNT_OF(output_kinds); kind++) {
        const char *start = output_kinds[kind].start;
        if (start && strncmp(text, start, strlen(start)) == 0 && strstr(text, output_kinds[kind].mark)) {
            return kind;
        }
    }
    return OUTPUT_NEW;
}

static bool may_make_folder(const char *path, Fault *fault)
{
    if (path_is_taken(path)) {
        return fault_at(fault, path, 0, "cannot make this folder: a file has its name");
    }
    /* Only trying tells, and a run that has nothing to save must leave no folder. */
    const char *cause = disk_make_folder(path);
    if (!cause) {
        disk_remove(path);
    }
    return !cause || fault_at(fault, path, 0, "cannot make this folder: %s", cause);
}

bool output_may_replace(const char *path, OutputKind kind, Fault *fault)
{
    const DiskEntry entry = disk_look(path);
    if (kind == OUTPUT_FOLDER) {
        return entry.kind == DISK_FOLDER || may_make_folder(path, fault);
    }
    if (entry.kind == DISK_FOLDER) {
        return cannot_write(path, strerror(EISDIR), fault);
    }
    if (entry.kind != DISK_FILE || entry.size == 0) {
        return true;
    }
    FILE *file = file_open(path, "file that would be replaced", fault);
    if (!file) {
        return false;
    }
    const OutputKind found = kind_of_file(file);
    fclose(file);
    const char *noun = output_noun(kind);
    if (found == OUTPUT_NEW) {
        return fault_at(fault, path, 0, "the %s would replace a file that is not a %s; choose another name", noun,
                        noun);
    }
    return found == kind ||
           fault_at(fault, path, 0, "the %s would replace a %s; choose another name", noun, output_noun(found));
}

/* A link is followed, so that the file behind it is replaced and the link stays. Returns null or the cause. */
static const char *open_draft(Output *output, bool exists)
{
    const char *denial = exists ? disk_check_writable(output->path) : NULL;
    if (denial) {
        return denial;
    }
    char *real = path_resolve(output->path);
    if (real) {
        free(output->path);
        output->path = real;
    }
    Draft draft;
    const char *cause = draft_open(&draft, output->path);
    if (cause) {
        return cause;
    }
    output->draft = must_allocate(1, sizeof draft);
    *output->draft = draft;
    output->file = disk_stream_to(draft.file);
    if (!output->file) {
        cause = strerror(errno);
        disk_close(draft.file);
    }
    return cause;
}

bool output_open(Output *output, const char *path, OutputKind kind, bool direct, Fault *fault)
{
    *output = (Output){0};
    if (!path_is_stdout(path) && !output_may_replace(path, kind, fault)) {
        return false;
    }
    output->path = must_copy(path);
    const DiskKind found = disk_look(path).kind;
    const char *cause = NULL;
    if (path_is_stdout(path)) {
        output->file = stdout;
    } else if (direct || (found != DISK_NOTHING && found != DISK_FILE)) {
        cause = disk_open_stream(path, true, &output->file);
    } else {
        cause = open_draft(output, found == DISK_FILE);
    }
    if (cause) {
        cannot_write(path, cause, fault);
        output_discard(output);
    }
    return !cause;
}

bool output_check(const Output *output, Fault *fault)
{
    return !ferror(output->file) || cannot_write(output->path, disk_stream_cause(), fault);
}

bool output_finish(Output *output, Fault *fault)
{
    bool written = fflush(output->file) == 0 && !ferror(output->file);
    if (written && output->file != stdout) {
        written = fclose(output->file) == 0;
        output->file = NULL;
    }
    const char *cause = written ? NULL : disk_stream_cause();
    if (written && output->draft) {
        cause = draft_commit(output->draft, output->path);
        free(output->draft);
        output->draft = NULL;
    }
    if (cause) {
        cannot_write(output->path, cause, fault);
    }
    output_discard(output);
    return !cause;
}

void output_discard(Output *output)
{
    if (output->file && output->file != stdout) {
        fclose(output->file);
    }
    if (output->draft) {
        disk_remove(output->draft->path);
    }
    free(output->draft);
    free(output->path);
    *output = (Output){0};
}

bool finish_stdout(Fault *fault)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) || cannot_write("-", disk_stream_cause(), fault);
}

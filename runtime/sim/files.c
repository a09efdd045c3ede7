#include "sim/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The length of the folder part, with its last slash. */
static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

char *path_beside(const char *beside, const char *path)
{
    const size_t folder = path[0] == '/' ? 0 : folder_length(beside);
    char *result = must_format("%.*s%s", (int)folder, beside, path);
    /* A file written on Windows may name another with backslashes. */
    if (disk_look(result).kind == DISK_NOTHING) {
        for (char *slash = strchr(result + folder, '\\'); slash; slash = strchr(slash, '\\')) {
            *slash = '/';
        }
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
    if (shared <= 1) {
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
    return dot && strcasecmp(dot, extension) == 0;
}

bool is_same_file(const char *path, const char *other)
{
    return disk_look(path).kind == DISK_FILE && disk_is_same(path, other);
}

FILE *file_open(const char *path, const char *what, Fault *fault)
{
    const bool is_folder = disk_look(path).kind == DISK_FOLDER;
    FILE *file = is_folder ? NULL : fopen(path, "rb");
    if (!file) {
        fault_at(fault, path, 0, "cannot read the %s: %s", what, is_folder ? "it is a folder" : strerror(errno));
    }
    return file;
}

static bool cannot_write(const char *path, const char *cause, Fault *fault)
{
    return fault_at(fault, strcmp(path, "-") == 0 ? "standard output" : path, 0, "cannot write: %s", cause);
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
    DiskDraft draft;
    const char *cause = disk_draft_open(&draft, output->path);
    if (cause) {
        return cause;
    }
    output->draft = must_allocate(1, sizeof draft);
    *output->draft = draft;
    output->file = fdopen(draft.file, "wb");
    if (!output->file) {
        cause = strerror(errno);
        disk_close(draft.file);
    }
    return cause;
}

bool output_open(Output *output, const char *path, bool direct, Fault *fault)
{
    *output = (Output){.path = must_copy(path)};
    const DiskKind kind = disk_look(path).kind;
    const char *cause = NULL;
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        output->file = stdout;
    } else if (direct || (kind != DISK_NOTHING && kind != DISK_FILE)) {
        output->file = fopen(path, "wb");
        cause = output->file ? NULL : strerror(errno);
    } else {
        cause = open_draft(output, kind == DISK_FILE);
    }
    if (cause) {
        cannot_write(path, cause, fault);
        output_discard(output);
    }
    return !cause;
}

bool output_check(const Output *output, Fault *fault)
{
    return !ferror(output->file) || cannot_write(output->path, strerror(errno), fault);
}

bool output_finish(Output *output, Fault *fault)
{
    bool written = fflush(output->file) == 0 && !ferror(output->file);
    if (written && output->file != stdout) {
        written = fclose(output->file) == 0;
        output->file = NULL;
    }
    const char *cause = written ? NULL : strerror(errno);
    if (written && output->draft) {
        cause = disk_draft_commit(output->draft, output->path);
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
    return (fflush(stdout) == 0 && !ferror(stdout)) || cannot_write("-", strerror(errno), fault);
}

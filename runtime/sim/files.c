#include "sim/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The length of the folder part, with its last slash. */
static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

static char *joined(const char *head, size_t head_length, const char *tail)
{
    const size_t size = head_length + strlen(tail) + 1;
    char *path = must_allocate(size, 1);
    snprintf(path, size, "%.*s%s", (int)head_length, head, tail);
    return path;
}

char *path_beside(const char *beside, const char *path)
{
    const size_t folder = path[0] == '/' ? 0 : folder_length(beside);
    char *result = joined(beside, folder, path);
    /* A file written on Windows may name another with backslashes. */
    if (access(result, F_OK) != 0) {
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
        char *longer = joined("../", 3, result);
        free(result);
        result = longer;
    }
    return result;
}

char *path_from(const char *beside, const char *path)
{
    char *given_folder = joined(beside, folder_length(beside), ".");
    char *folder = realpath(given_folder, NULL);
    char *target = realpath(path, NULL);
    char *result = NULL;
    if (folder && target) {
        char *closed_folder = joined(folder, strlen(folder), "/");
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

uint64_t file_version(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    const uint64_t parts[] = {(uint64_t)status.st_ino, (uint64_t)status.st_size, (uint64_t)status.st_ctim.tv_sec,
                              (uint64_t)status.st_ctim.tv_nsec};
    uint64_t version = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        version = (version + parts[i]) * 0x9E3779B97F4A7C15U;
    }
    return version | 1U;
}

bool is_same_file(const char *path, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

FILE *file_open(const char *path, const char *what, Fault *fault)
{
    struct stat status;
    const bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    FILE *file = is_folder ? NULL : fopen(path, "rb");
    if (!file) {
        fault_at(fault, path, 0, "cannot read the %s: %s", what, is_folder ? "it is a folder" : strerror(errno));
    }
    return file;
}

static bool cannot_write(const char *path, Fault *fault)
{
    return fault_at(fault, strcmp(path, "-") == 0 ? "standard output" : path, 0, "cannot write: %s", strerror(errno));
}

/* A link is followed, so that the file behind it is replaced and the link stays. */
static void open_draft(Output *output, const struct stat *earlier)
{
    if (earlier && access(output->path, W_OK) != 0) {
        return;
    }
    char *real = realpath(output->path, NULL);
    if (real) {
        free(output->path);
        output->path = real;
    }
    output->draft = joined(output->path, folder_length(output->path), ".mooncam-XXXXXX");
    const int descriptor = mkstemp(output->draft);
    if (descriptor < 0) {
        free(output->draft);
        output->draft = NULL;
        return;
    }
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, earlier ? earlier->st_mode & 0777U : 0666U & ~mask);
    output->file = fdopen(descriptor, "wb");
}

bool output_open(Output *output, const char *path, bool direct, Fault *fault)
{
    *output = (Output){.path = must_copy(path)};
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        output->file = stdout;
    } else if (direct || (exists && !S_ISREG(status.st_mode))) {
        output->file = fopen(path, "wb");
    } else {
        open_draft(output, exists ? &status : NULL);
    }
    if (!output->file) {
        cannot_write(path, fault);
        output_discard(output);
        return false;
    }
    return true;
}

bool output_check(const Output *output, Fault *fault)
{
    return !ferror(output->file) || cannot_write(output->path, fault);
}

bool output_finish(Output *output, Fault *fault)
{
    bool written = fflush(output->file) == 0 && !ferror(output->file);
    if (written && output->file != stdout) {
        written = fclose(output->file) == 0;
        output->file = NULL;
    }
    if (written && output->draft) {
        written = rename(output->draft, output->path) == 0;
    }
    if (written) {
        free(output->draft);
        output->draft = NULL;
    } else {
        cannot_write(output->path, fault);
    }
    output_discard(output);
    return written;
}

void output_discard(Output *output)
{
    if (output->file && output->file != stdout) {
        fclose(output->file);
    }
    if (output->draft) {
        unlink(output->draft);
    }
    free(output->draft);
    free(output->path);
    *output = (Output){0};
}

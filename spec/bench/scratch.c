#include "scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

extern char **environ;

Path path_in(const Path *folder, const char *format, ...)
{
    Path path;
    const size_t start = (size_t)snprintf(path.text, sizeof path.text, "%.3000s/", folder->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text + start, sizeof path.text - start, format, arguments);
    va_end(arguments);
    return path;
}

Path scratch_create(void)
{
    const char *parent = getenv("TMPDIR");
    Path folder;
    snprintf(folder.text, sizeof folder.text, "%s/mooncam-bench-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(folder.text)) {
        fail("%s: %s", folder.text, strerror(errno));
    }
    return folder;
}

void scratch_remove(const Path *folder)
{
    run_program((const char *[]){"rm", "-rf", "--", folder->text, NULL}, NULL);
}

void make_folder(Path path)
{
    if (mkdir(path.text, 0700) != 0) {
        fail("%s: %s", path.text, strerror(errno));
    }
}

FILE *open_file(Path path, const char *mode)
{
    FILE *file = fopen(path.text, mode);
    if (!file) {
        fail("%s: %s", path.text, strerror(errno));
    }
    return file;
}

void close_file(FILE *file)
{
    if (fclose(file) != 0) {
        fail("a temporary file could not be written: %s", strerror(errno));
    }
}

void run_program(const char *const *words, const Path *log)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (log) {
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log->text, O_WRONLY | O_CREAT | O_TRUNC, 0600);
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    }
    pid_t child = 0;
    int status = 0;
    const int error = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        fail("%s: %s", words[0], strerror(error));
    }
    if (waitpid(child, &status, 0) != child || status != 0) {
        fail("%s failed%s%s", words[0], log ? "; see " : "", log ? log->text : "");
    }
}

Path write_busy_take(const Path *folder, int seconds)
{
    const Path path = path_in(folder, "busy.jsonl");
    FILE *file = open_file(path, "w");
    fprintf(file, "{\"mooncam_take\":1,\"duration\":%d}\n", seconds);
    for (int frame = 0; frame < seconds * 60; frame++) {
        const double time = frame / 60.0;
        fprintf(file, "{\"t\":%.4f,\"look\":[%.2f,%.2f],\"move\":[0,1]%s}\n", time, 120 * sin(0.3 * time),
                -10 + 15 * sin(0.7 * time), frame % 240 == 120 ? ",\"press\":\"jump\"" : "");
    }
    close_file(file);
    return path;
}

/* process.h for POSIX systems. */
#define _DEFAULT_SOURCE  /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _DARWIN_C_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "core/platform/process.h"

#if !defined(_WIN32)

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined(__APPLE__)
#define DATA_IN_HOME "/Library/Application Support"
#else
#define DATA_IN_HOME "/.local/share"
#endif

void process_start(int *count, char ***words) /* NOLINT(readability-non-const-parameter) */
{
    (void)count;
    (void)words;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool process_starts_by_click(void)
{
    return false;
}

void process_hold_console(void)
{
}

bool process_interrupted(void)
{
    /* Blocked signals stay pending, where they can be seen with no handler and no global flag. */
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaddset(&set, signals[i]);
        }
    }
    sigprocmask(SIG_BLOCK, &set, NULL);
    sigpending(&set);
    return sigismember(&set, SIGINT) || sigismember(&set, SIGTERM) || sigismember(&set, SIGHUP);
}

void process_sleep(double seconds)
{
    nanosleep(&(struct timespec){.tv_sec = (time_t)seconds, .tv_nsec = (long)(fmod(seconds, 1) * 1e9)}, NULL);
}

bool process_has_terminal(void)
{
    return isatty(STDERR_FILENO);
}

int process_mute(void)
{
    const int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    const int nowhere = saved >= 0 ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    return saved;
}

void process_unmute(int muted)
{
    if (muted >= 0) {
        dup2(muted, STDERR_FILENO);
        close(muted);
    }
}

struct tm process_local_time(void)
{
    const time_t now = time(NULL);
    struct tm parts = {0};
    localtime_r(&now, &parts);
    return parts;
}

bool process_find_program(char result[DISK_PATH_CAPACITY])
{
    return disk_resolve("/proc/self/exe", result);
}

bool process_find_data_folder(char result[DISK_PATH_CAPACITY])
{
    const char *root = getenv("XDG_DATA_HOME");
    const char *rest = "";
    /* The XDG specification says to ignore a relative path. */
    if (!root || root[0] != '/') {
        root = getenv("HOME");
        rest = DATA_IN_HOME;
    }
    return root && root[0] && snprintf(result, DISK_PATH_CAPACITY, "%s%s", root, rest) < DISK_PATH_CAPACITY;
}

const char *process_make_temporary_folder(const char *prefix, char result[DISK_PATH_CAPACITY])
{
    const char *root = getenv("TMPDIR");
    snprintf(result, DISK_PATH_CAPACITY, "%s/%sXXXXXX", root && root[0] ? root : "/tmp", prefix);
    return mkdtemp(result) ? NULL : strerror(errno);
}

#endif

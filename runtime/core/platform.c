/* For POSIX systems. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for dladdr */

#include "core/platform.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <xlocale.h>
#endif

static double read_clock(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double platform_seconds(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double platform_thread_seconds(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void *platform_locale_create(void)
{
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

void platform_locale_destroy(void *locale)
{
    if (locale) {
        freelocale(locale);
    }
}

void *platform_locale_use(void *locale)
{
    return uselocale(locale);
}

static const void *library_of(void (*function)(void))
{
    void *address = NULL;
    memcpy((void *)&address, (const void *)&function, sizeof address);
    Dl_info info;
    return dladdr(address, &info) ? info.dli_fbase : NULL;
}

bool platform_same_library(void (*first)(void), void (*second)(void))
{
    return library_of(first) == library_of(second);
}

/* Returns 0, or an errno. */
static int write_and_close(int file, const char *bytes, size_t length)
{
    int failure = 0;
    while (length > 0 && !failure) {
        const ssize_t written = write(file, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno != EINTR) {
            failure = errno;
        }
    }
    if (!failure && fsync(file) != 0) {
        failure = errno;
    }
    return close(file) != 0 && !failure ? errno : failure;
}

const char *platform_write_file(const char *path, const void *bytes, size_t length)
{
    /* The address of a local tells this thread's file from another's. */
    char beside[PATH_MAX];
    const int needed = snprintf(beside, sizeof beside, "%s.%ld-%p.tmp", path, (long)getpid(), (void *)beside);
    if (needed < 0 || (size_t)needed >= sizeof beside) {
        return strerror(ENAMETOOLONG);
    }
    const int file = open(beside, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return strerror(errno);
    }
    struct stat old;
    if (stat(path, &old) == 0) {
        fchmod(file, old.st_mode & 0777U);
    }
    int failure = write_and_close(file, bytes, length);
    if (!failure && rename(beside, path) != 0) {
        failure = errno;
    }
    if (failure) {
        unlink(beside);
    }
    return failure ? strerror(failure) : NULL;
}

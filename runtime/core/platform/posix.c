/* platform.h and disk.h for POSIX systems. A port replaces this file alone. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for dladdr */

#include "core/platform/disk.h"
#include "core/platform/platform.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#if defined(__linux__)
#include <sys/inotify.h>
#elif defined(__APPLE__)
#include <xlocale.h>
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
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

void platform_sleep(double seconds)
{
    nanosleep(&(struct timespec){.tv_sec = (time_t)seconds, .tv_nsec = (long)(fmod(seconds, 1) * 1e9)}, NULL);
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

static const char *cause_unless(bool has_succeeded)
{
    return has_succeeded ? NULL : strerror(errno);
}

const char *platform_write_file(const char *path, const void *bytes, size_t length)
{
    DiskDraft draft;
    const char *cause = disk_draft_open(&draft, path);
    if (cause) {
        return cause;
    }
    cause = disk_write_at(draft.file, 0, bytes, length);
    cause = cause ? cause : cause_unless(fsync(draft.file) == 0);
    if (close(draft.file) != 0 && !cause) {
        cause = strerror(errno);
    }
    if (cause) {
        unlink(draft.path);
    }
    return cause ? cause : disk_draft_commit(&draft, path);
}

/* disk.h */

_Static_assert(PATH_MAX <= DISK_PATH_CAPACITY, "realpath writes up to PATH_MAX bytes");

/* Seconds. Timestamps move with the kernel's tick or, on FAT and some shares, in whole seconds. */
static const double fine_timestamp_step = 0.02;
static const double coarse_timestamp_step = 2.1;

DiskEntry disk_look(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (DiskEntry){.kind = DISK_NOTHING, .age = INFINITY};
    }
    const int64_t marks[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);

    DiskEntry entry = {.kind = S_ISREG(status.st_mode) ? DISK_FILE : DISK_DEVICE, .size = (uint64_t)status.st_size};
    if (S_ISDIR(status.st_mode)) {
        entry.kind = DISK_FOLDER;
    }
    for (size_t i = 0; i < sizeof marks / sizeof marks[0]; i++) {
        entry.version = (entry.version + (uint64_t)marks[i]) * UINT64_C(0x9E3779B97F4A7C15);
    }
    entry.version = entry.version != 0 ? entry.version : 1;
    entry.age = (double)(now.tv_sec - status.st_ctim.tv_sec) + (double)(now.tv_nsec - status.st_ctim.tv_nsec) * 1e-9;
    entry.is_fresh = fabs(entry.age) < (status.st_ctim.tv_nsec == 0 ? coarse_timestamp_step : fine_timestamp_step);
    return entry;
}

static bool is_folder_entry(DIR *folder, const struct dirent *entry)
{
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN) {
        return entry->d_type == DT_DIR;
    }
    struct stat status;
    return fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
}

const char *disk_list(const char *path, mcam_entry_fn *found, void *context)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return strerror(errno);
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            found(context, entry->d_name, is_folder_entry(folder, entry));
        }
    }
    closedir(folder);
    return NULL;
}

static const char *read_pieces(int file, size_t limit, mcam_bytes_fn *found, void *context)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        return "it is not an ordinary file";
    }
    char piece[16384];
    for (size_t total = 0; total <= limit;) {
        const ssize_t length = read(file, piece, sizeof piece);
        if (length == 0) {
            break;
        }
        if (length > 0) {
            found(context, piece, (size_t)length);
            total += (size_t)length;
        } else if (errno != EINTR) {
            return strerror(errno);
        }
    }
    return NULL;
}

const char *disk_read(const char *path, size_t limit, mcam_bytes_fn *found, void *context)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0) {
        return strerror(errno);
    }
    const char *cause = read_pieces(file, limit, found, context);
    close(file);
    return cause;
}

bool disk_resolve(const char *path, char result[DISK_PATH_CAPACITY])
{
    return realpath(path, result) != NULL;
}

bool disk_find_program(char result[DISK_PATH_CAPACITY])
{
    return disk_resolve("/proc/self/exe", result);
}

bool disk_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool disk_is_same(const char *path, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

const char *disk_check_writable(const char *path)
{
    return cause_unless(access(path, W_OK) == 0);
}

const char *disk_make_folder(const char *path)
{
    return cause_unless(mkdir(path, 0777) == 0);
}

const char *disk_remove(const char *path)
{
    return cause_unless(remove(path) == 0);
}

const char *disk_open(const char *path, int *file)
{
    *file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    return cause_unless(*file >= 0);
}

const char *disk_write_at(int file, uint64_t offset, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        const ssize_t written = pwrite(file, (const char *)bytes + done, length - done, (off_t)(offset + done));
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            return strerror(errno);
        }
    }
    return NULL;
}

const char *disk_truncate(int file, uint64_t size)
{
    return cause_unless(ftruncate(file, (off_t)size) == 0);
}

const char *disk_close(int file)
{
    return cause_unless(close(file) == 0);
}

/* The process id in a draft's name, or 0 for any other name. */
static pid_t writer_of(const char *name)
{
    char digits[10] = "";
    int end = 0;
    const bool is_draft = sscanf(name, ".mooncam-%9[0-9]-%*9[0-9].tmp%n", digits, &end) == 1 && end > 0 && !name[end];
    return is_draft ? (pid_t)strtol(digits, NULL, 10) : 0;
}

/* A writer locks its draft while it is open, which holds across containers and shares. The process id covers the
 * moment between closing and renaming, and the age covers an id that another process has since been given. */
static void remove_if_abandoned(void *folder, const char *name, bool is_folder)
{
    enum { SECONDS_TO_RENAME = 60 };
    const pid_t writer = is_folder ? 0 : writer_of(name);
    char path[DISK_PATH_CAPACITY];
    if (writer == 0 || snprintf(path, sizeof path, "%s/%s", (const char *)folder, name) >= (int)sizeof path) {
        return;
    }
    const bool has_ended = kill(writer, 0) != 0 && errno == ESRCH;
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_NOCTTY | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    struct stat status;
    const bool is_old = fstat(file, &status) == 0 && difftime(time(NULL), status.st_mtime) > SECONDS_TO_RENAME;
    if ((has_ended || is_old) && flock(file, LOCK_SH | LOCK_NB) == 0) {
        unlink(path);
    }
    close(file);
}

const char *disk_draft_open(DiskDraft *draft, const char *path)
{
    /* The name is hidden, and short however long the target's is. */
    const char *slash = strrchr(path, '/');
    const int folder_length = slash ? (int)(slash - path) + 1 : 0;
    snprintf(draft->path, sizeof draft->path, "%.*s.", folder_length, path);
    disk_list(draft->path, remove_if_abandoned, draft->path);
    draft->file = -1;
    for (unsigned attempt = 0; draft->file < 0; attempt++) {
        const int length = snprintf(draft->path, sizeof draft->path, "%.*s.mooncam-%ld-%u.tmp", folder_length, path,
                                    (long)getpid(), attempt);
        if (length < 0 || (size_t)length >= sizeof draft->path) {
            return strerror(ENAMETOOLONG);
        }
        draft->file = open(draft->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (draft->file < 0 && errno != EEXIST) {
            return strerror(errno);
        }
    }
    flock(draft->file, LOCK_EX | LOCK_NB);
    struct stat old;
    if (stat(path, &old) == 0) {
        fchmod(draft->file, old.st_mode & 0777U);
    }
    return NULL;
}

const char *disk_draft_commit(const DiskDraft *draft, const char *path)
{
    const char *cause = cause_unless(rename(draft->path, path) == 0);
    if (cause) {
        unlink(draft->path);
    }
    return cause;
}

void disk_watcher_destroy(int watcher)
{
    if (watcher >= 0) {
        close(watcher);
    }
}

bool disk_watcher_fired(int watcher)
{
    char events[4096];
    bool has_fired = false;
    while (watcher >= 0 && read(watcher, events, sizeof events) > 0) {
        has_fired = true;
    }
    return has_fired;
}

#if defined(__linux__)

int disk_watcher_create(void)
{
    return inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

bool disk_watcher_add(int watcher, const char *path, bool is_folder)
{
    const uint32_t changes = is_folder ? IN_CREATE | IN_DELETE | IN_MOVE : IN_MODIFY | IN_ATTRIB;
    return inotify_add_watch(watcher, path, changes | IN_DELETE_SELF | IN_MOVE_SELF) >= 0;
}

#else

int disk_watcher_create(void)
{
    return -1;
}

bool disk_watcher_add(int watcher, const char *path, bool is_folder)
{
    (void)watcher;
    (void)path;
    (void)is_folder;
    return false;
}

#endif

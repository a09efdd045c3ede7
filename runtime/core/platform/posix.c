/* platform.h, path.h and disk.h for POSIX systems. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for dladdr */

#include "core/platform/disk.h"
#include "core/platform/platform.h"

#if !defined(_WIN32)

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

double platform_seconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Under Emscripten there is no such clock. */
double platform_thread_seconds(void)
{
    struct timespec spent = {0};
    const bool is_known = clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent) == 0;
    return is_known ? (double)spent.tv_sec + (double)spent.tv_nsec * 1e-9 : platform_seconds();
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

void *platform_locale_enter(void *locale)
{
    return uselocale(locale);
}

void platform_locale_leave(void *previous)
{
    uselocale(previous);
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

unsigned long platform_process_id(void)
{
    return (unsigned long)getpid();
}

bool platform_process_has_ended(unsigned long id)
{
    return id > INT_MAX || (kill((pid_t)id, 0) != 0 && errno == ESRCH);
}

/* path.h */

void path_use_slashes(char *path) /* NOLINT(readability-non-const-parameter) */
{
    (void)path;
}

size_t path_root_length(const char *path)
{
    return path[0] == '/';
}

bool path_names_match(const char *name, const char *other)
{
    return strcmp(name, other) == 0;
}

/* disk.h */

_Static_assert(PATH_MAX <= DISK_PATH_CAPACITY, "realpath writes up to PATH_MAX bytes");

static const char *cause_unless(bool has_succeeded)
{
    return has_succeeded ? NULL : strerror(errno);
}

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
    entry.is_fresh = fabs(entry.age) < (status.st_ctim.tv_nsec == 0 ? DISK_COARSE_TIME_STEP : DISK_FINE_TIME_STEP);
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
        errno = EINVAL;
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

bool disk_path_from_variable(const char *name, char result[DISK_PATH_CAPACITY])
{
    const char *path = getenv(name);
    return path && path[0] && snprintf(result, DISK_PATH_CAPACITY, "%s", path) < DISK_PATH_CAPACITY;
}

bool disk_resolve(const char *path, char result[DISK_PATH_CAPACITY])
{
    return realpath(path, result) != NULL;
}

bool disk_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool disk_read_link(const char *path, char result[DISK_PATH_CAPACITY])
{
    const ssize_t length = readlink(path, result, DISK_PATH_CAPACITY - 1);
    result[length > 0 ? length : 0] = '\0';
    return length > 0;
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

const char *disk_sync(int file)
{
    return cause_unless(fsync(file) == 0);
}

const char *disk_close(int file)
{
    return cause_unless(close(file) == 0);
}

const char *disk_open_stream(const char *path, bool is_written, FILE **stream)
{
    *stream = fopen(path, is_written ? "wb" : "rb");
    return cause_unless(*stream != NULL);
}

FILE *disk_stream_to(int file)
{
    return fdopen(file, "wb");
}

bool disk_seek(FILE *stream, int64_t offset, int origin)
{
    return fseeko(stream, (off_t)offset, origin) == 0;
}

int64_t disk_tell(FILE *stream)
{
    return ftello(stream);
}

const char *disk_stream_cause(void)
{
    return strerror(errno);
}

const char *disk_create_locked(const char *path, const char *like, int *file)
{
    *file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (*file < 0) {
        return strerror(errno);
    }
    flock(*file, LOCK_EX | LOCK_NB);
    struct stat old;
    if (stat(like, &old) == 0) {
        fchmod(*file, old.st_mode & 0777U);
    }
    return NULL;
}

void disk_remove_unlocked(const char *path, double least_age)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_NOCTTY | O_CLOEXEC);
    if (file < 0) {
        return;
    }
    struct stat status;
    const bool is_old = fstat(file, &status) == 0 && difftime(time(NULL), status.st_mtime) > least_age;
    if (is_old && flock(file, LOCK_SH | LOCK_NB) == 0) {
        unlink(path);
    }
    close(file);
}

const char *disk_replace(const char *path, const char *target)
{
    return cause_unless(rename(path, target) == 0);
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
#endif

/* platform.h, path.h and disk.h for Windows. */
#include "core/platform/disk.h"
#include "core/platform/platform.h"

#if defined(_WIN32)

#include "core/platform/windows_text.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/digest.h"

static const double ticks_per_second = 1e7; /* of a FILETIME */

static uint64_t ticks_of(FILETIME time)
{
    return (uint64_t)time.dwHighDateTime << 32U | time.dwLowDateTime;
}

double platform_seconds(void)
{
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

double platform_thread_seconds(void)
{
    FILETIME began;
    FILETIME ended;
    FILETIME kernel;
    FILETIME user;
    if (!GetThreadTimes(GetCurrentThread(), &began, &ended, &kernel, &user)) {
        return platform_seconds();
    }
    return (double)(ticks_of(kernel) + ticks_of(user)) / ticks_per_second;
}

/* Windows switches locales by name, so there is nothing to make. */
void *platform_locale_create(void)
{
    return (void *)L"C";
}

void platform_locale_destroy(void *locale)
{
    (void)locale;
}

typedef struct HostLocale {
    int threading;
    wchar_t name[];
} HostLocale;

/* msvcrt.dll has no locale for each thread, so with it the switch is seen by the whole process. */
void *platform_locale_enter(void *locale)
{
    const char *present = setlocale(LC_ALL, NULL);
    const wchar_t *name = present && strcmp(present, "C") != 0 ? _wsetlocale(LC_ALL, NULL) : NULL;
    const size_t size = name ? (wcslen(name) + 1) * sizeof *name : 0;
    HostLocale *previous = name ? malloc(sizeof *previous + size) : NULL;
    if (previous) {
        memcpy(previous->name, name, size);
        previous->threading = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
        _wsetlocale(LC_ALL, locale);
    }
    return previous;
}

void platform_locale_leave(void *previous)
{
    HostLocale *host = previous;
    if (host) {
        _wsetlocale(LC_ALL, host->name);
        if (host->threading != -1) {
            _configthreadlocale(host->threading);
        }
        free(host);
    }
}

/* An import names the DLL that it comes from. */
bool platform_same_library(void (*first)(void), void (*second)(void))
{
    (void)first;
    (void)second;
    return true;
}

unsigned long platform_process_id(void)
{
    return GetCurrentProcessId();
}

bool platform_process_has_ended(unsigned long id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, id);
    if (!process) {
        return GetLastError() == ERROR_INVALID_PARAMETER;
    }
    const bool has_ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
    CloseHandle(process);
    return has_ended;
}

/* path.h */

void path_use_slashes(char *path)
{
    for (char *separator = strchr(path, '\\'); separator; separator = strchr(separator, '\\')) {
        *separator = '/';
    }
}

size_t path_root_length(const char *path)
{
    const bool has_drive = path[0] != '\0' && path[0] != '/' && path[1] == ':';
    return has_drive ? 2U + (path[2] == '/') : (path[0] == '/' ? 1U + (path[1] == '/') : 0);
}

bool path_names_match(const char *name, const char *other)
{
    wchar_t first[DISK_PATH_CAPACITY];
    wchar_t second[DISK_PATH_CAPACITY];
    return path_to_wide(name, first) && path_to_wide(other, second) &&
           CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
}

/* disk.h */

/* Sets errno from the last error, so that a cause reads the same as on other systems and in any language. */
static const char *cause_unless(bool has_succeeded)
{
    static const struct {
        DWORD error;
        int number;
    } numbers[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},
        {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},
        {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},
        {ERROR_BAD_PATHNAME, ENOENT},
        {ERROR_DELETE_PENDING, ENOENT},
        {ERROR_DIRECTORY, ENOTDIR},
        {ERROR_ACCESS_DENIED, EACCES},
        {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
        {ERROR_DISK_FULL, ENOSPC},
        {ERROR_HANDLE_DISK_FULL, ENOSPC},
        {ERROR_SHARING_VIOLATION, EBUSY},
        {ERROR_LOCK_VIOLATION, EBUSY},
        {ERROR_USER_MAPPED_FILE, EBUSY},
        {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
        {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
        {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_INSUFFICIENT_BUFFER, ENAMETOOLONG},
        {ERROR_INVALID_NAME, EINVAL},
        {ERROR_NO_UNICODE_TRANSLATION, EILSEQ},
    };
    if (has_succeeded) {
        return NULL;
    }
    const DWORD error = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        errno = numbers[i].error == error ? numbers[i].number : errno;
    }
    if (errno == EBUSY || errno == EINVAL) {
        return errno == EBUSY ? "another program has it open" : "Windows does not allow this name";
    }
    return strerror(errno);
}

/* A path for the wide calls, with room to write a prefix before it. */
typedef struct WidePath {
    wchar_t room[8];
    wchar_t text[DISK_PATH_CAPACITY];
} WidePath;

/* Absolute, and with the prefix that lifts the limit of 260 characters. Null on failure, with the last error set. */
static const wchar_t *widen(const char *path, WidePath *wide)
{
    wchar_t given[DISK_PATH_CAPACITY];
    if (!path_to_wide(strcmp(path, "/dev/null") == 0 ? "NUL" : path, given)) {
        return NULL;
    }
    const DWORD length = GetFullPathNameW(given, DISK_PATH_CAPACITY, wide->text, NULL);
    if (length == 0 || length >= DISK_PATH_CAPACITY) {
        SetLastError(length == 0 ? ERROR_PATH_NOT_FOUND : ERROR_FILENAME_EXCED_RANGE);
        return NULL;
    }
    const bool is_share = wide->text[1] == L'\\';
    if (is_share && (wide->text[2] == L'?' || wide->text[2] == L'.')) {
        return wide->text; /* it has the prefix already, or is a device such as NUL */
    }
    const wchar_t *prefix = is_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    const size_t size = wcslen(prefix) * sizeof *prefix;
    return memcpy((char *)wide + offsetof(WidePath, text) + is_share * sizeof *prefix - size, prefix, size);
}

/* Others may write, rename and delete the file meanwhile, so that an editor's save never fails because of us. */
static const DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/* Null on failure. With no access it serves to ask about a file, and no lock can refuse it. */
static HANDLE open_handle(const char *path, DWORD access, DWORD sharing, DWORD creation, DWORD flags)
{
    HANDLE handle = NULL;
    if (strcmp(path, DISK_STDIN) == 0) {
        DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(), &handle, 0, FALSE,
                        DUPLICATE_SAME_ACCESS);
        return handle;
    }
    WidePath room;
    const wchar_t *wide = widen(path, &room);
    handle = wide ? CreateFileW(wide, access, sharing, NULL, creation, flags, NULL) : NULL;
    return handle == INVALID_HANDLE_VALUE ? NULL : handle;
}

static HANDLE open_to_ask(const char *path, DWORD flags)
{
    return open_handle(path, 0, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

/* Follows links. False when there is nothing. A pipe or a console is given the attribute of a device. */
static bool ask_by_handle(const char *path, BY_HANDLE_FILE_INFORMATION *info)
{
    HANDLE handle = open_to_ask(path, 0);
    if (!handle) {
        return false;
    }
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, info)) {
        *info = (BY_HANDLE_FILE_INFORMATION){.dwFileAttributes = FILE_ATTRIBUTE_DEVICE};
    }
    CloseHandle(handle);
    return true;
}

/* By name where that is enough: polling asks often, and opening a file takes several times as long. */
static bool ask(const char *path, BY_HANDLE_FILE_INFORMATION *info)
{
    WidePath room;
    const wchar_t *wide = widen(path, &room);
    if (!wide || wide[2] == L'.' || strcmp(path, DISK_STDIN) == 0) {
        return wide && ask_by_handle(path, info);
    }
    WIN32_FILE_ATTRIBUTE_DATA found;
    if (!GetFileAttributesExW(wide, GetFileExInfoStandard, &found)) {
        return false;
    }
    *info = (BY_HANDLE_FILE_INFORMATION){.dwFileAttributes = found.dwFileAttributes,
                                         .ftCreationTime = found.ftCreationTime,
                                         .ftLastWriteTime = found.ftLastWriteTime,
                                         .nFileSizeHigh = found.nFileSizeHigh,
                                         .nFileSizeLow = found.nFileSizeLow};
    return !(found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) || ask_by_handle(path, info);
}

static void digest_name(void *sum, const char *name, bool is_folder)
{
    *(uint64_t *)sum += digest_bytes(DIGEST_START + is_folder, name, strlen(name));
}

DiskEntry disk_look(const char *path)
{
    BY_HANDLE_FILE_INFORMATION info;
    if (cause_unless(ask(path, &info))) {
        return (DiskEntry){.kind = DISK_NOTHING, .age = INFINITY};
    }
    DiskEntry entry = {.kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? DISK_FOLDER : DISK_FILE,
                       .size = (uint64_t)info.nFileSizeHigh << 32U | info.nFileSizeLow};
    entry.kind = info.dwFileAttributes & FILE_ATTRIBUTE_DEVICE ? DISK_DEVICE : entry.kind;

    /* FAT and exFAT count in hundredths of a second at best, and leave a folder's time alone when its entries change.
     */
    const uint64_t written = ticks_of(info.ftLastWriteTime);
    const bool is_coarse = written % 100000 == 0;
    uint64_t marks[] = {written, ticks_of(info.ftCreationTime), entry.size, 0};
    if (is_coarse && entry.kind == DISK_FOLDER) {
        disk_list(path, digest_name, &marks[3]);
    }
    entry.version = digest_bytes(DIGEST_START, marks, sizeof marks) | 1U;

    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    entry.age = (double)(int64_t)(ticks_of(now) - written) / ticks_per_second;
    entry.is_fresh = fabs(entry.age) < (is_coarse ? DISK_COARSE_TIME_STEP : DISK_FINE_TIME_STEP);
    return entry;
}

const char *disk_list(const char *path, mcam_entry_fn *found, void *context)
{
    WidePath room;
    const wchar_t *wide = widen(path, &room);
    const size_t length = wide ? wcslen(room.text) : 0;
    if (!wide || length + 3 > DISK_PATH_CAPACITY) {
        return wide ? strerror(ENAMETOOLONG) : cause_unless(false);
    }
    memcpy(room.text + length - (room.text[length - 1] == L'\\'), L"\\*", sizeof L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(wide, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    if (search == INVALID_HANDLE_VALUE) {
        return cause_unless(GetLastError() == ERROR_FILE_NOT_FOUND); /* an empty drive has not even "." */
    }
    do {
        char name[3 * MAX_PATH];
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            found(context, name, entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return NULL;
}

const char *disk_read(const char *path, size_t limit, mcam_bytes_fn *found, void *context)
{
    HANDLE file = open_handle(path, GENERIC_READ, share_all, OPEN_EXISTING, 0);
    if (!file) {
        return cause_unless(false);
    }
    const char *cause = NULL;
    if (GetFileType(file) != FILE_TYPE_DISK) {
        errno = EINVAL;
        cause = "it is not an ordinary file";
    }
    char piece[16384];
    DWORD length = 1;
    for (size_t total = 0; !cause && length > 0 && total <= limit; total += length) {
        cause = cause_unless(ReadFile(file, piece, sizeof piece, &length, NULL));
        if (!cause && length > 0) {
            found(context, piece, length);
        }
    }
    CloseHandle(file);
    return cause;
}

bool disk_path_from_variable(const char *name, char result[DISK_PATH_CAPACITY])
{
    wchar_t wide[2][DISK_PATH_CAPACITY];
    const DWORD length =
        path_to_wide(name, wide[0]) ? GetEnvironmentVariableW(wide[0], wide[1], DISK_PATH_CAPACITY) : 0;
    return length > 0 && length < DISK_PATH_CAPACITY && path_from_wide(wide[1], result);
}

bool disk_resolve(const char *path, char result[DISK_PATH_CAPACITY])
{
    HANDLE handle = open_to_ask(path, 0);
    if (!handle) {
        return false;
    }
    WidePath room;
    const DWORD length = GetFinalPathNameByHandleW(handle, room.text, DISK_PATH_CAPACITY, 0);
    CloseHandle(handle);
    /* Some virtual drives cannot give a final path. They have no links. */
    const wchar_t *wide = length > 0 && length < DISK_PATH_CAPACITY ? room.text : widen(path, &room);
    if (!wide || !path_from_wide(wide, result)) {
        return false;
    }
    const bool is_share = strncmp(result, "//?/UNC/", 8) == 0;
    const size_t prefix = is_share ? 7 : (strncmp(result, "//?/", 4) == 0 ? 4 : 0);
    memmove(result + is_share, result + prefix, strlen(result + prefix) + 1);
    return true;
}

/* A link or a junction. Files that a cloud drive keeps are reparse points too, but stand for no other name. */
bool disk_is_link(const char *path)
{
    HANDLE handle = open_to_ask(path, FILE_FLAG_OPEN_REPARSE_POINT);
    if (!handle) {
        return false;
    }
    FILE_ATTRIBUTE_TAG_INFO info;
    const bool is_link = GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &info, sizeof info) &&
                         (info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
                         IsReparseTagNameSurrogate(info.ReparseTag);
    CloseHandle(handle);
    return is_link;
}

bool disk_read_link(const char *path, char result[DISK_PATH_CAPACITY])
{
    return disk_is_link(path) && disk_resolve(path, result);
}

bool disk_is_same(const char *path, const char *other)
{
    BY_HANDLE_FILE_INFORMATION a;
    BY_HANDLE_FILE_INFORMATION b;
    return ask_by_handle(path, &a) && ask_by_handle(other, &b) && !(a.dwFileAttributes & FILE_ATTRIBUTE_DEVICE) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber && a.nFileIndexHigh == b.nFileIndexHigh &&
           a.nFileIndexLow == b.nFileIndexLow;
}

const char *disk_check_writable(const char *path)
{
    HANDLE file = open_handle(path, FILE_WRITE_DATA, share_all, OPEN_EXISTING, 0);
    return cause_unless(file && CloseHandle(file));
}

const char *disk_make_folder(const char *path)
{
    WidePath room;
    const wchar_t *wide = widen(path, &room);
    return cause_unless(wide && CreateDirectoryW(wide, NULL));
}

const char *disk_remove(const char *path)
{
    WidePath room;
    const wchar_t *wide = widen(path, &room);
    const DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    return cause_unless(attributes != INVALID_FILE_ATTRIBUTES &&
                        (attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW(wide) : DeleteFileW(wide)));
}

/* Takes over the handle, which is null if opening it failed. */
static const char *give_descriptor(HANDLE handle, int flags, int *file)
{
    *file = handle ? _open_osfhandle((intptr_t)handle, flags | _O_BINARY) : -1;
    if (handle && *file < 0) {
        CloseHandle(handle);
        SetLastError(ERROR_TOO_MANY_OPEN_FILES);
    }
    return cause_unless(*file >= 0);
}

static HANDLE handle_of(int file)
{
    return (HANDLE)_get_osfhandle(file); /* NOLINT(performance-no-int-to-ptr) */
}

const char *disk_open(const char *path, int *file)
{
    return give_descriptor(open_handle(path, GENERIC_WRITE, share_all, OPEN_ALWAYS, 0), _O_WRONLY, file);
}

const char *disk_write_at(int file, uint64_t offset, const void *bytes, size_t length)
{
    const size_t most_at_once = (size_t)1 << 30U;
    for (size_t done = 0; done < length;) {
        OVERLAPPED place = {0};
        place.Offset = (DWORD)(offset + done);
        place.OffsetHigh = (DWORD)((offset + done) >> 32U);
        DWORD written = (DWORD)(length - done < most_at_once ? length - done : most_at_once);
        if (!WriteFile(handle_of(file), (const char *)bytes + done, written, &written, &place)) {
            return cause_unless(false);
        }
        done += written;
    }
    return NULL;
}

const char *disk_truncate(int file, uint64_t size)
{
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    return cause_unless(SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end));
}

const char *disk_sync(int file)
{
    return cause_unless(FlushFileBuffers(handle_of(file)));
}

const char *disk_close(int file)
{
    return _close(file) == 0 ? NULL : strerror(errno);
}

const char *disk_open_stream(const char *path, bool is_written, FILE **stream)
{
    const DWORD creation = !is_written || disk_look(path).kind == DISK_DEVICE ? OPEN_EXISTING : CREATE_ALWAYS;
    HANDLE handle = open_handle(path, is_written ? GENERIC_WRITE : GENERIC_READ, share_all, creation, 0);
    int file = -1;
    const char *cause = give_descriptor(handle, is_written ? _O_WRONLY : _O_RDONLY, &file);
    *stream = cause ? NULL : _fdopen(file, is_written ? "wb" : "rb");
    if (!cause && !*stream) {
        cause = strerror(errno);
        _close(file);
    }
    return cause;
}

FILE *disk_stream_to(int file)
{
    return _fdopen(file, "wb");
}

bool disk_seek(FILE *stream, int64_t offset, int origin)
{
    return _fseeki64(stream, offset, origin) == 0;
}

int64_t disk_tell(FILE *stream)
{
    return _ftelli64(stream);
}

/* The C runtime calls a pipe whose reader has gone an invalid argument. */
const char *disk_stream_cause(void)
{
    return strerror(errno == EINVAL ? EPIPE : errno);
}

/* A new file takes its permissions from its folder, as `like` most probably did. */
const char *disk_create_locked(const char *path, const char *like, int *file)
{
    (void)like;
    return give_descriptor(open_handle(path, GENERIC_WRITE, FILE_SHARE_READ, CREATE_NEW, 0), _O_WRONLY, file);
}

/* Deleting fails by itself while the writer has the file open. */
void disk_remove_unlocked(const char *path, double least_age)
{
    if (disk_look(path).age > least_age) {
        disk_remove(path);
    }
}

/* Virus scanners and indexers hold a new file for a moment, and no file that is open can be replaced. */
const char *disk_replace(const char *path, const char *target)
{
    enum { ATTEMPTS = 20, MILLISECONDS_BETWEEN = 10 };
    WidePath rooms[2];
    const wchar_t *from = widen(path, &rooms[0]);
    const wchar_t *to = from ? widen(target, &rooms[1]) : NULL;
    for (int attempt = 0; to && attempt < ATTEMPTS; attempt++) {
        const char *cause = cause_unless(MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
        if (!cause || (errno != EBUSY && errno != EACCES)) {
            return cause;
        }
        Sleep(MILLISECONDS_BETWEEN);
    }
    /* Windows denies access alike to a file that is open and to one that is read-only. */
    const char *denial = to ? disk_check_writable(target) : cause_unless(false);
    SetLastError(ERROR_SHARING_VIOLATION);
    return denial ? denial : cause_unless(false);
}

/* No watcher, so mods are polled. Watching a folder holds it open, and then nobody can rename the mod that it is in. */
int disk_watcher_create(void)
{
    return -1;
}

void disk_watcher_destroy(int watcher)
{
    (void)watcher;
}

bool disk_watcher_add(int watcher, const char *path, bool is_folder)
{
    (void)watcher;
    (void)path;
    (void)is_folder;
    return false;
}

bool disk_watcher_fired(int watcher)
{
    (void)watcher;
    return false;
}

#endif

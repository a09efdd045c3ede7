/* process.h for Windows. */
#include "core/platform/process.h"

#if defined(_WIN32)

#include "core/platform/windows_text.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <math.h>
#include <stdlib.h>

#include "core/platform/platform.h"

static UINT console_code_page; /* as it was found: the console outlives the program */
static volatile LONG was_interrupted;

static void restore_console(void)
{
    fflush(stdout);
    SetConsoleOutputCP(console_code_page);
}

/* The C runtime's own, which wmain's start-up calls. No public header declares it. */
__declspec(dllimport) int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expands_wildcards,
                                         int *start_info);

/* Those that main is given are in the user's code page, which lacks most of the world's letters. No shell here
 * expands wildcards, so that is done too. */
static void read_wide_arguments(int *count, char ***words)
{
    int wide_count = 0;
    wchar_t **wide = NULL;
    wchar_t **environment = NULL;
    __wgetmainargs(&wide_count, &wide, &environment, true, &(int){0});
    size_t room = 0;
    for (int i = 0; wide && i < wide_count; i++) {
        room += 3 * wcslen(wide[i]) + 1;
    }
    char **list = wide ? calloc(1, ((size_t)wide_count + 1) * sizeof *list + room) : NULL;
    if (list) {
        char *text = (char *)(list + wide_count + 1);
        for (int i = 0; i < wide_count; i++) {
            list[i] = text;
            text += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, text, (int)(3 * wcslen(wide[i]) + 1), NULL, NULL);
        }
        *count = wide_count;
        *words = list;
    }
}

void process_start(int *count, char ***words)
{
    read_wide_arguments(count, words);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    setvbuf(stderr, NULL, _IONBF, 0);
    console_code_page = GetConsoleOutputCP();
    if (console_code_page != 0 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
}

bool process_starts_by_click(void)
{
    return true;
}

void process_hold_console(void)
{
    DWORD users[2];
    DWORD mode = 0;
    if (GetConsoleProcessList(users, 2) == 1 && GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode)) {
        fputs("Press Enter to close this window.\n", stderr);
        getchar();
    }
}

/* It runs on a thread of its own. When the console is closing, Windows ends the program as soon as this returns. */
static BOOL WINAPI note_interrupt(DWORD event)
{
    InterlockedExchange(&was_interrupted, 1);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE);
    }
    return TRUE;
}

bool process_interrupted(void)
{
    static bool is_listening;
    is_listening = is_listening || SetConsoleCtrlHandler(note_interrupt, TRUE);
    return was_interrupted != 0;
}

void process_sleep(double seconds)
{
    Sleep((DWORD)ceil(seconds * 1000));
}

bool process_has_terminal(void)
{
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Windows's drivers write nothing there. */
int process_mute(void)
{
    return -1;
}

void process_unmute(int muted)
{
    (void)muted;
}

struct tm process_local_time(void)
{
    const time_t now = time(NULL);
    struct tm parts = {0};
    localtime_s(&parts, &now);
    return parts;
}

/* `length` is what the call that filled `wide` returned. */
static bool take_path(const wchar_t *wide, DWORD length, char result[DISK_PATH_CAPACITY])
{
    return length > 0 && length < DISK_PATH_CAPACITY && path_from_wide(wide, result);
}

bool process_find_program(char result[DISK_PATH_CAPACITY])
{
    wchar_t wide[DISK_PATH_CAPACITY];
    char path[DISK_PATH_CAPACITY];
    return take_path(wide, GetModuleFileNameW(NULL, wide, DISK_PATH_CAPACITY), path) && disk_resolve(path, result);
}

bool process_find_data_folder(char result[DISK_PATH_CAPACITY])
{
    wchar_t wide[DISK_PATH_CAPACITY];
    return take_path(wide, GetEnvironmentVariableW(L"APPDATA", wide, DISK_PATH_CAPACITY), result);
}

const char *process_make_temporary_folder(const char *prefix, char result[DISK_PATH_CAPACITY])
{
    wchar_t wide[DISK_PATH_CAPACITY];
    if (!take_path(wide, GetTempPathW(DISK_PATH_CAPACITY, wide), result)) {
        result[0] = '\0';
    }
    const size_t length = strlen(result);
    for (unsigned attempt = 0;; attempt++) {
        const size_t room = DISK_PATH_CAPACITY - length;
        if ((size_t)snprintf(result + length, room, "%s%lu-%u", prefix, platform_process_id(), attempt) >= room) {
            return strerror(ENAMETOOLONG);
        }
        const char *cause = disk_make_folder(result);
        if (!cause || errno != EEXIST) {
            return cause;
        }
    }
}

#endif

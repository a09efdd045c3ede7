/* Does to mooncam what other programs do on Windows.
 *
 *   neighbour hold FILE TEXT      writes the file, and lets nobody else open it until it is told to end
 *   neighbour read FILE           keeps the file open for reading, likewise
 *   neighbour replace FILE TEXT   saves beside the file and swaps the two, as many editors do
 *   neighbour interrupt LINE      starts a command line, presses Ctrl-C when told to, and gives its exit status
 *
 * It prints "ready" and is then told by the appearance of a file named `go`. */
#include <stdio.h>
#include <wchar.h>
#include <windows.h>

static void wait_for_go(void)
{
    puts("ready");
    fflush(stdout);
    while (GetFileAttributesW(L"go") == INVALID_FILE_ATTRIBUTES) {
        Sleep(20);
    }
}

/* The file is left open, and shared with nobody. */
static HANDLE write_text(const wchar_t *path, const wchar_t *text)
{
    char bytes[8192];
    const DWORD length = (DWORD)WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, sizeof bytes, NULL, NULL) - 1;
    HANDLE file = CreateFileW(path, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
    DWORD written = 0;
    return WriteFile(file, bytes, length, &written, NULL) ? file : INVALID_HANDLE_VALUE;
}

static int hold(HANDLE file)
{
    if (file == INVALID_HANDLE_VALUE) {
        return 1;
    }
    wait_for_go();
    return !CloseHandle(file);
}

static int replace(const wchar_t *path, const wchar_t *text)
{
    const wchar_t *beside = L"saved.tmp";
    return !(CloseHandle(write_text(beside, text)) && ReplaceFileW(path, beside, NULL, 0, NULL, NULL));
}

static int interrupt(wchar_t *line)
{
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    FreeConsole();
    if (!AllocConsole() || !CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        return 1;
    }
    SetConsoleCtrlHandler(NULL, TRUE);
    wait_for_go();
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}

int wmain(int count, wchar_t **words)
{
    if (count == 4) {
        return wcscmp(words[1], L"hold") == 0 ? hold(write_text(words[2], words[3])) : replace(words[2], words[3]);
    }
    if (count == 3 && wcscmp(words[1], L"read") == 0) {
        return hold(
            CreateFileW(words[2], GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL));
    }
    return count == 3 ? interrupt(words[2]) : 2;
}

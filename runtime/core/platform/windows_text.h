/* Between UTF-8 and the UTF-16 of Windows's wide calls. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "core/platform/disk.h"

/* False when it does not fit. */
static inline bool path_from_wide(const wchar_t *wide, char result[DISK_PATH_CAPACITY])
{
    if (WideCharToMultiByte(CP_UTF8, 0, wide, -1, result, DISK_PATH_CAPACITY, NULL, NULL) == 0) {
        return false;
    }
    path_use_slashes(result);
    return true;
}

/* False when it does not fit, or is not UTF-8. */
static inline bool path_to_wide(const char *path, wchar_t result[DISK_PATH_CAPACITY])
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, result, DISK_PATH_CAPACITY) != 0;
}

/* Paths are UTF-8 with '/' between their parts, on every system. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Turns the system's own separators into '/'. For a path that comes from a user or a host. */
void path_use_slashes(char *path);

/* The length of what makes a path absolute: "/", and on Windows also "//", "C:/" or "C:". 0 for a relative one. */
size_t path_root_length(const char *path);

/* Whether the system takes two spellings for one name, as Windows does those that differ only in case. */
bool path_names_match(const char *name, const char *other);

/* What follows the last folder. */
static inline const char *path_last_part(const char *path)
{
    const char *part = path + path_root_length(path);
    for (const char *letter = part; *letter; letter++) {
        part = *letter == '/' ? letter + 1 : part;
    }
    return part;
}

/* The length of a path without the slashes at its end. */
static inline size_t path_trimmed_length(const char *path)
{
    size_t length = path_root_length(path);
    for (size_t i = length; path[i]; i++) {
        length = path[i] == '/' ? length : i + 1;
    }
    return length;
}

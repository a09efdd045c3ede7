#include "core/platform/draft.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/platform/platform.h"

/* The process id in a draft's name, or 0 for any other name. */
static unsigned long writer_of(const char *name)
{
    char digits[11] = "";
    int end = 0;
    const bool is_draft = sscanf(name, ".mooncam-%10[0-9]-%*9[0-9].tmp%n", digits, &end) == 1 && end > 0 && !name[end];
    return is_draft ? strtoul(digits, NULL, 10) : 0;
}

/* A writer locks its draft while it is open, which holds across containers and shares. The process id covers the
 * moment between closing and renaming, and the age covers an id that another process has since been given. */
static void remove_if_abandoned(void *folder, const char *name, bool is_folder)
{
    const double seconds_to_rename = 60;
    const unsigned long writer = is_folder ? 0 : writer_of(name);
    char path[DISK_PATH_CAPACITY];
    if (writer != 0 && snprintf(path, sizeof path, "%s/%s", (const char *)folder, name) < (int)sizeof path) {
        disk_remove_unlocked(path, platform_process_has_ended(writer) ? -(double)INFINITY : seconds_to_rename);
    }
}

const char *draft_open(Draft *draft, const char *path)
{
    /* The name is hidden, and short however long the target's is. */
    const int folder_length = (int)(path_last_part(path) - path);
    snprintf(draft->path, sizeof draft->path, "%.*s.", folder_length, path);
    disk_list(draft->path, remove_if_abandoned, draft->path);
    for (unsigned attempt = 0;; attempt++) {
        const int length = snprintf(draft->path, sizeof draft->path, "%.*s.mooncam-%lu-%u.tmp", folder_length, path,
                                    platform_process_id(), attempt);
        if (length < 0 || (size_t)length >= sizeof draft->path) {
            return strerror(ENAMETOOLONG);
        }
        const char *cause = disk_create_locked(draft->path, path, &draft->file);
        if (!cause || errno != EEXIST) {
            return cause;
        }
    }
}

const char *draft_commit(const Draft *draft, const char *path)
{
    const char *cause = disk_replace(draft->path, path);
    if (cause) {
        disk_remove(draft->path);
    }
    return cause;
}

static const char *write_file(const char *path, const void *bytes, size_t length, bool syncs)
{
    Draft draft;
    const char *cause = draft_open(&draft, path);
    if (cause) {
        return cause;
    }
    cause = disk_write_at(draft.file, 0, bytes, length);
    cause = cause || !syncs ? cause : disk_sync(draft.file);
    const char *closing = disk_close(draft.file);
    cause = cause ? cause : closing;
    if (cause) {
        disk_remove(draft.path);
    }
    return cause ? cause : draft_commit(&draft, path);
}

const char *draft_write_file(const char *path, const void *bytes, size_t length)
{
    return write_file(path, bytes, length, true);
}

const char *draft_write_unsynced(const char *path, const void *bytes, size_t length)
{
    return write_file(path, bytes, length, false);
}

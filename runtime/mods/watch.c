/* Hot reload: notices changed files, and debounces them. Mods are polled round-robin, within a share of one processor.
 * Where the system has a file watcher, an event from it has every mod checked on the next tick, so that reloading is as
 * quick with many mods as with one. */
#include <math.h>

#include "core/platform/platform.h"
#include "mods/locations.h"

/* Seconds. */
static const double tick_period = 0.008;
static const double poll_period = 0.02;             /* between polls of one path */
static const double poll_period_with_watcher = 0.2; /* for what the watcher misses, such as a network share */
static const double max_poll_budget = 0.0005;       /* caps the polling in any one frame */
static const double edit_wait = 0.025;              /* for which an edit must stay unchanged before it is loaded */
static const double empty_wait = 0.25;              /* for an empty file: editors truncate before they write */
static const double absence_wait = 0.5;             /* for a missing file or a new mod: renames and copies take time */

static const double processor_share = 0.004;

static bool is_mod(const ModContent *content)
{
    return content && content->format != MOD_ABSENT;
}

/* Whether `other` has each of these files with the same text, leaving tuning aside. */
static bool scripts_are_in(const ModContent *content, const ModContent *other)
{
    for (uint32_t i = 0; i < content->files.count; i++) {
        const ModFile *file = &content->files.items[i];
        const ModFile *like = content_find(other, file->kind, &file->name);
        const bool is_same = like && like->text && file->text && like->length == file->length &&
                             memcmp(like->text, file->text, file->length) == 0;
        if (file->kind != FILE_TUNING && !is_same) {
            return false;
        }
    }
    return true;
}

static double debounce_time(const ModContent *old, const ModContent *content)
{
    if (!is_mod(old) || content->is_unusable) {
        return absence_wait;
    }
    /* Shared tuning is written whole, and never holds still while a slider is dragged. */
    if ((old->has_shared_tuning || content->has_shared_tuning) && scripts_are_in(old, content) &&
        scripts_are_in(content, old)) {
        return 0;
    }
    double wait = edit_wait;
    for (uint32_t i = 0; i < old->files.count; i++) {
        const ModFile *before = &old->files.items[i];
        const ModFile *after = content_find(content, before->kind, &before->name);
        if (!after || (before->text && !after->text)) {
            return absence_wait;
        }
    }
    for (uint32_t i = 0; i < content->files.count; i++) {
        const ModFile *after = &content->files.items[i];
        const ModFile *before = content_find(old, after->kind, &after->name);
        if (after->length == 0 && (!before || before->length > 0)) {
            wait = empty_wait;
        }
    }
    return wait;
}

/* False when out of memory. */
static bool read_again(Library *library, ModLocation *location, double now)
{
    ModContent *content = location_read(library, location);
    if (!content) {
        return false;
    }
    if (location->unstable && location->unstable->full_digest == content->full_digest) {
        content_free(content, &library->allocator);
        return true;
    }
    content_free(location->unstable, &library->allocator);
    location->unstable = NULL;
    if (location_newest(location) && location_newest(location)->full_digest == content->full_digest) {
        content_free(content, &library->allocator);
        return true;
    }
    location->unstable = content;
    /* Timestamps show that an edit made between two slow frames is already stable. They cannot show how long a file has
     * been missing, so only edit_wait is credited. */
    location->unchanged_since = now - fmin(location->watch.versions.age, edit_wait);
    return true;
}

static bool has_changed(const Library *library, const WatchState *watch)
{
    const PathVersions *versions = &watch->versions;
    return versions->is_unreliable || (versions->expires_at > 0 && library->watched_at > versions->expires_at) ||
           path_versions_changed(versions, &library->reader.storage);
}

/* Paths are registered with the watcher before they are checked, so that no change is missed in between. */
static void begin_check(const Library *library, WatchState *watch, double now)
{
    for (uint32_t i = 0; !watch->is_registered && library->watcher >= 0 && i < watch->versions.paths.count; i++) {
        const PathVersion *recorded = &watch->versions.paths.items[i];
        disk_watcher_add(library->watcher, recorded->path, recorded->is_folder);
    }
    watch->is_registered = true;
    watch->is_due = false;
    watch->checked_at = now;
}

static bool appears_or_vanishes(const ModLocation *location)
{
    return location->unstable && is_mod(location->unstable) != is_mod(location_newest(location));
}

static void accept_if_stable(Library *library, ModLocation *location, double wait, double now)
{
    ModContent *content = location->unstable;
    if (now - location->unchanged_since < wait ||
        path_versions_changed(&location->watch.versions, &library->reader.storage)) {
        return;
    }
    location->unstable = NULL;
    library->last_saved = location->id;
    if (!location_accept(library, location, content)) {
        location->watch.versions.is_unreliable = true;
    }
}

/* A renamed mod is one location that vanishes and one that appears. They may be noticed a few ticks apart, but must be
 * applied in the same frame. */
static void accept_rest_of_rename(Library *library, double now)
{
    for (uint32_t i = 0; i < library->locations.count; i++) {
        if (appears_or_vanishes(library->locations.items[i])) {
            accept_if_stable(library, library->locations.items[i], absence_wait / 2, now);
        }
    }
}

static void check_location(Library *library, ModLocation *location, double now)
{
    WatchState *watch = &location->watch;
    begin_check(library, watch, now);
    const bool is_unread = !location_newest(location) && !location->unstable;
    if ((is_unread || has_changed(library, watch)) && !read_again(library, location, now)) {
        watch->is_due = true;
        return;
    }
    if (location->unstable) {
        const bool may_be_rename = appears_or_vanishes(location);
        accept_if_stable(library, location, debounce_time(location_newest(location), location->unstable), now);
        if (may_be_rename && !location->unstable) {
            accept_rest_of_rename(library, now);
        }
    }
}

static bool is_urgent(const WatchState *watch)
{
    return watch->is_due || !watch->is_registered || watch->versions.is_unreliable;
}

static double current_poll_period(const Library *library)
{
    return library->watcher >= 0 ? poll_period_with_watcher : poll_period;
}

static void watch_mods_folders(Library *library, bool was_notified, double now)
{
    for (uint32_t i = 0; i < library->folders.count; i++) {
        ModsFolder *folder = &library->folders.items[i];
        if (was_notified || is_urgent(&folder->watch) ||
            now - folder->watch.checked_at >= current_poll_period(library)) {
            begin_check(library, &folder->watch, now);
            if (has_changed(library, &folder->watch)) {
                mods_folder_list(library, folder);
            }
        }
    }
}

static void poll_round_robin(Library *library, double now)
{
    while (library->poll_budget > 0) {
        library->next_to_poll = library->next_to_poll < library->locations.count ? library->next_to_poll : 0;
        ModLocation *location = library->locations.items[library->next_to_poll];
        if (now - location->watch.checked_at < current_poll_period(library)) {
            /* A location that is checked on every tick must not block those after it. */
            library->next_to_poll += location->watch.checked_at == now;
            return;
        }
        const double began = platform_seconds();
        check_location(library, location, now);
        library->poll_budget -= fmin(platform_seconds() - began, max_poll_budget);
        library->next_to_poll++;
    }
}

void library_watch(Library *library, double now)
{
    const double elapsed = now - library->watched_at;
    if (!library->reloads || elapsed < tick_period) {
        return;
    }
    library->watched_at = now;
    library->poll_budget = fmin(library->poll_budget + elapsed * processor_share, max_poll_budget);
    const bool has_paths =
        library->locations.count > 1 || library->folders.count > 0 || library->locations.items[0]->path[0];
    if (!library->has_tried_watcher && has_paths && storage_is_disk(&library->reader.storage)) {
        library->has_tried_watcher = true;
        library->watcher = disk_watcher_create();
    }

    const bool was_notified = disk_watcher_fired(library->watcher);
    watch_mods_folders(library, was_notified, now);
    for (uint32_t i = 0; i < library->locations.count; i++) {
        ModLocation *location = library->locations.items[i];
        /* Without a watcher, check the mod that was saved last on every tick: it is the likeliest to be saved next. */
        const bool was_saved_last = library->watcher < 0 && location->id == library->last_saved;
        if (was_notified || was_saved_last || location->unstable || is_urgent(&location->watch)) {
            check_location(library, location, now);
        }
    }
    poll_round_robin(library, now);
}

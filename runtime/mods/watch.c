/* Noticing saves. Paths are polled in turn, within a share of one processor. Where the system has a bell, its ring
 * has everything looked at in the next round, so that the number of mods does not slow a reload. */
#include <math.h>

#include "core/platform/platform.h"
#include "mods/sources.h"

/* Seconds. */
static const double round_period = 0.008;
static const double poll_period = 0.02;          /* between looks at one path */
static const double poll_period_with_bell = 0.2; /* only for what the bell misses, such as a network share */
static const double most_credit = 0.0005;        /* so that no frame pays for much polling */
static const double edit_wait = 0.025;           /* for which new text must hold still */
static const double empty_wait = 0.25;           /* an editor truncates a file before it writes it */
static const double absence_wait = 0.5;          /* or moves it aside; a whole mod takes a while to copy */

static const double processor_share = 0.004;

static bool is_mod(const Content *content)
{
    return content && content->form != FORM_ABSENT;
}

static double wait_for(const Content *old, const Content *content)
{
    if (!is_mod(old) || content->is_unusable) {
        return absence_wait;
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

/* False when memory is refused. */
static bool read_again(Library *library, ModLocation *source, double now)
{
    Content *content = source_read(library, source);
    if (!content) {
        return false;
    }
    if (source->changing && source->changing->reading == content->reading) {
        content_free(content, &library->allocator);
        return true;
    }
    content_free(source->changing, &library->allocator);
    source->changing = NULL;
    if (source_newest(source) && source_newest(source)->reading == content->reading) {
        content_free(content, &library->allocator);
        return true;
    }
    source->changing = content;
    /* Timestamps vouch for an edit that came between two slow frames, but cannot say how long a file has been gone. */
    source->still_since = now - fmin(source->watch.stamps.age, edit_wait);
    return true;
}

static bool has_changed(const Library *library, const Watch *watch)
{
    return watch->stamps.is_fresh || stamps_changed(&watch->stamps, &library->reader.storage);
}

/* Ties come before the look, so that no change falls between the two. */
static void begin_look(const Library *library, Watch *watch, double now)
{
    for (uint32_t i = 0; !watch->is_tied && library->bell >= 0 && i < watch->stamps.paths.count; i++) {
        const Stamp *stamp = &watch->stamps.paths.items[i];
        disk_bell_tie(library->bell, stamp->path, stamp->is_folder);
    }
    watch->is_tied = true;
    watch->is_due = false;
    watch->looked_at = now;
}

static bool comes_or_goes(const ModLocation *source)
{
    return source->changing && is_mod(source->changing) != is_mod(source_newest(source));
}

static void take_if_still(Library *library, ModLocation *source, double wait, double now)
{
    Content *content = source->changing;
    if (now - source->still_since < wait || stamps_changed(&source->watch.stamps, &library->reader.storage)) {
        return;
    }
    source->changing = NULL;
    library->last_saved = source->id;
    if (!source_accept(library, source, content)) {
        source->watch.stamps.is_fresh = true;
    }
}

/* The two halves of a rename may be noticed a few rounds apart, and must land in one frame. */
static void take_other_halves(Library *library, double now)
{
    for (uint32_t i = 0; i < library->sources.count; i++) {
        if (comes_or_goes(library->sources.items[i])) {
            take_if_still(library, library->sources.items[i], absence_wait / 2, now);
        }
    }
}

static void look_at_source(Library *library, ModLocation *source, double now)
{
    Watch *watch = &source->watch;
    begin_look(library, watch, now);
    const bool is_unread = !source_newest(source) && !source->changing;
    if ((is_unread || has_changed(library, watch)) && !read_again(library, source, now)) {
        watch->is_due = true;
        return;
    }
    if (source->changing) {
        const bool may_be_rename = comes_or_goes(source);
        take_if_still(library, source, wait_for(source_newest(source), source->changing), now);
        if (may_be_rename && !source->changing) {
            take_other_halves(library, now);
        }
    }
}

static bool is_urgent(const Watch *watch)
{
    return watch->is_due || !watch->is_tied || watch->stamps.is_fresh;
}

static double period_of(const Library *library)
{
    return library->bell >= 0 ? poll_period_with_bell : poll_period;
}

static void watch_shelves(Library *library, bool rang, double now)
{
    for (uint32_t i = 0; i < library->shelves.count; i++) {
        Shelf *shelf = &library->shelves.items[i];
        if (rang || is_urgent(&shelf->watch) || now - shelf->watch.looked_at >= period_of(library)) {
            begin_look(library, &shelf->watch, now);
            if (has_changed(library, &shelf->watch)) {
                shelf_list(library, shelf);
            }
        }
    }
}

static void poll_in_turn(Library *library, double now)
{
    while (library->credit > 0) {
        library->turn = library->turn < library->sources.count ? library->turn : 0;
        ModLocation *source = library->sources.items[library->turn];
        if (now - source->watch.looked_at < period_of(library)) {
            /* One that is looked at in every round must not hold up those behind it. */
            library->turn += source->watch.looked_at == now;
            return;
        }
        const double began = platform_seconds();
        look_at_source(library, source, now);
        library->credit -= fmin(platform_seconds() - began, most_credit);
        library->turn++;
    }
}

void library_watch(Library *library, double now)
{
    const double elapsed = now - library->watched_at;
    if (!library->reloads || elapsed < round_period) {
        return;
    }
    library->watched_at = now;
    library->credit = fmin(library->credit + elapsed * processor_share, most_credit);
    const bool has_paths =
        library->sources.count > 1 || library->shelves.count > 0 || library->sources.items[0]->path[0];
    if (!library->has_asked_for_bell && has_paths && storage_is_disk(&library->reader.storage)) {
        library->has_asked_for_bell = true;
        library->bell = disk_bell_create();
    }

    const bool rang = disk_bell_rang(library->bell);
    watch_shelves(library, rang, now);
    for (uint32_t i = 0; i < library->sources.count; i++) {
        ModLocation *source = library->sources.items[i];
        /* With no bell, the mod that was saved last is the one most likely to be saved next. */
        const bool is_in_hand = library->bell < 0 && source->id == library->last_saved;
        if (rang || is_in_hand || source->changing || is_urgent(&source->watch)) {
            look_at_source(library, source, now);
        }
    }
    poll_in_turn(library, now);
}

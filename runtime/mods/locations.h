/* The inside of a library: the places that mods come from, as library.c and watch.c share them. */
#pragma once

#include "mods/order.h"

/* Some paths, and how their watching stands. */
typedef struct Watch {
    Stamps stamps;
    bool is_tied; /* to the bell */
    bool is_due;  /* to be looked at in the next round, whatever that costs */
    double looked_at;
} Watch;

/* A path that holds one mod, or did, or will. */
typedef struct ModLocation {
    uint64_t id;
    char *path;
    uint64_t identity; /* a digest of the path with its links followed */
    uint64_t rank;     /* when it or its shelf was added; `base` has 0 */
    bool is_listed;    /* the host named it, or its shelf still holds it */
    bool is_enabled;
    bool is_forced;    /* every file gets a new revision at the next settle */
    Content *settled;  /* what the lineup shows; null before the first settle */
    Content *accepted; /* what the next settle will show, or null for the same */
    Content *changing; /* a reading that has yet to hold still, or null */
    double still_since;
    Watch watch;
} ModLocation;

/* A folder of mods. */
typedef struct Shelf {
    char *path;
    uint64_t rank;
    bool is_overfull;
    Watch watch;
} Shelf;

struct Library {
    Allocator allocator;
    ModReader reader;
    FaultReporter *report;
    uint32_t max_mods;
    ARRAY(ModLocation *) sources; /* by rank, then by path */
    ARRAY(Shelf) shelves;
    Lineup lineup;
    Content *built_in; /* when `base` is read from a folder; otherwise null */
    uint64_t counter;  /* gives out ids, ranks and revisions */
    bool is_pending;

    bool reloads;
    bool has_asked_for_bell;
    int bell;
    double watched_at;
    double credit;       /* seconds of a processor that polling may still spend */
    uint32_t turn;       /* the source that polling comes to next */
    uint64_t last_saved; /* the id of the source that changed last */
};

static inline const Content *source_newest(const ModLocation *source)
{
    return source->accepted ? source->accepted : source->settled;
}

/* Reads a source and renews its stamps. Null when memory is refused. */
Content *source_read(Library *library, ModLocation *source);

/* Makes a reading what the next settle shows, and takes it over. False when memory is refused. */
bool source_accept(Library *library, ModLocation *source, Content *content);

/* Lists a shelf, renews its stamps, and adds a source, as yet unread, for each new entry. False when memory is
 * refused. */
bool shelf_list(Library *library, Shelf *shelf);

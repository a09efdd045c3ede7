/* Which mods load, and in what order. */
#pragma once

#include "mods/content.h"

typedef struct Candidate {
    uint64_t id;
    const char *path;
    const Content *content;
    bool is_enabled;
    bool is_disk_folder;
} Candidate;

/* Each owns its fault and its list of dependencies, and borrows the rest from its candidate. */
typedef ARRAY(Mod) Lineup;

/* From candidates in the order in which they were added, `base` first, makes the loaded mods in load order and then
 * those left out. Mods keep the order given, but that each pulls what it depends on ahead of itself. False when memory
 * is refused. */
bool lineup_make(Lineup *lineup, const Allocator *allocator, const Candidate *candidates, uint32_t count);
void lineup_free(Lineup *lineup, const Allocator *allocator);

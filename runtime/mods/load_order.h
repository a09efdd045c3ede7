/* Which mods load, and in what order. */
#pragma once

#include "mods/content.h"

typedef struct ModCandidate {
    uint64_t id;
    const char *path;
    const ModContent *content;
    bool is_enabled;
    bool is_disk_folder;
} ModCandidate;

/* Each owns its fault and its list of dependencies, and borrows the rest from its candidate. */
typedef ARRAY(Mod) LoadOrder;

/* Sorts the candidates, given in the order in which they were added with `base` first. The result has the loaded mods
 * in load order, then those left out. Mods keep their order, except that each comes after its dependencies. False when
 * out of memory. */
bool load_order_make(LoadOrder *load_order, const Allocator *allocator, const ModCandidate *candidates, uint32_t count);
void load_order_free(LoadOrder *load_order, const Allocator *allocator);

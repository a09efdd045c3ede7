/* Builds one nested value, entry by entry. It keeps its memory, so steady use allocates nothing. */
#pragma once

#include "core/value.h"

typedef struct TreeBlock {
    char *bytes;
    size_t size;
} TreeBlock;

/* A zeroed one with an allocator is empty. */
typedef struct ValueTree {
    const Allocator *allocator;
    ARRAY(mcam_value) open;  /* the entries of the tables that are not closed yet */
    ARRAY(TreeBlock) blocks; /* which hold all else, and do not move */
    uint32_t block;          /* that is being filled */
    size_t used;             /* bytes of it */
    bool out_of_memory;      /* so it has no root until it is cleared */
} ValueTree;

void value_tree_clear(ValueTree *tree);
void value_tree_free(ValueTree *tree);

/* A copy of some text that lasts until the tree is cleared. */
const char *value_tree_text(ValueTree *tree, const char *text, size_t length);

/* Adds an entry to the open table. What it points to must last as long as the tree. */
void value_tree_add(ValueTree *tree, mcam_value value);

/* These copy the string or the value, but not `key`. The second gives its copy, or null, to change at once. */
void value_tree_add_string(ValueTree *tree, const char *key, const char *text);
mcam_value *value_tree_add_copy(ValueTree *tree, const char *key, const mcam_value *value);

/* What is added between these two becomes one table, in which list items must come first. Fields are sorted. */
static inline uint32_t value_tree_open(const ValueTree *tree)
{
    return tree->open.count;
}
void value_tree_close(ValueTree *tree, uint32_t opened, const char *key);

/* The first thing added, or null. */
static inline const mcam_value *value_tree_root(const ValueTree *tree)
{
    return tree->out_of_memory || tree->open.count == 0 ? NULL : tree->open.items;
}

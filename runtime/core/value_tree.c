#include "core/value_tree.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_BLOCK = 16 * 1024 };

void value_tree_clear(ValueTree *tree)
{
    tree->open.count = tree->block = 0;
    tree->used = 0;
    tree->out_of_memory = false;
}

void value_tree_free(ValueTree *tree)
{
    for (uint32_t i = 0; i < tree->blocks.count; i++) {
        memory_free(tree->allocator, tree->blocks.items[i].bytes);
    }
    ARRAY_FREE(tree->allocator, &tree->blocks);
    ARRAY_FREE(tree->allocator, &tree->open);
    value_tree_clear(tree);
}

/* Readies a block that holds nothing yet. */
static bool prepare_block(ValueTree *tree, size_t size)
{
    if (tree->block == tree->blocks.count) {
        if (!ARRAY_RESERVE(tree->allocator, &tree->blocks, (size_t)tree->block + 1)) {
            return false;
        }
        tree->blocks.items[tree->blocks.count++] = (TreeBlock){0};
    }
    TreeBlock *block = &tree->blocks.items[tree->block];
    if (block->size < size) {
        memory_free(tree->allocator, block->bytes);
        block->bytes = memory_allocate(tree->allocator, size);
        block->size = block->bytes ? size : 0;
    }
    return block->bytes != NULL;
}

static void *take_room(ValueTree *tree, size_t bytes)
{
    const size_t size = (bytes / _Alignof(mcam_value) + 1) * _Alignof(mcam_value);
    if (tree->used > 0 && tree->used + size > tree->blocks.items[tree->block].size) {
        tree->block++;
        tree->used = 0;
    }
    if (tree->out_of_memory || (tree->used == 0 && !prepare_block(tree, size > LEAST_BLOCK ? size : LEAST_BLOCK))) {
        tree->out_of_memory = true;
        return NULL;
    }
    tree->used += size;
    return tree->blocks.items[tree->block].bytes + tree->used - size;
}

const char *value_tree_text(ValueTree *tree, const char *text, size_t length)
{
    char *copy = take_room(tree, length + 1);
    if (!copy) {
        return "";
    }
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void value_tree_add(ValueTree *tree, mcam_value value)
{
    mcam_value *added = tree->out_of_memory ? NULL : ARRAY_PUSH(tree->allocator, &tree->open);
    tree->out_of_memory = !added;
    if (added) {
        *added = value;
    }
}

void value_tree_add_string(ValueTree *tree, const char *key, const char *text)
{
    value_tree_add(tree, mcam_string(key, value_tree_text(tree, text, strlen(text))));
}

mcam_value *value_tree_add_copy(ValueTree *tree, const char *key, const mcam_value *value)
{
    void *room = take_room(tree, value_size(value));
    if (room) {
        mcam_value copy = *value_copy_into(room, value);
        copy.key = key;
        value_tree_add(tree, copy);
    }
    return tree->out_of_memory ? NULL : &tree->open.items[tree->open.count - 1];
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const mcam_value *)a)->key, ((const mcam_value *)b)->key);
}

void value_tree_close(ValueTree *tree, uint32_t opened, const char *key)
{
    const uint32_t count = tree->open.count - opened;
    mcam_value *entries = take_room(tree, count * sizeof *entries);
    if (entries && count > 0) {
        memcpy(entries, tree->open.items + opened, count * sizeof *entries);
        uint32_t items = 0;
        while (items < count && !entries[items].key) {
            items++;
        }
        qsort(entries + items, count - items, sizeof *entries, compare_keys);
    }
    tree->open.count = opened;
    value_tree_add(tree, mcam_table(key, entries, count));
}

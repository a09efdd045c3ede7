/* The tree of bodies. A change mends it in place, as in an R-tree, and enough changes have it built afresh, so each
 * costs time in proportion to the logarithm of the count. Only tree_reserve allocates. */
#pragma once

#include "collide/bvh.h"

/* A zeroed one is empty, and needs tree_reserve before anything else. Each leaf is one item. */
typedef struct Tree {
    NodeArray nodes;
    uint32_t root;
    uint32_t count;          /* of items */
    uint32_t first_free;     /* a node's index plus one, or 0; the list runs through `parents` */
    uint32_t depth;          /* no leaf lies under more nodes than this */
    uint32_t wear;           /* changes since the last build, weighted */
    ARRAY(uint32_t) parents; /* for each node */
    ARRAY(uint32_t) holders; /* for each item, the node that holds it */
    ARRAY(Box) boxes;        /* room for the builder */
    ARRAY(uint32_t) names;
} Tree;

/* Makes room for items named 0 to `count` - 1. */
bool tree_reserve(Tree *tree, const Allocator *allocator, uint32_t count);
void tree_free(Tree *tree, const Allocator *allocator);

/* Removes every item and keeps the room. */
void tree_clear(Tree *tree);

void tree_insert(Tree *tree, uint32_t item, const Box *box);
void tree_remove(Tree *tree, uint32_t item);

/* Costs next to nothing while the box stays near where it was. */
void tree_move(Tree *tree, uint32_t item, const Box *box);

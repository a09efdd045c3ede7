/* The broad phase: a dynamic BVH of bodies. Changes update it in place, as in an R-tree, and it is rebuilt after enough
 * of them, so each takes amortised logarithmic time. Only tree_reserve allocates. */
#pragma once

#include "collide/bvh.h"

/* A zeroed one is empty, and needs tree_reserve before anything else. Each leaf is one item. */
typedef struct Tree {
    NodeArray nodes;
    uint32_t root;
    uint32_t count;             /* of items */
    uint32_t first_free;        /* a node's index plus one, or 0; the list runs through `parents` */
    uint32_t depth;             /* no leaf lies under more nodes than this */
    uint32_t churn;             /* weighted count of changes since the last build */
    ARRAY(uint32_t) parents;    /* for each node */
    ARRAY(uint32_t) item_nodes; /* for each item, the node that holds it */
    ARRAY(Box) boxes;           /* this and `ids` are the builder's scratch space */
    ARRAY(uint32_t) ids;
} Tree;

/* Reserves space for `count` items, whose ids are below `id_end`. */
bool tree_reserve(Tree *tree, const Allocator *allocator, uint32_t count, uint32_t id_end);
void tree_free(Tree *tree, const Allocator *allocator);

/* Removes every item and keeps the memory. */
void tree_clear(Tree *tree);

void tree_insert(Tree *tree, uint32_t item, const Box *box);
void tree_remove(Tree *tree, uint32_t item);

/* Very cheap while the box stays inside the item's fattened box. */
void tree_move(Tree *tree, uint32_t item, const Box *box);

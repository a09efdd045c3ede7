#include "collide/tree.h"

/* Metres of room around an item that has moved, and more on the side to which it went. */
#define ROOM_AROUND 0.25F
#define ROOM_AHEAD 0.25F

/* The tree is built afresh when its wear reaches WEAR_LIMIT for each item. */
enum { WEAR_LIMIT = 4, WEAR_OF_MOVE = 1, WEAR_OF_INSERT = 32 };

typedef struct TreeEntry {
    Child child;
    Box box;
} TreeEntry;

static uint32_t child_count(const Node *node)
{
    uint32_t count = 0;
    while (count < NODE_WIDTH && node->children[count] != CHILD_NONE) {
        count++;
    }
    return count;
}

static uint32_t slot_of(const Node *node, Child child)
{
    uint32_t slot = 0;
    while (node->children[slot] != child) {
        slot++;
    }
    return slot;
}

static TreeEntry entry_at(const Node *node, uint32_t slot)
{
    return (TreeEntry){node->children[slot], node_box(node, slot)};
}

static TreeEntry entry_for_node(const Tree *tree, uint32_t index)
{
    TreeEntry entry = {index, box_empty()};
    for (uint32_t slot = 0; slot < NODE_WIDTH; slot++) {
        const Box box = node_box(&tree->nodes.items[index], slot);
        box_include(&entry.box, &box);
    }
    return entry;
}

static void put(Tree *tree, uint32_t index, uint32_t slot, const TreeEntry *entry)
{
    node_set(&tree->nodes.items[index], slot, entry->child, &entry->box);
    if (!child_is_leaf(entry->child)) {
        tree->parents.items[entry->child] = index;
    } else if (entry->child != CHILD_NONE) {
        tree->holders.items[leaf_first(entry->child)] = index;
    }
}

/* Every node but the root has two children or more, so the reserved nodes never run out. */
static uint32_t take_node(Tree *tree)
{
    if (tree->first_free == 0) {
        node_clear(&tree->nodes.items[tree->nodes.count]);
        return tree->nodes.count++;
    }
    const uint32_t index = tree->first_free - 1;
    tree->first_free = tree->parents.items[index];
    return index;
}

static void release_node(Tree *tree, uint32_t index)
{
    node_clear(&tree->nodes.items[index]);
    tree->parents.items[index] = tree->first_free;
    tree->first_free = index + 1;
}

static void refit_in_parent(Tree *tree, uint32_t index)
{
    const uint32_t parent = tree->parents.items[index];
    const TreeEntry entry = entry_for_node(tree, index);
    put(tree, parent, slot_of(&tree->nodes.items[parent], index), &entry);
}

static void refit_upward(Tree *tree, uint32_t index)
{
    for (; index != tree->root; index = tree->parents.items[index]) {
        refit_in_parent(tree, index);
    }
}

static void rebuild(Tree *tree)
{
    BvhItems items = {tree->boxes.items, tree->names.items, 0, 1, 1};
    for (uint32_t index = 0; index < tree->nodes.count; index++) {
        const Node *node = &tree->nodes.items[index];
        for (uint32_t slot = 0; slot < NODE_WIDTH && node->children[slot] != CHILD_NONE; slot++) {
            if (child_is_leaf(node->children[slot])) {
                items.boxes[items.count] = node_box(node, slot);
                items.names[items.count++] = leaf_first(node->children[slot]);
            }
        }
    }
    tree->nodes.count = tree->root = tree->first_free = tree->wear = 0;
    tree->depth = BVH_BUILT_DEPTH;
    bvh_build(NULL, &items, &tree->nodes);
    for (uint32_t index = 0; index < tree->nodes.count; index++) {
        const Node *node = &tree->nodes.items[index];
        for (uint32_t slot = 0; slot < NODE_WIDTH && node->children[slot] != CHILD_NONE; slot++) {
            TreeEntry entry = entry_at(node, slot);
            if (child_is_leaf(entry.child)) {
                entry.child = leaf_make(items.names[leaf_first(entry.child)], 1);
            }
            put(tree, index, slot, &entry);
        }
    }
}

/* Goes down through the children that the box enlarges least, until that child is an item. */
static uint32_t choose_holder(const Tree *tree, const Box *box)
{
    for (uint32_t index = tree->root;;) {
        const Node *node = &tree->nodes.items[index];
        Child best = CHILD_NONE;
        float least = INFINITY;
        for (uint32_t slot = 0; slot < NODE_WIDTH && node->children[slot] != CHILD_NONE; slot++) {
            Box grown = node_box(node, slot);
            /* An item would need a new parent, of the whole area. A node is charged a little for its size. */
            const float paid = child_is_leaf(node->children[slot]) ? 0 : 0.99F * box_area(&grown);
            box_include(&grown, box);
            const float cost = box_area(&grown) - paid;
            if (cost < least) {
                least = cost;
                best = node->children[slot];
            }
        }
        if (child_is_leaf(best)) {
            return index;
        }
        index = best;
    }
}

static void sort_along_longest_axis(TreeEntry *entries, uint32_t count, const Box *whole)
{
    int axis = 0;
    for (int other = 1; other < 3; other++) {
        axis = whole->high[other] - whole->low[other] > whole->high[axis] - whole->low[axis] ? other : axis;
    }
    for (uint32_t i = 1; i < count; i++) {
        const TreeEntry entry = entries[i];
        const float key = entry.box.low[axis] + entry.box.high[axis];
        uint32_t place = i;
        for (; place > 0 && entries[place - 1].box.low[axis] + entries[place - 1].box.high[axis] > key; place--) {
            entries[place] = entries[place - 1];
        }
        entries[place] = entry;
    }
}

/* Shares a full node's children and one more with a new node, and returns the new node's entry. */
static TreeEntry split_node(Tree *tree, uint32_t index, const TreeEntry *extra)
{
    TreeEntry entries[NODE_WIDTH + 1];
    Box whole = extra->box;
    for (uint32_t slot = 0; slot < NODE_WIDTH; slot++) {
        entries[slot] = entry_at(&tree->nodes.items[index], slot);
        box_include(&whole, &entries[slot].box);
    }
    entries[NODE_WIDTH] = *extra;
    sort_along_longest_axis(entries, NODE_WIDTH + 1, &whole);

    const uint32_t sibling = take_node(tree);
    const uint32_t kept = NODE_WIDTH / 2;
    node_clear(&tree->nodes.items[index]);
    for (uint32_t i = 0; i <= NODE_WIDTH; i++) {
        put(tree, i < kept ? index : sibling, i < kept ? i : i - kept, &entries[i]);
    }
    return entry_for_node(tree, sibling);
}

static void grow_root(Tree *tree)
{
    const TreeEntry old = entry_for_node(tree, tree->root);
    tree->root = take_node(tree);
    tree->depth++;
    put(tree, tree->root, 0, &old);
}

static void insert(Tree *tree, uint32_t item, const Box *box, uint32_t wear)
{
    TreeEntry entry = {leaf_make(item, 1), *box};
    uint32_t index = choose_holder(tree, box);
    while (child_count(&tree->nodes.items[index]) == NODE_WIDTH) {
        if (index == tree->root) {
            grow_root(tree);
        }
        entry = split_node(tree, index, &entry);
        refit_in_parent(tree, index);
        index = tree->parents.items[index];
    }
    put(tree, index, child_count(&tree->nodes.items[index]), &entry);
    refit_upward(tree, index);

    tree->count++;
    tree->wear += wear;
    if (tree->wear >= tree->count * WEAR_LIMIT || tree->depth >= BVH_MAX_DEPTH) {
        rebuild(tree);
    }
}

void tree_insert(Tree *tree, uint32_t item, const Box *box)
{
    insert(tree, item, box, WEAR_OF_INSERT);
}

/* Puts a node's only child in its place, and returns the node above. The root keeps an only item. */
static uint32_t dissolve(Tree *tree, uint32_t index)
{
    const TreeEntry only = entry_at(&tree->nodes.items[index], 0);
    if (index != tree->root) {
        const uint32_t parent = tree->parents.items[index];
        put(tree, parent, slot_of(&tree->nodes.items[parent], index), &only);
        release_node(tree, index);
        return parent;
    }
    if (!child_is_leaf(only.child)) {
        tree->root = only.child;
        release_node(tree, index);
    }
    return tree->root;
}

void tree_remove(Tree *tree, uint32_t item)
{
    const uint32_t index = tree->holders.items[item];
    const Node *node = &tree->nodes.items[index];
    const uint32_t left = child_count(node) - 1;
    const TreeEntry last = entry_at(node, left);
    put(tree, index, slot_of(node, leaf_make(item, 1)), &last);
    put(tree, index, left, &(TreeEntry){CHILD_NONE, box_empty()});
    refit_upward(tree, left == 1 ? dissolve(tree, index) : index);
    tree->count--;
}

static bool contains(const Box *outer, const Box *inner)
{
    bool inside = true;
    for (int axis = 0; axis < 3; axis++) {
        inside = inside && outer->low[axis] <= inner->low[axis] && inner->high[axis] <= outer->high[axis];
    }
    return inside;
}

/* A box with room to move, most of it on the side to which it has gone from `held`. */
static Box with_room(const Box *box, const Box *held)
{
    Box roomy = *box;
    for (int axis = 0; axis < 3; axis++) {
        const float lead =
            ROOM_AHEAD * (float)((box->high[axis] > held->high[axis]) - (box->low[axis] < held->low[axis]));
        roomy.low[axis] += lesserf(lead, 0) - ROOM_AROUND;
        roomy.high[axis] += greaterf(lead, 0) + ROOM_AROUND;
    }
    return roomy;
}

/* Whether a node can take a box without growing. The root has no bounds to keep. */
static bool has_room_for(const Tree *tree, uint32_t index, const Box *box)
{
    if (index == tree->root) {
        return true;
    }
    const Node *parent = &tree->nodes.items[tree->parents.items[index]];
    const Box bounds = node_box(parent, slot_of(parent, index));
    return contains(&bounds, box);
}

void tree_move(Tree *tree, uint32_t item, const Box *box)
{
    const uint32_t index = tree->holders.items[item];
    Node *node = &tree->nodes.items[index];
    const uint32_t slot = slot_of(node, leaf_make(item, 1));
    const Box held = node_box(node, slot);
    if (contains(&held, box)) {
        return;
    }
    const Box roomy = with_room(box, &held);
    if (has_room_for(tree, index, &roomy)) {
        node_set(node, slot, leaf_make(item, 1), &roomy);
    } else {
        tree_remove(tree, item);
        insert(tree, item, &roomy, WEAR_OF_MOVE);
    }
}

void tree_clear(Tree *tree)
{
    tree->nodes.count = tree->count = tree->first_free = tree->wear = 0;
    tree->depth = 1;
    tree->root = take_node(tree);
}

bool tree_reserve(Tree *tree, const Allocator *allocator, uint32_t count)
{
    const uint32_t room = count + 1;
    if (!ARRAY_RESERVE(allocator, &tree->nodes, room) || !ARRAY_RESERVE(allocator, &tree->parents, room) ||
        !ARRAY_RESERVE(allocator, &tree->holders, room) || !ARRAY_RESERVE(allocator, &tree->boxes, room) ||
        !ARRAY_RESERVE(allocator, &tree->names, room)) {
        return false;
    }
    if (tree->nodes.count == 0) {
        tree_clear(tree);
    }
    return true;
}

void tree_free(Tree *tree, const Allocator *allocator)
{
    ARRAY_FREE(allocator, &tree->nodes);
    ARRAY_FREE(allocator, &tree->parents);
    ARRAY_FREE(allocator, &tree->holders);
    ARRAY_FREE(allocator, &tree->boxes);
    ARRAY_FREE(allocator, &tree->names);
}

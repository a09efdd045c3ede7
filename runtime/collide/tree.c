#include "collide/tree.h"

/* Metres by which a moving item's box is fattened: all round, and further in its direction of travel. */
#define FAT_MARGIN 0.25F
#define FAT_LEAD 0.25F

/* The tree is rebuilt when its churn reaches CHURN_LIMIT for each item. */
enum { CHURN_LIMIT = 4, CHURN_OF_MOVE = 1, CHURN_OF_INSERT = 32 };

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
    return (TreeEntry){index, node_bounds(&tree->nodes.items[index])};
}

static void set_child(Tree *tree, uint32_t index, uint32_t slot, const TreeEntry *entry)
{
    node_set(&tree->nodes.items[index], slot, entry->child, &entry->box);
    if (!child_is_leaf(entry->child)) {
        tree->parents.items[entry->child] = index;
    } else if (entry->child != CHILD_NONE) {
        tree->item_nodes.items[leaf_first(entry->child)] = index;
    }
}

/* Every node but the root has two children or more, so the reserved nodes never run out. */
static uint32_t allocate_node(Tree *tree)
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
    set_child(tree, parent, slot_of(&tree->nodes.items[parent], index), &entry);
}

static void refit_upward(Tree *tree, uint32_t index)
{
    for (; index != tree->root; index = tree->parents.items[index]) {
        refit_in_parent(tree, index);
    }
}

static void rebuild(Tree *tree)
{
    BvhItems items = {tree->boxes.items, tree->ids.items, 0, 1, 1};
    for (uint32_t index = 0; index < tree->nodes.count; index++) {
        const Node *node = &tree->nodes.items[index];
        for (uint32_t slot = 0; slot < NODE_WIDTH && node->children[slot] != CHILD_NONE; slot++) {
            if (child_is_leaf(node->children[slot])) {
                items.boxes[items.count] = node_box(node, slot);
                items.ids[items.count++] = leaf_first(node->children[slot]);
            }
        }
    }
    tree->nodes.count = tree->root = tree->first_free = tree->churn = 0;
    tree->depth = BVH_BUILT_DEPTH;
    bvh_build(NULL, &items, &tree->nodes);
    for (uint32_t index = 0; index < tree->nodes.count; index++) {
        const Node *node = &tree->nodes.items[index];
        for (uint32_t slot = 0; slot < NODE_WIDTH && node->children[slot] != CHILD_NONE; slot++) {
            TreeEntry entry = entry_at(node, slot);
            if (child_is_leaf(entry.child)) {
                entry.child = leaf_make(items.ids[leaf_first(entry.child)], 1);
            }
            set_child(tree, index, slot, &entry);
        }
    }
}

/* Goes down through the children that the box enlarges least, until that child is an item. */
static uint32_t choose_node(const Tree *tree, const Box *box)
{
    for (uint32_t index = tree->root;;) {
        const Node *node = &tree->nodes.items[index];
        Child best = CHILD_NONE;
        float least = INFINITY;
        for (uint32_t slot = 0; slot < NODE_WIDTH && node->children[slot] != CHILD_NONE; slot++) {
            Box grown = node_box(node, slot);
            /* An item would need a new parent, so its whole area counts. A node costs its growth, and 1% of its area to
             * break ties. */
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

    const uint32_t sibling = allocate_node(tree);
    const uint32_t kept = NODE_WIDTH / 2;
    node_clear(&tree->nodes.items[index]);
    for (uint32_t i = 0; i <= NODE_WIDTH; i++) {
        set_child(tree, i < kept ? index : sibling, i < kept ? i : i - kept, &entries[i]);
    }
    return entry_for_node(tree, sibling);
}

static void grow_root(Tree *tree)
{
    const TreeEntry old = entry_for_node(tree, tree->root);
    tree->root = allocate_node(tree);
    tree->depth++;
    set_child(tree, tree->root, 0, &old);
}

static void insert(Tree *tree, uint32_t item, const Box *box, uint32_t churn)
{
    TreeEntry entry = {leaf_make(item, 1), *box};
    uint32_t index = choose_node(tree, box);
    while (child_count(&tree->nodes.items[index]) == NODE_WIDTH) {
        if (index == tree->root) {
            grow_root(tree);
        }
        entry = split_node(tree, index, &entry);
        refit_in_parent(tree, index);
        index = tree->parents.items[index];
    }
    set_child(tree, index, child_count(&tree->nodes.items[index]), &entry);
    refit_upward(tree, index);

    tree->count++;
    tree->churn += churn;
    if (tree->churn >= tree->count * CHURN_LIMIT || tree->depth >= BVH_MAX_DEPTH) {
        rebuild(tree);
    }
}

void tree_insert(Tree *tree, uint32_t item, const Box *box)
{
    insert(tree, item, box, CHURN_OF_INSERT);
}

/* Replaces a node by its only child, and returns the node above. A root with a single item stays. */
static uint32_t collapse_node(Tree *tree, uint32_t index)
{
    const TreeEntry only = entry_at(&tree->nodes.items[index], 0);
    if (index != tree->root) {
        const uint32_t parent = tree->parents.items[index];
        set_child(tree, parent, slot_of(&tree->nodes.items[parent], index), &only);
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
    const uint32_t index = tree->item_nodes.items[item];
    const Node *node = &tree->nodes.items[index];
    const uint32_t left = child_count(node) - 1;
    const TreeEntry last = entry_at(node, left);
    set_child(tree, index, slot_of(node, leaf_make(item, 1)), &last);
    set_child(tree, index, left, &(TreeEntry){CHILD_NONE, box_empty()});
    refit_upward(tree, left == 1 ? collapse_node(tree, index) : index);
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

/* Fattens a box, most on the side toward which it has left `held`. */
static Box fatten(const Box *box, const Box *held)
{
    Box fat = *box;
    for (int axis = 0; axis < 3; axis++) {
        const float lead =
            FAT_LEAD * (float)((box->high[axis] > held->high[axis]) - (box->low[axis] < held->low[axis]));
        fat.low[axis] += lesserf(lead, 0) - FAT_MARGIN;
        fat.high[axis] += greaterf(lead, 0) + FAT_MARGIN;
    }
    return fat;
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
    const uint32_t index = tree->item_nodes.items[item];
    Node *node = &tree->nodes.items[index];
    const uint32_t slot = slot_of(node, leaf_make(item, 1));
    const Box held = node_box(node, slot);
    if (contains(&held, box)) {
        return;
    }
    const Box fat = fatten(box, &held);
    if (has_room_for(tree, index, &fat)) {
        node_set(node, slot, leaf_make(item, 1), &fat);
    } else {
        tree_remove(tree, item);
        insert(tree, item, &fat, CHURN_OF_MOVE);
    }
}

void tree_clear(Tree *tree)
{
    tree->nodes.count = tree->count = tree->first_free = tree->churn = 0;
    tree->depth = 1;
    tree->root = allocate_node(tree);
}

bool tree_reserve(Tree *tree, const Allocator *allocator, uint32_t count, uint32_t id_end)
{
    const uint32_t room = count + 1;
    if (!ARRAY_RESERVE(allocator, &tree->nodes, room) || !ARRAY_RESERVE(allocator, &tree->parents, room) ||
        !ARRAY_RESERVE(allocator, &tree->item_nodes, id_end) || !ARRAY_RESERVE(allocator, &tree->boxes, room) ||
        !ARRAY_RESERVE(allocator, &tree->ids, room)) {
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
    ARRAY_FREE(allocator, &tree->item_nodes);
    ARRAY_FREE(allocator, &tree->boxes);
    ARRAY_FREE(allocator, &tree->ids);
}

/* Top-down building by the surface area heuristic, over bins of box centres. */
#include "collide/bvh.h"

enum {
    MAX_BINS = 16,
    SAMPLE_SIZE = 512, /* a longer run is judged by about this many of its items */
    HALVING_DEPTH = 16 /* from here down runs are halved, which bounds the depth whatever the input */
};

typedef struct ItemRange {
    uint32_t first, count;
    Box box;
} ItemRange;

typedef struct Bin {
    Box box;
    uint32_t count;
} Bin;

/* Items whose doubled centre on the axis is below `place` go first. */
typedef struct Cut {
    int axis;
    float place;
    float cost;
} Cut;

static ItemRange make_run(const BvhItems *items, uint32_t first, uint32_t count)
{
    Box box = box_empty();
    for (uint32_t i = first; i < first + count; i++) {
        box_include(&box, &items->boxes[i]);
    }
    return (ItemRange){first, count, box};
}

/* A leaf costs the same however full it is, so runs are priced in whole leaves. */
static float price(const BvhItems *items, const Bin *bin)
{
    const uint32_t leaves = (bin->count + items->leaf_size - 1) / items->leaf_size;
    return box_area(&bin->box) * (float)leaves;
}

static void merge_bin(Bin *sum, const Bin *bin)
{
    box_include(&sum->box, &bin->box);
    sum->count += bin->count;
}

/* The count of bins before the cheapest cut, or 0 when none beats `cost`. */
static int cheapest_boundary(const BvhItems *items, const Bin *bins, int bin_count, float *cost)
{
    float after[MAX_BINS];
    Bin sum = {box_empty(), 0};
    for (int i = bin_count - 1; i > 0; i--) {
        merge_bin(&sum, &bins[i]);
        after[i] = sum.count > 0 ? price(items, &sum) : INFINITY;
    }
    int best = 0;
    sum = (Bin){box_empty(), 0};
    for (int i = 1; i < bin_count; i++) {
        if (bins[i - 1].count == 0) {
            continue;
        }
        merge_bin(&sum, &bins[i - 1]);
        const float total = price(items, &sum) + after[i];
        if (total < *cost) {
            *cost = total;
            best = i;
        }
    }
    return best;
}

static Box bound_doubled_centres(const Box *boxes, uint32_t count, uint32_t step)
{
    Box centres = box_empty();
    for (uint32_t i = 0; i < count; i += step) {
        Box centre;
        for (int axis = 0; axis < 4; axis++) {
            centre.low[axis] = centre.high[axis] = boxes[i].low[axis] + boxes[i].high[axis];
        }
        box_include(&centres, &centre);
    }
    return centres;
}

/* The cost is infinite when the centres cannot be told apart. */
static Cut choose_cut(const BvhItems *items, const ItemRange *run)
{
    const Box *boxes = items->boxes + run->first;
    const uint32_t step = (run->count / SAMPLE_SIZE) | 1U;
    const int bin_count = run->count > 64 ? MAX_BINS : MAX_BINS / 2;
    const Box centres = bound_doubled_centres(boxes, run->count, step);
    Cut cut = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        const float low = centres.low[axis];
        const float width = centres.high[axis] - low;
        if (width < 1e-12F) {
            continue;
        }
        const float scale = ((float)bin_count - 0.01F) / width;
        Bin bins[MAX_BINS];
        for (int i = 0; i < bin_count; i++) {
            bins[i] = (Bin){box_empty(), 0};
        }
        for (uint32_t i = 0; i < run->count; i += step) {
            Bin *bin = &bins[(int)((boxes[i].low[axis] + boxes[i].high[axis] - low) * scale)];
            box_include(&bin->box, &boxes[i]);
            bin->count++;
        }
        const int boundary = cheapest_boundary(items, bins, bin_count, &cut.cost);
        if (boundary > 0) {
            cut.axis = axis;
            cut.place = low + (float)boundary / scale;
        }
    }
    return cut;
}

/* Returns how many items go first. Every item is swapped, since a branch here could not be predicted. */
static uint32_t partition(const BvhItems *items, const ItemRange *run, Cut cut)
{
    Box *boxes = items->boxes + run->first;
    uint32_t *names = items->names + run->first;
    const uint32_t count = run->count;
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool goes_first = boxes[i].low[cut.axis] + boxes[i].high[cut.axis] < cut.place;
        const Box box = boxes[i];
        const uint32_t name = names[i];
        boxes[i] = boxes[before];
        names[i] = names[before];
        boxes[before] = box;
        names[before] = name;
        before += goes_first;
    }
    return before;
}

/* Leaves the first part in `run` and returns the second. */
static ItemRange split(const BvhItems *items, ItemRange *run, bool halve)
{
    uint32_t before = 0;
    if (!halve) {
        const Cut cut = choose_cut(items, run);
        before = cut.cost < INFINITY ? partition(items, run, cut) : 0;
    }
    if (before == 0 || before == run->count) {
        before = run->count / 2;
    }
    const ItemRange second = make_run(items, run->first + before, run->count - before);
    *run = make_run(items, run->first, before);
    return second;
}

/* The run that most needs splitting, or null. */
static ItemRange *pick_run(const BvhItems *items, ItemRange *runs, uint32_t count, bool halve)
{
    ItemRange *best = NULL;
    float most = -1;
    for (uint32_t i = 0; i < count; i++) {
        const float need = halve ? (float)runs[i].count : box_area(&runs[i].box);
        if (runs[i].count > items->leaf_size && need > most) {
            best = &runs[i];
            most = need;
        }
    }
    return best;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than BVH_BUILT_DEPTH. */
static bool build_node(const Allocator *allocator, const BvhItems *items, const ItemRange *whole, int depth,
                       NodeArray *nodes)
{
    const uint32_t index = nodes->count;
    if (!ARRAY_RESERVE(allocator, nodes, index + 1)) {
        return false;
    }
    node_clear(&nodes->items[nodes->count++]);

    const bool halve = depth >= HALVING_DEPTH;
    ItemRange runs[NODE_WIDTH];
    runs[0] = *whole;
    uint32_t count = whole->count > 0 ? 1 : 0;
    for (ItemRange *run = NULL; count < NODE_WIDTH && (run = pick_run(items, runs, count, halve)); count++) {
        runs[count] = split(items, run, halve);
    }

    for (uint32_t slot = 0; slot < count; slot++) {
        const ItemRange *run = &runs[slot];
        const bool is_leaf = run->count <= items->leaf_limit;
        node_set(&nodes->items[index], slot, is_leaf ? leaf_make(run->first, run->count) : nodes->count, &run->box);
        if (!is_leaf && !build_node(allocator, items, run, depth + 1, nodes)) {
            return false;
        }
    }
    return true;
}

bool bvh_build(const Allocator *allocator, const BvhItems *items, NodeArray *nodes)
{
    const ItemRange whole = make_run(items, 0, items->count);
    return build_node(allocator, items, &whole, 0, nodes);
}

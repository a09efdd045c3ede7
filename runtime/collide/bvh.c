/* Top-down building by the surface area heuristic, over bins of box centres. */
#include "collide/bvh.h"

enum {
    MAX_BINS = 16,
    SAMPLE_SIZE = 512, /* a longer range is split by a sample of about this many of its items */
    HALVING_DEPTH = 16 /* from this depth on, ranges are halved, which bounds the depth for any input */
};

typedef struct ItemRange {
    uint32_t first, count;
    Box box;
} ItemRange;

typedef struct Bin {
    Box box;
    uint32_t count;
} Bin;

/* Items go in the first part when low + high (twice their centre) on the axis is below `place`. */
typedef struct SplitPlane {
    int axis;
    float place;
    float cost;
} SplitPlane;

static ItemRange range_make(const BvhItems *items, uint32_t first, uint32_t count)
{
    Box box = box_empty();
    for (uint32_t i = first; i < first + count; i++) {
        box_include(&box, &items->boxes[i]);
    }
    return (ItemRange){first, count, box};
}

/* The surface area heuristic. A leaf's items are tested all at once, so the cost counts whole leaves. */
static float bin_cost(const BvhItems *items, const Bin *bin)
{
    const uint32_t leaves = (bin->count + items->leaf_size - 1) / items->leaf_size;
    return box_area(&bin->box) * (float)leaves;
}

static void merge_bin(Bin *sum, const Bin *bin)
{
    box_include(&sum->box, &bin->box);
    sum->count += bin->count;
}

/* The number of bins before the cheapest split, or 0 when no split is cheaper than `cost`. */
static int cheapest_boundary(const BvhItems *items, const Bin *bins, int bin_count, float *cost)
{
    float after[MAX_BINS];
    Bin sum = {box_empty(), 0};
    for (int i = bin_count - 1; i > 0; i--) {
        merge_bin(&sum, &bins[i]);
        after[i] = sum.count > 0 ? bin_cost(items, &sum) : INFINITY;
    }
    int best = 0;
    sum = (Bin){box_empty(), 0};
    for (int i = 1; i < bin_count; i++) {
        if (bins[i - 1].count == 0) {
            continue;
        }
        merge_bin(&sum, &bins[i - 1]);
        const float total = bin_cost(items, &sum) + after[i];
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

/* The cost is infinite when all the centres coincide. */
static SplitPlane choose_split(const BvhItems *items, const ItemRange *range)
{
    const Box *boxes = items->boxes + range->first;
    const uint32_t step = (range->count / SAMPLE_SIZE) | 1U;
    const int bin_count = range->count > 64 ? MAX_BINS : MAX_BINS / 2;
    const Box centres = bound_doubled_centres(boxes, range->count, step);
    SplitPlane plane = {.cost = INFINITY};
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
        for (uint32_t i = 0; i < range->count; i += step) {
            Bin *bin = &bins[(int)((boxes[i].low[axis] + boxes[i].high[axis] - low) * scale)];
            box_include(&bin->box, &boxes[i]);
            bin->count++;
        }
        const int boundary = cheapest_boundary(items, bins, bin_count, &plane.cost);
        if (boundary > 0) {
            plane.axis = axis;
            plane.place = low + (float)boundary / scale;
        }
    }
    return plane;
}

/* Returns how many items go first. Every item is swapped, since a branch here could not be predicted. */
static uint32_t partition(const BvhItems *items, const ItemRange *range, SplitPlane plane)
{
    Box *boxes = items->boxes + range->first;
    uint32_t *ids = items->ids + range->first;
    const uint32_t count = range->count;
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool goes_first = boxes[i].low[plane.axis] + boxes[i].high[plane.axis] < plane.place;
        const Box box = boxes[i];
        const uint32_t id = ids[i];
        boxes[i] = boxes[before];
        ids[i] = ids[before];
        boxes[before] = box;
        ids[before] = id;
        before += goes_first;
    }
    return before;
}

/* Leaves the first part in `range` and returns the second. */
static ItemRange split(const BvhItems *items, ItemRange *range, bool halve)
{
    uint32_t before = 0;
    if (!halve) {
        const SplitPlane plane = choose_split(items, range);
        before = plane.cost < INFINITY ? partition(items, range, plane) : 0;
    }
    if (before == 0 || before == range->count) {
        before = range->count / 2;
    }
    const ItemRange second = range_make(items, range->first + before, range->count - before);
    *range = range_make(items, range->first, before);
    return second;
}

/* The largest range that can still be split, or null. */
static ItemRange *pick_range(const BvhItems *items, ItemRange *ranges, uint32_t count, bool halve)
{
    ItemRange *best = NULL;
    float most = -1;
    for (uint32_t i = 0; i < count; i++) {
        const float need = halve ? (float)ranges[i].count : box_area(&ranges[i].box);
        if (ranges[i].count > items->leaf_size && need > most) {
            best = &ranges[i];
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
    ItemRange ranges[NODE_WIDTH];
    ranges[0] = *whole;
    uint32_t count = whole->count > 0 ? 1 : 0;
    for (ItemRange *range = NULL; count < NODE_WIDTH && (range = pick_range(items, ranges, count, halve)); count++) {
        ranges[count] = split(items, range, halve);
    }

    for (uint32_t slot = 0; slot < count; slot++) {
        const ItemRange *range = &ranges[slot];
        const bool is_leaf = range->count <= items->leaf_limit;
        node_set(&nodes->items[index], slot, is_leaf ? leaf_make(range->first, range->count) : nodes->count,
                 &range->box);
        if (!is_leaf && !build_node(allocator, items, range, depth + 1, nodes)) {
            return false;
        }
    }
    return true;
}

bool bvh_build(const Allocator *allocator, const BvhItems *items, NodeArray *nodes)
{
    const ItemRange whole = range_make(items, 0, items->count);
    return build_node(allocator, items, &whole, 0, nodes);
}

/* Each wall is kept from the shape by one separating axis: its own normal or one of the shape's. With the axes chosen,
 * the best push is the minimum of a convex cost. A concave room has several choices, which a few starts search. */
#include "camera/confine/fit.h"

/* What a square metre of overlap costs, where a square metre of push costs 1. */
#define WALL_WEIGHT 1e6

#define OPPOSITE (-0.966F) /* the cosine between two walls of a corridor: within 15 degrees of parallel */
#define SWITCH_SHARE 0.7   /* of the present way's cost, below which another way is taken */
#define TOLERANCE 1e-3F    /* metres */

enum { MAX_NEWTON_STEPS = 16, BISECTIONS = 48, MAX_CHOICES = 4 };

typedef struct FitPush {
    double x, y;
} FitPush;

/* A push must go at least `least` metres along `axis`, which is a unit vector. */
typedef struct PushLimit {
    vec2s axis;
    float least;
} PushLimit;

typedef struct LimitSet {
    PushLimit items[MAX_SLICE_WALLS];
    uint32_t count;
} LimitSet;

typedef struct FitSearch {
    const FitShape *shape;
    const Slice *slice;
    vec2s normals[FIT_CORNERS]; /* of the shape's sides, inward */
    bool juts[MAX_SLICE_WALLS]; /* some of the room is behind that wall's line */
} FitSearch;

typedef struct Fit {
    vec2s push;
    double cost;
} Fit;

static double overlap(const PushLimit *limit, FitPush push)
{
    return fmax(limit->least - limit->axis.x * push.x - limit->axis.y * push.y, 0);
}

static double cost_of(const LimitSet *limits, FitPush push)
{
    double cost = push.x * push.x + push.y * push.y;
    for (uint32_t i = 0; i < limits->count; i++) {
        cost += WALL_WEIGHT * overlap(&limits->items[i], push) * overlap(&limits->items[i], push);
    }
    return cost;
}

static FitPush downhill(const LimitSet *limits, FitPush push)
{
    FitPush force = {-push.x, -push.y};
    for (uint32_t i = 0; i < limits->count; i++) {
        const double strength = WALL_WEIGHT * overlap(&limits->items[i], push);
        force.x += strength * limits->items[i].axis.x;
        force.y += strength * limits->items[i].axis.y;
    }
    return force;
}

static FitPush newton_step(const LimitSet *limits, FitPush push)
{
    double xx = 1;
    double xy = 0;
    double yy = 1;
    for (uint32_t i = 0; i < limits->count; i++) {
        const vec2s axis = limits->items[i].axis;
        const double weight = overlap(&limits->items[i], push) > 0 ? WALL_WEIGHT : 0;
        xx += weight * axis.x * axis.x;
        xy += weight * axis.x * axis.y;
        yy += weight * axis.y * axis.y;
    }
    const FitPush force = downhill(limits, push);
    const double determinant = xx * yy - xy * xy;
    return (FitPush){(yy * force.x - xy * force.y) / determinant, (xx * force.y - xy * force.x) / determinant};
}

static FitPush advance(FitPush push, FitPush step, double share)
{
    return (FitPush){push.x + step.x * share, push.y + step.y * share};
}

/* The share of a step at which the cost is least, erring long so that the limit which stopped it is felt. */
static double search_line(const LimitSet *limits, FitPush push, FitPush step)
{
    double low = 0;
    double high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        const FitPush force = downhill(limits, advance(push, step, middle));
        *(force.x * step.x + force.y * step.y > 0 ? &low : &high) = middle;
    }
    return high;
}

static Fit minimise(const LimitSet *limits)
{
    FitPush push = {0, 0};
    double cost = cost_of(limits, push);
    for (int i = 0; i < MAX_NEWTON_STEPS && cost > 0; i++) {
        const FitPush step = newton_step(limits, push);
        if (fabs(step.x) + fabs(step.y) < 1e-11) {
            break;
        }
        const bool is_better = cost_of(limits, advance(push, step, 1)) <= cost * (1 + 1e-12);
        push = advance(push, step, is_better ? 1 : search_line(limits, push, step));
        cost = cost_of(limits, push);
    }
    return (Fit){{{(float)push.x, (float)push.y}}, cost};
}

/* Of limits along one axis only the strictest counts, so that a wall in two pieces pushes no harder than one. */
static void add_limit(LimitSet *limits, PushLimit limit)
{
    for (uint32_t i = 0; i < limits->count; i++) {
        if (glms_vec2_distance2(limits->items[i].axis, limit.axis) < 1e-8F) {
            limits->items[i].least = fmaxf(limits->items[i].least, limit.least);
            return;
        }
    }
    limits->items[limits->count++] = limit;
}

/* The walls of a corridor that is too narrow give way equally, or else the least taper would push the shape along it.
 * Gives the cost of that overlap. */
static double give_way(LimitSet *limits)
{
    float lacking[MAX_SLICE_WALLS] = {0};
    for (uint32_t i = 0; i < limits->count; i++) {
        for (uint32_t j = 0; j < limits->count; j++) {
            if (glms_vec2_dot(limits->items[i].axis, limits->items[j].axis) < OPPOSITE) {
                lacking[i] = fmaxf(lacking[i], limits->items[i].least + limits->items[j].least);
            }
        }
    }
    double cost = 0;
    for (uint32_t i = 0; i < limits->count; i++) {
        limits->items[i].least -= lacking[i] / 2;
        cost += WALL_WEIGHT * lacking[i] * lacking[i] / 4;
    }
    return cost;
}

static float wall_extent(const SliceWall *wall, vec2s axis)
{
    return fmaxf(glms_vec2_dot(wall->from, axis), glms_vec2_dot(wall->to, axis));
}

static PushLimit limit_along(const FitShape *shape, const SliceWall *wall, vec2s axis)
{
    float lowest = INFINITY;
    for (int i = 0; i < FIT_CORNERS; i++) {
        lowest = fminf(lowest, glms_vec2_dot(shape->corners[i], axis));
    }
    const float margin = hypotf(axis.x * shape->margin.x, axis.y * shape->margin.y);
    return (PushLimit){axis, wall_extent(wall, axis) - lowest + margin};
}

/* The limit that a push is furthest from breaking. */
static PushLimit choose_limit(const FitSearch *search, uint32_t index, vec2s push)
{
    const SliceWall *wall = &search->slice->walls[index];
    PushLimit best = limit_along(search->shape, wall, wall->normal);
    for (int i = 0; search->juts[index] && i < FIT_CORNERS; i++) {
        if (wall_extent(wall, search->normals[i]) <= 0) {
            const PushLimit other = limit_along(search->shape, wall, search->normals[i]);
            const bool is_easier =
                other.least - glms_vec2_dot(other.axis, push) < best.least - glms_vec2_dot(best.axis, push);
            best = is_easier ? other : best;
        }
    }
    return best;
}

/* A wall that faces away from the origin is hidden behind one that faces it. */
static bool faces_origin(const SliceWall *wall)
{
    return glms_vec2_dot(wall->from, wall->normal) <= TOLERANCE;
}

static Fit descend(const FitSearch *search, vec2s start)
{
    Fit fit = {start, INFINITY};
    for (int choice = 0; choice < MAX_CHOICES; choice++) {
        LimitSet limits;
        limits.count = 0;
        for (uint32_t i = 0; i < search->slice->count; i++) {
            if (faces_origin(&search->slice->walls[i])) {
                add_limit(&limits, choose_limit(search, i, fit.push));
            }
        }
        const double lack = give_way(&limits);
        Fit next = minimise(&limits);
        next.cost += lack;
        if (next.cost >= fit.cost) {
            break;
        }
        fit = next;
    }
    return fit;
}

/* True when any wall juts, which is when the room is concave. */
static bool begin_search(FitSearch *search)
{
    const vec2s *corners = search->shape->corners;
    const vec2s middle = glms_vec2_scale(glms_vec2_add(corners[0], corners[2]), 0.5F);
    for (uint32_t i = 0; i < FIT_CORNERS; i++) {
        const vec2s side = glms_vec2_sub(corners[(i + 1) % FIT_CORNERS], corners[i]);
        const vec2s normal = glms_vec2_normalize((vec2s){{-side.y, side.x}});
        const float sign = glms_vec2_dot(normal, glms_vec2_sub(middle, corners[i])) < 0 ? -1.0F : 1.0F;
        const float way = i & 2U ? -1.0F : 1.0F;
        const vec2s of_margin = {{i & 1U ? way : 0, i & 1U ? 0 : way}};
        search->normals[i] = glms_vec2_norm(side) > TOLERANCE ? glms_vec2_scale(normal, sign) : of_margin;
    }
    const Slice *slice = search->slice;
    bool is_concave = false;
    for (uint32_t i = 0; i < slice->count; i++) {
        const vec2s outward = glms_vec2_negate(slice->walls[i].normal);
        const float line = wall_extent(&slice->walls[i], outward) + TOLERANCE;
        search->juts[i] = false;
        for (uint32_t j = 0; j < slice->count && !search->juts[i]; j++) {
            search->juts[i] = wall_extent(&slice->walls[j], outward) > line;
        }
        is_concave = is_concave || search->juts[i];
    }
    return is_concave;
}

vec2s fit_within(const FitShape *shape, const Slice *slice, const vec2s *last)
{
    FitSearch search = {.shape = shape, .slice = slice};
    const bool is_concave = begin_search(&search);
    Fit best = descend(&search, glms_vec2_zero());
    if (!is_concave || best.cost == 0) {
        return best.push;
    }
    /* The other starts put the origin at each of the shape's corners, and at the middle of each side. */
    for (uint32_t i = 0; i < 2 * FIT_CORNERS; i++) {
        const vec2s sum = glms_vec2_add(shape->corners[i / 2], shape->corners[(i + 1) / 2 % FIT_CORNERS]);
        const Fit other = descend(&search, glms_vec2_scale(sum, -0.5F));
        best = other.cost < best.cost ? other : best;
    }
    const Fit kept = last ? descend(&search, *last) : best;
    return best.cost < SWITCH_SHARE * kept.cost ? best.push : kept.push;
}

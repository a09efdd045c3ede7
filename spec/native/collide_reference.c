/* Collision by brute force in doubles, sharing no code and no method with the library: all comes from the distance of
 * a point, by searching.
 *
 * A solid is a string of packed doubles, ten for each part: three corners, then a radius. A triangle has radius 0, and
 * a capsule repeats one end as its third corner. A shape is { centre, half_axis, radius }. */
#include <lauxlib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { SEARCH_STEPS = 44 };

typedef struct Point {
    double x, y, z;
} Point;

typedef struct Part {
    Point a, b, c;
    double radius;
} Part;

typedef struct Query {
    Part part;
    Point centre, half_axis, move;
    double radius;
    double fraction; /* held still while the axis is searched */
} Query;

static Point along(Point from, Point direction, double amount)
{
    return (Point){from.x + direction.x * amount, from.y + direction.y * amount, from.z + direction.z * amount};
}

static Point minus(Point a, Point b)
{
    return along(a, b, -1);
}

static double dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double length(Point v)
{
    return sqrt(dot(v, v));
}

/* The part of `v` at right angles to `direction`. */
static Point across(Point v, Point direction)
{
    const double squared = dot(direction, direction);
    return squared > 0 ? along(v, direction, -dot(v, direction) / squared) : v;
}

static double distance_to_edge(Point p, Point from, Point to)
{
    const Point edge = minus(to, from);
    if (dot(minus(p, from), edge) <= 0) {
        return length(minus(p, from));
    }
    return dot(minus(p, to), edge) >= 0 ? length(minus(p, to)) : length(across(minus(p, from), edge));
}

/* Splits a point into an offset from the part's plane and a foot on it. True when the foot is in the triangle. */
static bool project(const Part *part, Point p, Point *offset)
{
    const Point base = minus(part->b, part->a);
    const Point side = minus(part->c, part->a);
    const Point rise = across(side, base);
    *offset = across(across(minus(p, part->a), base), rise);
    if (dot(rise, rise) < 1e-18 || dot(base, base) == 0) {
        return false;
    }
    const double v = dot(minus(p, part->a), rise) / dot(rise, rise);
    const double u = dot(along(minus(p, part->a), side, -v), base) / dot(base, base);
    return u >= 0 && v >= 0 && u + v <= 1;
}

static double distance_to_part(const Part *part, Point p)
{
    Point offset;
    if (project(part, p, &offset)) {
        return length(offset);
    }
    const double two = fmin(distance_to_edge(p, part->a, part->b), distance_to_edge(p, part->b, part->c));
    return fmin(two, distance_to_edge(p, part->c, part->a)) - part->radius;
}

typedef double Convex(Query *query, double argument);

/* Where a convex function is least, by golden sections. */
static double lowest_place(Convex *function, Query *query, double low, double high)
{
    const double ratio = (sqrt(5) - 1) / 2;
    double kept = low + ratio * (high - low);
    double kept_value = function(query, kept);
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const double other = high + ratio * (low - high);
        const double value = function(query, other);
        if (value < kept_value) {
            high = kept;
            kept = other;
            kept_value = value;
        } else {
            low = high;
            high = other;
        }
    }
    return kept;
}

static double gap_at_axis_place(Query *query, double place)
{
    const Point p = along(along(query->centre, query->move, query->fraction), query->half_axis, place);
    return distance_to_part(&query->part, p) - query->radius;
}

static double centre_gap_at(Query *query, double fraction)
{
    query->fraction = fraction;
    return gap_at_axis_place(query, 0);
}

static double gap_at(Query *query, double fraction)
{
    query->fraction = fraction;
    const bool has_axis = length(query->half_axis) > 0;
    return gap_at_axis_place(query, has_axis ? lowest_place(gap_at_axis_place, query, -1, 1) : 0);
}

static bool may_touch(Query *query)
{
    const double axis = length(query->half_axis);
    return centre_gap_at(query, 0.5) <= axis + length(query->move) / 2 &&
           centre_gap_at(query, lowest_place(centre_gap_at, query, 0, 1)) <= axis;
}

static double first_touch(Query *query)
{
    if (!may_touch(query)) {
        return INFINITY;
    }
    double clear = 0;
    double touching = lowest_place(gap_at, query, 0, 1);
    if (gap_at(query, touching) > 0) {
        return INFINITY;
    }
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const double middle = (clear + touching) / 2;
        *(gap_at(query, middle) > 0 ? &clear : &touching) = middle;
    }
    return touching;
}

static double first_crossing(const Query *query)
{
    Point before;
    Point after;
    project(&query->part, query->centre, &before);
    project(&query->part, along(query->centre, query->move, 1), &after);
    const double fraction = length(before) / (length(before) + length(after));
    const bool crosses =
        dot(before, after) < 0 && project(&query->part, along(query->centre, query->move, fraction), &after);
    return crosses ? fraction : INFINITY;
}

static Point read_point(lua_State *lua, int index)
{
    double parts[3] = {0};
    for (int i = 0; i < 3 && lua_istable(lua, index); i++) {
        lua_geti(lua, index, i + 1);
        parts[i] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    return (Point){parts[0], parts[1], parts[2]};
}

/* The arguments of every call start with the solid, the shape and the move, which may be nil. */
static Query read_query(lua_State *lua)
{
    lua_settop(lua, 4);
    lua_getfield(lua, 2, "centre");
    lua_getfield(lua, 2, "half_axis");
    lua_getfield(lua, 2, "radius");
    return (Query){.centre = read_point(lua, 5),
                   .half_axis = read_point(lua, 6),
                   .move = read_point(lua, 3),
                   .radius = lua_tonumber(lua, 7)};
}

static bool read_part(lua_State *lua, size_t index, Part *part)
{
    size_t size = 0;
    const char *solid = luaL_checklstring(lua, 1, &size);
    if (index < size / sizeof *part) {
        memcpy(part, solid + index * sizeof *part, sizeof *part);
    }
    return index < size / sizeof *part;
}

/* first(solid, shape, move, growth): the fraction at which the shape, with its radius grown, first touches; infinite
 * for a miss. A ray that is shrunk has to cross a triangle. */
static int first(lua_State *lua)
{
    Query query = read_query(lua);
    query.radius += luaL_checknumber(lua, 4);
    double least = INFINITY;
    for (size_t i = 0; read_part(lua, i, &query.part); i++) {
        least = fmin(least, query.radius + query.part.radius > 0 ? first_touch(&query) : first_crossing(&query));
    }
    lua_pushnumber(lua, least);
    return 1;
}

/* depths(solid, shape, move, least): how deep the shape gets into each part on its move, where that is over `least`.
 * It is at most the two radii. */
static int depths(lua_State *lua)
{
    Query query = read_query(lua);
    const double least = luaL_checknumber(lua, 4);
    query.radius -= least;
    lua_newtable(lua);
    for (size_t i = 0; read_part(lua, i, &query.part); i++) {
        if (may_touch(&query)) {
            const double gap = gap_at(&query, length(query.move) > 0 ? lowest_place(gap_at, &query, 0, 1) : 0);
            if (gap < 0) {
                lua_pushnumber(lua, least - gap);
                lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
            }
        }
    }
    return 1;
}

int luaopen_native_collide_reference(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"first", first}, {"depths", depths}, {NULL, NULL}};
    luaL_newlib(lua, functions);
    return 1;
}

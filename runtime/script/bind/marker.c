/* Markers: poses, paths and volumes. */
#include "core/enum_names.h"
#include "math/curve.h"
#include "math/pose_keys.h"
#include "script/bind/bind.h"

const Marker *bind_marker(lua_State *lua, int index, const char *what)
{
    const Object *object = bind_test(lua, index, &marker_class);
    if (!object) {
        sandbox_raise(lua, "%s must be a marker (got %s)", what, luaL_typename(lua, index));
    }
    const Marker *marker = pool_get(&bind_call(lua)->camera->scene->markers, object->id);
    if (!marker) {
        sandbox_raise(lua, "that marker is gone; keep its id, and ask mooncam.marker(id) in each frame");
    }
    return marker;
}

/* Markers are kept in the world, and scripts see them in this. */
static const OwnSpace *space_of(lua_State *lua)
{
    return &bind_call(lua)->camera->space;
}

static vec3s read_world_point(lua_State *lua, int index, const char *what)
{
    return own_point_out(space_of(lua), bind_point(lua, index, what));
}

/* Scripts read a marker's data in every frame, and its pose keys may be thousands, so those are left out. */
static void push_data(lua_State *lua, const Marker *marker)
{
    const mcam_value *keys = pose_keys_of(marker->data);
    if (!keys) {
        const mcam_value no_data = mcam_table(NULL, NULL, 0);
        bind_push_plain(lua, marker->data ? marker->data : &no_data);
        return;
    }
    const mcam_value *entries = marker->data->as.table.entries;
    mcam_value *others = lua_newuserdatauv(lua, marker->data->as.table.count * sizeof *others, 0);
    mcam_value rest = mcam_table(NULL, others, 0);
    for (uint32_t i = 0; i < marker->data->as.table.count; i++) {
        if (&entries[i] != keys) {
            others[rest.as.table.count++] = entries[i];
        }
    }
    bind_push_plain(lua, &rest);
    lua_remove(lua, -2);
}

enum {
    MARKER_ID,
    MARKER_NAME,
    MARKER_KIND,
    MARKER_POSITION,
    MARKER_SIZE,
    MARKER_DATA,
    MARKER_CLOSED,
    MARKER_DURATION,
    MARKER_ROTATION,
    MARKER_YAW
};
static const char *const marker_fields[] = {"id",       "name",     "kind", "position", "size", "data",   "closed",
                                            "duration", "rotation", "yaw",  "pitch",    "roll", "length", NULL};

static void get_marker(lua_State *lua, const Object *object, int field)
{
    const Marker *marker = bind_marker(lua, 1, "it");
    const mcam_angles rotation = own_angles_in(space_of(lua), marker->rotation);
    const float numbers[] = {rotation.yaw, rotation.pitch, rotation.roll,
                             marker->kind == MCAM_MARKER_PATH ? path_length(&marker->path) : 0};
    switch (field) {
    case MARKER_ID:
        bind_push_id(lua, object->id);
        break;
    case MARKER_NAME:
    case MARKER_KIND:
        lua_pushstring(lua, field == MARKER_NAME ? marker->name.text : marker_kind_names[marker->kind]);
        break;
    case MARKER_POSITION:
        lua_vector_push(lua, own_point_in(space_of(lua), marker->position));
        break;
    case MARKER_SIZE:
        lua_vector_push(lua, glms_vec3_scale(marker->half_size, 2));
        break;
    case MARKER_DATA:
        push_data(lua, marker);
        break;
    case MARKER_DURATION:
        if (pose_keys_of(marker->data)) {
            lua_pushnumber(lua, bind_pose_key(lua, marker, UINT32_MAX).time);
        } else {
            lua_pushnil(lua);
        }
        break;
    case MARKER_CLOSED:
        lua_pushboolean(lua, marker->path.spline.closed);
        break;
    case MARKER_ROTATION:
        bind_push_rotation(lua, rotation);
        break;
    default:
        lua_pushnumber(lua, numbers[field - MARKER_YAW]);
    }
}

static const Marker *marker_self(lua_State *lua)
{
    bind_self(lua, &marker_class);
    return bind_marker(lua, 1, "it");
}

static const Path *path_self(lua_State *lua)
{
    const Marker *marker = marker_self(lua);
    if (marker->kind != MCAM_MARKER_PATH) {
        sandbox_raise(lua, "the marker '%s' is not a path", marker->name.text);
    }
    return &marker->path;
}

static int marker_has(lua_State *lua)
{
    return bind_give_has_tag(lua, marker_self(lua)->tags);
}

static int marker_contains(lua_State *lua)
{
    const Marker *marker = marker_self(lua);
    const vec3s point = read_world_point(lua, 2, "marker:contains's point");
    lua_pushboolean(lua, marker->kind == MCAM_MARKER_VOLUME && volume_contains(marker, point));
    return 1;
}

static int marker_nearest(lua_State *lua)
{
    const Path *path = path_self(lua);
    sandbox_charge(lua, path->count);
    const vec3s point = read_world_point(lua, 2, "marker:nearest's point");
    if (lua_isnoneornil(lua, 3)) {
        return bind_give_number(lua, path_nearest(path, point));
    }
    return bind_give_number(lua, path_nearest_from(path, bind_number(lua, 3, "marker:nearest's start"), point));
}

static int marker_point(lua_State *lua)
{
    const Path *path = path_self(lua);
    vec3s direction;
    const vec3s point = path_point(path, bind_number(lua, 2, "marker:point's distance"), &direction);
    lua_vector_push(lua, own_point_in(space_of(lua), point));
    lua_vector_push(lua, own_vector_in(space_of(lua), direction));
    return 2;
}

/* One name in the tables that a path's data has for its points. */
typedef struct PointField {
    lua_State *lua;
    const Marker *marker;
    const char *name;
    bool is_place; /* else a number, in x */
    vec3s fallback;
} PointField;

static vec3s read_point_field(const PointField *field, uint32_t index)
{
    const mcam_value *points = mcam_field(field->marker->data, "points");
    const bool is_listed = points && points->type == MCAM_TABLE && index < points->as.table.count;
    const mcam_value *value = is_listed ? mcam_field(&points->as.table.entries[index], field->name) : NULL;
    if (!value) {
        return field->fallback;
    }
    vec3s result = vec3_make(value->type == MCAM_NUMBER ? (float)value->as.number : NAN, 0, 0);
    if ((field->is_place && !vec3_from_value(value, &result)) || !(glms_vec3_norm(result) <= MAX_MAGNITUDE)) {
        sandbox_raise(field->lua, "point %u of the level's path '%s' must have a %s within 1e7 as its `%s`", index + 1,
                      field->marker->name.text, field->is_place ? "place" : "number", field->name);
    }
    return field->is_place ? own_point_in(space_of(field->lua), glms_vec3_add(result, field->marker->shift)) : result;
}

static vec3s point_value(void *context, int32_t index)
{
    const PointField *field = context;
    const int32_t count = (int32_t)field->marker->path.spline.count;
    vec3s value = read_point_field(field, (uint32_t)((index + count) % count));
    if ((index < 0 || index >= count) && strcmp(field->name, "roll") == 0) {
        /* A loop that has rolled right over must not roll back at its seam. */
        const float first = read_point_field(field, 0).x;
        const float turns = angle_near(first, read_point_field(field, (uint32_t)count - 1).x) - first;
        value.x += index < 0 ? -turns : turns;
    }
    return value;
}

static int marker_value(lua_State *lua)
{
    const Path *path = path_self(lua);
    PointField field = {lua, marker_self(lua), bind_string(lua, 2, "marker:value's name"),
                        .is_place = !lua_isnoneornil(lua, 4) && lua_type(lua, 4) != LUA_TNUMBER};
    const char *what = "marker:value's default";
    field.fallback = field.is_place ? bind_point(lua, 4, what) : vec3_make(bind_number_or(lua, 4, what, 0), 0, 0);
    const vec3s value = path_interpolate(path, bind_number(lua, 3, "marker:value's distance"), point_value, &field);
    return field.is_place ? bind_give_vector(lua, value) : bind_give_number(lua, value.x);
}

static const luaL_Reg marker_methods[] = {
    {"has", marker_has},     {"contains", marker_contains}, {"nearest", marker_nearest},
    {"point", marker_point}, {"value", marker_value},       {NULL, NULL},
};
const Class marker_class = {"a marker", .methods = marker_methods, .fields = marker_fields, .get = get_marker};

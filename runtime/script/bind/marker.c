/* Markers: poses, paths and volumes. */
#include "script/bind/bind.h"
#include "script/data/plain.h"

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

enum { MARKER_ID, MARKER_NAME, MARKER_KIND, MARKER_POSITION, MARKER_SIZE, MARKER_DATA, MARKER_CLOSED, MARKER_YAW };
static const char *const marker_fields[] = {"id",     "name", "kind",  "position", "size",   "data",
                                            "closed", "yaw",  "pitch", "roll",     "length", NULL};

static void get_marker(lua_State *lua, const Object *object, int field)
{
    static const char *const kinds[] = {"pose", "path", "volume"};
    const Marker *marker = bind_marker(lua, 1, "it");
    const mcam_value no_data = mcam_table(NULL, NULL, 0);
    const float numbers[] = {marker->rotation.yaw, marker->rotation.pitch, marker->rotation.roll,
                             marker->kind == MCAM_MARKER_PATH ? path_length(&marker->path) : 0};
    switch (field) {
    case MARKER_ID:
        bind_push_id(lua, object->id);
        break;
    case MARKER_NAME:
    case MARKER_KIND:
        lua_pushstring(lua, field == MARKER_NAME ? marker->name.text : kinds[marker->kind]);
        break;
    case MARKER_POSITION:
    case MARKER_SIZE:
        lua_vector_push(lua, field == MARKER_POSITION ? marker->position : glms_vec3_scale(marker->half_size, 2));
        break;
    case MARKER_DATA:
        plain_push(lua, marker->data ? marker->data : &no_data);
        break;
    case MARKER_CLOSED:
        lua_pushboolean(lua, marker->path.closed);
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
    const vec3s point = bind_point(lua, 2, "marker:contains's point");
    lua_pushboolean(lua, marker->kind == MCAM_MARKER_VOLUME && volume_contains(marker, point));
    return 1;
}

static int marker_nearest(lua_State *lua)
{
    const Path *path = path_self(lua);
    sandbox_charge(lua, path->count);
    return bind_give_number(lua, path_nearest(path, bind_point(lua, 2, "marker:nearest's point")));
}

static int marker_point(lua_State *lua)
{
    const Path *path = path_self(lua);
    vec3s direction;
    lua_vector_push(lua, path_point(path, bind_number(lua, 2, "marker:point's distance"), &direction));
    lua_vector_push(lua, direction);
    return 2;
}

static const luaL_Reg marker_methods[] = {
    {"has", marker_has}, {"contains", marker_contains}, {"nearest", marker_nearest}, {"point", marker_point},
    {NULL, NULL},
};
const Class marker_class = {"a marker", .methods = marker_methods, .fields = marker_fields, .get = get_marker};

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

/* Markers are kept in the world, and scripts see them in this. */
static const OwnSpace *space_of(lua_State *lua)
{
    return &bind_call(lua)->camera->space;
}

static vec3s read_world_point(lua_State *lua, int index, const char *what)
{
    return own_point_out(space_of(lua), bind_point(lua, index, what));
}

enum { MARKER_ID, MARKER_NAME, MARKER_KIND, MARKER_POSITION, MARKER_SIZE, MARKER_DATA, MARKER_CLOSED, MARKER_YAW };
static const char *const marker_fields[] = {"id",     "name", "kind",  "position", "size",   "data",
                                            "closed", "yaw",  "pitch", "roll",     "length", NULL};

static void get_marker(lua_State *lua, const Object *object, int field)
{
    static const char *const kinds[] = {"pose", "path", "volume"};
    const Marker *marker = bind_marker(lua, 1, "it");
    const mcam_value no_data = mcam_table(NULL, NULL, 0);
    const mcam_angles rotation = own_angles_in(space_of(lua), marker->rotation);
    const float numbers[] = {rotation.yaw, rotation.pitch, rotation.roll,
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
        lua_vector_push(lua, own_point_in(space_of(lua), marker->position));
        break;
    case MARKER_SIZE:
        lua_vector_push(lua, glms_vec3_scale(marker->half_size, 2));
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
    const vec3s point = read_world_point(lua, 2, "marker:contains's point");
    lua_pushboolean(lua, marker->kind == MCAM_MARKER_VOLUME && volume_contains(marker, point));
    return 1;
}

static int marker_nearest(lua_State *lua)
{
    const Path *path = path_self(lua);
    sandbox_charge(lua, path->count);
    return bind_give_number(lua, path_nearest(path, read_world_point(lua, 2, "marker:nearest's point")));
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

static const luaL_Reg marker_methods[] = {
    {"has", marker_has}, {"contains", marker_contains}, {"nearest", marker_nearest}, {"point", marker_point},
    {NULL, NULL},
};
const Class marker_class = {"a marker", .methods = marker_methods, .fields = marker_fields, .get = get_marker};

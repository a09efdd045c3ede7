/* A host's own files and collision, written in Lua:
 *
 *   files = { list(path) -> { NAME = is_folder } or nil, read(path) -> text or nil, version(path) -> integer }
 *   collision = { sweep(shape, move, filter) -> hit or nil, overlap(shape, filter) -> contacts }
 *
 * An error in one is logged as "callback: ...", since it must not unwind the library. */
#include "api.h"

/* Pushes a callback, and returns the height to which the stack goes back afterwards. */
static int push_callback(const Host *host, const char *group, const char *name)
{
    const int top = lua_gettop(host->lua);
    lua_checkstack(host->lua, LUA_MINSTACK);
    lua_getiuservalue(host->lua, 1, 1);
    lua_getfield(host->lua, -1, group);
    lua_getfield(host->lua, -1, name);
    return top;
}

/* True when the callback ran and left a result of that type. */
static bool call(Host *host, int argument_count, int result_type)
{
    if (lua_pcall(host->lua, argument_count, 1, 0) != LUA_OK) {
        api_log(host, "callback", lua_tostring(host->lua, -1));
        return false;
    }
    return lua_type(host->lua, -1) == result_type;
}

static bool list_folder(void *user, const char *path, mcam_entry_fn *found, void *context)
{
    Host *host = user;
    lua_State *lua = host->lua;
    const int top = push_callback(host, "files", "list");
    lua_pushstring(lua, path);
    const bool is_folder = call(host, 1, LUA_TTABLE);
    for (lua_pushnil(lua); is_folder && lua_next(lua, -2); lua_pop(lua, 1)) {
        found(context, lua_tostring(lua, -2), lua_toboolean(lua, -1));
    }
    lua_settop(lua, top);
    return is_folder;
}

static bool read_file(void *user, const char *path, mcam_bytes_fn *found, void *context)
{
    Host *host = user;
    const int top = push_callback(host, "files", "read");
    lua_pushstring(host->lua, path);
    const bool readable = call(host, 1, LUA_TSTRING);
    if (readable) {
        found(context, lua_tostring(host->lua, -1), (size_t)lua_rawlen(host->lua, -1));
    }
    lua_settop(host->lua, top);
    return readable;
}

static uint64_t file_version(void *user, const char *path)
{
    Host *host = user;
    const int top = push_callback(host, "files", "version");
    const bool given = !lua_isnil(host->lua, -1);
    lua_pushstring(host->lua, path);
    const lua_Integer version = given && call(host, 1, LUA_TNUMBER) ? lua_tointeger(host->lua, -1) : 0;
    lua_settop(host->lua, top);
    return (uint64_t)version;
}

static void sweep(void *user, const mcam_capsule *shape, mcam_vec3 move, const mcam_filter *filter, mcam_hit *hit)
{
    Host *host = user;
    const int top = push_callback(host, "collision", "sweep");
    api_push_struct(host->lua, api_capsule_fields, shape);
    api_push(host->lua, FIELD_VEC3, &move);
    api_push_struct(host->lua, api_filter_fields, filter);
    if (call(host, 3, LUA_TTABLE)) {
        api_read_struct(host->lua, -1, api_hit_fields, hit);
    }
    lua_settop(host->lua, top);
}

static uint32_t overlap(void *user, const mcam_capsule *shape, const mcam_filter *filter, mcam_contact *contacts,
                        uint32_t capacity)
{
    Host *host = user;
    const int top = push_callback(host, "collision", "overlap");
    api_push_struct(host->lua, api_capsule_fields, shape);
    api_push_struct(host->lua, api_filter_fields, filter);
    uint32_t count = 0;
    if (call(host, 2, LUA_TTABLE)) {
        for (; count < capacity && lua_rawgeti(host->lua, -1, (lua_Integer)count + 1) != LUA_TNIL; count++) {
            api_read_struct(host->lua, -1, api_contact_fields, &contacts[count]);
            lua_pop(host->lua, 1);
        }
    }
    lua_settop(host->lua, top);
    return count;
}

mcam_files api_host_files(Host *host)
{
    mcam_files files = mcam_default_files();
    files.user = host;
    files.list = list_folder;
    files.read = read_file;
    files.version = file_version;
    return files;
}

mcam_collision api_host_collision(Host *host)
{
    mcam_collision collision = mcam_default_collision();
    collision.user = host;
    collision.sweep = sweep;
    collision.overlap = overlap;
    return collision;
}

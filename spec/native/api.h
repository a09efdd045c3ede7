/* The public C API for specs: `mcam_NAME(runtime, ...)` is `runtime:NAME(...)`.
 *
 * A call gives its result, or true; a failure gives nil, the message and the status's name. Structs are tables with
 * the same field names, laid over their defaults. Vectors, angles and quaternions are lists, ids are integers, enums
 * are lower-case names, and tags are an integer or a list of names. In a plain value a vector is api.vector(x, y, z).
 * A getter that takes an index gives the whole list: mcam_get_mod is `runtime:mods()`. */
#pragma once

#include <lauxlib.h>

#include "mooncam/mooncam.h"

typedef enum FieldType {
    FIELD_BOOL,
    FIELD_U32,
    FIELD_U64,
    FIELD_SIZE,
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_STRING,
    FIELD_VEC3, /* or angles */
    FIELD_QUAT,
    FIELD_ID,
    FIELD_TAGS,
    FIELD_VALUE,
    FIELD_ENUM,
    FIELD_OTHER /* the caller converts it */
} FieldType;

/* One member of a struct. A list of them ends with a null name. */
typedef struct Field {
    const char *name;
    size_t offset;
    FieldType type;
    const char *const *names; /* of an enum's values */
} Field;

#define FIELD(Struct, member, type)                           \
    {                                                         \
#member, offsetof(Struct, member), FIELD_##type, NULL \
    }
#define ENUM_FIELD(Struct, member, names)                    \
    {                                                        \
#member, offsetof(Struct, member), FIELD_ENUM, names \
    }
#define OTHER_FIELD(name)          \
    {                              \
        name, 0, FIELD_OTHER, NULL \
    }
#define END_OF_FIELDS              \
    {                              \
        NULL, 0, FIELD_OTHER, NULL \
    }

typedef struct Memory {
    size_t bytes, peak, blocks;
    size_t allocations; /* asked for, growth included */
    size_t refusals;
    size_t refuse_from, refuse_until; /* a range of `allocations` */
} Memory;

/* A runtime as Lua holds it. Its user value is a table of its options, and of the log under "messages". */
typedef struct Host {
    mcam_runtime *runtime;
    lua_State *lua; /* of the call under way, in which the host is at index 1 */
    Memory memory;
} Host;

#define HOST_TYPE "native.api.runtime"

/* Starts a call: gives the runtime at index 1, which is null once destroyed, and drops the last call's scratch. */
mcam_runtime *api_begin(lua_State *lua);

/* Ends a call with true, or with the failure. */
int api_finish(lua_State *lua, mcam_status status);
int api_finish_with_id(lua_State *lua, mcam_status status, const void *id);
int api_fail(lua_State *lua, mcam_status status, const char *message);

/* Zeroed memory that lasts until the next call begins. */
void *api_scratch(lua_State *lua, size_t count, size_t size);
void api_drop_scratch(lua_State *lua);

void api_read(lua_State *lua, int index, FieldType type, void *result);
void api_push(lua_State *lua, FieldType type, const void *source);

/* Nil leaves the struct as it is. A key that names no field raises. */
void api_read_struct(lua_State *lua, int index, const Field *fields, void *result);
void api_push_struct(lua_State *lua, const Field *fields, const void *source);

/* The list under `key` in the table at `index` as an array, or null when there is none. */
void *api_read_list(lua_State *lua, int index, const char *key, FieldType type, size_t item_size, uint32_t *count);

mcam_vec3 api_vec3(lua_State *lua, int index);
float api_float(lua_State *lua, int index);
mcam_camera_id api_camera(lua_State *lua, int index);

/* Null for nil. */
const mcam_value *api_value(lua_State *lua, int index);
void api_push_value(lua_State *lua, const mcam_value *value);
int api_vector(lua_State *lua);

/* Callbacks that call the functions in the options' `files` and `collision`. */
mcam_files api_host_files(Host *host);
mcam_collision api_host_collision(Host *host);
void api_log(Host *host, const char *level, const char *message);

int api_view_matrix(lua_State *lua);
int api_projection_matrix(lua_State *lua);
int api_sample_curve(lua_State *lua);

extern const Field api_capsule_fields[];
extern const Field api_filter_fields[];
extern const Field api_hit_fields[];
extern const Field api_contact_fields[];

extern const luaL_Reg api_camera_methods[];
extern const luaL_Reg api_world_methods[];
extern const luaL_Reg api_inspect_methods[];

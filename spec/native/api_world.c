/* The calls of collision.h and scene.h. */
#include "api.h"

enum { DEFAULT_CONTACT_CAPACITY = 256 };

static const char *const shape_names[] = {"box", "capsule", "mesh", NULL};
static const char *const marker_names[] = {"pose", "path", "volume", NULL};

const Field api_capsule_fields[] = {
    FIELD(mcam_capsule, centre, VEC3),
    FIELD(mcam_capsule, half_axis, VEC3),
    FIELD(mcam_capsule, radius, FLOAT),
    END_OF_FIELDS,
};

const Field api_filter_fields[] = {
    FIELD(mcam_filter, size, U32),          FIELD(mcam_filter, ignored_tags, TAGS),
    FIELD(mcam_filter, ignored_body, ID),   OTHER_FIELD("ignored_actors"),
    FIELD(mcam_filter, behind_tags, TAGS),  FIELD(mcam_filter, plane_point, VEC3),
    FIELD(mcam_filter, plane_normal, VEC3), END_OF_FIELDS,
};

const Field api_hit_fields[] = {
    FIELD(mcam_hit, hit, BOOL),   FIELD(mcam_hit, fraction, FLOAT),
    FIELD(mcam_hit, point, VEC3), FIELD(mcam_hit, normal, VEC3),
    FIELD(mcam_hit, body, ID),    FIELD(mcam_hit, actor, ID),
    FIELD(mcam_hit, tags, TAGS),  END_OF_FIELDS,
};

const Field api_contact_fields[] = {
    FIELD(mcam_contact, point, VEC3),       FIELD(mcam_contact, normal, VEC3),
    FIELD(mcam_contact, face_normal, VEC3), FIELD(mcam_contact, depth, FLOAT),
    FIELD(mcam_contact, body, ID),          FIELD(mcam_contact, actor, ID),
    FIELD(mcam_contact, tags, TAGS),        END_OF_FIELDS,
};

static const Field feeler_fields[] = {
    FIELD(mcam_feeler, move, VEC3),
    FIELD(mcam_feeler, radius, FLOAT),
    FIELD(mcam_feeler, ignored_tags, TAGS),
    END_OF_FIELDS,
};

static const Field mesh_fields[] = {
    FIELD(mcam_mesh_def, size, U32),
    OTHER_FIELD("vertices"),
    OTHER_FIELD("indices"),
    END_OF_FIELDS,
};

static const Field body_fields[] = {
    FIELD(mcam_body_def, size, U32),
    ENUM_FIELD(mcam_body_def, shape, shape_names),
    FIELD(mcam_body_def, position, VEC3),
    FIELD(mcam_body_def, rotation, QUAT),
    FIELD(mcam_body_def, half_size, VEC3),
    FIELD(mcam_body_def, radius, FLOAT),
    FIELD(mcam_body_def, half_height, FLOAT),
    FIELD(mcam_body_def, mesh, ID),
    FIELD(mcam_body_def, tags, TAGS),
    FIELD(mcam_body_def, actor, ID),
    FIELD(mcam_body_def, id, ID),
    FIELD(mcam_body_def, user, U64),
    FIELD(mcam_body_def, scale, VEC3),
    END_OF_FIELDS,
};

static const Field actor_fields[] = {
    FIELD(mcam_actor_def, size, U32),      FIELD(mcam_actor_def, name, STRING),
    FIELD(mcam_actor_def, tags, TAGS),     FIELD(mcam_actor_def, position, VEC3),
    FIELD(mcam_actor_def, rotation, VEC3), FIELD(mcam_actor_def, radius, FLOAT),
    FIELD(mcam_actor_def, height, FLOAT),  FIELD(mcam_actor_def, id, ID),
    FIELD(mcam_actor_def, user, U64),      END_OF_FIELDS,
};

static const Field marker_fields[] = {
    FIELD(mcam_marker_def, size, U32),       ENUM_FIELD(mcam_marker_def, kind, marker_names),
    FIELD(mcam_marker_def, name, STRING),    FIELD(mcam_marker_def, tags, TAGS),
    FIELD(mcam_marker_def, position, VEC3),  FIELD(mcam_marker_def, rotation, VEC3),
    FIELD(mcam_marker_def, half_size, VEC3), OTHER_FIELD("points"),
    FIELD(mcam_marker_def, closed, BOOL),    FIELD(mcam_marker_def, data, VALUE),
    FIELD(mcam_marker_def, id, ID),          END_OF_FIELDS,
};

/* Indices count from 0, as in C. */
static int create_mesh(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_mesh_def def = mcam_default_mesh_def();
    api_read_struct(lua, 2, mesh_fields, &def);
    uint32_t index_count = 0;
    def.vertices = api_read_list(lua, 2, "vertices", FIELD_VEC3, sizeof *def.vertices, &def.vertex_count);
    def.indices = api_read_list(lua, 2, "indices", FIELD_U32, sizeof *def.indices, &index_count);
    def.triangle_count = (def.indices ? index_count : def.vertex_count) / 3;
    mcam_mesh_id id = {0};
    return api_finish_with_id(lua, mcam_create_mesh(runtime, &def, &id), &id);
}

static int destroy_mesh(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_mesh_id mesh = {0};
    api_read(lua, 2, FIELD_ID, &mesh);
    return api_finish(lua, mcam_destroy_mesh(runtime, mesh));
}

static int create_body(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_body_def def = mcam_default_body_def();
    api_read_struct(lua, 2, body_fields, &def);
    mcam_body_id id = {0};
    return api_finish_with_id(lua, mcam_create_body(runtime, &def, &id), &id);
}

static int destroy_body(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_body_id body = {0};
    api_read(lua, 2, FIELD_ID, &body);
    return api_finish(lua, mcam_destroy_body(runtime, body));
}

static int move_body(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_body_id body = {0};
    api_read(lua, 2, FIELD_ID, &body);
    mcam_quat rotation = {0, 0, 0, 1};
    if (!lua_isnoneornil(lua, 4)) {
        api_read(lua, 4, FIELD_QUAT, &rotation);
    }
    return api_finish(lua, mcam_move_body(runtime, body, api_vec3(lua, 3), rotation));
}

static mcam_capsule read_capsule(lua_State *lua, int index)
{
    mcam_capsule shape = {0};
    api_read_struct(lua, index, api_capsule_fields, &shape);
    return shape;
}

static const mcam_filter *read_filter(lua_State *lua, int index)
{
    if (lua_isnoneornil(lua, index)) {
        return NULL;
    }
    mcam_filter *filter = api_scratch(lua, 1, sizeof *filter);
    *filter = mcam_default_filter();
    api_read_struct(lua, index, api_filter_fields, filter);
    filter->ignored_actors =
        api_read_list(lua, index, "ignored_actors", FIELD_ID, sizeof(mcam_actor_id), &filter->ignored_actor_count);
    return filter;
}

static int finish_with_list(lua_State *lua, mcam_status status, const Field *fields, const void *items,
                            size_t item_size, uint32_t count)
{
    if (status != MCAM_OK) {
        return api_finish(lua, status);
    }
    lua_newtable(lua);
    for (uint32_t index = 0; index < count; index++) {
        api_push_struct(lua, fields, (const char *)items + index * item_size);
        lua_rawseti(lua, -2, (lua_Integer)index + 1);
    }
    return 1;
}

static int sweep(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_capsule shape = read_capsule(lua, 2);
    mcam_hit hit = {0};
    const mcam_status status = mcam_sweep(runtime, &shape, api_vec3(lua, 3), read_filter(lua, 4), &hit);
    api_push_struct(lua, api_hit_fields, &hit);
    return status == MCAM_OK ? 1 : api_finish(lua, status);
}

static int sweep_fan(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const uint32_t count = (uint32_t)luaL_len(lua, 3);
    mcam_feeler *feelers = api_scratch(lua, count, sizeof *feelers);
    mcam_hit *hits = api_scratch(lua, count, sizeof *hits);
    for (uint32_t index = 0; index < count; index++) {
        lua_geti(lua, 3, (lua_Integer)index + 1);
        api_read_struct(lua, -1, feeler_fields, &feelers[index]);
        lua_pop(lua, 1);
    }
    const mcam_status status = mcam_sweep_fan(runtime, api_vec3(lua, 2), feelers, count, read_filter(lua, 4), hits);
    return finish_with_list(lua, status, api_hit_fields, hits, sizeof *hits, count);
}

static int hit_info(lua_State *lua)
{
    static const Field fields[] = {
        FIELD(mcam_hit_info, body_user, U64),
        FIELD(mcam_hit_info, actor_user, U64),
        FIELD(mcam_hit_info, face_normal, VEC3),
        END_OF_FIELDS,
    };
    mcam_runtime *runtime = api_begin(lua);
    mcam_hit hit = {0};
    api_read_struct(lua, 2, api_hit_fields, &hit);
    const mcam_hit_info *info = mcam_get_hit_info(runtime, &hit);
    if (!info) {
        lua_pushnil(lua);
        lua_pushstring(lua, mcam_last_error(runtime));
        return 2;
    }
    api_push_struct(lua, fields, info);
    lua_pushinteger(lua, info->triangle);
    lua_setfield(lua, -2, "triangle");
    return 1;
}

/* find_occluders(camera, capacity) */
static int find_occluders(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const uint32_t capacity = (uint32_t)luaL_optinteger(lua, 3, DEFAULT_CONTACT_CAPACITY);
    const mcam_camera_id camera = api_camera(lua, 2);
    mcam_hit *hits = api_scratch(lua, capacity, sizeof *hits);
    uint32_t count = 0;
    const mcam_status status = mcam_find_occluders(runtime, camera, hits, capacity, &count);
    return finish_with_list(lua, status, api_hit_fields, hits, sizeof *hits, count);
}

/* overlap(shape, filter, capacity) */
static int overlap(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_capsule shape = read_capsule(lua, 2);
    const uint32_t capacity = (uint32_t)luaL_optinteger(lua, 4, DEFAULT_CONTACT_CAPACITY);
    mcam_contact *contacts = api_scratch(lua, capacity, sizeof *contacts);
    uint32_t count = 0;
    const mcam_status status = mcam_overlap(runtime, &shape, read_filter(lua, 3), contacts, capacity, &count);
    return finish_with_list(lua, status, api_contact_fields, contacts, sizeof *contacts, count);
}

/* Gives the move, then whether it is clear. */
static int depenetrate(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    const mcam_capsule shape = read_capsule(lua, 2);
    mcam_vec3 move = {0};
    bool clear = false;
    const mcam_status status = mcam_depenetrate(runtime, &shape, read_filter(lua, 3), &move, &clear);
    api_push(lua, FIELD_VEC3, &move);
    lua_pushboolean(lua, clear);
    return status == MCAM_OK ? 2 : api_finish(lua, status);
}

static int create_actor(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_actor_def def = mcam_default_actor_def();
    api_read_struct(lua, 2, actor_fields, &def);
    mcam_actor_id id = {0};
    return api_finish_with_id(lua, mcam_create_actor(runtime, &def, &id), &id);
}

static int destroy_actor(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_actor_id actor = {0};
    api_read(lua, 2, FIELD_ID, &actor);
    return api_finish(lua, mcam_destroy_actor(runtime, actor));
}

static int move_actor(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_actor_id actor = {0};
    api_read(lua, 2, FIELD_ID, &actor);
    mcam_angles rotation = {0};
    api_read(lua, 5, FIELD_VEC3, &rotation);
    return api_finish(lua, mcam_move_actor(runtime, actor, api_vec3(lua, 3), api_vec3(lua, 4), rotation));
}

static int set_actor_tags(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_actor_id actor = {0};
    api_read(lua, 2, FIELD_ID, &actor);
    mcam_tags tags = 0;
    api_read(lua, 3, FIELD_TAGS, &tags);
    return api_finish(lua, mcam_set_actor_tags(runtime, actor, tags));
}

static int set_actor_point(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_actor_id actor = {0};
    api_read(lua, 2, FIELD_ID, &actor);
    return api_finish(lua, mcam_set_actor_point(runtime, actor, lua_tostring(lua, 3), api_vec3(lua, 4)));
}

static int create_marker(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_marker_def def = mcam_default_marker_def();
    api_read_struct(lua, 2, marker_fields, &def);
    def.points = api_read_list(lua, 2, "points", FIELD_VEC3, sizeof *def.points, &def.point_count);
    mcam_marker_id id = {0};
    return api_finish_with_id(lua, mcam_create_marker(runtime, &def, &id), &id);
}

static int destroy_marker(lua_State *lua)
{
    mcam_runtime *runtime = api_begin(lua);
    mcam_marker_id marker = {0};
    api_read(lua, 2, FIELD_ID, &marker);
    return api_finish(lua, mcam_destroy_marker(runtime, marker));
}

const luaL_Reg api_world_methods[] = {
    {"create_mesh", create_mesh},
    {"destroy_mesh", destroy_mesh},
    {"create_body", create_body},
    {"destroy_body", destroy_body},
    {"move_body", move_body},
    {"sweep", sweep},
    {"sweep_fan", sweep_fan},
    {"find_occluders", find_occluders},
    {"overlap", overlap},
    {"depenetrate", depenetrate},
    {"create_actor", create_actor},
    {"destroy_actor", destroy_actor},
    {"move_actor", move_actor},
    {"set_actor_tags", set_actor_tags},
    {"set_actor_point", set_actor_point},
    {"create_marker", create_marker},
    {"destroy_marker", destroy_marker},
    {"hit_info", hit_info},
    {NULL, NULL},
};

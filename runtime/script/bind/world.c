/* The module's functions that look at the world or speak to the game. */
#include "script/bind/bind.h"
#include "script/data/plain.h"

enum { COST_OF_SWEEP = 100, DEFAULT_COLOUR = 0xFFD54F };

static void set_vector(lua_State *lua, const char *key, vec3s vector)
{
    lua_vector_push(lua, vector);
    lua_setfield(lua, -2, key);
}

static void set_number(lua_State *lua, const char *key, float number)
{
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

static Probe probe_of(lua_State *lua)
{
    const Call *call = bind_call(lua);
    return camera_probe(call->camera, call->own->scratch, &call->control, MCAM_DEBUG_ARMS);
}

typedef struct SweepOptions {
    bool pawns;
} SweepOptions;

static int sweep(lua_State *lua)
{
    static const Option options[] = {OPTION(SweepOptions, pawns, OPTION_BOOLEAN), {0}};
    const CameraState *camera = bind_call(lua)->camera;
    const vec3s from = bind_point(lua, 1, "mooncam.sweep's start");
    const vec3s to = bind_point(lua, 2, "mooncam.sweep's end");
    const float radius = glm_max(bind_number_or(lua, 3, "mooncam.sweep's radius", 0), 0);
    SweepOptions given = {0};
    bind_options(lua, 4, "mooncam.sweep's options", options, &given, NULL);
    sandbox_charge(lua, COST_OF_SWEEP);

    Probe probe = probe_of(lua);
    probe.filter.ignored_tags |= given.pawns ? 0 : MCAM_TAG_PAWN;
    mcam_hit hit;
    probe_hit(&probe, from, to, radius, &hit);
    if (!hit.hit) {
        lua_pushnil(lua);
        return 1;
    }
    lua_createtable(lua, 0, 6);
    set_vector(lua, "point", vec3_from_public(hit.point));
    set_vector(lua, "normal", vec3_from_public(hit.normal));
    set_vector(lua, "centre", vec3_mix(from, to, hit.fraction));
    set_number(lua, "fraction", hit.fraction);
    set_number(lua, "distance", glms_vec3_distance(from, to) * hit.fraction);
    if (pool_get(&camera->scene->actors, ID_OF(hit.actor))) {
        bind_push_object(lua, &actor_class, ID_OF(hit.actor));
        lua_setfield(lua, -2, "actor");
    }
    return 1;
}

static int sees(lua_State *lua)
{
    const vec3s from = bind_point(lua, 1, "mooncam.sees's start");
    const vec3s to = bind_point(lua, 2, "mooncam.sees's end");
    sandbox_charge(lua, COST_OF_SWEEP);
    Probe probe = probe_of(lua);
    probe.filter.ignored_tags |= UNSEEN_TAGS;
    lua_pushboolean(lua, probe_sees(&probe, from, to));
    return 1;
}

static int project(lua_State *lua)
{
    return bind_give_projection(lua, bind_call(lua)->view, "mooncam.project's point", 1);
}

static int share(lua_State *lua)
{
    return bind_give_number(lua, stack_share(&bind_call(lua)->camera->stack, bind_string(lua, 1, "a mode's name")));
}

static int emit(lua_State *lua)
{
    enum { MAX_EVENT_BYTES = 64 * 1024 };
    CameraState *camera = bind_call(lua)->camera;
    if (bind_call(lua)->instance->kind == FILE_CHOOSER) {
        sandbox_raise(lua, "a chooser cannot emit events; it tells the game through its result");
    }
    const char *type = bind_string(lua, 1, "mooncam.emit's type");
    const Reader reader = {.lua = lua, .what = "mooncam.emit's fields"};
    const mcam_value none = mcam_table(NULL, NULL, 0);
    const mcam_value *fields = lua_isnoneornil(lua, 2) ? &none : plain_read(lua, 2, reader.what);
    reader_check_fields(&reader, fields);
    if (fields->as.table.count > MAX_EVENT_FIELDS || value_size(fields) > MAX_EVENT_BYTES) {
        reader_fail(&reader, "may be no more than %d, in %d KiB", MAX_EVENT_FIELDS, MAX_EVENT_BYTES / 1024);
    }
    if (camera->commands.events.count - bind_call(lua)->first.events >= MAX_COMMANDS) {
        sandbox_raise(lua, "a script may emit %d events in one frame, and no more", MAX_COMMANDS);
    }
    if (!value_queue_push_event(&camera->commands.events, camera->allocator, type, fields->as.table.entries,
                                fields->as.table.count)) {
        sandbox_raise_no_memory(lua);
    }
    return 0;
}

static int warn_once(lua_State *lua)
{
    const char *text = luaL_checkstring(lua, 1);
    const char *wrong = lua_isnoneornil(lua, 2) ? "" : luaL_checkstring(lua, 2);
    Scripts *scripts = mod_state_of(lua)->scripts;
    sandbox_charge(lua, (uint32_t)strlen(text) + COST_OF_SWEEP);
    if (!names_is_new(&scripts->names, scripts->allocator, "warning", text)) {
        return 0;
    }
    Suggestion suggestion;
    suggestion_begin(&suggestion, wrong);
    for (int i = 1; lua_istable(lua, 3) && lua_rawgeti(lua, 3, i) == LUA_TSTRING; i++) {
        sandbox_charge(lua, COST_OF_SWEEP);
        suggestion_offer(&suggestion, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    log_write(scripts->sources.log, MCAM_LOG_WARNING, "%s%s", text, suggestion_hint(&suggestion));
    return 0;
}

/* Null while nobody is looking. */
static DebugDraw *debug_of(lua_State *lua)
{
    DebugDraw *debug = &bind_call(lua)->own->scratch->debug;
    return (debug->flags & MCAM_DEBUG_SCRIPTS) ? debug : NULL;
}

static uint32_t read_colour(lua_State *lua, int index)
{
    const double colour = lua_isnoneornil(lua, index) ? DEFAULT_COLOUR : bind_finite(lua, index, "a colour");
    if (colour < 0 || colour > 0xFFFFFF) {
        sandbox_raise(lua, "a colour must be a number such as 0xFF8000");
    }
    return (uint32_t)colour;
}

static int draw_line(lua_State *lua)
{
    const vec3s from = bind_point(lua, 1, "mooncam.draw_line's start");
    const vec3s to = bind_point(lua, 2, "mooncam.draw_line's end");
    const uint32_t colour = read_colour(lua, 3);
    if (debug_of(lua)) {
        debug_line(debug_of(lua), from, to, colour);
    }
    return 0;
}

static int draw_sphere(lua_State *lua)
{
    const vec3s centre = bind_point(lua, 1, "mooncam.draw_sphere's centre");
    const float radius = bind_number(lua, 2, "mooncam.draw_sphere's radius");
    const uint32_t colour = read_colour(lua, 3);
    if (debug_of(lua)) {
        debug_sphere(debug_of(lua), centre, radius, colour);
    }
    return 0;
}

static int draw_label(lua_State *lua)
{
    const vec3s place = bind_point(lua, 1, "mooncam.draw_label's place");
    const uint32_t colour = read_colour(lua, 3);
    lua_settop(lua, 2);
    lua_getglobal(lua, "tostring");
    lua_insert(lua, 2);
    lua_call(lua, 1, 1);
    if (debug_of(lua) && lua_isstring(lua, -1)) {
        debug_label(debug_of(lua), place, lua_tostring(lua, -1), colour);
    }
    return 0;
}

const luaL_Reg world_functions[] = {
    {"sweep", sweep},
    {"sees", sees},
    {"project", project},
    {"share", share},
    {"emit", emit},
    {"warn", warn_once},
    {"draw_line", draw_line},
    {"draw_sphere", draw_sphere},
    {"draw_label", draw_label},
    {NULL, NULL},
};

#include "script/run/self.h"

#include "script/bind/bind.h"
#include "script/data/plain.h"
#include "script/run/shots.h"

/* Giving up a reference only overwrites what is in the registry, so it cannot raise. */
static void drop_reference(const Script *script, int *reference)
{
    if (*reference) {
        luaL_unref(script->mod_state->sandbox->lua, LUA_REGISTRYINDEX, *reference);
        *reference = 0;
    }
}

void self_release(Instance *instance)
{
    drop_reference(instance->script, &instance->self);
    drop_reference(instance->script, &instance->values);
}

static int read_missing(lua_State *lua)
{
    const char *key = luaL_tolstring(lua, 2, NULL);
    Suggestion suggestion;
    suggestion_begin(&suggestion, key);
    sandbox_offer_keys(lua, 1, &suggestion);
    sandbox_raise(lua, "%s '%s'%s", lua_tostring(lua, lua_upvalueindex(1)), key, suggestion_hint(&suggestion));
}

static int write_to_self(lua_State *lua)
{
    const char *key = luaL_tolstring(lua, 2, NULL);
    sandbox_raise(lua, "self.%s would be lost at a reload; use self.state.%s", key, key);
}

static int write_to_params(lua_State *lua)
{
    sandbox_raise(lua, "self.params cannot be changed; use self.state, or director:adjust in a rule");
}

/* Sets on the table on top a metatable that refuses to read what is not there. Its complaint names it in the registry.
 */
static void make_strict(lua_State *lua, const char *complaint)
{
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, complaint) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_createtable(lua, 0, 3);
        lua_pushstring(lua, complaint);
        lua_pushcclosure(lua, read_missing, 1);
        lua_setfield(lua, -2, "__index");
        lua_pushcfunction(lua, write_to_self);
        lua_setfield(lua, -2, "__newindex");
        lua_pushboolean(lua, false);
        lua_setfield(lua, -2, "__metatable");
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, complaint);
    }
    lua_setmetatable(lua, -2);
}

static int list_params(lua_State *lua)
{
    lua_settop(lua, 1);
    luaL_getmetafield(lua, 1, "__index");
    state_copy(lua, 2, lua);
    return bind_give_pairs(lua);
}

/* Pushes self.params: an empty table in front of the values, so that a write is seen. */
static void push_params(lua_State *lua, Instance *instance)
{
    const uint32_t count = instance->script->param_count;
    instance->params_version = 0;
    lua_newtable(lua);
    lua_createtable(lua, 1, 4);
    instance->adjusted = lua_newuserdatauv(lua, count * sizeof(Adjusted), 0);
    lua_rawseti(lua, -2, 1);
    lua_pushcfunction(lua, write_to_params);
    lua_setfield(lua, -2, "__newindex");
    lua_pushcfunction(lua, list_params);
    lua_setfield(lua, -2, "__pairs");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_createtable(lua, 0, (int)count);
    make_strict(lua, "self.params has no param");
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, -1);
    instance->values = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_setmetatable(lua, -2);
}

static void push_defaults(lua_State *lua, const Script *script)
{
    lua_State *from = script->mod_state->sandbox->lua;
    lua_rawgeti(from, LUA_REGISTRYINDEX, script->state);
    const int index = lua_gettop(from);
    state_copy(from, index, lua);
    lua_remove(from, index);
}

static void make_self(lua_State *lua, Instance *instance)
{
    instance->has_args = false;
    lua_createtable(lua, 0, 4);
    ModState *mod_state = mod_state_of(lua);
    mod_state->first_self = mod_state->first_self ? mod_state->first_self : sandbox_object_id(lua, -1);
    push_defaults(lua, instance->script);
    lua_setfield(lua, -2, "state");
    lua_pushinteger(lua, (lua_Integer)(instance->seed >> 33U));
    lua_setfield(lua, -2, "seed");
    make_strict(lua, "self has no field");
    lua_pushvalue(lua, -1);
    instance->self = luaL_ref(lua, LUA_REGISTRYINDEX);
}

static void push_param(lua_State *lua, const Param *param, const mcam_value *value, Adjusted adjusted)
{
    vec3s vector;
    if (param->type == MCAM_PARAM_NUMBER) {
        const mcam_value number = mcam_number(NULL, value->as.number * adjusted.factor + adjusted.sum.x);
        plain_push(lua, &number);
    } else if (param->type == MCAM_PARAM_VECTOR && vec3_from_value(value, &vector)) {
        lua_vector_push(lua, vec3_along(adjusted.sum, vector, adjusted.factor));
    } else if (param->type == MCAM_PARAM_CURVE) {
        bind_push_curve(lua, value, adjusted.factor, adjusted.sum);
    } else {
        plain_push(lua, value);
    }
}

static void refresh_params(lua_State *lua, const CameraScripts *own, Instance *instance)
{
    const Script *script = instance->script;
    const bool is_stale = instance->params_version != own->scripts->params_version;
    instance->params_version = 0;
    instance->is_adjusted = false;
    double time = 0;
    const Shot *shot = instance->is_shot ? instance_shot(own, instance, &time) : NULL;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance->values);
    lua_getfield(lua, -1, "__index");
    for (uint32_t i = 0; i < script->param_count; i++) {
        const Param *param = &script->params[i];
        Adjusted now = adjustments_for(&own->camera->commands, script, param);
        const ShotCurve *keyed = shot ? shot_param_curve(shot, param->name.text) : NULL;
        char problem[MESSAGE_CAPACITY];
        const mcam_value *chosen =
            keyed && keyed->choice && !param_refuses(param, keyed->choice, problem) ? keyed->choice : NULL;
        if (keyed && !keyed->choice) {
            now = (Adjusted){.factor = 0, .sum = vec3_along(now.sum, shot_curve_at(keyed, time), now.factor)};
        }
        Adjusted *last = &instance->adjusted[i];
        instance->is_adjusted = instance->is_adjusted || now.factor != 1 || !glms_vec3_eq(now.sum, 0);
        if (is_stale || now.factor != last->factor || !glms_vec3_eqv(now.sum, last->sum)) {
            *last = now;
            lua_pushstring(lua, param->name.text);
            push_param(lua, param, chosen ? chosen : scripts_param_value(own->scripts, &own->set, script, param, NULL),
                       now);
            lua_rawset(lua, -3);
        }
    }
    lua_pop(lua, 2);
    instance->params_version = own->scripts->params_version;
}

void self_push(lua_State *lua, const CameraScripts *own, Instance *instance)
{
    if (instance->self) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, instance->self);
    } else {
        make_self(lua, instance);
    }
    if (!instance->values) {
        lua_pushliteral(lua, "params");
        push_params(lua, instance);
        lua_rawset(lua, -3);
    }
    if (instance->params_version != own->scripts->params_version || instance->is_adjusted || instance->is_shot ||
        own->camera->commands.adjustments.count > 0) {
        refresh_params(lua, own, instance);
    }
    if (instance->kind == FILE_MODE && !instance->has_args) {
        const mcam_value none = mcam_table(NULL, NULL, 0);
        lua_pushliteral(lua, "args");
        plain_push(lua, instance->args.value ? instance->args.value : &none);
        lua_rawset(lua, -3);
        instance->has_args = true;
    }
}

typedef struct Migration {
    Instance *instance;
    const Script *old;
    int old_state; /* an index in the old script's Lua state */
} Migration;

static int carry_state(lua_State *lua)
{
    enum { OLD_DEFAULTS = 2, SELF };
    const Migration *migration = lua_touserdata(lua, 1);
    push_defaults(lua, migration->old);
    make_self(lua, migration->instance);
    lua_getfield(lua, SELF, "state");
    const char *lost = state_copy(migration->old->mod_state->sandbox->lua, migration->old_state, lua);
    if (lost) {
        const Script *script = migration->instance->script;
        log_write(script->mod_state->sources->log, MCAM_LOG_WARNING,
                  "%s: self.state held %s, which a reload cannot carry", script_source(script)->path, lost);
    }
    state_merge(lua, OLD_DEFAULTS);
    return 0;
}

bool self_push_state(lua_State *lua, const Instance *instance)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instance->self);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING && strcmp(lua_tostring(lua, -2), "state") == 0) {
            lua_replace(lua, -3);
            lua_pop(lua, 1);
            return true;
        }
    }
    lua_pop(lua, 1);
    return false;
}

/* State that is too large to carry starts again from its defaults. */
bool self_migrate(Instance *instance, Script *script)
{
    Instance old = *instance;
    instance->script = script;
    instance->self = instance->values = 0;
    mcam_status status = MCAM_OK;
    if (old.self && script && script->mod_state != old.script->mod_state) {
        lua_State *old_lua = old.script->mod_state->sandbox->lua;
        const int top = lua_gettop(old_lua);
        if (!self_push_state(old_lua, &old)) {
            lua_pushnil(old_lua);
        }
        Migration migration = {instance, old.script, lua_gettop(old_lua)};
        Error error;
        status = sandbox_run(script->mod_state->sandbox, carry_state, &migration, &error);
        lua_settop(old_lua, top);
    }
    self_release(&old);
    return status != MCAM_ERROR_MEMORY;
}

typedef struct SelfCopy {
    Instance *to;
    const Instance *from;
} SelfCopy;

/* The copy gets params of its own at its first call, which a snapshot never has. */
static int clone_self(lua_State *lua)
{
    const SelfCopy *copy = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, copy->from->self);
    state_clone(lua, lua_gettop(lua));
    copy->to->self = luaL_ref(lua, LUA_REGISTRYINDEX);
    return 0;
}

mcam_status self_copy(Instance *to, const Instance *from, Error *error)
{
    if (!from->self) {
        return MCAM_OK;
    }
    Sandbox *sandbox = from->script->mod_state->sandbox;
    sandbox->path = script_source(from->script)->path;
    const mcam_status status = sandbox_run(sandbox, clone_self, &(SelfCopy){to, from}, error);
    if (status == MCAM_ERROR_SCRIPT) {
        return error_set(error, MCAM_ERROR_LIMIT, "self.state is too large to copy: %s", error->text);
    }
    return status;
}

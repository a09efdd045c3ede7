/* Checked arguments. */
#include "script/bind/bind.h"
#include "script/data/plain.h"

Call *bind_call(lua_State *lua)
{
    Call *call = mod_state_of(lua)->scripts->call;
    if (!call) {
        sandbox_raise(lua, "this needs a camera, so it can be used only inside a function such as `update`");
    }
    return call;
}

static _Noreturn void raise_type(lua_State *lua, int index, const char *what, const char *wanted)
{
    const char *given = lua_isnone(lua, index) ? "nothing" : luaL_typename(lua, index);
    if (luaL_getmetafield(lua, index, "__name") == LUA_TSTRING) {
        given = lua_tostring(lua, -1);
    }
    sandbox_raise(lua, "%s must be %s (got %s)", what, wanted, given);
}

double bind_finite(lua_State *lua, int index, const char *what)
{
    if (lua_type(lua, index) != LUA_TNUMBER) {
        raise_type(lua, index, what, "a number");
    }
    const double number = lua_tonumber(lua, index);
    if (!isfinite(number)) {
        sandbox_raise(lua, "%s is not finite (got %s)", what, isnan(number) ? "NaN" : "infinity");
    }
    return number;
}

float bind_number(lua_State *lua, int index, const char *what)
{
    const double number = bind_finite(lua, index, what);
    if (fabs(number) > MAX_MAGNITUDE) {
        sandbox_raise(lua, "%s is %g, and may be no larger than %g", what, number, MAX_MAGNITUDE);
    }
    return (float)number;
}

float bind_number_or(lua_State *lua, int index, const char *what, float fallback)
{
    return lua_isnoneornil(lua, index) ? fallback : bind_number(lua, index, what);
}

float bind_angle_or(lua_State *lua, int index, const char *what, float fallback)
{
    return lua_isnoneornil(lua, index) ? fallback : (float)angle_wrap(bind_finite(lua, index, what));
}

vec3s bind_vector(lua_State *lua, int index, const char *what)
{
    const vec3s vector = lua_vector_check(lua, index, what);
    if (glms_vec3_max(glms_vec3_abs(vector)) > MAX_MAGNITUDE) {
        sandbox_raise(lua, "%s has a part larger than %g", what, MAX_MAGNITUDE);
    }
    return vector;
}

const char *bind_string(lua_State *lua, int index, const char *what)
{
    if (lua_type(lua, index) != LUA_TSTRING) {
        raise_type(lua, index, what, "a string");
    }
    size_t length = 0;
    const char *text = lua_tolstring(lua, index, &length);
    if (length > MCAM_MAX_NAME) {
        sandbox_raise(lua, "%s may be no longer than %d bytes", what, MCAM_MAX_NAME);
    }
    return text;
}

void bind_name(lua_State *lua, int index, const char *what, Name *name)
{
    name_set(name, bind_string(lua, index, what));
}

static const char *take_name(const Reader *reader, mcam_value *table)
{
    static const Option option = {"name", OPTION_STRING, 0, 0, 0, NULL};
    mcam_value *entry = (mcam_value *)mcam_field(table, "name");
    const char *name = NULL;
    if (entry) {
        const Reader field = reader_at(reader, "name");
        reader_read_option(&field, entry, &option, (void *)&name);
        *entry = table->as.table.entries[--table->as.table.count];
    }
    return name;
}

void bind_options(lua_State *lua, int index, const char *what, const Option *options, void *result, const char **name)
{
    if (lua_isnoneornil(lua, index)) {
        return;
    }
    if (name && lua_type(lua, index) == LUA_TSTRING) {
        *name = bind_string(lua, index, what);
        return;
    }
    const Reader reader = {.lua = lua, .what = what};
    mcam_value *table = (mcam_value *)plain_read(lua, index, what);
    if (name) {
        *name = take_name(&reader, table);
    }
    reader_read(&reader, table, options, result);
}

Memory bind_memory(lua_State *lua, Call *call, SlotKind kind, const char *name)
{
    Slots *slots = &call->instance->slots;
    Memory memory;
    if (slots_take(slots, call->camera->allocator, kind, name, (float)call->dt, &memory)) {
        return memory;
    }
    if (slots->slots.count < MAX_SLOTS) {
        sandbox_raise_no_memory(lua);
    }
    sandbox_raise(lua, "a script may use %d stages and smoothing calls that remember, and no more", MAX_SLOTS);
}

vec3s bind_point(lua_State *lua, int index, const char *what)
{
    if (bind_test(lua, index, &subject_class)) {
        return bind_call(lua)->camera->subject.pivot;
    }
    if (bind_test(lua, index, &actor_class)) {
        return camera_actor_pivot(bind_call(lua)->camera, bind_test_capsule(lua, index));
    }
    if (bind_test(lua, index, &marker_class)) {
        return own_point_in(&bind_call(lua)->camera->space, bind_marker(lua, index, what)->position);
    }
    if (!lua_istable(lua, index) && !lua_vector_test(lua, index, NULL)) {
        raise_type(lua, index, what, "a vec3, the subject, an actor or a marker");
    }
    return bind_vector(lua, index, what);
}

void bind_push_plain(lua_State *lua, const mcam_value *value)
{
    const OwnSpace *space = &bind_call(lua)->camera->space;
    if (!own_is_turned(space) || !value || (value->type != MCAM_VECTOR && value->type != MCAM_TABLE)) {
        plain_push(lua, value);
        return;
    }
    mcam_value *copy = value_copy_into(lua_newuserdatauv(lua, value_size(value), 0), value);
    own_value_in(space, copy);
    plain_push(lua, copy);
    lua_remove(lua, -2);
}

int bind_give_projection(lua_State *lua, const Pose *pose, const char *what, int index)
{
    const vec3s place = pose_project(pose, bind_call(lua)->camera->input.aspect, bind_point(lua, index, what));
    lua_pushnumber(lua, place.x);
    lua_pushnumber(lua, place.y);
    lua_pushnumber(lua, place.z);
    return 3;
}

/* Calling into scripts, so that one which fails leaves nothing behind. */
#include <lauxlib.h>

#include "core/platform/platform.h"
#include "script/data/plain.h"
#include "script/run/instance.h"

enum { SELF = 2, OBJECT, FRAME };

/* A rehearsal works on a copy of self.state, so that the frame to come finds it as it was. */
static int lend_state(lua_State *lua)
{
    const Call *call = lua_touserdata(lua, 1);
    instance_push_self(lua, call->instance, call->entry ? call->entry->args.value : NULL);
    lua_pushliteral(lua, "state");
    if (lua_rawget(lua, SELF) != LUA_TNIL) {
        lua_pushliteral(lua, "state");
        state_copy(lua, SELF + 1, lua);
        lua_pushvalue(lua, SELF + 1);
        call->instance->real_state = luaL_ref(lua, LUA_REGISTRYINDEX);
        lua_rawset(lua, SELF);
    }
    return 0;
}

static int restore_state(lua_State *lua)
{
    Instance *instance = ((const Call *)lua_touserdata(lua, 1))->instance;
    const int real_state = instance->real_state;
    instance->real_state = 0;
    if (real_state) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, instance->self);
        lua_pushliteral(lua, "state");
        lua_rawgeti(lua, LUA_REGISTRYINDEX, real_state);
        lua_rawset(lua, SELF);
        luaL_unref(lua, LUA_REGISTRYINDEX, real_state);
    }
    return 0;
}

static mcam_status rehearse(Call *call, lua_CFunction function, Error *error)
{
    Instance *instance = call->instance;
    Sandbox *sandbox = instance->script->mod_state->sandbox;
    if (sandbox_run(sandbox, lend_state, call, error) != MCAM_OK) {
        return MCAM_ERROR_LIMIT;
    }
    const uint64_t random = instance->random;
    const mcam_status status = sandbox_run(sandbox, function, call, error);
    Error ignored;
    sandbox_run(sandbox, restore_state, call, &ignored);
    slots_roll_back(&instance->slots);
    instance->random = random;
    return status;
}

static mcam_status attempt(Call *call, lua_CFunction function, Error *error)
{
    Instance *instance = call->instance;
    Scripts *scripts = instance->crew->scripts;
    const CameraState *camera = call->camera;
    Source *source = script_source(instance->script);
    Sandbox *sandbox = instance->script->mod_state->sandbox;
    sandbox->path = source->path;
    sandbox->random = &instance->random;
    sandbox->time = camera->real_time;
    /* A mode's time starts when it enters, so that its course does not depend on the length of that frame. */
    const double dt = instance->script->on_real_clock ? camera->input.real_dt : camera->input.dt;
    call->dt = call->enters ? 0 : dt;
    slots_begin(&instance->slots, camera->frame);

    const double began = scripts->is_profiling ? platform_seconds() : 0;
    scripts->call = call;
    const mcam_status status =
        camera->input.is_rehearsal ? rehearse(call, function, error) : sandbox_run(sandbox, function, call, error);
    scripts->call = NULL;
    source->seconds += scripts->is_profiling ? platform_seconds() - began : 0;
    source->calls++;
    return status;
}

bool instance_call(Call *call, lua_CFunction function)
{
    Instance *instance = call->instance;
    Scripts *scripts = instance->crew->scripts;
    call->mark = orders_mark(&call->camera->commands);
    while (instance->script && !scripts->needs_rebuild) {
        Script *script = instance->script;
        Error error;
        const mcam_status status = attempt(call, function, &error);
        if (status == MCAM_OK) {
            if (!script->has_run && !call->camera->input.is_rehearsal) {
                script->has_run = true;
                mod_state_mark_run(script->mod_state, script_source(script));
            }
            return true;
        }
        orders_roll_back(&call->camera->commands, &call->mark);
        slots_roll_back(&instance->slots);
        if (status != MCAM_ERROR_SCRIPT || instance->crew->is_forgiving) {
            scripts->was_refused = scripts->was_refused || status == MCAM_ERROR_MEMORY;
            script->mod_state->depth = 0;
            return false;
        }
        scripts_fail(scripts, script, error.text);
        if (!scripts->needs_rebuild) {
            crew_read_settings(instance->crew);
        }
    }
    return false;
}

static void call_hook(lua_State *lua, Call *call, Hook hook)
{
    const int function = call->instance->script->hooks[hook];
    if (function) {
        slots_begin_group(&call->instance->slots, hook);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
        lua_pushvalue(lua, SELF);
        lua_pushvalue(lua, OBJECT);
        lua_pushvalue(lua, FRAME);
        lua_call(lua, 3, 0);
    }
}

static const char *type_of(const mcam_value *event)
{
    return event->as.table.entries[0].as.string;
}

/* Whatever places a mode notes as it enters have been moved already. */
static bool is_already_applied(const Call *call, const char *type)
{
    return call->enters && (strcmp(type, "teleport") == 0 || strcmp(type, "origin_shift") == 0);
}

static void call_handlers(lua_State *lua, Call *call)
{
    const Script *script = call->instance->script;
    for (uint32_t i = 0; script->handlers && i < call->camera->events.count; i++) {
        const mcam_value *event = value_queue_at(&call->camera->events, i);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, script->handlers);
        if (!is_already_applied(call, type_of(event)) && lua_getfield(lua, -1, type_of(event)) != LUA_TNIL) {
            slots_begin_group(&call->instance->slots, name_hash(type_of(event)) | HOOK_COUNT);
            lua_pushvalue(lua, SELF);
            lua_pushvalue(lua, OBJECT);
            plain_push(lua, event);
            lua_pushvalue(lua, FRAME);
            lua_call(lua, 4, 0);
        }
        lua_settop(lua, FRAME);
    }
}

static bool has_event_for(const Script *script, const CameraState *camera)
{
    for (uint32_t i = 0; script->on && !camera->input.is_rehearsal && i < camera->events.count; i++) {
        const char *type = type_of(value_queue_at(&camera->events, i));
        for (uint32_t j = 0; j < script->on->as.table.count; j++) {
            if (strcmp(script->on->as.table.entries[j].as.string, type) == 0) {
                return true;
            }
        }
    }
    return false;
}

static Call *push_arguments(lua_State *lua, SharedObject object)
{
    Call *call = lua_touserdata(lua, 1);
    const ModState *mod_state = mod_state_of(lua);
    instance_push_self(lua, call->instance, call->entry ? call->entry->args.value : NULL);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, mod_state->shared[object]);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, mod_state->shared[SHARED_FRAME]);
    return call;
}

static bool state_wakes(lua_State *lua, const When *when)
{
    bool is_open = false;
    for (uint32_t i = 0; when->reads_state && i < when->count && !is_open; i++) {
        if (when->terms[i].kind == WHEN_STATE && lua_getfield(lua, SELF, "state") == LUA_TTABLE) {
            lua_getfield(lua, -1, when->terms[i].name);
            is_open = lua_toboolean(lua, -1);
        }
        lua_settop(lua, FRAME);
    }
    return is_open;
}

static int run_rule_or_layer(lua_State *lua)
{
    Offset *offset = ((const Call *)lua_touserdata(lua, 1))->offset;
    Call *call = push_arguments(lua, offset ? SHARED_OUT : SHARED_DIRECTOR);
    if (offset) {
        *offset = (Offset){0};
    }
    if (call->handles) {
        call_handlers(lua, call);
    }
    const When *when = &call->instance->script->when;
    if (call->updates || state_wakes(lua, when)) {
        call_hook(lua, call, HOOK_UPDATE);
    }
    call->instance->is_asleep = !call->camera->input.is_rehearsal && !state_wakes(lua, when);
    return 0;
}

/* A quick look, which is all that most scripts get in most frames. */
static bool is_idle(const Instance *instance, const CameraState *camera, uint64_t when_bits)
{
    const When *when = instance->script ? &instance->script->when : NULL;
    return !when || (when->count > 0 && !(when->bits & when_bits) && camera->events.count == 0 &&
                     (!when->reads_state || instance->is_asleep));
}

static bool run_if_due(Instance *instance, Offset *offset)
{
    const Script *script = instance->script;
    CameraState *camera = instance->crew->camera;
    const bool handles = has_event_for(script, camera);
    const bool updates = script->hooks[HOOK_UPDATE] && when_holds(&script->when, camera);
    if (!handles && !updates && (!script->when.reads_state || instance->is_asleep)) {
        return false;
    }
    Call call = {instance, camera, .handles = handles, .updates = updates, .offset = offset};
    return instance_call(&call, run_rule_or_layer);
}

void crew_run_rules(CameraScripts *crew)
{
    const CameraState *camera = crew->camera;
    const uint64_t when_bits = when_bits_of(camera);
    for (uint32_t i = 0; i < crew->rules.count; i++) {
        Instance *rule = crew->rules.items[i];
        const uint32_t before = camera->commands.adjustments.count;
        if (!is_idle(rule, camera, when_bits)) {
            run_if_due(rule, NULL);
        }
        rule->had_effect = camera->commands.adjustments.count > before;
    }
}

static bool is_nothing(const Offset *offset)
{
    return glms_vec3_eq(offset->move, 0) && offset->turn.yaw == 0 && offset->turn.pitch == 0 &&
           offset->turn.roll == 0 && offset->fov == 0;
}

void crew_add_layers(CameraScripts *crew, Pose *pose)
{
    const uint64_t when_bits = when_bits_of(crew->camera);
    for (uint32_t i = 0; i < crew->layers.count; i++) {
        Instance *layer = crew->layers.items[i];
        Offset offset = {0};
        layer->had_effect =
            !is_idle(layer, crew->camera, when_bits) && run_if_due(layer, &offset) && !is_nothing(&offset);
        if (layer->had_effect) {
            pose_add_offset(pose, &offset, 1, NULL);
        }
    }
}

static void begin_rig(Call *call)
{
    call->entry->view.channel_count = 0;
    camera_begin_rig(call->camera, &call->camera->commands.wishes.steer, call->rig);
}

static int run_mode(lua_State *lua)
{
    Call *call = push_arguments(lua, SHARED_CAM);
    begin_rig(call);
    if (call->leaves) {
        call_hook(lua, call, HOOK_LEAVE);
        return 0;
    }
    if (call->enters) {
        call_hook(lua, call, HOOK_ENTER);
    }
    if (call->handles) {
        call_handlers(lua, call);
    }
    if (call->enters || call->handles) {
        begin_rig(call);
    }
    call_hook(lua, call, HOOK_UPDATE);
    if (!(glms_vec3_norm2(call->rig->pose.eye) < FARTHEST_EYE * FARTHEST_EYE)) {
        sandbox_raise(lua, "the mode has put the eye more than %g m from the origin", FARTHEST_EYE);
    }
    return 0;
}

bool crew_run_mode(ModeEntry *entry, Rig *rig)
{
    Instance *instance = entry->instance;
    CameraState *camera = instance->crew->camera;
    Call call = {instance,
                 camera,
                 .enters = entry->state == ENTRY_NEW,
                 .handles = instance->script && has_event_for(instance->script, camera),
                 .entry = entry,
                 .rig = rig};
    const bool has_run = instance_call(&call, run_mode);
    instance->had_effect = has_run;
    return has_run;
}

void crew_dismiss_mode(ModeEntry *entry)
{
    Instance *instance = entry->instance;
    if (instance && instance->script && instance->script->hooks[HOOK_LEAVE] && entry->state != ENTRY_NEW) {
        Rig rig;
        Call call = {instance, instance->crew->camera, .leaves = true, .entry = entry, .rig = &rig};
        instance->had_effect = false;
        instance_call(&call, run_mode);
    }
}

static int run_shake(lua_State *lua)
{
    Call *call = lua_touserdata(lua, 1);
    *call->offset = (Offset){0};
    instance_push_self(lua, call->instance, NULL);
    lua_pushnumber(lua, call->age);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, mod_state_of(lua)->shared[SHARED_OUT]);
    call_hook(lua, call, HOOK_SAMPLE);
    return 0;
}

bool crew_run_shake(Instance *instance, double age, Offset *offset)
{
    Call call = {instance, instance->crew->camera, .offset = offset, .age = age};
    instance->had_effect = instance_call(&call, run_shake);
    return instance->had_effect;
}

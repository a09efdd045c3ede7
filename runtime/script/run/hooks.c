/* Which of its functions each kind of script has called, and with what. */
#include "script/bind/bind.h"
#include "script/data/plain.h"
#include "script/run/shots.h"

enum { SELF = 2, OBJECT, FRAME };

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

/* The places that a mode sees as it enters have been moved already. */
static bool is_due(const Call *call, const mcam_value *event)
{
    return event_moves_places(event) ? !call->enters : call->lost_events < MOST_LOST_EVENTS;
}

/* Each event is kept or lost on its own. */
static void call_handlers(lua_State *lua, Call *call)
{
    const Script *script = call->instance->script;
    for (; script->handlers && call->next_event < call->camera->events.count; call->next_event++) {
        const mcam_value *event = value_queue_at(&call->camera->events, call->next_event);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, script->handlers);
        if (is_due(call, event) && lua_getfield(lua, -1, event_type(event)) != LUA_TNIL) {
            call_keep(call);
            call->has_entered = call->is_in_handler = true;
            slots_begin_group(&call->instance->slots, name_hash(event_type(event)) | HOOK_COUNT);
            lua_pushvalue(lua, SELF);
            lua_pushvalue(lua, OBJECT);
            plain_push(lua, event);
            lua_pushvalue(lua, FRAME);
            lua_call(lua, 4, 0);
            call->is_in_handler = false;
            call_keep(call);
        }
        lua_settop(lua, FRAME);
    }
}

static bool has_event_for(const Script *script, const CameraState *camera)
{
    for (uint32_t i = 0; script->on && i < camera->events.count; i++) {
        if (value_lists(script->on, event_type(value_queue_at(&camera->events, i)))) {
            return true;
        }
    }
    return false;
}

static Call *push_arguments(lua_State *lua, SharedObject object)
{
    const ModState *mod_state = mod_state_of(lua);
    Call *call = mod_state->scripts->call;
    self_push(lua, call->own, call->instance);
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
    Call *call = push_arguments(lua, bind_call(lua)->offset ? SHARED_OUT : SHARED_DIRECTOR);
    if (call->handles) {
        call_handlers(lua, call);
    }
    const When *when = &call->instance->script->when;
    if (call->updates || state_wakes(lua, when)) {
        call_hook(lua, call, HOOK_UPDATE);
    }
    call->instance->wake_bits = when_wake_bits(when, state_wakes(lua, when));
    return 0;
}

/* A quick test, which rules out most scripts in most frames. */
static bool is_idle(const Instance *instance, uint64_t when_bits)
{
    return !(instance->wake_bits & when_bits);
}

/* MCAM_ERROR_NOT_FOUND when it has nothing to do. */
static mcam_status run_if_due(Call *call)
{
    const Script *script = call->instance->script;
    if (!script) {
        return MCAM_ERROR_NOT_FOUND;
    }
    call->handles = has_event_for(script, call->camera);
    call->updates = script->hooks[HOOK_UPDATE] && when_holds(&script->when, call->camera);
    const bool may_wake = script->when.reads_state && (call->instance->wake_bits & WHEN_ALWAYS_BIT);
    return call->handles || call->updates || may_wake ? call_run(call, run_rule_or_layer) : MCAM_ERROR_NOT_FOUND;
}

/* Asks again for what a rule asked for in the last frame. False when out of memory. */
static bool hold_commands(CameraScripts *own, uint32_t rule)
{
    Commands *commands = &own->camera->commands;
    FrameScratch *last = own->scratch;
    const Allocator *allocator = own->scripts->allocator;
    last->has_lost_rule = true;
    if (!ARRAY_RESERVE(allocator, &commands->requests, (size_t)commands->requests.count + last->last_requests.count) ||
        !ARRAY_RESERVE(allocator, &commands->adjustments,
                       (size_t)commands->adjustments.count + last->last_adjustments.count)) {
        return false;
    }
    for (uint32_t i = 0; i < last->last_requests.count; i++) {
        Request request = last->last_requests.items[i];
        if (request.rule == rule && stack_find(&own->camera->stack, &request.mode, &request.key)) {
            request.args = NULL;
            request.is_held = true;
            commands->requests.items[commands->requests.count++] = request;
        }
    }
    for (uint32_t i = 0; i < last->last_adjustments.count; i++) {
        if (last->last_adjustments.items[i].rule == rule) {
            commands->adjustments.items[commands->adjustments.count++] = last->last_adjustments.items[i];
        }
    }
    return true;
}

bool call_rules(CameraScripts *own, Steer *steer)
{
    const CameraState *camera = own->camera;
    const uint64_t when_bits = when_bits_of(camera);
    bool had_memory = true;
    for (uint32_t i = 0; i < own->rules.count; i++) {
        Instance *rule = instance_at(own, own->rules.items[i]);
        if (is_idle(rule, when_bits)) {
            rule->had_effect = false;
            continue;
        }
        const uint32_t before = camera->commands.adjustments.count;
        Call call = call_make(own, own->rules.items[i]);
        call.steer = *steer;
        had_memory = run_if_due(&call) != MCAM_ERROR_MEMORY && had_memory;
        had_memory = (!call.is_held || hold_commands(own, own->rules.items[i])) && had_memory;
        own->scratch->control = call.control;
        *steer = call.steer;
        rule->had_effect = camera->commands.adjustments.count > before;
    }
    return had_memory;
}

static bool is_nothing(const Offset *offset)
{
    return glms_vec3_eq(offset->move, 0) && offset->turn.yaw == 0 && offset->turn.pitch == 0 &&
           offset->turn.roll == 0 && offset->fov == 0;
}

/* A layer or a shake that loses its call keeps its last offset. Gives the status to go on with. */
static mcam_status keep_offset(const Call *call, mcam_status status)
{
    Instance *instance = call->instance;
    if (call->is_held && instance->had_effect) {
        *call->offset = instance->offset;
        return MCAM_OK;
    }
    instance->offset = *call->offset;
    return status;
}

bool call_layers(CameraScripts *own, Pose *pose)
{
    const uint64_t when_bits = when_bits_of(own->camera);
    bool had_memory = true;
    for (uint32_t i = 0; i < own->layers.count; i++) {
        Instance *layer = instance_at(own, own->layers.items[i]);
        if (is_idle(layer, when_bits)) {
            layer->had_effect = false;
            continue;
        }
        Offset offset = {0};
        Call call = call_make(own, own->layers.items[i]);
        call.offset = &offset;
        const mcam_status status = keep_offset(&call, run_if_due(&call));
        had_memory = had_memory && status != MCAM_ERROR_MEMORY;
        own->has_changed = own->has_changed || (status == MCAM_ERROR_SCRIPT && layer->had_effect);
        layer->had_effect = status == MCAM_OK && !is_nothing(&offset);
        if (layer->had_effect) {
            pose_add_offset(pose, &offset, 1, NULL);
            if (own->why) {
                why_note_step(own, layer, "layer", pose);
            }
        }
    }
    return had_memory;
}

static void begin_rig(Call *call)
{
    call->entry->view.channel_count = 0;
    camera_begin_rig(call->camera, call->own->scratch, &call->control, &call->steer, call->rig);
}

static int run_mode(lua_State *lua)
{
    Call *call = push_arguments(lua, SHARED_CAM);
    begin_rig(call);
    if (call->leaves) {
        call_hook(lua, call, HOOK_LEAVE);
        return 0;
    }
    if (call->enters && !call->has_entered) {
        call_hook(lua, call, HOOK_ENTER);
    }
    if (call->handles) {
        call_handlers(lua, call);
    }
    if (call->enters || call->handles) {
        begin_rig(call);
    }
    if (call->own->why) {
        why_note_start(call->own, call->instance, &call->rig->pose);
    }
    call_hook(lua, call, HOOK_UPDATE);
    bind_check_eye(lua, call->rig);
    double time = 0;
    const Shot *shot = call->instance->is_shot ? instance_shot(call->own, call->instance, &time) : NULL;
    if (shot) {
        const ShotCurve *left_out = shot_finish_view(shot, time, call->rig, &call->entry->view);
        Scripts *scripts = call->own->scripts;
        if (left_out && names_is_new(&scripts->names, scripts->allocator, shot->path, left_out->name)) {
            Error warning;
            error_set(&warning, MCAM_OK, "the channel '%s' is left out: a shot and its mode may set %d between them",
                      left_out->name, MAX_CHANNELS);
            sandbox_warn_at(lua, shot->path, shot->line, warning.text);
        }
        if (call->own->why) {
            const CodeLine line = why_line_in_file(call->own, shot->path, shot->line);
            why_note_stage(call->own, call->instance, "shot", line, &call->rig->pose);
        }
    }
    return 0;
}

mcam_status call_mode(Call *call, ModeEntry *entry, Rig *rig)
{
    Instance *instance = call->instance;
    call->steer = entry->view.steer;
    call->entry = entry;
    call->rig = rig;
    call->enters = entry->state == ENTRY_NEW;
    call->handles = instance->script && has_event_for(instance->script, call->camera);
    const mcam_status status = call_run(call, run_mode);
    instance->had_effect = status == MCAM_OK;
    return status;
}

mcam_status call_leave(CameraScripts *own, ModeEntry *entry)
{
    Call call = call_make(own, entry->instance);
    const Script *script = call.instance->script;
    if (!script || !script->hooks[HOOK_LEAVE]) {
        return MCAM_OK;
    }
    Rig rig;
    call.steer = stack_top(&own->camera->stack)->view.steer;
    call.entry = entry;
    call.rig = &rig;
    call.leaves = true;
    call.instance->had_effect = false;
    return call_run(&call, run_mode);
}

static int run_shake(lua_State *lua)
{
    Call *call = lua_touserdata(lua, 1);
    self_push(lua, call->own, call->instance);
    lua_pushnumber(lua, call->age);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, mod_state_of(lua)->shared[SHARED_OUT]);
    call_hook(lua, call, HOOK_SAMPLE);
    return 0;
}

mcam_status call_shake(CameraScripts *own, const Shake *shake, Offset *offset)
{
    Call call = call_make(own, shake->instance);
    *offset = (Offset){0};
    call.offset = offset;
    call.age = shake->age;
    const mcam_status status = keep_offset(&call, call_run(&call, run_shake));
    call.instance->had_effect = status == MCAM_OK;
    return status;
}

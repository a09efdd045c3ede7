/* `frame`, which scripts read, and `out`, which layers and shakes write. */
#include "script/bind/bind.h"
#include "script/run/shots.h"

static void get_look(lua_State *lua, const Object *object, int field)
{
    (void)object;
    const CameraState *camera = bind_call(lua)->camera;
    const Steer *steer = &bind_call(lua)->steer;
    const double values[] = {angle_wrap(camera->player_yaw + steer->yaw), steer->pitch, (float)camera->input.look_yaw,
                             (float)camera->input.look_pitch, zoom_factor(&camera->zoom)};
    lua_pushnumber(lua, values[field]);
}

static const char *const look_fields[] = {"yaw", "pitch", "delta_yaw", "delta_pitch", "zoom", NULL};
static const Class look_class = {"frame.look", .fields = look_fields, .get = get_look, .is_single = true};

static void get_move(lua_State *lua, const Object *object, int field)
{
    (void)object;
    const CameraState *camera = bind_call(lua)->camera;
    const float values[] = {camera->input.move_right, camera->input.move_forward, camera->move_yaw};
    lua_pushnumber(lua, values[field]);
}

static const char *const move_fields[] = {"right", "forward", "yaw", NULL};
static const Class move_class = {"frame.move", .fields = move_fields, .get = get_move, .is_single = true};

static void get_view(lua_State *lua, const Object *object, int field)
{
    (void)object;
    const Pose *pose = bind_call(lua)->view;
    const float values[] = {0, 0, pose->rotation.yaw, pose->rotation.pitch, pose->rotation.roll, pose->lens.fov};
    if (field == 0) {
        lua_vector_push(lua, pose->eye);
    } else if (field == 1) {
        bind_push_rotation(lua, pose->rotation);
    } else {
        lua_pushnumber(lua, values[field]);
    }
}

static const char *const view_fields[] = {"eye", "rotation", "yaw", "pitch", "roll", "fov", NULL};
static const Class view_class = {"frame.view", .fields = view_fields, .get = get_view, .is_single = true};

static void look_up_fact(lua_State *lua, const char *key)
{
    const Fact *fact = facts_find(&bind_call(lua)->camera->facts, name_hash(key), key);
    bind_push_plain(lua, fact ? fact->box.value : NULL);
}

void bind_warn(lua_State *lua, const char *text)
{
    lua_Debug caller = {0};
    const bool has_line = lua_getstack(lua, 1, &caller) && lua_getinfo(lua, "Sl", &caller) && caller.currentline > 0;
    sandbox_warn_at(lua, has_line ? caller.source + 1 : sandbox_of(lua)->path, has_line ? caller.currentline : 1, text);
}

/* Null when the host has never pressed it. It may be the game's own, so only a near miss gets a warning. */
static const Fact *find_action(lua_State *lua, const char *key)
{
    const Call *call = bind_call(lua);
    const Fact *action = facts_find(&call->camera->actions, name_hash(key), key);
    Scripts *scripts = call->own->scripts;
    Suggestion suggestion;
    if (!action && names_is_new(&scripts->names, scripts->allocator, "action", key) &&
        !names_has_action(&scripts->names, key, &suggestion) && suggestion_hint(&suggestion)[0]) {
        Error warning;
        error_set(&warning, MCAM_OK, "no mod declares the action '%s'%s", key, suggestion_hint(&suggestion));
        bind_warn(lua, warning.text);
    }
    return action;
}

static void look_up_held(lua_State *lua, const char *key)
{
    lua_pushboolean(lua, fact_holds(find_action(lua, key)));
}

static void look_up_pressed(lua_State *lua, const char *key)
{
    const Fact *action = find_action(lua, key);
    lua_pushboolean(lua, action && action->pressed);
}

static void list_all(lua_State *lua, const Facts *facts, void (*look_up)(lua_State *lua, const char *key))
{
    lua_newtable(lua);
    for (uint32_t i = 0; i < facts->count; i++) {
        const char *key = facts->items[i].box.value->key;
        look_up(lua, key);
        lua_setfield(lua, -2, key);
    }
}

static void list_facts(lua_State *lua)
{
    list_all(lua, &bind_call(lua)->camera->facts, look_up_fact);
}

static void list_held(lua_State *lua)
{
    list_all(lua, &bind_call(lua)->camera->actions, look_up_held);
}

static void list_pressed(lua_State *lua)
{
    list_all(lua, &bind_call(lua)->camera->actions, look_up_pressed);
}

static const Class facts_class = {"frame.facts", .is_single = true, .look_up = look_up_fact, .list = list_facts};
static const Class held_class = {"frame.held", .is_single = true, .look_up = look_up_held, .list = list_held};
static const Class pressed_class = {"frame.pressed", .is_single = true, .look_up = look_up_pressed,
                                    .list = list_pressed};

enum {
    FRAME_TIME,
    FRAME_DT,
    FRAME_REAL_TIME,
    FRAME_REAL_DT,
    FRAME_ASPECT,
    FRAME_CUT,
    FRAME_MODE,
    FRAME_SEQUENCE,
    FRAME_SHOT_TIME,
    FRAME_SHOT_DURATION
};
static const char *const frame_fields[] = {"time", "dt",       "real_time", "real_dt",       "aspect", "cut",
                                           "mode", "sequence", "shot_time", "shot_duration", NULL};

static void get_shot(lua_State *lua, const Call *call, int field)
{
    double time = 0;
    const Shot *shot = call->rig ? instance_shot(call->own, call->instance, &time) : NULL;
    if (field == FRAME_SEQUENCE && call->camera->playing.is_on) {
        lua_pushstring(lua, call->camera->playing.shot.sequence.text);
    } else if (field == FRAME_SHOT_TIME && call->rig) {
        lua_pushnumber(lua, time);
    } else if (field == FRAME_SHOT_DURATION && shot && isfinite(shot->time)) {
        lua_pushnumber(lua, shot->time);
    } else {
        lua_pushnil(lua);
    }
}

static void get_frame(lua_State *lua, const Object *object, int field)
{
    (void)object;
    const Call *call = bind_call(lua);
    const CameraState *camera = call->camera;
    const double values[] = {
        [FRAME_TIME] = call->instance->script->on_real_clock ? camera->real_time : camera->time,
        [FRAME_DT] = call->dt,
        [FRAME_REAL_TIME] = camera->real_time,
        [FRAME_REAL_DT] = call->enters ? call->late : camera->input.real_dt,
        [FRAME_ASPECT] = camera->input.aspect,
    };
    if (field >= FRAME_SEQUENCE) {
        get_shot(lua, call, field);
    } else if (field == FRAME_CUT) {
        lua_pushboolean(lua, call->control.is_cut);
    } else if (field == FRAME_MODE) {
        lua_pushstring(lua, camera->mode.text);
    } else {
        lua_pushnumber(lua, values[field]);
    }
}

static const ChildObject frame_children[] = {
    {"subject", &subject_class}, {"look", &look_class}, {"move", &move_class},       {"view", &view_class},
    {"facts", &facts_class},     {"held", &held_class}, {"pressed", &pressed_class}, {NULL, NULL},
};

const Class frame_class = {"frame", .fields = frame_fields, .get = get_frame, .is_single = true,
                           .children = frame_children};

static const char *const out_fields[] = {"right", "up", "back", "yaw", "pitch", "roll", "fov", NULL};

static float *out_field(lua_State *lua, int field)
{
    Offset *offset = bind_call(lua)->offset;
    if (!offset) {
        sandbox_raise(lua, "`out` can be used only while the layer or shake that was given it runs");
    }
    float *const places[] = {&offset->move.x,     &offset->move.y,    &offset->move.z, &offset->turn.yaw,
                             &offset->turn.pitch, &offset->turn.roll, &offset->fov};
    return places[field];
}

static void get_out(lua_State *lua, const Object *object, int field)
{
    (void)object;
    lua_pushnumber(lua, *out_field(lua, field));
}

static void set_out(lua_State *lua, int field)
{
    static const char *const names[] = {"out.right", "out.up",   "out.back", "out.yaw",
                                        "out.pitch", "out.roll", "out.fov"};
    *out_field(lua, field) = bind_number(lua, 3, names[field]);
}

const Class out_class = {"out", "channel", .fields = out_fields, .get = get_out, .set = set_out, .is_single = true};

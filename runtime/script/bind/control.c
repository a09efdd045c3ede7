/* What a rule's director and a mode's cam can both ask for. */
#include "script/bind/bind.h"

static Call *control_call(lua_State *lua)
{
    Call *call = bind_call(lua);
    if (call->instance->kind != FILE_RULE && !call->rig) {
        sandbox_raise(lua, "only a rule or a mode can ask for this");
    }
    bind_self(lua, call->rig ? &cam_class : &director_class);
    return call;
}

/* A mode's view started along the look, so it turns with it. */
static void turn_look(Call *call, double yaw, double pitch)
{
    Steer *steer = &call->steer;
    const double old_pitch = steer->pitch;
    steer_turn(steer, call->camera->stack.pitch_limits, yaw, pitch);
    if (call->rig) {
        mcam_angles *rotation = &call->rig->pose.rotation;
        rotation->yaw = (float)angle_wrap(rotation->yaw + yaw);
        rotation->pitch += (float)(steer->pitch - old_pitch);
    }
}

static int steer(lua_State *lua)
{
    Call *call = control_call(lua);
    const Steer *now = &call->steer;
    const double yaw = call->camera->player_yaw + now->yaw;
    const double new_yaw = lua_isnoneornil(lua, 2) ? yaw : bind_finite(lua, 2, "steer's yaw");
    const double new_pitch = lua_isnoneornil(lua, 3) ? now->pitch : bind_finite(lua, 3, "steer's pitch");
    turn_look(call, angle_wrap(new_yaw - yaw), new_pitch - now->pitch);
    return 0;
}

static int nudge(lua_State *lua)
{
    Call *call = control_call(lua);
    turn_look(call, bind_number_or(lua, 2, "nudge's yaw", 0), bind_number_or(lua, 3, "nudge's pitch", 0));
    return 0;
}

static int cut(lua_State *lua)
{
    Call *call = control_call(lua);
    call->control.ends_blends = true;
    if (call->rig) {
        call->rig->cut = true;
    }
    return 0;
}

static int hold_move_yaw(lua_State *lua)
{
    Call *call = control_call(lua);
    FrameControl *control = &call->control;
    const float yaw = bind_angle_or(lua, 2, "hold_move_yaw's yaw", call->camera->move_yaw);
    const bool yields_to_rule = call->rig && call->own->scratch->control.holds_move_yaw;
    control->move_yaw = yields_to_rule ? control->move_yaw : yaw;
    control->holds_move_yaw = true;
    return 0;
}

static int hold_player(lua_State *lua)
{
    FrameControl *control = &control_call(lua)->control;
    int which = -1;
    if (!lua_isnoneornil(lua, 2)) {
        const Reader reader = {.lua = lua, .what = "what hold_player holds"};
        const mcam_value name = mcam_string(NULL, bind_string(lua, 2, reader.what));
        which = reader_choose(&reader, &name, hold_names);
    }
    control->holds_move = control->holds_move || which != 1;
    control->holds_look = control->holds_look || which != 0;
    return 0;
}

static int ignore(lua_State *lua)
{
    Call *call = control_call(lua);
    const Id id = bind_actor_id(lua, 2, "ignore's actor");
    if (!(call->rig ? rig_ignore(call->rig, id) : control_ignore(&call->control, id))) {
        sandbox_raise(lua, "scripts may ignore %d actors in one frame, and no more", MAX_IGNORED_ACTORS);
    }
    return 0;
}

static int time_scale(lua_State *lua)
{
    enum { FASTEST = 16 };
    FrameControl *control = &control_call(lua)->control;
    const float scale = bind_number(lua, 2, "time_scale's scale");
    if (scale < 0 || scale > FASTEST) {
        sandbox_raise(lua, "time_scale's scale must be from 0 to %d (got %g)", FASTEST, scale);
    }
    control->time_scale = glm_min(control->time_scale * scale, FASTEST);
    return 0;
}

void bind_add_control_methods(lua_State *lua)
{
    static const luaL_Reg methods[] = {
        {"steer", steer},
        {"nudge", nudge},
        {"cut", cut},
        {"hold_move_yaw", hold_move_yaw},
        {"ignore", ignore},
        {"time_scale", time_scale},
        {"hold_player", hold_player},
        {NULL, NULL},
    };
    luaL_setfuncs(lua, methods, 0);
}

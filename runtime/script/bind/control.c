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
    Steer *steer = &call->camera->commands.wishes.steer;
    const double old_pitch = steer->pitch;
    steer_turn(steer, yaw, pitch);
    if (call->rig) {
        mcam_angles *rotation = &call->rig->pose.rotation;
        rotation->yaw = (float)angle_wrap(rotation->yaw + yaw);
        rotation->pitch += (float)(steer->pitch - old_pitch);
    }
}

static int steer(lua_State *lua)
{
    Call *call = control_call(lua);
    const Steer *now = &call->camera->commands.wishes.steer;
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
    call->camera->commands.wishes.cut = true;
    if (call->rig) {
        call->rig->cut = true;
    }
    return 0;
}

static int hold_move_yaw(lua_State *lua)
{
    const Call *call = control_call(lua);
    Wishes *wishes = &call->camera->commands.wishes;
    const float yaw = bind_angle_or(lua, 2, "hold_move_yaw's yaw", call->camera->move_yaw);
    const bool yields_to_rule = call->rig && call->mark.wishes.holds_move_yaw;
    wishes->move_yaw = yields_to_rule ? wishes->move_yaw : yaw;
    wishes->holds_move_yaw = true;
    return 0;
}

static int ignore(lua_State *lua)
{
    Call *call = control_call(lua);
    Commands *commands = &call->camera->commands;
    const Id id = bind_actor_id(lua, 2, "ignore's actor");
    if (!orders_ignore(commands, id)) {
        sandbox_raise(lua, "scripts may ignore %d actors in one frame, and no more", MAX_IGNORED_ACTORS);
    }
    if (call->rig) {
        call->rig->probe.filter.ignored_actor_count = commands->wishes.ignored_count;
    }
    return 0;
}

static int time_scale(lua_State *lua)
{
    enum { FASTEST = 16 };
    Wishes *wishes = &control_call(lua)->camera->commands.wishes;
    const float scale = bind_number(lua, 2, "time_scale's scale");
    if (scale < 0 || scale > FASTEST) {
        sandbox_raise(lua, "time_scale's scale must be from 0 to %d (got %g)", FASTEST, scale);
    }
    wishes->time_scale = glm_min(wishes->time_scale * scale, FASTEST);
    return 0;
}

const luaL_Reg control_methods[] = {
    {"steer", steer},   {"nudge", nudge},           {"cut", cut}, {"hold_move_yaw", hold_move_yaw},
    {"ignore", ignore}, {"time_scale", time_scale}, {NULL, NULL},
};

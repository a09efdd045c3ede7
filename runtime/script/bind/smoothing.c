/* Smoothing that remembers in slots, is exact at any frame rate, and starts settled. */
#include "math/lag.h"
#include "script/bind/bind.h"

/* Their kinds of slot come after the stages'. */
enum { SLOT_SMOOTH = MAX_STAGES, SLOT_SMOOTH_ANGLE, SLOT_SMOOTH_POINT, SLOT_SPRING, SLOT_TWEEN, SLOT_KIND_END };
_Static_assert((int)SLOT_KIND_END <= (int)MAX_SLOT_KINDS, "each has a count in Slots");

/* A number is kept in x. */
typedef struct SmoothTarget {
    vec3s value;
    bool is_vector;
} SmoothTarget;

typedef struct Follower {
    vec3s target, gap, velocity;
} Follower;

static SmoothTarget read_target(lua_State *lua, const char *what)
{
    const bool is_vector = lua_type(lua, 1) != LUA_TNUMBER && !lua_isnoneornil(lua, 1);
    return (SmoothTarget){is_vector ? bind_vector(lua, 1, what) : vec3_make(bind_number(lua, 1, what), 0, 0),
                          is_vector};
}

static int give(lua_State *lua, SmoothTarget target, vec3s value)
{
    return target.is_vector ? bind_give_vector(lua, value) : bind_give_number(lua, value.x);
}

static Memory take_slot(lua_State *lua, uint32_t kind, int name_index)
{
    const char *name = lua_isnoneornil(lua, name_index) ? NULL : bind_string(lua, name_index, "a slot's name");
    return bind_memory(lua, bind_call(lua), (SlotKind){kind, .moved_places = kind == SLOT_SMOOTH_POINT}, name);
}

static vec3s trail(Memory memory, vec3s target, vec3s travel, float speed)
{
    Follower *last = memory.data;
    last->gap = memory.fresh ? glms_vec3_zero() : lag_gap3(last->gap, travel, glms_vec3_broadcast(speed), memory.dt);
    last->target = target;
    return glms_vec3_add(target, last->gap);
}

static int smooth_in(lua_State *lua, uint32_t kind, SmoothTarget target)
{
    const float speed = bind_number(lua, 2, "the speed of smoothing");
    const Memory memory = take_slot(lua, kind, 3);
    const vec3s travel = glms_vec3_sub(target.value, ((const Follower *)memory.data)->target);
    return give(lua, target, trail(memory, target.value, travel, speed));
}

static int smooth(lua_State *lua)
{
    return smooth_in(lua, SLOT_SMOOTH, read_target(lua, "mooncam.smooth's target"));
}

static int smooth_point(lua_State *lua)
{
    return smooth_in(lua, SLOT_SMOOTH_POINT, (SmoothTarget){bind_point(lua, 1, "mooncam.smooth_point's target"), true});
}

static int smooth_angle(lua_State *lua)
{
    const float target = (float)angle_wrap(bind_finite(lua, 1, "mooncam.smooth_angle's target"));
    const float speed = bind_number(lua, 2, "the speed of smoothing");
    const Memory memory = take_slot(lua, SLOT_SMOOTH_ANGLE, 3);
    Follower *last = memory.data;
    const vec3s travel = vec3_make(angle_wrapf(target - last->target.x), 0, 0);
    const float angle = trail(memory, vec3_make(target, 0, 0), travel, speed).x;
    last->gap.x = angle_wrapf(last->gap.x);
    return bind_give_number(lua, angle_wrap(angle));
}

static int spring(lua_State *lua)
{
    const SmoothTarget target = read_target(lua, "mooncam.spring's target");
    const float frequency = glm_min(bind_number(lua, 2, "mooncam.spring's frequency"), 1000);
    const float damping = glm_clamp(bind_number_or(lua, 3, "mooncam.spring's damping", 1), 0, 100);
    const Memory memory = take_slot(lua, SLOT_SPRING, 4);
    Follower *last = memory.data;
    if (memory.fresh) {
        *last = (Follower){.target = target.value};
    }
    for (int axis = 0; axis < (target.is_vector ? 3 : 1); axis++) {
        const float travel = target.value.raw[axis] - last->target.raw[axis];
        spring_gap(&last->gap.raw[axis], &last->velocity.raw[axis], travel, frequency, damping, memory.dt);
    }
    last->target = target.value;
    return give(lua, target, glms_vec3_add(target.value, last->gap));
}

static int tween(lua_State *lua)
{
    const SmoothTarget target = read_target(lua, "mooncam.tween's target");
    const float time = bind_number(lua, 2, "mooncam.tween's time");
    const Memory memory = take_slot(lua, SLOT_TWEEN, 3);
    Tween *last = memory.data;
    if (memory.fresh) {
        *last = tween_settled(target.value);
    }
    return give(lua, target, tween_step(last, target.value, time, memory.dt));
}

const luaL_Reg smoothing_functions[] = {
    {"smooth", smooth},
    {"smooth_angle", smooth_angle},
    {"smooth_point", smooth_point},
    {"spring", spring},
    {"tween", tween},
    {NULL, NULL},
};

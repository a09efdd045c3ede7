/* mooncam.rotation: an immutable unit quaternion, which has no trouble at the poles. */
#pragma once

#include <lua.h>

#include "math/rotation.h"

/* The Lua function mooncam.rotation(yaw, pitch, roll), or (forward, up). */
int lua_rotation_new(lua_State *lua);

void lua_rotation_push(lua_State *lua, versors rotation);

/* Null unless the value at `index` is a rotation. */
const versors *lua_rotation_test(lua_State *lua, int index);

/* mooncam.vec3: an immutable value with operators. */
#pragma once

#include <lauxlib.h>

#include "math/vector.h"

/* For an immutable value such as this: a metatable that scripts cannot reach. `index` has the methods as its upvalue.
 */
void lua_push_value_metatable(lua_State *lua, const char *name, const luaL_Reg *operators, const luaL_Reg *methods,
                              lua_CFunction index);

/* Registers the type. sandbox_create does this. */
void lua_vector_open(lua_State *lua);

/* The Lua function mooncam.vec3(x, y, z). */
int lua_vector_new(lua_State *lua);

void lua_vector_push(lua_State *lua, vec3s vector);

/* Whether the value at `index` is a vec3, and if so which. */
bool lua_vector_test(lua_State *lua, int index, vec3s *vector);

/* Raises, naming `what` (such as "cam:place's point"), unless the value is a finite vec3 or a list of three numbers. */
vec3s lua_vector_check(lua_State *lua, int index, const char *what);

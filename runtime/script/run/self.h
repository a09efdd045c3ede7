/* The `self` that stands for an instance in Lua. */
#pragma once

#include "script/load/mod_state.h"
#include "script/run/camera_scripts.h"

/* Pushes `self`, with its params and args up to date. */
void self_push(lua_State *lua, const CameraScripts *own, Instance *instance);

/* Pushes self.state, unless the script has removed it. It makes no string, which could raise outside a protected call.
 */
bool self_push_state(lua_State *lua, const Instance *instance);

void self_release(Instance *instance);

/* Gives `to`, which has the same script and no `self`, a copy of the other's. */
mcam_status self_copy(Instance *to, const Instance *from, Error *error);

/* Changes an instance's script, which may be to null, and carries self.state across. False when out of memory. */
bool self_migrate(Instance *instance, Script *script);

/* self_state.c */

/* Pushes on `to` a copy of the plain data at `index` of `from`. Between two states, what is not plain is left out,
 * and the result is then the first such thing, as in "a function"; otherwise it is null. */
const char *state_copy(lua_State *from, int index, lua_State *to);

/* Pushes a copy of the tables at and under `index` that loses nothing: it shares whatever is not plain data. */
void state_clone(lua_State *lua, int index);

/* Lays an older version's state, on top, over the defaults under it, and pops it. `old_defaults` is an index. */
void state_merge(lua_State *lua, int old_defaults);

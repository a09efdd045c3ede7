/* One camera's use of one script, and the call that runs it. */
#pragma once

#include "script/load/mod_state.h"
#include "script/run/camera_scripts.h"

/* Metres. An eye beyond this has run away. */
#define FARTHEST_EYE 1e8F

struct Instance {
    Script *script;          /* null while none of its name works */
    CameraScripts *crew;     /* null while it is spare */
    int self;                /* a reference in the script's realm, or 0 before the first call */
    int values;              /* and one to the table behind self.params */
    int real_state;          /* and one to self.state, while a rehearsal uses a copy */
    uint64_t params_version; /* of the params that Lua has */
    bool is_adjusted;
    bool has_args;
    bool is_asleep;  /* the state that its `when` names was false after its last call */
    bool had_effect; /* on the view, when it last ran */
    uint64_t random;
    Slots slots;

    Adjusted *adjusted; /* for each param, as Lua has it; lives with `values` */
    uint64_t seed;
    FileKind kind;
    Instance *next_spare;
    Name name;
};

/* What the bindings work on while a script runs. */
typedef struct Call {
    Instance *instance;
    CameraState *camera;
    double dt;
    OrdersMark mark; /* the orders before it */
    bool enters, leaves, handles, updates;
    ModeEntry *entry; /* of a mode */
    Rig *rig;         /* of a mode */
    Offset *offset;   /* of a layer or a shake */
    double age;       /* of a shake */
} Call;

/* Runs `function` in the script's state with the call as its context. Should that fail, all that it ordered and
 * remembered is undone and it is run again on the version that takes over. False when none is left. */
bool instance_call(Call *call, lua_CFunction function);

/* Pushes `self`, with its params up to date. */
void instance_push_self(lua_State *lua, Instance *instance, const mcam_value *args);

/* Moves every instance to the script that now has its name. The old states must still be open. */
void instances_migrate(Scripts *scripts);
void instances_free(Scripts *scripts);

/* Pushes on `to` a copy of the plain data at `index` of `from`. Between two states, what is not plain is left out,
 * and the result is then the first such thing, as in "a function"; otherwise it is null. */
const char *state_copy(lua_State *from, int index, lua_State *to);

/* Lays an older version's state, on top, over the defaults under it, and pops it. `old_defaults` is an index. */
void state_merge(lua_State *lua, int old_defaults);

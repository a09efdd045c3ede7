/* One mod's Lua state, into which its own files and the parents and libraries that they use are compiled. */
#pragma once

#include "sandbox/sandbox.h"
#include "script/load/sources.h"

enum { MAX_LOAD_DEPTH = 32 };

/* One file's need of another, and what was found for it. The state is out of date once another answer would be. */
typedef struct Dependency {
    struct Dependency *next;
    Source *from, *found;
    uint64_t revision; /* of what was found */
    FileKind kind;
    Name name;
} Dependency;

/* What scripts are called with. Each is made once, and reads whichever call is running. */
typedef enum SharedObject { SHARED_FRAME, SHARED_CAM, SHARED_DIRECTOR, SHARED_OUT, SHARED_COUNT } SharedObject;

typedef struct ModState {
    struct Scripts *scripts;
    Sources *sources;
    Sandbox *sandbox;
    uint64_t mod_id;
    uint64_t digest; /* of its mod's files */
    Dependency *dependencies;
    struct Script *first_script;
    int shared[SHARED_COUNT]; /* references */
    bool has_wrong_kind;      /* a lone file turned out to be of another kind, so what was loaded may be wrong */
    uint64_t load_random;     /* the stream for a file's top level */
    uint64_t first_self;      /* its object id, or 0: what is older was made as the files loaded */
    uint32_t depth;
    Source *loading[MAX_LOAD_DEPTH]; /* after a failure, the last is the file that was loading */
} ModState;

static inline ModState *mod_state_of(lua_State *lua)
{
    return sandbox_of(lua)->owner;
}

/* Whether building it again would give the same. */
bool mod_state_is_current(const ModState *mod_state);

/* Makes the value on top last as long as the state, and pops it. */
void mod_state_keep(lua_State *lua);

/* Zeroed memory that lasts as long as the state, and counts toward its limit. */
void *mod_state_allocate(lua_State *lua, size_t size);

/* Pushes what a file returns, running it if this state has not yet. */
void mod_state_load(lua_State *lua, Source *source);

/* Runs a text in the name of a file, and pushes what it returns. `bytecode` is as for sandbox_load. */
void mod_state_run(lua_State *lua, Source *source, const char *text, size_t length, Bytecode *bytecode);

/* Brackets work whose failure is to be laid to that file. */
void mod_state_enter(lua_State *lua, Source *source);
void mod_state_leave(lua_State *lua);

/* Finds the parent or library that a file names, and notes the need. Null when there is none. */
Source *mod_state_find(lua_State *lua, Source *from, FileKind kind, const char *name);

/* The file to give up after `source` failed with this message: itself, or one that it uses. */
Source *mod_state_blame(ModState *mod_state, Source *source, const char *message);

/* Notes that a script has run, and with it all that it uses. */
void mod_state_mark_run(ModState *mod_state, Source *source);

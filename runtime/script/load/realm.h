/* One mod's Lua state, into which its own files and the parents and libraries that they use are compiled. */
#pragma once

#include "sandbox/sandbox.h"
#include "script/load/sources.h"

enum { MAX_LOAD_DEPTH = 32 };

/* One file's need of another, and what was found for it. The realm is out of date once another answer would be. */
typedef struct Use {
    struct Use *next;
    Source *from, *found;
    uint64_t revision; /* of what was found */
    FileKind kind;
    Name name;
} Use;

/* What scripts are called with. Each is made once, and reads whichever call is running. */
typedef enum Shared { SHARED_FRAME, SHARED_CAM, SHARED_DIRECTOR, SHARED_OUT, SHARED_COUNT } Shared;

typedef struct Realm {
    struct Scripts *scripts;
    Sources *sources;
    Sandbox *sandbox;
    uint64_t mod_id;
    uint64_t digest; /* of its mod's files */
    Use *uses;
    struct Script *first_script;
    int shared[SHARED_COUNT]; /* references */
    bool is_mistaken;         /* a lone file turned out to be of another kind, so what was loaded may be wrong */
    uint64_t load_random;     /* the stream for a file's top level */
    uint32_t depth;
    Source *loading[MAX_LOAD_DEPTH]; /* after a failure, the last is the file that was loading */
} Realm;

static inline Realm *realm_of(lua_State *lua)
{
    return sandbox_of(lua)->owner;
}

/* Whether building it again would give the same. */
bool realm_is_current(const Realm *realm);

/* Makes the value on top last as long as the state, and pops it. */
void realm_keep(lua_State *lua);

/* Zeroed memory that lasts as long as the state, and counts toward its limit. */
void *realm_allocate(lua_State *lua, size_t size);

/* Pushes what a file returns, running it if this state has not yet. */
void realm_load(lua_State *lua, Source *source);

/* Runs a text in the name of a file, and pushes what it returns. `bytecode` is as for sandbox_load. */
void realm_run(lua_State *lua, Source *source, const char *text, size_t length, Bytecode *bytecode);

/* Brackets work whose failure is to be laid to that file. */
void realm_enter(lua_State *lua, Source *source);
void realm_leave(lua_State *lua);

/* Finds the parent or library that a file names, and notes the need. Null when there is none. */
Source *realm_use(lua_State *lua, Source *from, FileKind kind, const char *name);

/* The file to give up after `source` failed with this message: itself, or one that it uses. */
Source *realm_blame(Realm *realm, Source *source, const char *message);

/* Notes that a script has run, and with it all that it uses. */
void realm_trust(Realm *realm, Source *source);

/* Running files in a mod's state, and `require`. */
#include "script/load/mod_state.h"

#include <lauxlib.h>

#include "script/bind/bind.h"

/* Their addresses name tables in the registry: what must last, and what each version of a file returned. */
static const char kept_key = 0;
static const char results_key = 0;

static void push_registry_table(lua_State *lua, const char *key)
{
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, key) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
    }
}

void mod_state_keep(lua_State *lua)
{
    push_registry_table(lua, &kept_key);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
}

void *mod_state_allocate(lua_State *lua, size_t size)
{
    void *block = memset(lua_newuserdatauv(lua, size, 0), 0, size);
    mod_state_keep(lua);
    return block;
}

static Source *resolve(const Sources *sources, const Source *from, FileKind kind, const char *name)
{
    if (kind == FILE_LIB) {
        return sources_find_library(sources, from, name);
    }
    return sources_find(sources, kind, name, name_is(&from->name, name) ? from->order : UINT32_MAX);
}

Source *mod_state_find(lua_State *lua, Source *from, FileKind kind, const char *name)
{
    ModState *mod_state = mod_state_of(lua);
    for (const Dependency *dependency = mod_state->dependencies; dependency; dependency = dependency->next) {
        if (dependency->from == from && dependency->kind == kind && name_is(&dependency->name, name)) {
            return dependency->found;
        }
    }
    Dependency dependency = {.next = mod_state->dependencies, .from = from, .kind = kind};
    if (!name_set(&dependency.name, name)) {
        return NULL;
    }
    dependency.found = resolve(mod_state->sources, from, kind, name);
    dependency.revision = source_revision(dependency.found);
    mod_state->dependencies = memcpy(mod_state_allocate(lua, sizeof dependency), &dependency, sizeof dependency);
    return dependency.found;
}

bool mod_state_is_current(const ModState *mod_state)
{
    for (const Dependency *dependency = mod_state->dependencies; dependency; dependency = dependency->next) {
        if (!dependency->from->is_present) {
            return false;
        }
        const Source *found = resolve(mod_state->sources, dependency->from, dependency->kind, dependency->name.text);
        if (found != dependency->found || source_revision(found) != dependency->revision) {
            return false;
        }
    }
    return mod_state->digest == sources_digest(mod_state->sources, mod_state->mod_id);
}

void mod_state_enter(lua_State *lua, Source *source)
{
    ModState *mod_state = mod_state_of(lua);
    if (mod_state->depth == MAX_LOAD_DEPTH) {
        sandbox_raise(lua, "files require one another more than %d deep", MAX_LOAD_DEPTH);
    }
    mod_state->loading[mod_state->depth++] = source;
}

void mod_state_leave(lua_State *lua)
{
    mod_state_of(lua)->depth--;
}

static _Noreturn void raise_no_library(lua_State *lua, const Source *from, const char *name)
{
    const Sources *sources = mod_state_of(lua)->sources;
    Suggestion suggestion;
    suggestion_begin(&suggestion, name);
    suggestion_offer(&suggestion, "mooncam");
    for (uint32_t i = 0; i < sources->present.count; i++) {
        const Source *source = sources->present.items[i];
        if (source->kind == FILE_LIB && name_is(&source->name, name)) {
            sandbox_raise(lua, "the library '%s' is in the mod '%s'; add that to `depends` in the mod.lua of '%s'",
                          name, source->mod->name.text, from->mod->name.text);
        }
        if (source->kind == FILE_LIB) {
            suggestion_offer(&suggestion, source->name.text);
        }
    }
    sandbox_raise(lua, "there is no library '%s' in scripts/lib of this mod or those it depends on%s", name,
                  suggestion_hint(&suggestion));
}

static void require_library(lua_State *lua, Source *from, const char *name)
{
    const ModState *mod_state = mod_state_of(lua);
    Source *library = mod_state_find(lua, from, FILE_LIB, name);
    if (!library) {
        raise_no_library(lua, from, name);
    }
    if (!source_version(library)) {
        sandbox_raise(lua, "the library '%s' has an error of its own, in %s", name, library->path);
    }
    for (uint32_t i = 0; i < mod_state->depth; i++) {
        if (mod_state->loading[i] == library) {
            sandbox_raise(lua, "the library '%s' requires itself, through %s", name, from->path);
        }
    }
    mod_state_load(lua, library);
}

static int require_from_file(lua_State *lua)
{
    const char *name = bind_string(lua, 1, "require's name");
    if (strcmp(name, "mooncam") == 0) {
        bind_push_module(lua);
        return 1;
    }
    require_library(lua, lua_touserdata(lua, lua_upvalueindex(1)), name);
    return 1;
}

void mod_state_run(lua_State *lua, Source *source, const char *text, size_t length, Bytecode *bytecode)
{
    ModState *mod_state = mod_state_of(lua);
    const uint32_t depth = mod_state->depth;
    const uint64_t outer_random = mod_state->load_random;
    mod_state_enter(lua, source);
    sandbox_load(lua, source->path, text, length, bytecode);
    lua_pushlightuserdata(lua, source);
    lua_pushcclosure(lua, require_from_file, 1);
    lua_setfield(lua, -2, "require");
    lua_pop(lua, 1);
    mod_state->load_random = source->name.hash;
    sandbox_check_depth(lua);
    lua_call(lua, 0, 1);
    mod_state->load_random = outer_random;
    mod_state->depth = depth;
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
    }
}

void mod_state_load(lua_State *lua, Source *source)
{
    SourceVersion *version = source_version(source);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    push_registry_table(lua, &results_key);
    if (lua_rawgeti(lua, -1, (lua_Integer)version->revision) == LUA_TNIL) {
        lua_pop(lua, 1);
        mod_state_run(lua, source, version->text, version->length, &version->bytecode);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (lua_Integer)version->revision);
    }
    lua_remove(lua, -2);
}

/* Running files in a mod's state, and `require`. */
#include "script/load/realm.h"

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

void realm_keep(lua_State *lua)
{
    push_registry_table(lua, &kept_key);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
}

void *realm_allocate(lua_State *lua, size_t size)
{
    void *block = memset(lua_newuserdatauv(lua, size, 0), 0, size);
    realm_keep(lua);
    return block;
}

static Source *resolve(const Sources *sources, const Source *from, FileKind kind, const char *name)
{
    if (kind == FILE_LIB) {
        return sources_find_library(sources, from, name);
    }
    return sources_find(sources, kind, name, name_is(&from->name, name) ? from->order : UINT32_MAX);
}

Source *realm_use(lua_State *lua, Source *from, FileKind kind, const char *name)
{
    Realm *realm = realm_of(lua);
    for (const Use *use = realm->uses; use; use = use->next) {
        if (use->from == from && use->kind == kind && name_is(&use->name, name)) {
            return use->found;
        }
    }
    Use use = {.next = realm->uses, .from = from, .kind = kind};
    if (!name_set(&use.name, name)) {
        return NULL;
    }
    use.found = resolve(realm->sources, from, kind, name);
    use.revision = source_revision(use.found);
    realm->uses = memcpy(realm_allocate(lua, sizeof use), &use, sizeof use);
    return use.found;
}

bool realm_is_current(const Realm *realm)
{
    for (const Use *use = realm->uses; use; use = use->next) {
        if (!use->from->is_present) {
            return false;
        }
        const Source *found = resolve(realm->sources, use->from, use->kind, use->name.text);
        if (found != use->found || source_revision(found) != use->revision) {
            return false;
        }
    }
    return realm->digest == sources_digest(realm->sources, realm->mod_id);
}

void realm_enter(lua_State *lua, Source *source)
{
    Realm *realm = realm_of(lua);
    if (realm->depth == MAX_LOAD_DEPTH) {
        sandbox_raise(lua, "files require one another more than %d deep", MAX_LOAD_DEPTH);
    }
    realm->loading[realm->depth++] = source;
}

void realm_leave(lua_State *lua)
{
    realm_of(lua)->depth--;
}

static _Noreturn void raise_no_library(lua_State *lua, const Source *from, const char *name)
{
    const Sources *sources = realm_of(lua)->sources;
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
    const Realm *realm = realm_of(lua);
    Source *library = realm_use(lua, from, FILE_LIB, name);
    if (!library) {
        raise_no_library(lua, from, name);
    }
    if (!source_version(library)) {
        sandbox_raise(lua, "the library '%s' has an error of its own, in %s", name, library->path);
    }
    for (uint32_t i = 0; i < realm->depth; i++) {
        if (realm->loading[i] == library) {
            sandbox_raise(lua, "the library '%s' requires itself, through %s", name, from->path);
        }
    }
    realm_load(lua, library);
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

void realm_run(lua_State *lua, Source *source, const char *text, size_t length, Bytecode *bytecode)
{
    Realm *realm = realm_of(lua);
    const uint32_t depth = realm->depth;
    const uint64_t outer_random = realm->load_random;
    realm_enter(lua, source);
    sandbox_load(lua, source->path, text, length, bytecode);
    lua_pushlightuserdata(lua, source);
    lua_pushcclosure(lua, require_from_file, 1);
    lua_setfield(lua, -2, "require");
    lua_pop(lua, 1);
    realm->load_random = source->name.hash;
    lua_call(lua, 0, 1);
    realm->load_random = outer_random;
    realm->depth = depth;
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
    }
}

void realm_load(lua_State *lua, Source *source)
{
    SourceVersion *version = source_version(source);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    push_registry_table(lua, &results_key);
    if (lua_rawgeti(lua, -1, (lua_Integer)version->revision) == LUA_TNIL) {
        lua_pop(lua, 1);
        realm_run(lua, source, version->text, version->length, &version->bytecode);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, (lua_Integer)version->revision);
    }
    lua_remove(lua, -2);
}

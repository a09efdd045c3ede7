/* The keys that each kind of script may have, and how `extends` merges them. */
#include "script/define/define.h"

#include <lauxlib.h>

#include "math/random.h"
#include "script/data/plain.h"

/* Its address names the registry's table of the definitions that constructors were given, each with its kind. */
static const char kinds_key = 0;

#define KIND(name) (1U << (unsigned)FILE_##name)
#define ANY_KIND (~0U)
#define FRAME_KINDS (KIND(MODE) | KIND(RULE) | KIND(LAYER))

static KeyReader read_help, read_blend, read_guard, read_clock, read_timing;

typedef enum KeyRole { KEY_DATA, KEY_HOOK, KEY_HANDLERS, KEY_STATE, KEY_ROWS, KEY_PARENT } KeyRole;

typedef struct DefinitionKey {
    const char *name;
    unsigned kinds;
    KeyRole role;
    KeyReader *read; /* of data */
    Hook hook;
} DefinitionKey;

/* In the order in which they are taken. */
static const DefinitionKey keys[] = {
    {"extends", ANY_KIND, .role = KEY_PARENT},
    {"help", ANY_KIND, .read = read_help},
    {"state", ~(KIND(SETTINGS) | KIND(SEQUENCE)), .role = KEY_STATE},
    {"on", FRAME_KINDS, .role = KEY_HANDLERS},
    {"update", FRAME_KINDS, KEY_HOOK, .hook = HOOK_UPDATE},
    {"enter", KIND(MODE), KEY_HOOK, .hook = HOOK_ENTER},
    {"leave", KIND(MODE), KEY_HOOK, .hook = HOOK_LEAVE},
    {"sample", KIND(SHAKE), KEY_HOOK, .hook = HOOK_SAMPLE},
    {"params", ~KIND(SEQUENCE), .read = define_params},
    {"clock", FRAME_KINDS | KIND(SEQUENCE), .read = read_clock},
    {"when", KIND(RULE) | KIND(LAYER), .read = define_when},
    {"blend", KIND(MODE), .read = read_blend},
    {"args", KIND(MODE), .read = define_args},
    {"guard", KIND(MODE), .read = read_guard},
    {"transitions", KIND(RULE), .read = define_transitions},
    {"duration", KIND(SHAKE), .read = read_timing},
    {"blend_in", KIND(SHAKE), .read = read_timing},
    {"blend_out", KIND(SHAKE), .read = read_timing},
    {"single", KIND(SHAKE), .read = read_timing},
    {"rows", KIND(CHOOSER), .role = KEY_ROWS},
    {"duration", KIND(MONTAGE), .read = define_montage_option},
    {"blend_in", KIND(MONTAGE), .read = define_montage_option},
    {"blend_out", KIND(MONTAGE), .read = define_montage_option},
    {"loop", KIND(MONTAGE), .read = define_montage_option},
    {"additive", KIND(MONTAGE), .read = define_montage_option},
    {"mirror", KIND(MONTAGE), .read = define_montage_option},
    {"slot", KIND(MONTAGE), .read = define_montage_option},
    {"mask", KIND(MONTAGE), .read = define_mask},
    {"clip", KIND(MONTAGE), .read = define_clip},
    {"keys", KIND(MONTAGE), .read = define_keys},
    {"feelers", KIND(SETTINGS), .read = define_feelers},
    {"shots", KIND(SEQUENCE), .read = define_shots},
    {"holds_player", KIND(SEQUENCE), .read = define_sequence_option},
    {"priority", KIND(SEQUENCE), .read = define_sequence_option},
    {"loop", KIND(SEQUENCE), .read = define_sequence_option},
    {"skippable", KIND(SEQUENCE), .read = define_sequence_option},
    {"interrupted_by", KIND(SEQUENCE), .read = define_sequence_option},
    {"blend_out", KIND(SEQUENCE), .read = define_sequence_option},
    {"keeps_look", KIND(SEQUENCE), .read = define_sequence_option},
};

static void read_help(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    (void)level;
    if (value->type != MCAM_STRING) {
        reader_fail(reader, "must be a string (got %s)", value_type_name(value));
    }
    script->help = value->as.string;
}

static void read_blend(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    (void)level;
    define_blend(reader, value, &script->as.blend);
}

static void read_guard(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    (void)level;
    if (value->type == MCAM_BOOLEAN) {
        script->guard = value->as.boolean ? GUARD_FULL : GUARD_OFF;
    } else if (value->type == MCAM_STRING && strcmp(value->as.string, "lens") == 0) {
        script->guard = GUARD_LENS;
    } else {
        reader_fail(reader, "must be true, \"lens\" or false");
    }
}

static void read_clock(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    (void)level;
    script->on_real_clock = reader_choose(reader, value, clock_names) == 1;
}

static void read_timing(const Reader *reader, const mcam_value *value, Script *script, uint32_t level)
{
    static const Option options[] = {
        NUMBER_OPTION(ShakeTiming, duration, 0, MAX_MAGNITUDE),
        NUMBER_OPTION(ShakeTiming, blend_in, 0, MAX_MAGNITUDE),
        NUMBER_OPTION(ShakeTiming, blend_out, 0, MAX_MAGNITUDE),
        OPTION(ShakeTiming, single, OPTION_BOOLEAN),
        {0},
    };
    (void)level;
    reader_read_option(reader, value, option_find(options, reader->route[0]), &script->as.timing);
}

static int construct(lua_State *lua)
{
    const lua_Integer kind = lua_tointeger(lua, lua_upvalueindex(1));
    if (!lua_istable(lua, 1)) {
        sandbox_raise(lua, "mooncam.%s takes a table, as in mooncam.%s { ... }", script_kinds[kind].name,
                      script_kinds[kind].name);
    }
    lua_settop(lua, 1);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &kinds_key);
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, kind);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    return 1;
}

void define_open(lua_State *lua)
{
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &kinds_key);
    for (int kind = 0; kind < SCRIPT_KIND_COUNT; kind++) {
        lua_pushinteger(lua, kind);
        lua_pushcclosure(lua, construct, 1);
        lua_setfield(lua, -2, script_kinds[kind].name);
    }
}

static Reader reader_for(lua_State *lua, const Source *source)
{
    return (Reader){lua, script_kinds[source->kind].noun, source->path, .text = source_version(source)->text};
}

/* Checks that the value on top is a definition of the kind that the file's folder calls for. */
static void check_kind(lua_State *lua, Source *source)
{
    int kind = -1;
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &kinds_key) == LUA_TTABLE) {
        lua_pushvalue(lua, -2);
        kind = lua_rawget(lua, -2) == LUA_TNUMBER ? (int)lua_tointeger(lua, -1) : -1;
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    Reader reader = reader_for(lua, source);
    reader.what = "the file";
    if (kind < 0) {
        reader_fail(&reader, "%smust end in: return mooncam.%s { ... }",
                    reader.text[strspn(reader.text, " \t\r\n")] ? "" : "is empty; it ",
                    script_kinds[source->kind].name);
    }
    const bool may_tell = source->is_single_file && source->kind_revision != source_revision(source);
    source->kind_revision = source_revision(source);
    if (kind != (int)source->kind) {
        mod_state_of(lua)->has_wrong_kind = may_tell;
        source->kind = may_tell ? (FileKind)kind : source->kind;
        reader_fail(&reader, "returns a mooncam.%s, so it belongs in %s", script_kinds[kind].name,
                    script_kinds[kind].folder);
    }
}

static int push_field(lua_State *lua, int table, const char *key)
{
    lua_pushstring(lua, key);
    return lua_rawget(lua, table < 0 ? table - 1 : table);
}

/* The parent of the definition on top, or null. */
static Source *find_parent(lua_State *lua, Source *source, const Script *script)
{
    const Reader whole = reader_for(lua, source);
    const Reader reader = reader_at(&whole, "extends");
    const int type = push_field(lua, -1, "extends");
    const char *name = type == LUA_TSTRING ? lua_tostring(lua, -1) : NULL;
    lua_pop(lua, 1);
    if (type == LUA_TNIL) {
        return NULL;
    }
    if (!name) {
        reader_fail(&reader, "must be the name of a %s", script_kinds[source->kind].name);
    }
    Source *parent = mod_state_find(lua, source, source->kind, name);
    const Sources *sources = mod_state_of(lua)->sources;
    if (!parent && name_is(&source->name, name)) {
        reader_fail(&reader, "names the script itself, but no earlier mod has a working '%s'", name);
    }
    if (!source_version(parent)) {
        Suggestion suggestion;
        const bool is_broken = sources_have(sources, source->kind, name);
        reader_fail(&reader, "names '%s', %s %s%s", name, is_broken ? "which is a broken" : "but there is no such",
                    script_kinds[source->kind].name,
                    is_broken ? "" : sources_hint(sources, source->kind, name, &suggestion));
    }
    for (uint32_t i = 0; i < script->lineage_count; i++) {
        if (script->lineage[i] == parent) {
            reader_fail(&reader, "makes a circle: %s extends %s, which comes back to it", source->full_name,
                        parent->full_name);
        }
    }
    if (script->lineage_count == MAX_LINEAGE) {
        reader_fail(&reader, "makes a chain of more than %d scripts", MAX_LINEAGE);
    }
    return parent;
}

/* Pushes the definition of each script in the lineage. */
static void load_lineage(lua_State *lua, Source *source, Script *script)
{
    while (source) {
        script->lineage[script->lineage_count++] = source;
        script->digest = random_branch(script->digest, source_revision(source));
        sandbox_reset_budget(lua);
        mod_state_load(lua, source);
        mod_state_enter(lua, source);
        check_kind(lua, source);
        source = find_parent(lua, source, script);
        mod_state_leave(lua);
    }
}

static int do_nothing(lua_State *lua)
{
    (void)lua;
    return 0;
}

/* Calls upvalue 1 with upvalue 3 arguments and then upvalue 2, the function that it overrides. */
static int call_with_inherited(lua_State *lua)
{
    const int count = (int)lua_tointeger(lua, lua_upvalueindex(3));
    lua_settop(lua, count);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_pushvalue(lua, lua_upvalueindex(2));
    sandbox_check_depth(lua);
    lua_call(lua, count + 1, LUA_MULTRET);
    return lua_gettop(lua);
}

/* Takes a function and, on top of it, the one that it overrides or nil. Leaves the function to call. */
static void override(const Reader *reader, bool has_parent, int argument_count)
{
    lua_State *lua = reader->lua;
    if (!lua_isfunction(lua, -2)) {
        reader_fail(reader, "must be a function (got a %s)", luaL_typename(lua, -2));
    }
    if (!has_parent) {
        lua_pop(lua, 1);
        return;
    }
    if (!lua_isfunction(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushcfunction(lua, do_nothing);
    }
    lua_pushinteger(lua, argument_count);
    lua_pushcclosure(lua, call_with_inherited, 3);
}

static void take_hook(const Reader *reader, int *hook, bool has_parent)
{
    lua_rawgeti(reader->lua, LUA_REGISTRYINDEX, *hook ? *hook : LUA_NOREF);
    override(reader, has_parent, 3);
    *hook = luaL_ref(reader->lua, LUA_REGISTRYINDEX);
}

static void push_own_table(lua_State *lua, int *reference)
{
    if (!*reference) {
        lua_newtable(lua);
        *reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, *reference);
}

/* Lays the fields of the table on top over those that the parents gave, and pops it. */
static void merge_table(const Reader *reader, int *reference, bool of_handlers, bool has_parent)
{
    lua_State *lua = reader->lua;
    const int given = lua_gettop(lua);
    if (!lua_istable(lua, given)) {
        reader_fail(reader, "must be a table (got a %s)", luaL_typename(lua, given));
    }
    push_own_table(lua, reference);
    for (lua_pushnil(lua); lua_next(lua, given);) {
        if (of_handlers && lua_type(lua, -2) != LUA_TSTRING) {
            reader_fail(reader, "must name each handler by its event, as in { landed = function ... }");
        }
        if (of_handlers) {
            const Reader handler = reader_at(reader, lua_tostring(lua, -2));
            push_field(lua, given + 1, lua_tostring(lua, -2));
            override(&handler, has_parent, 4);
        }
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, given + 1);
    }
    lua_pop(lua, 2);
}

static int read_plain(lua_State *lua)
{
    plain_read(lua, 1, lua_tostring(lua, 2));
    return 1;
}

static int check_state(lua_State *lua)
{
    plain_check_state(lua, 1, lua_tostring(lua, 2));
    return 0;
}

/* Replaces the value on top with what `read` makes of it. */
static void read_protected(const Reader *reader, lua_CFunction read)
{
    lua_State *lua = reader->lua;
    lua_pushcfunction(lua, read);
    lua_insert(lua, -2);
    lua_pushliteral(lua, "it");
    if (lua_pcall(lua, 2, 1, 0) != LUA_OK) {
        /* No line of the file is running, so the message has only the file's first. */
        const char *message = lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "";
        const char *problem = strstr(message, ":1: ");
        reader_fail(reader, "is not plain data: %s", problem ? problem + 4 : message);
    }
}

const mcam_value *define_read_plain(const Reader *reader)
{
    read_protected(reader, read_plain);
    return lua_touserdata(reader->lua, -1);
}

const mcam_value *define_take_plain(const Reader *reader)
{
    const mcam_value *value = define_read_plain(reader);
    mod_state_keep(reader->lua);
    return value;
}

static bool may_have(const Script *script, const DefinitionKey *key)
{
    return (key->kinds & (1U << (unsigned)script->kind)) != 0;
}

static void check_keys(const Reader *reader, int definition, const Script *script)
{
    lua_State *lua = reader->lua;
    const char *first_wrong = NULL;
    for (lua_pushnil(lua); lua_next(lua, definition); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING) {
            reader_fail(reader, "must have a name for each value, as in { name = value }%s",
                        decimal_comma_hint(lua_type(lua, -1) == LUA_TNUMBER));
        }
        const char *name = lua_tostring(lua, -2);
        bool is_known = false;
        for (size_t i = 0; i < COUNT_OF(keys) && !is_known; i++) {
            is_known = may_have(script, &keys[i]) && strcmp(keys[i].name, name) == 0;
        }
        first_wrong = !is_known && (!first_wrong || strcmp(name, first_wrong) < 0) ? name : first_wrong;
    }
    if (first_wrong) {
        Suggestion suggestion;
        suggestion_begin(&suggestion, first_wrong);
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            suggestion_offer(&suggestion, may_have(script, &keys[i]) ? keys[i].name : "");
        }
        reader_fail_key(reader, first_wrong, &suggestion);
    }
}

/* Takes the value on top. */
static void take_key(const Reader *reader, const DefinitionKey *key, Script *script, uint32_t level)
{
    const bool has_parent = level + 1 < script->lineage_count;
    switch (key->role) {
    case KEY_DATA:
        key->read(reader, define_take_plain(reader), script, level);
        break;
    case KEY_HOOK:
        take_hook(reader, &script->hooks[key->hook], has_parent);
        break;
    case KEY_HANDLERS:
        merge_table(reader, &script->handlers, true, has_parent);
        break;
    case KEY_STATE:
        lua_pushvalue(reader->lua, -1);
        read_protected(reader, check_state);
        lua_pop(reader->lua, 1);
        merge_table(reader, &script->state, false, has_parent);
        break;
    case KEY_ROWS:
        define_rows(reader, script);
        break;
    case KEY_PARENT:
        break;
    }
}

static void take_definition(lua_State *lua, int definition, Script *script, uint32_t level)
{
    const Reader whole = reader_for(lua, script->lineage[level]);
    mod_state_enter(lua, script->lineage[level]);
    check_keys(&whole, definition, script);
    const int top = lua_gettop(lua);
    script->adds_code = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (may_have(script, &keys[i]) && push_field(lua, definition, keys[i].name) != LUA_TNIL) {
            script->adds_code = script->adds_code || keys[i].role == KEY_HOOK || keys[i].role == KEY_HANDLERS;
            const Reader reader = reader_at(&whole, keys[i].name);
            /* Code of its own may read other args than its parent's, and any that it declares are taken later. */
            script->args = keys[i].role == KEY_HOOK || keys[i].role == KEY_HANDLERS ? NULL : script->args;
            take_key(&reader, &keys[i], script, level);
        }
        lua_settop(lua, top);
    }
    mod_state_leave(lua);
}

/* Lists the events that the script handles, so that C need not enter Lua for the others. */
static const mcam_value *list_handlers(const Reader *reader, const Script *script)
{
    lua_State *lua = reader->lua;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script->handlers);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, -3);) {
        lua_copy(lua, -2, -1);
        lua_setfield(lua, -3, lua_tostring(lua, -1));
    }
    mcam_value *list = (mcam_value *)define_take_plain(reader);
    for (uint32_t i = 0; i < list->as.table.count; i++) {
        ((mcam_value *)list->as.table.entries)[i].key = NULL;
    }
    lua_pop(lua, 1);
    return list;
}

/* A copy of a stock settings file may be older than the library, so what it lacks comes from the library's own. */
static void inherit_stock_settings(lua_State *lua, Script *script)
{
    Source *source = script_source(script);
    const ModFile *file = source->stock_settings;
    if (!file || strcmp(file->text, source_version(source)->text) == 0) {
        return;
    }
    Script stock = {.kind = FILE_SETTINGS, .mod_state = script->mod_state, .lineage_count = 1, .lineage = {source}};
    mod_state_run(lua, source, file->text, file->length, NULL);
    take_definition(lua, lua_gettop(lua), &stock, 0);
    define_add_missing_params(lua, script, &stock);
    if (script->as.feelers.count == 0) {
        script->as.feelers = stock.as.feelers;
    }
}

static void finish(lua_State *lua, Script *script)
{
    const Reader reader = reader_for(lua, script_source(script));
    script->on = script->handlers ? list_handlers(&reader, script) : NULL;
    push_own_table(lua, &script->state);
    if (script->kind == FILE_MODE && !script->hooks[HOOK_UPDATE]) {
        reader_fail(&reader, "needs `update = function(self, cam, frame)`, or a mode that it `extends`");
    }
    if (script->kind == FILE_SHAKE && !script->hooks[HOOK_SAMPLE]) {
        reader_fail(&reader, "needs `sample = function(self, t, out)`, or a shake that it `extends`");
    }
    if (script->kind == FILE_SEQUENCE && script->as.sequence.shot_count == 0) {
        reader_fail(&reader, "needs at least one of `shots`, as in shots = { { time = 2, mode = \"orbit\" } }");
    }
    if (script->kind == FILE_MONTAGE) {
        define_finish_montage(&reader, &script->as.montage);
    }
    if (script->kind == FILE_SETTINGS) {
        inherit_stock_settings(lua, script);
        define_check_settings(&reader, script);
    }
}

Script *define_script(lua_State *lua, Source *source)
{
    const int base = lua_gettop(lua);
    Script *script = mod_state_allocate(lua, sizeof *script);
    *script = (Script){.kind = source->kind, .mod_state = mod_state_of(lua), .guard = GUARD_FULL, .help = ""};
    if (script->kind == FILE_MODE) {
        script->as.blend = blend_default();
    } else if (script->kind == FILE_SHAKE) {
        script->as.timing = (ShakeTiming){.blend_in = 0.2F, .blend_out = 0.2F};
    } else if (script->kind == FILE_MONTAGE) {
        script->as.montage = (Montage){.blend_in = 0.1F, .blend_out = 0.2F, .slot = "whole_body"};
    } else if (script->kind == FILE_CHOOSER) {
        script->as.rows = (Rows){0};
    } else if (script->kind == FILE_SEQUENCE) {
        script->as.sequence = (Sequence){.priority = CINEMATIC_PRIORITY, .is_skippable = true, .blend_out.time = -1};
    }
    load_lineage(lua, source, script);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    for (uint32_t level = script->lineage_count; level-- > 0;) {
        take_definition(lua, base + 1 + (int)level, script, level);
    }
    finish(lua, script);
    lua_settop(lua, base);
    return script;
}

/* Building Lua states, and building again those that a change has reached. */
#include "script/load/scripts.h"

#include "script/bind/bind.h"
#include "script/define/define.h"
#include "script/run/call.h"

void scripts_init(Scripts *scripts, const Allocator *allocator, const Log *log, SandboxLimits limits)
{
    *scripts = (Scripts){
        .allocator = allocator, .limits = limits, .sources = {.allocator = allocator, .log = log}, .params_version = 1};
}

static void destroy_mod_state(const Allocator *allocator, ModState *mod_state)
{
    if (mod_state) {
        sandbox_destroy(mod_state->sandbox);
        memory_free(allocator, mod_state);
    }
}

static ModState *find_mod_state(const ModStateList *mod_states, uint64_t mod_id)
{
    for (uint32_t i = 0; i < mod_states->count; i++) {
        if (mod_states->items[i] && mod_states->items[i]->mod_id == mod_id) {
            return mod_states->items[i];
        }
    }
    return NULL;
}

/* Frees a list, and the states in it that are not in the other. */
static void discard_mod_states(const Allocator *allocator, ModStateList *mod_states, const ModStateList *kept)
{
    for (uint32_t i = 0; i < mod_states->count; i++) {
        ModState *mod_state = mod_states->items[i];
        if (mod_state && mod_state != find_mod_state(kept, mod_state->mod_id)) {
            destroy_mod_state(allocator, mod_state);
        }
    }
    ARRAY_FREE(allocator, mod_states);
}

void scripts_free(Scripts *scripts)
{
    discard_mod_states(scripts->allocator, &scripts->mod_states, &(ModStateList){0});
    for (int kind = 0; kind < SCRIPT_KIND_COUNT; kind++) {
        ARRAY_FREE(scripts->allocator, &scripts->active[kind]);
    }
    ARRAY_FREE(scripts->allocator, &scripts->names.seen);
    overrides_free(&scripts->set, scripts->allocator);
    tuning_free(&scripts->tuning, scripts->allocator);
    sources_free(&scripts->sources);
}

static int load_file(lua_State *lua)
{
    Source *source = lua_touserdata(lua, 1);
    if (source->kind == FILE_LIB) {
        mod_state_load(lua, source);
        return 0;
    }
    Script *script = define_script(lua, source);
    script->next = mod_state_of(lua)->first_script;
    mod_state_of(lua)->first_script = script;
    return 0;
}

/* Tries a file's texts in turn. `must_restart` says that another file had to go, or changed its kind, so that what the
 * state already holds may be wrong. */
static mcam_status load_into(ModState *mod_state, Source *source, bool *must_restart, Error *error)
{
    mod_state->sandbox->path = source->path;
    mod_state->sandbox->random = &mod_state->load_random;
    while (source_version(source) && !*must_restart) {
        const mcam_status status = sandbox_run(mod_state->sandbox, load_file, source, error);
        if (status != MCAM_ERROR_SCRIPT) {
            return status;
        }
        Source *culprit = mod_state->has_wrong_kind ? NULL : mod_state_blame(mod_state, source, error->text);
        if (culprit) {
            sources_fail(mod_state->sources, culprit, error->text);
        }
        *must_restart = culprit != source;
    }
    return MCAM_OK;
}

static mcam_status fill_mod_state(ModState *mod_state, bool *must_restart, Error *error)
{
    const SourceList *present = &mod_state->sources->present;
    mcam_status status = sandbox_run(mod_state->sandbox, bind_open, NULL, error);
    if (status == MCAM_ERROR_SCRIPT) {
        return error_set(error, MCAM_ERROR_LIMIT, "the runtime's limits leave no room for a Lua state: %s",
                         error->text);
    }
    /* Libraries go first, so that one which is broken is reported as itself. */
    for (int scripts_now = 0; scripts_now < 2; scripts_now++) {
        for (uint32_t i = 0; i < present->count && status == MCAM_OK; i++) {
            Source *source = present->items[i];
            const bool is_due = scripts_now ? (int)source->kind < SCRIPT_KIND_COUNT : source->kind == FILE_LIB;
            status = is_due && source->mod_id == mod_state->mod_id ? load_into(mod_state, source, must_restart, error)
                                                                   : MCAM_OK;
        }
    }
    mod_state->digest = sources_digest(mod_state->sources, mod_state->mod_id);
    return status;
}

/* Leaves null in `result` when it has to be tried again. */
static mcam_status build_mod_state(Scripts *scripts, uint64_t mod_id, ModState **result, Error *error)
{
    *result = NULL;
    ModState *mod_state = memory_allocate(scripts->allocator, sizeof *mod_state);
    if (!mod_state) {
        return error_no_memory(error);
    }
    *mod_state = (ModState){.scripts = scripts, .sources = &scripts->sources, .mod_id = mod_id};
    bool must_restart = false;
    mcam_status status = sandbox_create(scripts->allocator, scripts->sources.log, scripts->limits, mod_state,
                                        &mod_state->sandbox, error);
    if (status == MCAM_OK) {
        sandbox_watch_lines(mod_state->sandbox, scripts->line_watcher);
        status = fill_mod_state(mod_state, &must_restart, error);
    }
    if (status == MCAM_OK && !must_restart) {
        *result = mod_state;
    } else {
        destroy_mod_state(scripts->allocator, mod_state);
    }
    return status;
}

/* Makes the state at `index` current, and says whether that took a build. */
static mcam_status refresh_mod_state(Scripts *scripts, ModStateList *next, uint32_t index, uint64_t mod_id,
                                     bool *has_built, Error *error)
{
    ModState *old = find_mod_state(&scripts->mod_states, mod_id);
    if (index == next->count) {
        if (!ARRAY_RESERVE(scripts->allocator, next, (size_t)index + 1)) {
            return error_no_memory(error);
        }
        next->items[next->count++] = NULL;
    }
    ModState **place = &next->items[index];
    if (*place && mod_state_is_current(*place)) {
        return MCAM_OK;
    }
    destroy_mod_state(scripts->allocator, *place == old ? NULL : *place);
    *place = NULL;
    mcam_status status = MCAM_OK;
    while (!*place && status == MCAM_OK) {
        /* After a bad save the last good texts are back in use, and the old state with its upvalues can stay. */
        if (old && mod_state_is_current(old)) {
            *place = old;
            break;
        }
        status = build_mod_state(scripts, mod_id, place, error);
        *has_built = true;
        if (*place && old && mod_state_is_current(old)) {
            destroy_mod_state(scripts->allocator, *place);
            *place = old;
        }
    }
    return status;
}

/* A failure in one state can change what another should hold, but texts only ever fail, so this ends. */
static mcam_status refresh_mod_states(Scripts *scripts, ModStateList *next, Error *error)
{
    const SourceList *present = &scripts->sources.present;
    mcam_status status = MCAM_OK;
    for (bool has_built = true; has_built && status == MCAM_OK;) {
        has_built = false;
        uint32_t index = 0;
        for (uint32_t i = 0; i < present->count && status == MCAM_OK; i++) {
            const uint64_t mod_id = present->items[i]->mod_id;
            if (i == 0 || mod_id != present->items[i - 1]->mod_id) {
                status = refresh_mod_state(scripts, next, index++, mod_id, &has_built, error);
            }
        }
    }
    return status;
}

static bool reserve_active(Scripts *scripts)
{
    size_t counts[SCRIPT_KIND_COUNT] = {0};
    for (uint32_t i = 0; i < scripts->sources.present.count; i++) {
        const int kind = (int)scripts->sources.present.items[i]->kind;
        const size_t wanted = kind < SCRIPT_KIND_COUNT ? ++counts[kind] : 0;
        if (wanted > 0 && !ARRAY_RESERVE(scripts->allocator, &scripts->active[kind], wanted)) {
            return false;
        }
    }
    return true;
}

static void list_active(Scripts *scripts, const ModStateList *mod_states)
{
    const Sources *sources = &scripts->sources;
    for (uint32_t i = 0; i < sources->all.count; i++) {
        sources->all.items[i]->script = NULL;
    }
    for (uint32_t i = 0; i < mod_states->count; i++) {
        for (Script *script = mod_states->items[i]->first_script; script; script = script->next) {
            script_source(script)->script = script;
        }
    }
    for (int kind = 0; kind < SCRIPT_KIND_COUNT; kind++) {
        scripts->active[kind].count = 0;
    }
    for (uint32_t i = 0; i < sources->present.count; i++) {
        const Source *source = sources->present.items[i];
        if (source->script && sources_find(sources, source->kind, source->name.text, UINT32_MAX) == source) {
            ScriptList *active = &scripts->active[source->kind];
            active->items[active->count++] = source->script;
        }
    }
}

/* It may fail with the new scripts in place, when there was no memory to carry some self.state across. */
static mcam_status rebuild(Scripts *scripts, Error *error)
{
    ModStateList next = {0};
    mcam_status status = refresh_mod_states(scripts, &next, error);
    status = status == MCAM_OK && !reserve_active(scripts) ? error_no_memory(error) : status;
    scripts->needs_rebuild = status != MCAM_OK;
    if (status != MCAM_OK) {
        discard_mod_states(scripts->allocator, &next, &scripts->mod_states);
        return status;
    }
    list_active(scripts, &next);
    for (CameraScripts *camera = scripts->cameras; camera; camera = camera->next) {
        status = camera_scripts_migrate(camera) ? status : error_no_memory(error);
    }
    discard_mod_states(scripts->allocator, &scripts->mod_states, &next);
    scripts->mod_states = next;
    sources_sweep(&scripts->sources);
    scripts->generation++;
    scripts->params_version++;
    return status;
}

mcam_status scripts_sync(Scripts *scripts, const Library *library, Error *error)
{
    scripts->names.library = library;
    scripts->names.seen.count = 0;
    mcam_status status = sources_sync(&scripts->sources, library) ? rebuild(scripts, error) : error_no_memory(error);
    status = status == MCAM_OK ? tuning_read(scripts, error) : status;
    scripts->needs_rebuild = status != MCAM_OK;
    if (status == MCAM_OK) {
        tuning_review(scripts);
        scripts->params_version++;
    }
    return status;
}

bool scripts_fail(Scripts *scripts, Source *culprit, const char *message)
{
    sources_fail(&scripts->sources, culprit, message);
    Error error;
    const mcam_status status = rebuild(scripts, &error);
    if (!scripts->needs_rebuild) {
        tuning_review(scripts);
    }
    return status == MCAM_OK;
}

size_t scripts_memory(const Scripts *scripts, uint64_t mod_id)
{
    const ModState *mod_state = find_mod_state(&scripts->mod_states, mod_id);
    return mod_state ? sandbox_memory(mod_state->sandbox) : 0;
}

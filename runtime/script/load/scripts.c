/* Building Lua states, and building again those that a change has reached. */
#include "script/load/scripts.h"

#include "script/bind/bind.h"
#include "script/define/define.h"
#include "script/run/instance.h"

void scripts_init(Scripts *scripts, const Allocator *allocator, const Log *log, SandboxLimits limits)
{
    *scripts = (Scripts){
        .allocator = allocator, .limits = limits, .sources = {.allocator = allocator, .log = log}, .stamp = 1};
}

static void destroy_realm(const Allocator *allocator, Realm *realm)
{
    if (realm) {
        sandbox_destroy(realm->sandbox);
        memory_free(allocator, realm);
    }
}

static Realm *find_realm(const RealmList *realms, uint64_t mod_id)
{
    for (uint32_t i = 0; i < realms->count; i++) {
        if (realms->items[i] && realms->items[i]->mod_id == mod_id) {
            return realms->items[i];
        }
    }
    return NULL;
}

/* Frees a list, and the realms in it that are not in the other. */
static void discard_realms(const Allocator *allocator, RealmList *realms, const RealmList *kept)
{
    for (uint32_t i = 0; i < realms->count; i++) {
        Realm *realm = realms->items[i];
        if (realm && realm != find_realm(kept, realm->mod_id)) {
            destroy_realm(allocator, realm);
        }
    }
    ARRAY_FREE(allocator, realms);
}

void scripts_free(Scripts *scripts)
{
    instances_free(scripts);
    discard_realms(scripts->allocator, &scripts->realms, &(RealmList){0});
    for (int kind = 0; kind < SCRIPT_KIND_COUNT; kind++) {
        ARRAY_FREE(scripts->allocator, &scripts->winners[kind]);
    }
    overrides_free(&scripts->set, scripts->allocator);
    tuning_free(&scripts->tuning, scripts->allocator);
    sources_free(&scripts->sources);
}

static int load_file(lua_State *lua)
{
    Source *source = lua_touserdata(lua, 1);
    if (source->kind == FILE_LIB) {
        realm_load(lua, source);
        return 0;
    }
    Script *script = define_script(lua, source);
    script->next = realm_of(lua)->first_script;
    realm_of(lua)->first_script = script;
    return 0;
}

/* Tries a file's texts in turn. `is_spoilt` says that another file had to go, or changed its kind, so that what the
 * state already holds may be wrong. */
static mcam_status load_into(Realm *realm, Source *source, bool *is_spoilt, Error *error)
{
    realm->sandbox->path = source->path;
    realm->sandbox->random = &realm->load_random;
    while (source_version(source) && !*is_spoilt) {
        const mcam_status status = sandbox_run(realm->sandbox, load_file, source, error);
        if (status != MCAM_ERROR_SCRIPT) {
            return status;
        }
        Source *culprit = realm->is_mistaken ? NULL : realm_blame(realm, source, error->text);
        if (culprit) {
            sources_fail(realm->sources, culprit, error->text);
        }
        *is_spoilt = culprit != source;
    }
    return MCAM_OK;
}

static mcam_status fill_realm(Realm *realm, bool *is_spoilt, Error *error)
{
    const SourceList *present = &realm->sources->present;
    mcam_status status = sandbox_run(realm->sandbox, bind_open, NULL, error);
    if (status == MCAM_ERROR_SCRIPT) {
        return error_set(error, MCAM_ERROR_LIMIT, "the runtime's limits leave no room for a Lua state: %s",
                         error->text);
    }
    /* Libraries go first, so that one which is broken is reported as itself. */
    for (int scripts_now = 0; scripts_now < 2; scripts_now++) {
        for (uint32_t i = 0; i < present->count && status == MCAM_OK; i++) {
            Source *source = present->items[i];
            const bool is_due = scripts_now ? (int)source->kind < SCRIPT_KIND_COUNT : source->kind == FILE_LIB;
            status = is_due && source->mod_id == realm->mod_id ? load_into(realm, source, is_spoilt, error) : MCAM_OK;
        }
    }
    realm->digest = sources_digest(realm->sources, realm->mod_id);
    return status;
}

/* Leaves null in `result` when it has to be tried again. */
static mcam_status build_realm(Scripts *scripts, uint64_t mod_id, Realm **result, Error *error)
{
    *result = NULL;
    Realm *realm = memory_allocate(scripts->allocator, sizeof *realm);
    if (!realm) {
        return error_no_memory(error);
    }
    *realm = (Realm){.scripts = scripts, .sources = &scripts->sources, .mod_id = mod_id};
    bool is_spoilt = false;
    mcam_status status =
        sandbox_create(scripts->allocator, scripts->sources.log, scripts->limits, realm, &realm->sandbox, error);
    status = status == MCAM_OK ? fill_realm(realm, &is_spoilt, error) : status;
    if (status == MCAM_OK && !is_spoilt) {
        *result = realm;
    } else {
        destroy_realm(scripts->allocator, realm);
    }
    return status;
}

/* Makes the realm at `index` current, and says whether that took a build. */
static mcam_status refresh_realm(Scripts *scripts, RealmList *next, uint32_t index, uint64_t mod_id, bool *has_built,
                                 Error *error)
{
    Realm *old = find_realm(&scripts->realms, mod_id);
    if (index == next->count) {
        if (!ARRAY_RESERVE(scripts->allocator, next, (size_t)index + 1)) {
            return error_no_memory(error);
        }
        next->items[next->count++] = NULL;
    }
    Realm **place = &next->items[index];
    if (*place && realm_is_current(*place)) {
        return MCAM_OK;
    }
    destroy_realm(scripts->allocator, *place == old ? NULL : *place);
    *place = NULL;
    mcam_status status = MCAM_OK;
    while (!*place && status == MCAM_OK) {
        /* After a bad save the last good texts are back in use, and the old state with its upvalues can stay. */
        if (old && realm_is_current(old)) {
            *place = old;
            break;
        }
        status = build_realm(scripts, mod_id, place, error);
        *has_built = true;
        if (*place && old && realm_is_current(old)) {
            destroy_realm(scripts->allocator, *place);
            *place = old;
        }
    }
    return status;
}

/* A failure in one realm can change what another should hold, but texts only ever fail, so this ends. */
static mcam_status refresh_realms(Scripts *scripts, RealmList *next, Error *error)
{
    const SourceList *present = &scripts->sources.present;
    mcam_status status = MCAM_OK;
    for (bool has_built = true; has_built && status == MCAM_OK;) {
        has_built = false;
        uint32_t index = 0;
        for (uint32_t i = 0; i < present->count && status == MCAM_OK; i++) {
            const uint64_t mod_id = present->items[i]->mod_id;
            if (i == 0 || mod_id != present->items[i - 1]->mod_id) {
                status = refresh_realm(scripts, next, index++, mod_id, &has_built, error);
            }
        }
    }
    return status;
}

static bool reserve_winners(Scripts *scripts)
{
    size_t counts[SCRIPT_KIND_COUNT] = {0};
    for (uint32_t i = 0; i < scripts->sources.present.count; i++) {
        const int kind = (int)scripts->sources.present.items[i]->kind;
        const size_t wanted = kind < SCRIPT_KIND_COUNT ? ++counts[kind] : 0;
        if (wanted > 0 && !ARRAY_RESERVE(scripts->allocator, &scripts->winners[kind], wanted)) {
            return false;
        }
    }
    return true;
}

static void list_winners(Scripts *scripts, const RealmList *realms)
{
    const Sources *sources = &scripts->sources;
    for (uint32_t i = 0; i < sources->all.count; i++) {
        sources->all.items[i]->script = NULL;
    }
    for (uint32_t i = 0; i < realms->count; i++) {
        for (Script *script = realms->items[i]->first_script; script; script = script->next) {
            script_source(script)->script = script;
        }
    }
    for (int kind = 0; kind < SCRIPT_KIND_COUNT; kind++) {
        scripts->winners[kind].count = 0;
    }
    for (uint32_t i = 0; i < sources->present.count; i++) {
        const Source *source = sources->present.items[i];
        if (source->script && sources_find(sources, source->kind, source->name.text, UINT32_MAX) == source) {
            ScriptList *winners = &scripts->winners[source->kind];
            winners->items[winners->count++] = source->script;
        }
    }
}

static mcam_status rebuild(Scripts *scripts, Error *error)
{
    RealmList next = {0};
    mcam_status status = refresh_realms(scripts, &next, error);
    status = status == MCAM_OK && !reserve_winners(scripts) ? error_no_memory(error) : status;
    scripts->is_unsettled = status != MCAM_OK;
    if (status != MCAM_OK) {
        discard_realms(scripts->allocator, &next, &scripts->realms);
        return status;
    }
    list_winners(scripts, &next);
    instances_migrate(scripts);
    discard_realms(scripts->allocator, &scripts->realms, &next);
    scripts->realms = next;
    sources_sweep(&scripts->sources);
    scripts->generation++;
    scripts->stamp++;
    return MCAM_OK;
}

mcam_status scripts_sync(Scripts *scripts, const Library *library, Error *error)
{
    mcam_status status = sources_sync(&scripts->sources, library) ? rebuild(scripts, error) : error_no_memory(error);
    status = status == MCAM_OK ? tuning_read(scripts, error) : status;
    scripts->is_unsettled = status != MCAM_OK;
    if (status == MCAM_OK) {
        tuning_review(scripts);
        scripts->stamp++;
    }
    return status;
}

void scripts_fail(Scripts *scripts, const Script *script, const char *message)
{
    sources_fail(&scripts->sources, realm_blame(script->realm, script_source(script), message), message);
    Error error;
    if (rebuild(scripts, &error) == MCAM_OK) {
        tuning_review(scripts);
    } else {
        scripts->was_refused = true;
    }
}

size_t scripts_memory(const Scripts *scripts, uint64_t mod_id)
{
    const Realm *realm = find_realm(&scripts->realms, mod_id);
    return realm ? sandbox_memory(realm->sandbox) : 0;
}

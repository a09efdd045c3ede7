/* A tuning.lua is { SCRIPT = { PARAM = { value = V, default = D } } }, where a bare V will do for the last table. */
#include "math/random.h"
#include "script/data/plain.h"
#include "script/data/reader.h"
#include "script/load/scripts.h"

void tuning_free(Tuning *tuning, const Allocator *allocator)
{
    overrides_free(&tuning->filed, allocator);
    overrides_free(&tuning->live, allocator);
    ARRAY_FREE(allocator, &tuning->warned);
    ARRAY_FREE(allocator, &tuning->saves);
}

static bool has_fields_alone(const mcam_value *value)
{
    return value->type == MCAM_TABLE && (value->as.table.count == 0 || value->as.table.entries[0].key);
}

static mcam_status refuse_shape(const Source *source, const mcam_value *value, Error *error)
{
    const bool has_stray_number = value->type == MCAM_TABLE && value->as.table.count > 1 &&
                                  value->as.table.entries[0].type == MCAM_NUMBER && !value->as.table.entries[0].key;
    return error_set(error, MCAM_ERROR_SCRIPT,
                     "%s:%d: tuning must be like: return { third_person = { fov = { value = 60, default = 50.5 } } }%s",
                     source->path, value->line > 0 ? value->line : 1, decimal_comma_hint(has_stray_number));
}

/* A name that no loaded script has is kept as it was written, so that a save does not lose it. */
static mcam_status take_script(Scripts *scripts, const Source *source, const mcam_value *params, Error *error)
{
    Override override = {.kind = FILE_TUNING, .mod_id = source->mod_id};
    const char *name = NULL;
    const bool is_known = sources_identify(&scripts->sources, params->key, &override.kind, &name);
    if (!has_fields_alone(params) || !name_set(&override.script, is_known ? name : params->key)) {
        return refuse_shape(source, params, error);
    }
    for (uint32_t i = 0; i < params->as.table.count; i++) {
        const mcam_value *entry = &params->as.table.entries[i];
        const bool is_bare = !has_fields_alone(entry) && !mcam_field(entry, "value");
        override.value = (mcam_value *)(is_bare ? entry : mcam_field(entry, "value"));
        override.was_default = (mcam_value *)mcam_field(entry, "default");
        const uint32_t field_count = override.was_default ? 2 : 1;
        if (!override.value || (!is_bare && entry->as.table.count != field_count) ||
            !name_set(&override.param, entry->key)) {
            return refuse_shape(source, entry, error);
        }
        if (!overrides_add(&scripts->tuning.filed, scripts->allocator, &override)) {
            return error_no_memory(error);
        }
    }
    return MCAM_OK;
}

static mcam_status read_version(Scripts *scripts, const Source *source, const SourceVersion *version, Error *error)
{
    Overrides *filed = &scripts->tuning.filed;
    const uint32_t before = filed->count;
    mcam_value *data = NULL;
    mcam_status status = plain_parse(scripts->allocator, scripts->sources.log, scripts->limits, source->path,
                                     version->text, version->length, &data, error);
    if (status == MCAM_OK && !has_fields_alone(data)) {
        status = refuse_shape(source, data, error);
    }
    for (uint32_t i = 0; status == MCAM_OK && i < data->as.table.count; i++) {
        status = take_script(scripts, source, &data->as.table.entries[i], error);
    }
    while (status != MCAM_OK && filed->count > before) {
        overrides_remove(filed, scripts->allocator, filed->count - 1);
    }
    memory_free(scripts->allocator, data);
    return status;
}

static void drop_live(Scripts *scripts, bool saved)
{
    Overrides *live = &scripts->tuning.live;
    for (uint32_t i = live->count; i-- > 0;) {
        if ((live->items[i].mod_id != 0) == saved) {
            overrides_remove(live, scripts->allocator, i);
        }
    }
    scripts->params_version++;
}

void tuning_revert(Scripts *scripts)
{
    drop_live(scripts, false);
}

mcam_status tuning_read(Scripts *scripts, Error *error)
{
    overrides_free(&scripts->tuning.filed, scripts->allocator);
    uint64_t digest = 0;
    for (uint32_t i = 0; i < scripts->sources.present.count; i++) {
        Source *source = scripts->sources.present.items[i];
        SourceVersion *version = NULL;
        while (source->kind == FILE_TUNING && (version = source_version(source)) != NULL) {
            const mcam_status status = read_version(scripts, source, version, error);
            if (status == MCAM_OK) {
                version->has_run = true;
                digest = random_branch(digest, version->revision);
                break;
            }
            if (status == MCAM_ERROR_MEMORY) {
                return status;
            }
            sources_fail(&scripts->sources, source, error->text);
        }
    }
    if (digest != scripts->tuning.digest) {
        drop_live(scripts, true);
    }
    scripts->tuning.digest = digest;
    return MCAM_OK;
}

const Source *tuning_file(const Scripts *scripts, uint64_t mod_id)
{
    for (uint32_t i = 0; i < scripts->sources.present.count; i++) {
        const Source *source = scripts->sources.present.items[i];
        if (source->kind == FILE_TUNING && source->mod_id == mod_id) {
            return source;
        }
    }
    return NULL;
}

static void warn_once(Scripts *scripts, const Override *override, const char *problem)
{
    const Source *file = override->mod_id ? tuning_file(scripts, override->mod_id) : NULL;
    const int line = override->value && override->value->line > 0 ? override->value->line : 1;
    Error place = {0};
    if (file) {
        error_set(&place, MCAM_OK, "%s:%d: ", file->path, line);
    }
    Error warning;
    error_set(&warning, MCAM_OK, "%sthe tuned value of %s.%s is dropped: %s", place.text, override->script.text,
              override->param.text, problem);
    Tuning *tuning = &scripts->tuning;
    const uint32_t hash = name_hash(warning.text);
    for (uint32_t i = 0; file && i < tuning->warned.count; i++) {
        if (tuning->warned.items[i] == hash) {
            return;
        }
    }
    uint32_t *added = file ? ARRAY_PUSH(scripts->allocator, &tuning->warned) : NULL;
    if (added) {
        *added = hash;
    }
    log_write(scripts->sources.log, MCAM_LOG_WARNING, "%s", warning.text);
}

static void review(Scripts *scripts, Override *override)
{
    const Script *script =
        override->kind == FILE_TUNING
            ? NULL
            : scripts_find_for_param(scripts, override->kind, override->script.text, override->param.text);
    const Param *param = script ? script_param(script, override->param.text) : NULL;
    char problem[MESSAGE_CAPACITY];
    Suggestion suggestion;
    Error why = {0};
    override->is_outdated = false;
    if (override->kind == FILE_TUNING) {
        error_set(&why, MCAM_OK, "there is no such script%s",
                  sources_hint(&scripts->sources, FILE_MODE, override->script.text, &suggestion));
    } else if (script && !param) {
        error_set(&why, MCAM_OK, "there is no such param%s",
                  script_param_hint(script, override->param.text, &suggestion));
    } else if (param && override->was_default && !value_equal(override->was_default, param->default_value) &&
               !value_equal(override->was_default, param->former_default)) {
        const Source *owner = script->lineage[param->owner];
        const Source *file = tuning_file(scripts, override->mod_id);
        override->is_outdated = !file || owner->order <= file->order;
        error_set(&why, MCAM_OK, "its default has changed in %s", owner->path);
    } else if (param && override->value && param_refuses(param, override->value, problem)) {
        error_set(&why, MCAM_OK, "it %s", problem);
    }
    const bool was_idle = override->is_idle;
    override->is_idle = why.text[0] != '\0';
    if (override->is_idle && !was_idle && override->value) {
        warn_once(scripts, override, why.text);
    }
}

void tuning_review(Scripts *scripts)
{
    for (uint32_t i = 0; i < scripts->tuning.filed.count; i++) {
        review(scripts, &scripts->tuning.filed.items[i]);
    }
    for (uint32_t i = 0; i < scripts->tuning.live.count; i++) {
        review(scripts, &scripts->tuning.live.items[i]);
    }
}

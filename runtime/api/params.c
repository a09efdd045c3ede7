/* Reading, setting and tuning params. */
#include "api/camera.h"

static bool is_no_camera(mcam_camera_id camera)
{
    return camera.index == 0 && camera.generation == 0;
}

/* Tools get each type in one form, however it was written. */
static const mcam_value *show(mcam_runtime *runtime, ValueBox *box, const Param *param, const mcam_value *value)
{
    vec3s vector;
    const bool is_vector = vec3_from_value(value, &vector);
    mcam_value plain = is_vector ? mcam_vector(NULL, vec3_to_public(vector)) : *value;
    plain.key = NULL;
    const mcam_value pair[] = {mcam_number(NULL, 0), plain};
    const mcam_value key = mcam_table(NULL, pair, 2);
    const mcam_value flat = mcam_table(NULL, &key, 1);
    const bool is_flat = param->type == MCAM_PARAM_CURVE && plain.type != MCAM_TABLE;
    return value_box_store(box, &runtime->allocator, is_flat ? &flat : &plain) ? box->value : NULL;
}

const mcam_param_info *mcam_get_param(mcam_runtime *runtime, mcam_camera_id camera, const char *script, uint32_t index)
{
    const HostCamera *found = is_no_camera(camera) ? NULL : host_camera_find(runtime, camera, __func__);
    FileKind kind = FILE_MODE;
    const char *name = NULL;
    if (!script || (!found && !is_no_camera(camera)) || !runtime_can_answer(runtime, __func__) ||
        !sources_identify(&runtime->scripts.sources, script, &kind, &name)) {
        return NULL;
    }
    const Script *named = scripts_find(&runtime->scripts, kind, name);
    if (!named || index >= named->param_count) {
        return NULL;
    }
    const Param *param = &named->params[index];
    mcam_param_info *info = &runtime->info.param;
    mcam_param_source from = MCAM_FROM_SCRIPT;
    const mcam_value *value =
        scripts_param_value(&runtime->scripts, found ? &found->camera.scripts.set : NULL, named, param, &from);
    *info = (mcam_param_info){
        .size = sizeof *info,
        .name = param->name.text,
        .help = param->help,
        .owner = named->lineage[param->owner]->name.text,
        .type = param->type,
        .source = from,
        .value = show(runtime, &runtime->shown[0], param, value),
        .default_value = show(runtime, &runtime->shown[1], param, param->default_value),
        .min = param->min,
        .max = param->max,
        .choices = param->choices,
        .over = param->over,
        .advanced = param->is_advanced,
    };
    if (!info->value || !info->default_value) {
        error_no_memory(&runtime->error);
        return NULL;
    }
    return info;
}

static mcam_status prepare(mcam_runtime *runtime, const char *name, const mcam_value *value, Override *override,
                           const Param **param)
{
    mcam_status status = runtime_sync(runtime);
    *override = (Override){.value = (mcam_value *)value};
    status = status == MCAM_OK ? scripts_find_param(&runtime->scripts, name, override, param, &runtime->error) : status;
    if (status != MCAM_OK || !value) {
        return status;
    }
    char problem[MESSAGE_CAPACITY];
    const char *fault = value_fault(value);
    fault = !fault && *param && param_refuses(*param, value, problem) ? problem : fault;
    return fault ? error_set(&runtime->error, MCAM_ERROR_ARGUMENT, "%s %s", name, fault) : MCAM_OK;
}

static mcam_status commit(mcam_runtime *runtime, Overrides *overrides, const Override *override, bool withdraw)
{
    runtime->scripts.params_version++;
    const bool is_done = overrides_replace(overrides, &runtime->allocator, override, withdraw);
    return is_done ? MCAM_OK : error_no_memory(&runtime->error);
}

mcam_status mcam_set_param(mcam_runtime *runtime, mcam_camera_id camera, const char *name, const mcam_value *value)
{
    REQUIRE(runtime, name, "the name must not be null");
    HostCamera *found = is_no_camera(camera) ? NULL : host_camera_find(runtime, camera, __func__);
    if (!found && !is_no_camera(camera)) {
        return MCAM_ERROR_STALE_ID;
    }
    Override override;
    const Param *param = NULL;
    const mcam_status status = prepare(runtime, name, value, &override, &param);
    return status == MCAM_OK
               ? commit(runtime, found ? &found->camera.scripts.set : &runtime->scripts.set, &override, !value)
               : status;
}

mcam_status mcam_tune_param(mcam_runtime *runtime, const char *name, const mcam_value *value)
{
    REQUIRE(runtime, name, "the name must not be null");
    Override override;
    const Param *param = NULL;
    const mcam_status status = prepare(runtime, name, value, &override, &param);
    if (status != MCAM_OK) {
        return status;
    }
    if (!param) {
        return error_set(&runtime->error, MCAM_ERROR_SCRIPT, "%s cannot be tuned while its script does not load", name);
    }
    override.was_default = (mcam_value *)param->default_value;
    return commit(runtime, &runtime->scripts.tuning.live, &override, false);
}

typedef mcam_status TuningWriter(Scripts *scripts, const Mod *mod, Error *error);

static mcam_status write_in_mod(mcam_runtime *runtime, const char *mod, TuningWriter *writer)
{
    const mcam_status status = runtime_sync(runtime);
    const Mod *found = NULL;
    for (uint32_t i = 0; status == MCAM_OK && (found = library_mod(runtime->library, i)) != NULL; i++) {
        if (!found->loaded || !name_is(&found->name, mod)) {
            continue;
        }
        if (!found->is_disk_folder) {
            return error_set(&runtime->error, MCAM_ERROR_FILE,
                             "the mod '%s' is not a folder on disk, so tuning cannot be saved in it", mod);
        }
        return writer(&runtime->scripts, found, &runtime->error);
    }
    return status != MCAM_OK ? status
                             : error_set(&runtime->error, MCAM_ERROR_NOT_FOUND, "no mod named '%s' is loaded", mod);
}

mcam_status mcam_save_tuning(mcam_runtime *runtime, const char *mod)
{
    REQUIRE(runtime, mod, "the mod's name must not be null");
    return write_in_mod(runtime, mod, tuning_save);
}

mcam_status mcam_share_tuning(mcam_runtime *runtime, const char *mod)
{
    REQUIRE(runtime, mod, "the mod's name must not be null");
    const mcam_status status = library_ignore_shared_tuning(runtime->library, &runtime->error);
    return status == MCAM_OK ? write_in_mod(runtime, mod, tuning_share) : status;
}

mcam_status mcam_revert_tuning(mcam_runtime *runtime)
{
    REQUIRE_RUNTIME(runtime);
    tuning_revert(&runtime->scripts);
    return MCAM_OK;
}

float mcam_sample_curve(const mcam_value *curve, float x)
{
    CurveKey keys[CURVE_MAX_KEYS];
    uint32_t count = 0;
    bool of_vectors = false;
    if (!curve || value_fault(curve) || curve_from_value(curve, keys, &count, &of_vectors)) {
        return 0;
    }
    return curve_sample(keys, count, x).x;
}

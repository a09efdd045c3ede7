#include "script/load/overrides.h"

bool overrides_add(Overrides *overrides, const Allocator *allocator, const Override *override)
{
    Override copy = *override;
    copy.value = override->value ? value_copy(allocator, override->value) : NULL;
    copy.was_default = override->was_default ? value_copy(allocator, override->was_default) : NULL;
    const bool is_whole = (copy.value || !override->value) && (copy.was_default || !override->was_default);
    if (!is_whole || !ARRAY_RESERVE(allocator, overrides, (size_t)overrides->count + 1)) {
        memory_free(allocator, copy.value);
        memory_free(allocator, copy.was_default);
        return false;
    }
    overrides->items[overrides->count++] = copy;
    return true;
}

void overrides_remove(Overrides *overrides, const Allocator *allocator, uint32_t index)
{
    memory_free(allocator, overrides->items[index].value);
    memory_free(allocator, overrides->items[index].was_default);
    ARRAY_REMOVE(overrides, index);
}

void overrides_free(Overrides *overrides, const Allocator *allocator)
{
    while (overrides->count > 0) {
        overrides_remove(overrides, allocator, overrides->count - 1);
    }
    ARRAY_FREE(allocator, overrides);
}

bool overrides_replace(Overrides *overrides, const Allocator *allocator, const Override *override, bool withdraw)
{
    const uint32_t older = overrides->count;
    if (!withdraw && !overrides_add(overrides, allocator, override)) {
        return false;
    }
    for (uint32_t i = older; i-- > 0;) {
        if (override_is_like(&overrides->items[i], override) && overrides->items[i].mod_id == override->mod_id) {
            overrides_remove(overrides, allocator, i);
        }
    }
    return true;
}

const Override *overrides_find(const Overrides *overrides, const Source *source, const Param *param)
{
    for (uint32_t i = overrides->count; i-- > 0;) {
        const Override *override = &overrides->items[i];
        char problem[MESSAGE_CAPACITY];
        if (name_equal(&override->param, &param->name) && override->kind == source->kind && !override->is_idle &&
            source_is_named(source, override->script.text) &&
            !(override->value && param_refuses(param, override->value, problem))) {
            return override;
        }
    }
    return NULL;
}

static bool descends_from(const Script *script, const char *name)
{
    for (uint32_t i = 0; i < script->lineage_count; i++) {
        if (source_is_named(script->lineage[i], name)) {
            return true;
        }
    }
    return false;
}

bool adjustment_reaches(const Adjustment *adjustment, const Script *script)
{
    return adjustment->kind == (int)script->kind && descends_from(script, adjustment->script.text);
}

Adjusted adjustments_for(const Commands *commands, const Script *script, const Param *param)
{
    Adjusted adjusted = {.factor = 1};
    for (uint32_t i = 0; i < commands->adjustments.count; i++) {
        const Adjustment *adjustment = &commands->adjustments.items[i];
        if (name_equal(&adjustment->param, &param->name) && adjustment_reaches(adjustment, script)) {
            adjusted.factor = glm_clamp(adjusted.factor * adjustment->factor, -1e7F, 1e7F);
            adjusted.sum = glms_vec3_add(adjusted.sum, adjustment->sum);
        }
    }
    return adjusted;
}

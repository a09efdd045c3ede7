/* Finding scripts, params, values and transitions by name. */
#include "script/load/scripts.h"

Script *scripts_find(const Scripts *scripts, FileKind kind, const char *name)
{
    const ScriptList *active = &scripts->active[kind];
    for (uint32_t i = 0; i < active->count; i++) {
        if (name_is(&script_source(active->items[i])->name, name)) {
            return active->items[i];
        }
    }
    const Source *source = sources_find(&scripts->sources, kind, name, UINT32_MAX);
    return source ? source->script : NULL;
}

Script *scripts_find_for_param(const Scripts *scripts, FileKind kind, const char *name, const char *param)
{
    const SourceList *present = &scripts->sources.present;
    for (uint32_t i = present->count; kind == FILE_CHOOSER && i-- > 0;) {
        const Source *source = present->items[i];
        if (source->kind == kind && source->script && source_is_named(source, name) &&
            script_param(source->script, param)) {
            return source->script;
        }
    }
    return scripts_find(scripts, kind, name);
}

static mcam_status refuse_script(const Scripts *scripts, const char *name, Error *error)
{
    Suggestion suggestion;
    suggestion_begin(&suggestion, name);
    for (uint32_t i = 0; i < scripts->sources.present.count; i++) {
        const Source *source = scripts->sources.present.items[i];
        if ((int)source->kind < SCRIPT_KIND_COUNT) {
            suggestion_offer(&suggestion, source->name.text);
        }
    }
    return error_set(error, MCAM_ERROR_NOT_FOUND, "there is no script '%s'%s", name, suggestion_hint(&suggestion));
}

mcam_status scripts_find_param(const Scripts *scripts, const char *name, Override *override, const Param **param,
                               Error *error)
{
    const char *dot = strrchr(name, '.');
    char script_name[MCAM_MAX_NAME + 1];
    *param = NULL;
    if (!dot || dot - name > MCAM_MAX_NAME || !name_set(&override->param, dot + 1)) {
        return error_set(error, MCAM_ERROR_ARGUMENT, "'%.200s' is not SCRIPT.PARAM, as in third_person.fov", name);
    }
    memcpy(script_name, name, (size_t)(dot - name));
    script_name[dot - name] = '\0';
    const char *rest = NULL;
    if (!sources_identify(&scripts->sources, script_name, &override->kind, &rest)) {
        return refuse_script(scripts, script_name, error);
    }
    name_set(&override->script, rest);
    const Script *script = scripts_find_for_param(scripts, override->kind, rest, dot + 1);
    *param = script ? script_param(script, dot + 1) : NULL;
    if (script && !*param) {
        Suggestion suggestion;
        return error_set(error, MCAM_ERROR_NOT_FOUND, "the %s '%s' has no param '%s'%s",
                         script_kinds[script->kind].name, rest, dot + 1,
                         script_param_hint(script, dot + 1, &suggestion));
    }
    return MCAM_OK;
}

/* An override of a parent's param reaches a child unless the child, or one between them, gives its own default. */
static const Override *find_override(const Overrides *first, const Overrides *second, const Script *script,
                                     const Param *param)
{
    for (uint32_t level = 0; level <= param->owner; level++) {
        const Override *found = first ? overrides_find(first, script->lineage[level], param) : NULL;
        found = found ? found : overrides_find(second, script->lineage[level], param);
        if (found && found->value) {
            return found;
        }
    }
    return NULL;
}

const mcam_value *scripts_param_value(const Scripts *scripts, const Overrides *own, const Script *script,
                                      const Param *param, mcam_param_source *from)
{
    const Override *set = find_override(own, &scripts->set, script, param);
    const Override *found = set ? set : find_override(&scripts->tuning.live, &scripts->tuning.filed, script, param);
    if (from) {
        const mcam_param_source overridden = set ? MCAM_FROM_HOST : MCAM_FROM_TUNING;
        *from = found ? overridden : MCAM_FROM_SCRIPT;
    }
    return found ? found->value : param->default_value;
}

/* 0 when it does not fit. Naming the mode to come counts for more than naming the one that goes. */
static int fit(const Transition *transition, const char *from, const char *to)
{
    if ((transition->from && strcmp(transition->from, from) != 0) ||
        (transition->to && strcmp(transition->to, to) != 0)) {
        return 0;
    }
    return 1 + (transition->from ? 1 : 0) + (transition->to ? 2 : 0);
}

const Blend *scripts_transition(const Scripts *scripts, const char *from, const char *to)
{
    const Blend *best = NULL;
    int best_fit = 1;
    for (uint32_t i = 0; i < scripts->active[FILE_RULE].count; i++) {
        const Script *rule = scripts->active[FILE_RULE].items[i];
        for (uint32_t j = 0; j < rule->as.transitions.count; j++) {
            const int level = fit(&rule->as.transitions.items[j], from, to);
            best = level >= best_fit ? &rule->as.transitions.items[j].blend : best;
            best_fit = level >= best_fit ? level : best_fit;
        }
    }
    return best;
}

static bool is_waited_for(const Scripts *scripts, WhenKind kind, const char *name)
{
    const SourceList *present = &scripts->sources.present;
    for (uint32_t i = 0; i < present->count; i++) {
        const Script *script = present->items[i]->script;
        for (uint32_t j = 0; script && j < script->when.count; j++) {
            if (script->when.terms[j].kind == kind && strcmp(script->when.terms[j].name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

void scripts_check_action(Scripts *scripts, const char *name)
{
    Suggestion suggestion;
    if (names_is_new(&scripts->names, scripts->allocator, "action", name) &&
        !names_has_action(&scripts->names, name, &suggestion) && !is_waited_for(scripts, WHEN_ACTION, name)) {
        log_write(scripts->sources.log, MCAM_LOG_WARNING, "the game pressed the action '%s', which no mod declares%s",
                  name, suggestion_hint(&suggestion));
    }
}

void scripts_check_motion(Scripts *scripts, const char *name)
{
    if (names_is_new(&scripts->names, scripts->allocator, "motion", name) && names_meant_motion(name) &&
        !is_waited_for(scripts, WHEN_MOTION, name)) {
        log_write(scripts->sources.log, MCAM_LOG_WARNING, "the game's motion '%s' is no stock one (did you mean '%s'?)",
                  name, names_meant_motion(name));
    }
}

/* Checking a sequence against the modes and the level, which are known only once it plays. */
#include <stdarg.h>
#include <stdio.h>

#include "script/run/shots.h"

typedef struct NameCheck {
    const CameraScripts *own;
    const Shot *shot;
    bool is_quiet;
    Error last;
} NameCheck;

static void report(NameCheck *check, int line, const char *format, ...) PRINTF_LIKE(3);

static void report(NameCheck *check, int line, const char *format, ...)
{
    char problem[MESSAGE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    error_set(&check->last, MCAM_OK, "%s:%d: %s", check->shot->path, line, problem);
    if (!check->is_quiet) {
        sources_report(&check->own->scripts->sources, check->last.text);
    }
}

static bool refuses_keys(const Param *param, const ShotCurve *curve, char problem[MESSAGE_CAPACITY])
{
    bool refuses = curve->choice && param_refuses(param, curve->choice, problem);
    for (uint32_t i = 0; i < curve->key_count && !refuses; i++) {
        const vec3s key = curve->keys[i].value;
        const mcam_value value = curve->of_vectors ? mcam_vector(NULL, vec3_to_public(key)) : mcam_number(NULL, key.x);
        /* A key is a float, which may lie a hair outside the limit that it was written as. */
        const bool is_on_limit = !curve->of_vectors && (key.x == (float)param->min || key.x == (float)param->max);
        refuses = !is_on_limit && param_refuses(param, &value, problem);
    }
    return refuses;
}

static void check_curve(NameCheck *check, const Script *mode, const ShotCurve *curve)
{
    const Param *param = script_param(mode, curve->name);
    char problem[MESSAGE_CAPACITY];
    if (!param) {
        Suggestion suggestion;
        suggestion_begin(&suggestion, curve->name);
        suggestion_offer_all(&suggestion, stock_channels);
        for (uint32_t i = 0; i < mode->param_count; i++) {
            suggestion_offer(&suggestion, mode->params[i].name.text);
        }
        report(check, curve->line, "the shot's mode has no param '%s'%s", curve->name, suggestion_hint(&suggestion));
    } else if (refuses_keys(param, curve, problem)) {
        report(check, curve->line, "the keys of '%s' %s", curve->name, problem);
    }
}

static bool offer(Suggestion *suggestion, const char *known, const char *name)
{
    suggestion_offer(suggestion, known);
    return strcmp(known, name) == 0;
}

/* Offers the names of what the level has of a kind. True when one is the very name. */
static bool level_has(const Scene *scene, const char *kind, const char *name, Suggestion *suggestion)
{
    const bool is_place = strcmp(kind, "place") == 0;
    const bool takes_actors = is_place || strcmp(kind, "actor") == 0;
    const mcam_marker_kind wanted = strcmp(kind, "path") == 0 ? MCAM_MARKER_PATH : MCAM_MARKER_POSE;
    suggestion_begin(suggestion, name);
    bool is_found = takes_actors && offer(suggestion, "subject", name);
    for (uint32_t i = 0; takes_actors && i < pool_end(&scene->actors); i++) {
        const Actor *actor = pool_at(&scene->actors, i);
        is_found = is_found || (actor && offer(suggestion, actor->name.text, name));
    }
    for (uint32_t i = 0; (is_place || !takes_actors) && i < pool_end(&scene->markers); i++) {
        const Marker *marker = pool_at(&scene->markers, i);
        is_found =
            is_found || (marker && (is_place || marker->kind == wanted) && offer(suggestion, marker->name.text, name));
    }
    return is_found;
}

static void check_arg(NameCheck *check, const Script *mode, const mcam_value *arg)
{
    const int line = check->shot->args_line;
    const char *key = arg->key ? arg->key : "";
    const char *kind = value_string(mode->args, key, NULL);
    Suggestion suggestion;
    if (!kind) {
        suggestion_begin(&suggestion, key);
        for (uint32_t i = 0; i < mode->args->as.table.count; i++) {
            suggestion_offer(&suggestion, mode->args->as.table.entries[i].key);
        }
        report(check, line, "the shot's mode has no arg '%s'%s", key,
               script_param(mode, key) ? " (a param goes in `keys`)" : suggestion_hint(&suggestion));
    } else if (strcmp(kind, "any") == 0 || arg->type == MCAM_NUMBER) {
        return;
    } else if (arg->type != MCAM_STRING) {
        report(check, line, "the arg '%s' must be a name (got %s)", key, value_type_name(arg));
    } else if (!level_has(check->own->camera->scene, kind, arg->as.string, &suggestion)) {
        const char *noun =
            strcmp(kind, "place") == 0 ? "marker or actor" : (strcmp(kind, "pose") == 0 ? "pose marker" : kind);
        report(check, line, "the level has no %s '%s'%s", noun, arg->as.string, suggestion_hint(&suggestion));
    }
}

static void check_shots(NameCheck *check, const Sequence *sequence)
{
    const Scripts *scripts = check->own->scripts;
    for (const Shot *shot = sequence->shots; shot < sequence->shots + sequence->shot_count; shot++) {
        const Script *mode = scripts_find(scripts, FILE_MODE, shot->mode);
        Suggestion suggestion;
        check->shot = shot;
        if (!sources_have(&scripts->sources, FILE_MODE, shot->mode)) {
            report(check, shot->mode_line, "there is no mode '%s'%s", shot->mode,
                   sources_hint(&scripts->sources, FILE_MODE, shot->mode, &suggestion));
        }
        for (uint32_t i = 0; mode && i < shot->curve_count; i++) {
            if (!shot->curves[i].is_channel) {
                check_curve(check, mode, &shot->curves[i]);
            }
        }
        for (uint32_t i = 0; mode && mode->args && shot->args && i < shot->args->as.table.count; i++) {
            check_arg(check, mode, &shot->args->as.table.entries[i]);
        }
    }
}

/* Every camera and every start checks, so what was said already is not said again. */
void sequence_check_names(const CameraScripts *own, const Script *script)
{
    Source *source = script_source(script);
    NameCheck check = {own, .is_quiet = true};
    check_shots(&check, &script->as.sequence);
    if (strcmp(source->fault, check.last.text) != 0) {
        snprintf(source->fault, sizeof source->fault, "%s", check.last.text);
        check.is_quiet = false;
        check_shots(&check, &script->as.sequence);
    }
}

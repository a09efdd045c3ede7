#include "script/run/shots.h"

#include <stdio.h>

const Script *find_sequence(const Scripts *scripts, const Name *name)
{
    return name_is_empty(name) ? NULL : scripts_find(scripts, FILE_SEQUENCE, name->text);
}

const Shot *instance_shot(const CameraScripts *own, const Instance *instance, double *time)
{
    const Script *script = find_sequence(own->scripts, &instance->shot.sequence);
    *time = clock_of(own->camera, script ? script : instance->script) - instance->shot.start;
    if (!script || instance->shot.index >= script->as.sequence.shot_count) {
        return NULL;
    }
    /* An edit may have put another mode's shot in the place of one that is blending out. */
    const Shot *shot = &script->as.sequence.shots[instance->shot.index];
    return name_is(&instance->name, shot->mode) ? shot : NULL;
}

const ShotCurve *shot_param_curve(const Shot *shot, const char *param)
{
    for (uint32_t i = 0; i < shot->curve_count; i++) {
        if (strcmp(shot->curves[i].name, param) == 0) {
            return &shot->curves[i];
        }
    }
    return NULL;
}

void shot_set_channels(const Shot *shot, double time, ModeView *view)
{
    for (const ShotCurve *curve = shot->curves; curve < shot->curves + shot->curve_count; curve++) {
        Channel channel = {.value = shot_curve_at(curve, time).x};
        if (curve->is_channel && name_set(&channel.name, curve->name)) {
            view_set_channel(view, &channel);
        }
    }
}

typedef struct NameCheck {
    const CameraScripts *own;
    Source *source;
    const Shot *shot;
} NameCheck;

static void report(const NameCheck *check, int line, const char *problem, const char *name, const char *hint)
{
    Error error;
    error_set(&error, MCAM_OK, "%s:%d: %s '%s'%s", check->shot->path, line, problem, name, hint);
    snprintf(check->source->fault, sizeof check->source->fault, "%s", error.text);
    sources_report(&check->own->scripts->sources, error.text);
}

static void check_curve(const NameCheck *check, const Script *mode, const ShotCurve *curve)
{
    const Param *param = script_param(mode, curve->name);
    if (!param) {
        Suggestion suggestion;
        suggestion_begin(&suggestion, curve->name);
        suggestion_offer_all(&suggestion, stock_channels);
        for (uint32_t i = 0; i < mode->param_count; i++) {
            suggestion_offer(&suggestion, mode->params[i].name.text);
        }
        report(check, curve->line, "the shot's mode has no param", curve->name, suggestion_hint(&suggestion));
    } else if (param->type == MCAM_PARAM_BOOLEAN || param->type == MCAM_PARAM_CHOICE ||
               (param->type == MCAM_PARAM_NUMBER && curve->of_vectors)) {
        report(check, curve->line, "these keys are not of the type of the param", curve->name, "");
    }
}

/* Offers the names of a scene's markers and actors. True when one is the very name. */
static bool scene_has(const Scene *scene, const char *name, Suggestion *suggestion)
{
    suggestion_begin(suggestion, name);
    suggestion_offer(suggestion, "subject");
    bool is_found = strcmp(name, "subject") == 0;
    for (uint32_t i = 0; i < pool_end(&scene->markers) + pool_end(&scene->actors); i++) {
        const Marker *marker = i < pool_end(&scene->markers) ? pool_at(&scene->markers, i) : NULL;
        const Actor *actor =
            i < pool_end(&scene->markers) ? NULL : pool_at(&scene->actors, i - pool_end(&scene->markers));
        const char *known = marker ? marker->name.text : (actor ? actor->name.text : "");
        is_found = is_found || strcmp(known, name) == 0;
        suggestion_offer(suggestion, known);
    }
    return is_found;
}

/* These are the args by which the stock modes name things in the level. */
static void check_args(const NameCheck *check)
{
    static const char *const keys[] = {"camera", "path", "target", "other"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *name = value_string(check->shot->args, keys[i], NULL);
        Suggestion suggestion;
        if (name && !scene_has(check->own->camera->scene, name, &suggestion)) {
            report(check, check->shot->args_line, "the level has no marker or actor", name,
                   suggestion_hint(&suggestion));
        }
    }
}

void sequence_check_names(const CameraScripts *own, const Script *script)
{
    const Sequence *sequence = &script->as.sequence;
    const Sources *sources = &own->scripts->sources;
    script_source(script)->fault[0] = '\0';
    for (const Shot *shot = sequence->shots; shot < sequence->shots + sequence->shot_count; shot++) {
        const NameCheck check = {own, script_source(script), shot};
        const Script *mode = scripts_find(own->scripts, FILE_MODE, shot->mode);
        Suggestion suggestion;
        if (!sources_have(sources, FILE_MODE, shot->mode)) {
            report(&check, shot->mode_line, "there is no mode", shot->mode,
                   sources_hint(sources, FILE_MODE, shot->mode, &suggestion));
        }
        for (uint32_t i = 0; mode && i < shot->curve_count; i++) {
            if (!shot->curves[i].is_channel) {
                check_curve(&check, mode, &shot->curves[i]);
            }
        }
        check_args(&check);
    }
}

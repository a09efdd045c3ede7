#include "script/run/shots.h"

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

const ShotCurve *shot_finish_view(const Shot *shot, double time, Rig *rig, ModeView *view)
{
    const ShotCurve *fov = rig->is_mounted ? shot_param_curve(shot, "fov") : NULL;
    if (fov && !fov->choice) {
        rig->pose.lens.fov = lens_clamp_fov(shot_curve_at(fov, time).x);
    }
    const ShotCurve *left_out = NULL;
    for (const ShotCurve *curve = shot->curves; curve < shot->curves + shot->curve_count; curve++) {
        Channel channel;
        if (curve->is_channel && name_set(&channel.name, curve->name)) {
            channel.value = shot_curve_at(curve, time).x;
            left_out = view_set_channel(view, &channel) ? left_out : curve;
        }
    }
    return left_out;
}

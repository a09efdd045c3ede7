/* Starting, stopping and sampling a camera's shakes. */
#include "frame/camera.h"

static void remove_shake(Camera *camera, Shake *shake)
{
    Shakes *shakes = &camera->state.shakes;
    instance_release(instance_at(&camera->scripts, shake->instance));
    array_close_gap(shakes->items, &shakes->count, (uint32_t)(shake - shakes->items), sizeof *shake);
}

static Shake *start(Camera *camera, const ShakeCommand *command, uint32_t serial)
{
    Shakes *shakes = &camera->state.shakes;
    const Script *script = scripts_find(camera->scripts.scripts, FILE_SHAKE, command->name.text);
    uint32_t instance = 0;
    if (!script ||
        !camera_check_memory(camera, instance_take(&camera->scripts, FILE_SHAKE, &command->name, serial, &instance))) {
        return NULL;
    }
    if (shakes->count == MAX_SHAKES) {
        remove_shake(camera, shakes_weakest(shakes));
    }
    Shake *shake = shakes_start(shakes, serial, &command->name, script->as.timing, &command->options);
    shake->instance = instance;
    return shake;
}

static void sustain(Camera *camera, const ShakeCommand *command)
{
    Shakes *shakes = &camera->state.shakes;
    Shake *shake = NULL;
    for (uint32_t i = 0; i < shakes->count && !shake; i++) {
        Shake *other = &shakes->items[i];
        const bool is_playing = other->sustained && !shake_is_stopping(other);
        shake = is_playing && name_equal(&other->name, &command->name) ? other : NULL;
    }
    shake = shake ? shake : start(camera, command, ++camera->state.commands.last_shake);
    if (shake) {
        shake->sustained = shake->asked = true;
        shake->timing.duration = 0;
        shake->options = command->options;
    }
}

static void obey(Camera *camera, const ShakeCommand *command)
{
    if (command->action == SHAKE_START) {
        start(camera, command, command->serial);
        return;
    }
    if (command->action == SHAKE_SUSTAIN) {
        sustain(camera, command);
        return;
    }
    Shake *shake = shakes_find(&camera->state.shakes, command->serial);
    if (shake) {
        shake_stop(shake, command->action == SHAKE_STOP ? shake->timing.blend_out : 0);
    }
}

void camera_update_shakes(Camera *camera)
{
    CameraState *state = &camera->state;
    Shakes *shakes = &state->shakes;
    for (uint32_t i = 0; i < shakes->count; i++) {
        shakes->items[i].age += state->input.dt;
        shakes->items[i].asked = false;
    }
    for (uint32_t i = 0; i < state->commands.shakes.count; i++) {
        obey(camera, &state->commands.shakes.items[i]);
    }
    state->commands.shakes.count = 0;
    for (uint32_t i = shakes->count; i-- > 0;) {
        Shake *shake = &shakes->items[i];
        if (shake->sustained && !shake->asked && !camera->scratch.has_lost_rule) {
            shake_stop(shake, shake->timing.blend_out);
        }
        if (shake_has_ended(shake) || !instance_at(&camera->scripts, shake->instance)->script) {
            remove_shake(camera, shake);
        }
    }
}

void camera_add_shakes(Camera *camera, Pose *pose)
{
    const Shakes *shakes = &camera->state.shakes;
    if (shakes->count == 0) {
        return;
    }
    float strengths[MAX_SHAKES];
    shakes_weigh(shakes, pose->eye, camera->state.settings.camera.shake_ceiling, strengths);
    for (uint32_t i = 0; i < shakes->count; i++) {
        const Shake *shake = &shakes->items[i];
        const float strength = strengths[i];
        Offset offset;
        if (strength != 0 && camera_check(camera, call_shake(&camera->scripts, shake, &offset))) {
            shake_apply(shake, &offset, strength, pose);
            if (camera->scripts.why) {
                why_note_step(&camera->scripts, instance_at(&camera->scripts, shake->instance), "shake", pose);
            }
        }
    }
}

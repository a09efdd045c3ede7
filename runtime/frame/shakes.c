/* Starting, stopping and sampling a camera's shakes. */
#include "api/camera.h"

static void remove_shake(Shakes *shakes, Shake *shake)
{
    instance_release(shake->instance);
    array_close_gap(shakes->items, &shakes->count, (uint32_t)(shake - shakes->items), sizeof *shake);
}

void unit_free_shakes(Unit *unit)
{
    Shakes *shakes = &unit->camera.shakes;
    while (shakes->count > 0) {
        remove_shake(shakes, &shakes->items[shakes->count - 1]);
    }
}

static Shake *start(Unit *unit, const ShakeCommand *order, uint32_t serial)
{
    Shakes *shakes = &unit->camera.shakes;
    const Script *script = scripts_find(unit->crew.scripts, FILE_SHAKE, order->name.text);
    Instance *instance = script ? instance_take(&unit->crew, FILE_SHAKE, &order->name, serial) : NULL;
    if (!instance) {
        unit->crew.scripts->was_refused = unit->crew.scripts->was_refused || script;
        return NULL;
    }
    if (shakes->count == MAX_SHAKES) {
        remove_shake(shakes, shakes_weakest(shakes));
    }
    Shake *shake = shakes_start(shakes, serial, &order->name, script->as.timing, &order->options);
    shake->instance = instance;
    return shake;
}

static void sustain(Unit *unit, const ShakeCommand *order)
{
    Shakes *shakes = &unit->camera.shakes;
    Shake *shake = NULL;
    for (uint32_t i = 0; i < shakes->count && !shake; i++) {
        Shake *other = &shakes->items[i];
        shake = other->sustained && !shake_is_stopping(other) && name_equal(&other->name, &order->name) ? other : NULL;
    }
    shake = shake ? shake : start(unit, order, ++unit->camera.commands.wishes.last_shake);
    if (shake) {
        shake->sustained = shake->asked = true;
        shake->timing.duration = 0;
        shake->options = order->options;
    }
}

static void obey(Unit *unit, const ShakeCommand *order)
{
    if (order->action == SHAKE_START) {
        start(unit, order, order->serial);
        return;
    }
    if (order->action == SHAKE_SUSTAIN) {
        sustain(unit, order);
        return;
    }
    Shake *shake = shakes_find(&unit->camera.shakes, order->serial);
    if (shake) {
        shake_stop(shake, order->action == SHAKE_STOP ? shake->timing.blend_out : 0);
    }
}

void unit_order_shakes(Unit *unit)
{
    CameraState *camera = &unit->camera;
    Shakes *shakes = &camera->shakes;
    for (uint32_t i = 0; i < shakes->count; i++) {
        shakes->items[i].age += camera->input.dt;
        shakes->items[i].asked = false;
    }
    for (uint32_t i = 0; i < camera->commands.shakes.count; i++) {
        obey(unit, &camera->commands.shakes.items[i]);
    }
    camera->commands.shakes.count = 0;
    for (uint32_t i = shakes->count; i-- > 0;) {
        Shake *shake = &shakes->items[i];
        if (shake->sustained && !shake->asked) {
            shake_stop(shake, shake->timing.blend_out);
        }
        if (shake_has_ended(shake) || !instance_script(shake->instance)) {
            remove_shake(shakes, shake);
        }
    }
}

void unit_add_shakes(Unit *unit, Pose *pose)
{
    const Shakes *shakes = &unit->camera.shakes;
    const vec3s steady_eye = pose->eye;
    for (uint32_t i = 0; i < shakes->count; i++) {
        const Shake *shake = &shakes->items[i];
        const float strength = shake_strength(shake, steady_eye) * shakes->scale;
        Offset offset;
        if (strength != 0 && crew_run_shake(shake->instance, shake->age, &offset)) {
            shake_apply(shake, &offset, strength, pose);
        }
    }
}

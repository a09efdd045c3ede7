#include "camera/shakes.h"

/* The shortest hand-over, in seconds, when a single shake starts again. */
#define LEAST_RESTART_TIME 0.1F

static float ramp(double elapsed, float time)
{
    return time > 0 ? glm_clamp_zo((float)(elapsed / time)) : 1;
}

static float envelope(const Shake *shake)
{
    if (shake_has_ended(shake)) {
        return 0;
    }
    const ShakeTiming *timing = &shake->timing;
    const float ending = timing->duration > 0 ? ramp(timing->duration - shake->age, timing->blend_out) : 1;
    if (shake_is_stopping(shake)) {
        return glm_min(ending, shake->stop_weight * (1 - ramp(shake->age - shake->stop_age, shake->stop_time)));
    }
    return glm_min(ending, ramp(shake->age, timing->blend_in));
}

bool shake_has_ended(const Shake *shake)
{
    const double age = shake->age + 1e-6;
    return (shake->timing.duration > 0 && age >= shake->timing.duration) || age >= shake->stop_age + shake->stop_time;
}

void shake_stop(Shake *shake, float time)
{
    if (shake->age + time < shake->stop_age + shake->stop_time) {
        shake->stop_weight = envelope(shake);
        shake->stop_age = shake->age;
        shake->stop_time = time;
    }
}

Shake *shakes_start(Shakes *shakes, uint32_t serial, const Name *name, ShakeTiming timing, const ShakeOptions *options)
{
    timing.duration = options->duration >= 0 ? options->duration : timing.duration;
    for (uint32_t i = 0; timing.single && i < shakes->count; i++) {
        if (name_equal(&shakes->items[i].name, name)) {
            timing.blend_in = glm_max(timing.blend_in, LEAST_RESTART_TIME);
            shake_stop(&shakes->items[i], timing.blend_in);
        }
    }
    Shake *shake = &shakes->items[shakes->count++];
    *shake = (Shake){.serial = serial, .stop_age = INFINITY, .timing = timing, .options = *options, .name = *name};
    return shake;
}

Shake *shakes_find(Shakes *shakes, uint32_t serial)
{
    for (uint32_t i = 0; i < shakes->count; i++) {
        if (shakes->items[i].serial == serial) {
            return &shakes->items[i];
        }
    }
    return NULL;
}

Shake *shakes_weakest(Shakes *shakes)
{
    Shake *weakest = NULL;
    float least = INFINITY;
    for (uint32_t i = 0; i < shakes->count; i++) {
        const float strength = fabsf(envelope(&shakes->items[i]) * shakes->items[i].options.scale);
        if (!weakest || strength < least) {
            least = strength;
            weakest = &shakes->items[i];
        }
    }
    return weakest;
}

static float falloff_at(const ShakeOptions *options, vec3s eye)
{
    const float distance = glms_vec3_distance(eye, options->position);
    if (distance <= options->inner) {
        return 1;
    }
    if (distance >= options->outer) {
        return 0;
    }
    return powf(1 - (distance - options->inner) / (options->outer - options->inner), options->falloff);
}

static float strength_of(const Shake *shake, vec3s eye)
{
    return envelope(shake) * shake->options.scale * (shake->options.placed ? falloff_at(&shake->options, eye) : 1);
}

void shakes_weigh(const Shakes *shakes, vec3s eye, float ceiling, float strengths[MAX_SHAKES])
{
    float sum = 0;
    float strongest = 0;
    for (uint32_t i = 0; i < shakes->count; i++) {
        strengths[i] = strength_of(&shakes->items[i], eye) * shakes->scale;
        sum += fabsf(strengths[i]);
        strongest = glm_max(strongest, fabsf(strengths[i]));
    }
    for (uint32_t i = 0; sum > ceiling * strongest && i < shakes->count; i++) {
        strengths[i] *= ceiling * strongest / sum;
    }
}

void shake_apply(const Shake *shake, const Offset *offset, float strength, Pose *pose)
{
    const ShakeOptions *options = &shake->options;
    const Basis space = basis_from_angles(options->space == MCAM_SHAKE_ROTATION ? options->rotation : (mcam_angles){0});
    pose_add_offset(pose, offset, strength, options->space == MCAM_SHAKE_CAMERA ? NULL : &space);
}

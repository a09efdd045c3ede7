#include "camera/look_input.h"

#include "math/lag.h"

/* Of a stick's travel. Many sticks do not reach 1 in every direction. */
#define STICK_EDGE 0.9

/* A gap in the zoom's logarithm that is too small to see. */
#define ZOOM_AT_REST 1e-6F

/* The integral, over the time held, of a ramp that rises from 0 to 1 in `ramp_time` and stays there. */
static double ramp_integral(double held, double ramp_time)
{
    return held < ramp_time ? held * held / (2 * ramp_time) : held - ramp_time / 2;
}

/* The step's length, plus what acceleration adds over it. */
static double accelerated_seconds(const InputSettings *settings, StickHold *hold, const RawLook *raw)
{
    const double before = hold->frame + 1 >= raw->frame ? hold->seconds : 0;
    *hold = (StickHold){before + raw->real_dt, raw->frame};
    const double ramp_time = settings->acceleration_time;
    return raw->real_dt +
           settings->acceleration * (ramp_integral(hold->seconds, ramp_time) - ramp_integral(before, ramp_time));
}

static LookTurn stick_turn(const InputSettings *settings, StickHold *hold, const RawLook *raw)
{
    const double push = hypot((double)raw->stick.x, (double)raw->stick.y);
    if (push <= settings->dead_zone) {
        return (LookTurn){0, 0};
    }
    const double response = pow((fmin(push, 1) - settings->dead_zone) / (1.0 - settings->dead_zone), settings->curve);
    const double seconds = push >= STICK_EDGE ? accelerated_seconds(settings, hold, raw) : raw->real_dt;
    const double scale = response * seconds / push;
    return (LookTurn){-raw->stick.x * scale * settings->stick_yaw_speed,
                      raw->stick.y * scale * settings->stick_pitch_speed};
}

LookTurn look_from_raw(const InputSettings *settings, StickHold *hold, const RawLook *raw)
{
    const LookTurn stick = stick_turn(settings, hold, raw);
    const double scale = pow(fmax(raw->magnification, 1), -settings->fov_scaling);
    return (LookTurn){
        (stick.yaw - (double)raw->mouse.x * settings->sensitivity) * (settings->invert_x ? -scale : scale),
        (stick.pitch + (double)raw->mouse.y * settings->sensitivity) * (settings->invert_y ? -scale : scale),
    };
}

void zoom_advance(Zoom *zoom, const InputSettings *settings, float notches, float real_dt, bool settles)
{
    if (notches == 0 && zoom->target == 0 && zoom->gap == 0 && settings->min_zoom <= 1 && settings->max_zoom >= 1) {
        return; /* nobody has zoomed, so save the frame its logarithms */
    }
    spring_gap(&zoom->gap, &zoom->velocity, 0, settings->zoom_speed / (2 * GLM_PIf), 1, real_dt);
    const float wanted = zoom->target - notches * logf(settings->zoom_step);
    const float target = glm_clamp(wanted, logf(settings->min_zoom), logf(settings->max_zoom));
    zoom->gap += zoom->target - target;
    zoom->target = target;
    if (settles || settings->zoom_speed <= 0 || fabsf(zoom->gap) + fabsf(zoom->velocity) < ZOOM_AT_REST) {
        zoom->gap = zoom->velocity = 0;
    }
}

/* One camera's samples and score over a run, for plots, trails and the timeline's marks. */
#pragma once

#include "score/score.h"

typedef enum PlotValue { PLOT_ARM, PLOT_SPEED, PLOT_FOV, PLOT_COUNT } PlotValue;

typedef struct PlotSample {
    double time;
    vec3s eye;
    float values[PLOT_COUNT]; /* metres from pivot to eye, m/s in the control frame, degrees */
    vec3s unaimed_eye;        /* in the control frame, as of the last frame without aiming; NaN when there was none */
    bool cut;
} PlotSample;

typedef struct History {
    PlotSample *samples; /* an stb_ds array, in time order */
    Score *score;        /* null until the first frame */
    Moment *moments;     /* worst first, as of the last history_list_moments */
    size_t moment_count;
    bool moments_current;
} History;

static inline bool frame_is_aiming(const Frame *frame)
{
    return frame->player->aiming && !frame->player->dead;
}

/* The frame of reference that sits on the pivot and turns with the look. */
static inline Transform view_control_frame(const mcam_view *view)
{
    const Upright space = upright_from_quat(view->space);
    const versors look = rotation_of((mcam_angles){view->look_yaw, view->look_pitch, 0});
    return (Transform){vec3_from_public(view->pivot), upright_rotation_out(&space, look)};
}

/* A frame no later than the last is skipped, so a stretch that is played again counts once. */
void history_add(History *history, Scenery *scenery, const Frame *frame);

/* Frees its memory, which leaves it empty. */
void history_clear(History *history);

void history_list_moments(History *history);

/* The index of the first sample at or after a time, or their count. */
size_t samples_find(const PlotSample *samples, double time);

/* Whether the eye or the fov differs anywhere that both have samples. */
bool samples_differ(const PlotSample *some, const PlotSample *others);

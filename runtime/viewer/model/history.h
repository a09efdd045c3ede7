/* One camera's samples and score over a run, for plots, trails and the timeline's marks. */
#pragma once

#include "score/score.h"

enum { MAX_CHOSEN_PLOTS = 6 };

typedef enum PlotValue {
    PLOT_ARM,       /* metres from pivot to eye */
    PLOT_SPEED,     /* m/s in the control frame */
    PLOT_FOV,       /* degrees */
    PLOT_DEPARTURE, /* metres from a captured game's own eye */
    PLOT_CHOSEN,    /* the first of the user's: see plotted.h */
    PLOT_COUNT = PLOT_CHOSEN + MAX_CHOSEN_PLOTS
} PlotValue;

typedef struct PlotSample {
    double time;
    vec3s eye, real_eye;      /* with no origin shifts. The second is a captured game's own, or else the first */
    float values[PLOT_COUNT]; /* NaN where there was none */
    vec3s unaimed_eye;        /* in the control frame, as of the last frame without aiming; NaN when there was none */
    bool cut;
    bool has_chosen; /* the user's values have been filled in */
} PlotSample;

typedef struct PastEvent {
    double time;
    mcam_value *event;
} PastEvent;

typedef struct History {
    PlotSample *samples; /* an stb_ds array, in time order */
    PastEvent *events;   /* the same; only the latest thousands */
    bool has_departed;   /* from a captured game, in some frame */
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

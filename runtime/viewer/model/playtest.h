/* The run that the viewer shows, and the user's settings for its cameras: mode, solo, comparison, aspect and debug
 * flags. The game makes new cameras at each restart, so the settings are kept here and applied again. */
#pragma once

#include "viewer/model/catalogue.h"
#include "viewer/model/link.h"
#include "viewer/model/plotted.h"

/* A param's value, frozen for the second camera. */
typedef struct PinnedParam {
    char key[PARAM_KEY_SIZE];
    mcam_value *value;
} PinnedParam;

typedef enum Pinning { PINNING_NONE, PINNING_KEPT, PINNING_DEFAULTS, PINNING_COUNT } Pinning;

/* The second camera, shown beside the first. */
typedef struct Comparison {
    bool on;
    bool whole;    /* show each picture whole, not cropped to its middle */
    NameText mode; /* empty for the first camera's */
    Pinning pinning;
    PinnedParam *pins; /* an stb_ds array */
} Comparison;

/* Facts or actions that are laid over a replay, as objects or null: see trial.h. */
typedef struct Trial {
    json_t *now;
    json_t *ever; /* these names may linger in a camera or a snapshot, so they get the game's values when not tried */
} Trial;

typedef struct Playtest {
    mcam_runtime *runtime;
    Console *console;
    Catalogue catalogue;
    Playback playback;
    GameLink *link; /* to the game that is watched, or null */

    NameText mode;   /* runs when no rule asks for another; empty leaves that to the scripts */
    bool keeps_mode; /* the user chose that for the whole run */
    NameText solo;   /* overrides every rule; empty for none */
    Comparison comparison;
    Plotted plotted;
    Trial tried_facts, tried_actions;
    float aspect;
    uint32_t debug_flags; /* MCAM_DEBUG_ flags */
    Fault level_error;    /* empty when the level's last save was good */
    bool changed;         /* the camera would now move differently, and the replay has yet to be rerun */
    double changed_at;    /* the clock then */
} Playtest;

void playtest_free(Playtest *playtest);

/* A CameraMade whose user is a Playtest. */
void playtest_prepare_camera(void *user, uint32_t index, mcam_camera_id camera);

/* Call after a change to scripts, params or the level, so that a replay shows it. */
void playtest_note_change(Playtest *playtest);

/* Whether no next frame is coming: it is paused, or follows a game that is silent. */
bool playtest_stands_still(const Playtest *playtest);

void playtest_set_aspect(Playtest *playtest, float aspect);
void playtest_set_debug(Playtest *playtest, uint32_t flags);

/* Sets the default mode: from now on in live play, else for the whole run. */
void playtest_set_mode(Playtest *playtest, const char *mode);
void playtest_cycle_mode(Playtest *playtest, int step);

/* Call these after changing `solo` or `comparison`. */
void playtest_apply_solo(Playtest *playtest);
void playtest_apply_comparison(Playtest *playtest);

/* Freezes every param for the second camera, at its present value or its default. */
void playtest_pin(Playtest *playtest, Pinning pinning);

/* Starts a sequence from its beginning: in live play, or else at the end of the run. */
void playtest_play_sequence(Playtest *playtest, const char *name);

/* In live play these are recorded in the take; in a replay they happen once. `fields` is taken over. */
void playtest_stop_sequence(Playtest *playtest);
void playtest_skip_sequence(Playtest *playtest);
void playtest_shake(Playtest *playtest, const char *name);
void playtest_send_event(Playtest *playtest, const char *type, json_t *fields);

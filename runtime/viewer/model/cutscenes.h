/* The shots and the spoken lines of a run, and the shots that a sequence has still to play. Times are seconds into
 * the take. */
#pragma once

#include "sim/game/game.h"
#include "viewer/model/catalogue.h"

/* Seconds for which the viewer lets a shot wait, when it stands in for the game that would send the event. */
#define SHOT_WAIT 2.0

typedef struct ShotSpan {
    NameText sequence;
    uint32_t index, line;
    char label[160];  /* its mode and args */
    NameText awaited; /* the event that ends it, or empty */
    double time;      /* that it is written to last; infinite when only the event ends it */
    double from, to;
    double blend; /* seconds into it; 0 for a cut, and negative when that is not known yet */
} ShotSpan;

typedef struct Subtitle {
    double from, to; /* `to` is infinite while a shot waits on the line */
    char *text;
    bool is_spoken; /* and not a caption */
} Subtitle;

typedef struct Cutscenes {
    ShotSpan *shots;     /* an stb_ds array, in time order */
    Subtitle *subtitles; /* the same */
    bool is_playing;     /* the last shot was not over in the last frame */
    double time;         /* of that frame */
    double shot_time;
} Cutscenes;

/* Notes camera 0's last frame, which must be later than any before it. */
void cutscenes_add(Cutscenes *cutscenes, const Game *game);

/* Frees its memory, which leaves it empty. */
void cutscenes_clear(Cutscenes *cutscenes);

/* The line that is being said, or null. */
const char *cutscenes_subtitle(const Cutscenes *cutscenes, double time);

/* A new stb_ds array of the run's shots, and then of those to come, with the times that they are expected at. */
ShotSpan *cutscenes_list_shots(const Cutscenes *cutscenes, mcam_runtime *runtime);

/* A shot as it is written, starting at `from`. False when there is none. */
bool shot_read(ShotSpan *shot, mcam_runtime *runtime, const char *sequence, uint32_t index, double from);

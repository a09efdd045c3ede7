/* Asking the choosers which montage a ledge or a bump calls for, and reading the montages' root motion. */
#pragma once

#include <jansson.h>

#include "core/memory.h"
#include "mooncam/value.h"
#include "sim/character/pawn.h"

/* One call of mcam_choose. It owns its values. */
typedef struct LoggedChoice {
    mcam_value *facts;  /* a table whose key is the chooser's name */
    mcam_value *answer; /* null when no row matched */
    double time;
} LoggedChoice;

/* Choosers keep state and random streams that cannot be copied, so they are rewound by asking their questions again. */
typedef struct ChoiceLog {
    bool recording; /* the owner sets this while the game follows the run that the log is of */
    bool strayed;   /* the choosers were asked something else since their last reset */
    size_t asked;   /* how many of the items they have been asked since then */
    ARRAY(LoggedChoice) list;
} ChoiceLog;

typedef struct Choices {
    mcam_runtime *runtime;
    json_t *facts;   /* an object: the game's and the take's, which every chooser gets too */
    json_t *missing; /* an object whose keys are what has been warned of as missing */
    double time;     /* the game's, in seconds */
    uint64_t seed;
    ChoiceLog log;
} Choices;

/* Starts the choosers afresh, with picks that follow from the seed. */
Choices choices_begin(mcam_runtime *runtime, uint64_t seed);
void choices_end(Choices *choices);

/* A chooser's result, which lasts until the next call on the runtime. Null when no row matches or the chooser fails. */
const mcam_value *choices_ask(Choices *choices, const char *chooser, const mcam_value *facts, uint32_t count);

/* Puts the choosers as they were after this many logged questions. False when one now answers differently, as a
 * chooser that looks at the world may. */
bool choices_rewind(Choices *choices, size_t asked);

/* The montage that a field of a result names, at its start. Its name is empty when the field names none. */
MontagePlayback choices_playing(const mcam_value *result, const char *key);

/* Fills in the duration and the slot, or clears the name when there is no such montage. True when there is one. */
bool choices_load(const Choices *choices, MontagePlayback *playing);

/* Gives a loaded montage the length of its clip on this character, if it asks for that, and warns once of a clip or a
 * bone that the character lacks. `character` may be null. */
void choices_fit(const Choices *choices, const struct Character *character, MontagePlayback *playing);

/* How far a montage has moved its pawn by some time, in the frame that the pawn started in. */
typedef struct Root {
    float right, up, ahead; /* metres */
    float yaw;              /* degrees to the left */
} Root;

Root choices_root(const Choices *choices, const MontagePlayback *playing, float time);

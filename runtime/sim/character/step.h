/* What everything that moves is given for one fixed step of the game. */
#pragma once

#include "sim/character/character.h"
#include "sim/character/choices.h"
#include "sim/events.h"
#include "sim/level/level.h"

#define GAME_STEPS_PER_SECOND 60
#define STEP_SECONDS (1.0F / GAME_STEPS_PER_SECOND)

typedef struct Step {
    const Level *level; /* posed as at the step's end */
    const CharacterSettings *settings;
    Choices *choices;
    Events *events;
    double start, end; /* game times */
} Step;

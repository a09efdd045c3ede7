/* Widgets and colours that several panels use. */
#pragma once

#include "viewer/input/input.h"
#include "viewer/model/cutscenes.h"
#include "viewer/panels/ui.h"

/* A button that does what a key does, and names that key in its tooltip. A press puts `command` in `chosen`. */
void command_button(const char *label, float width, bool active, ViewerCommand command, ViewerCommand *chosen);

/* A list of the modes, after an entry `none` that stands for the empty name. True when the user chose one. */
bool mode_choice(const Catalogue *catalogue, const char *label, const char *none, NameText mode);

/* Such as "3 s", "until line_done" or "3 s, or until line_done". */
typedef struct ShotLength {
    char text[MCAM_MAX_NAME + 48];
} ShotLength;
ShotLength shot_length(const ShotSpan *shot);

typedef struct FittedText {
    char text[256];
} FittedText;

/* The first line of some text, ending in an ellipsis if it has more or is wider than `width`. */
FittedText text_fitted(const char *text, float width);

/* To about three decimals. What rounds to zero has no sign, which would flicker. */
FittedText number_text(double number);

/* A table is only summed up. */
FittedText value_text(const mcam_value *value);

/* Such as "follow.lua:14" for something in mcam_get_why's answer, or empty. */
FittedText place_text(const mcam_value *made);

/* A float as the short decimal that it stands for, so that a saved file does not say 0.60000002. */
double shortest_decimal(float number);

Colour colour_of_level(mcam_log_level level);

/* Each camera has a colour of its own, in views and in plots. */
Colour colour_of_camera(size_t index);

/* Traces: a line of JSON for each frame. */
#pragma once

#include <stdio.h>

#include "sim/game/game.h"

void trace_write(FILE *file, const Frame *frame);

/* The card that lists every key. */
#pragma once

#include "viewer/canvas.h"
#include "viewer/input.h"

void keys_draw(const Input *input, Area room);

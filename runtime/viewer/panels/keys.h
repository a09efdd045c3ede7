/* The card that lists every key. */
#pragma once

#include "viewer/input/input.h"
#include "viewer/render/canvas.h"

void keys_draw(const Input *input, Area room);

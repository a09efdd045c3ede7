/* The mark that shows what the player is aiming at. */
#pragma once

#include "viewer/model/history.h"
#include "viewer/render/viewport.h"

/* Draws only while the player aims. `history` and `viewport` are that camera's. */
void reticle_draw(const Game *game, uint32_t camera, const History *history, const Viewport *viewport);

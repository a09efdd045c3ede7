/* Outlines and names of what scripts can find in the scene: markers, and a capture's actors. */
#pragma once

#include "sim/game/game.h"
#include "viewer/render/viewport.h"

/* Each draws those that are near the viewport's eye. */
void scene_draw_markers(const Game *game, const Viewport *viewport);
void scene_draw_actors(const Game *game, const Viewport *viewport);

/* Outlines a body, such as one that a sweep hit. */
void scene_draw_body(const Game *game, const Viewport *viewport, mcam_body_id body, Colour colour);

/* The triangles that a camera must not enter or be hidden by: a level's solids, and a capture's bodies. */
#pragma once

#include "score/geometry.h"
#include "sim/game/game.h"

typedef struct Scenery Scenery;

/* The level must outlast the scenery. */
Scenery *scenery_create(const Level *level);
void scenery_destroy(Scenery *scenery);

/* Has it stand as in the game's last frame. The tests below then take that frame's places. */
void scenery_follow(Scenery *scenery, const Frame *frame);

bool scenery_touches_pyramid(const Scenery *scenery, Pyramid pyramid);
bool scenery_blocks_line(const Scenery *scenery, Point from, Point to);

/* Where the moving solids were in some frame. A zeroed one is empty. */
typedef ARRAY(struct MovingSolid) MovingSolids;

void scenery_note_movers(const Scenery *scenery, MovingSolids *movers);

/* Whether a step crosses a triangle, as each solid sees it while it moves from where it was `before`. */
bool scenery_blocks_step(const Scenery *scenery, Point from, Point to, const MovingSolids *before);

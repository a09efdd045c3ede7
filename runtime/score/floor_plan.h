/* A level seen from above, cut at the height at which it was walked, so that roofs hide nothing. */
#pragma once

#include <stdio.h>

#include "sim/level/level.h"

typedef struct FloorPlan {
    versors space;         /* from the plan's axes, where +Y is up, to the world */
    float left, top;       /* the least X and Z */
    float lowest, highest; /* Y of the walks */
    float cell;            /* metres */
    int width, height;
    uint8_t *shades; /* for each cell, once it is probed; free it */
} FloorPlan;

/* The plan that holds all of `walked`, with a margin. */
FloorPlan floor_plan_around(versors space, const vec3s *walked, size_t count);

/* Where a point of the world is, in cells from the top left. */
vec2s floor_plan_place(const FloorPlan *plan, vec3s point);

/* Finds the walls and floors among the runtime's bodies, which stand `shift` away from the plan and from `walked`. */
void floor_plan_probe(FloorPlan *plan, mcam_runtime *runtime, vec3s shift, const vec3s *walked, size_t count);

/* Writes SVG paths of the classes "wall" and "floor0" (lowest) to "floor5", in units of one cell. */
void floor_plan_draw(const FloorPlan *plan, FILE *file);

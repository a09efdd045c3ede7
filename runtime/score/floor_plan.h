/* A level seen from above, cut at the height at which it was walked, so that roofs hide nothing. */
#pragma once

#include <stdio.h>

#include "sim/level/level.h"

typedef struct FloorPlan {
    float left, top; /* the least X and Z */
    float cell;      /* metres */
    int width, height;
} FloorPlan;

/* The plan that holds all of `walked`, with a margin. */
FloorPlan floor_plan_around(const vec3s *walked, size_t count);

/* Writes SVG paths of the classes "wall" and "floor0" (lowest) to "floor5", in units of one cell. */
void floor_plan_draw(const FloorPlan *plan, const Level *level, const vec3s *walked, size_t count, FILE *file);

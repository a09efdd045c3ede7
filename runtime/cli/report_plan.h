/* A level seen from above, cut at the height at which it was walked, so that roofs hide nothing. */
#pragma once

#include <stdio.h>

#include "sim/level/level.h"

typedef struct Plan {
    float left, top; /* the least X and Z */
    float cell;      /* metres */
    int width, height;
} Plan;

/* The plan that holds all of `walked`, with a margin. */
Plan plan_round(const vec3s *walked, size_t count);

/* Writes SVG paths of the classes "wall" and "floor0" (lowest) to "floor5", in units of one cell. */
void plan_draw(const Plan *plan, const Level *level, const vec3s *walked, size_t count, FILE *file);

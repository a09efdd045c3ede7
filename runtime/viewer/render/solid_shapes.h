/* A solid's collision mesh as lit triangles in plain colours. */
#pragma once

#include "sim/level/level.h"
#include "viewer/render/shapes.h"

/* Adds a solid as it is posed now. */
void shapes_solid(Shapes *shapes, const Solid *solid, float opacity);

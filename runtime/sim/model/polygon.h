/* Splits a face into triangles that keep its outline, concave or not. A convex one is split as assimp 5.2 splits it, so
 * that a take replays on the triangles that it was recorded on. */
#pragma once

#include "sim/model/reader.h"

/* Writes `count - 2` triangles, wound as the face is. `corners` are three or more indices into `positions`. A face that
 * crosses itself gets triangles too, of no particular shape. */
void polygon_split(ModelReader *reader, const vec3s *positions, const uint32_t *corners, uint32_t count,
                   uint32_t *triangles);

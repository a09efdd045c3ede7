/* Bakes an animated camera, with all that its ancestors do, into the pose keys of its marker. Keys are added until the
 * straight way between them is within 0.2 mm and 0.002 degrees of the file's at its quarters, or they are 2 ms apart.
 * Of two animations that move the same thing, the first counts. */
#pragma once

#include "sim/level/roles.h"

/* `placement` puts the file in the level, and `rest` is the marker's pose. Gives a value for plain_release: the list,
 * or nil for a camera that nothing moves and, with a warning, for one that cannot be baked. */
mcam_value camera_keys_bake(Level *level, const LevelModel *file, uint32_t node, mat4s placement, Transform rest);

/* The axes of a node that looks along its -Z, or its +Y when it has Z up. They keep its front and its up, whatever its
 * scale, shear or mirroring. */
Basis basis_of_node(mat4s world, bool is_z_up);

/* Bakes an animated camera, with all that its ancestors do, into the pose keys of its marker. */
#pragma once

#include "sim/level/roles.h"

/* `placement` puts the file in the level, and `rest` is the marker's pose. Gives a value for plain_release: the list,
 * or nil for a camera that nothing moves and, with a warning, for one that cannot be baked. */
mcam_value camera_keys_bake(Level *level, const LevelModel *file, uint32_t node, mat4s placement, Transform rest);

/* The axes of a node that looks along its -Z, or its +Y when it has Z up. They keep its front and its up, whatever its
 * scale, shear or mirroring. */
Basis basis_of_node(mat4s world, bool is_z_up);

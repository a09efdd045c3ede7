/* Brushing past walls and NPCs, as mooncam/motion.h describes it, in the library's own axes and metres. */
#pragma once

#include "collide/world.h"
#include "mooncam/motion.h"

/* The filter must be filled in. */
void brush_step(const World *world, mcam_brush *brush, float dt);

/* `offset` is from the NPC to the player. */
mcam_bump bump_from_offset(vec3s offset, float npc_yaw);

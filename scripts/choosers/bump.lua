-- Facts: quadrant, side, heavy, speed, npc, tags, and the game's own.
local mooncam = require "mooncam"

return mooncam.chooser {
  help = "What the player and an NPC play when they bump",
  rows = {
    {
      id = "heavy_left",
      when = { side = "left", heavy = true },
      result = {
        player_montage = "bump_heavy_left",
        npc_montage = { { "stagger_stumble_left", weight = 2 }, "stagger_reel_left" },
        sound = "heavy",
        space = "body",
        follow = true,
      },
    },
    {
      id = "heavy_right",
      when = { side = "right", heavy = true },
      result = {
        player_montage = "bump_heavy_right",
        npc_montage = { { "stagger_stumble_right", weight = 2 }, "stagger_reel_right" },
        sound = "heavy",
        space = "body",
        follow = true,
      },
    },
    {
      id = "light_left",
      when = { side = "left", heavy = false },
      result = {
        player_montage = "bump_light_left",
        npc_montage = { "stagger_flinch_left", "stagger_sidestep_left" },
        sound = "light",
        space = "body",
        follow = true,
      },
    },
    {
      id = "light_right",
      when = { side = "right", heavy = false },
      result = {
        player_montage = "bump_light_right",
        npc_montage = { "stagger_flinch_right", "stagger_sidestep_right" },
        sound = "light",
        space = "body",
        follow = true,
      },
    },
  },
}

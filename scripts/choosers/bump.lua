-- Asked when the player touches an NPC, unless that is less than `character.react_after` through a montage.
--
-- Facts, besides the game's own: `npc` (its name), `tags`, the player's `speed`, `heavy` (over
-- `character.heavy_speed`), `quadrant` (where the player is, as the NPC sees it) and `side` (the player's shoulder).
-- The side is "right" in the quadrants "right_front" and "left_back", and "left" in "left_front" and "right_back".
--
-- Results: `player_montage` plays on the upper body, with a `weight` (1) and a `space`: "joint", the default, sways
-- with the hips, and "body" holds steady. `npc_montage` plays on its own slot; on the whole body its root leads away
-- from the player. With `follow`, the NPC follows the player from then on. `sound` is "light" or "heavy", which the
-- viewer plays for any event that has it, panned by its `position` and fading beyond 3 m.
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

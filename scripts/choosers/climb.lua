-- Asked when there is room for a move. The result's `montage` carries it; with none, the move is not made.
--
-- Facts, besides the game's own: `move`, `direction` (up, down, left, right or ahead), `from` (wall or ground),
-- `height` (of the ledge above the feet) and `speed`.
--
-- A mantle ends on the top, crouched if need be, a vault on the floor beyond, and a climb down on the wall 1.65 m
-- lower. A hop goes as far as its root does, and near the top becomes a mantle. During a hop or a climb down, cameras
-- see the motion "climb".
local mooncam = require "mooncam"

return mooncam.chooser {
  help = "Which montage plays for a mantle, vault, hop or climb down",
  rows = {
    {
      id = "mantle_low",
      when = { move = "mantle", from = "ground", height = { max = 1.1 } },
      result = { montage = "mantle_low" },
    },
    { id = "mantle", when = { move = "mantle" }, result = { montage = "mantle" } },
    { id = "climb_down", when = { move = "climb_down" }, result = { montage = "climb_down" } },
    { id = "vault", when = { move = "vault" }, result = { montage = "vault" } },
    { id = "hop_up", when = { move = "hop", direction = "up" }, result = { montage = "hop_up" } },
    { id = "hop_down", when = { move = "hop", direction = "down" }, result = { montage = "hop_down" } },
    { id = "hop_left", when = { move = "hop", direction = "left" }, result = { montage = "hop_left" } },
    { id = "hop_right", when = { move = "hop", direction = "right" }, result = { montage = "hop_right" } },
  },
}

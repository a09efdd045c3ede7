-- A State-Driven Camera, with Blender Settings. The game sets a fact where it would change an animator's state.
local mooncam = require "mooncam"

local MODES = { driving = "chase", building = "top_down" }

return mooncam.rule {
  transitions = {
    { to = "top_down", time = 2, ease = "smoothstep", path = "spherical" },
    { from = "top_down", to = "chase", time = 0 },
  },
  update = function(self, director, frame)
    local mode = MODES[frame.facts.state]
    if mode then director:request(mode, 10) end
  end,
}

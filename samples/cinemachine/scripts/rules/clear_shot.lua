-- A Clear Shot among the markers tagged `shot`. It cuts to the nearest that sees the subject, and favours the one
-- that it has.
local mooncam = require "mooncam"
local targets = require "targets"

return mooncam.rule {
  state = { camera = false },
  update = function(self, director, frame)
    local chest = frame.subject.chest
    local best = targets.cheapest(mooncam.markers "shot", function(shot)
      local head_start = shot.name == self.state.camera and 2 or 0 -- m
      return mooncam.sees(shot, chest) and shot.position:distance(chest) - head_start or math.huge
    end)
    self.state.camera = best and best.name or false
    if best then
      director:request("placed", 20, { args = { camera = best.name }, key = best.name, blend_in = 0 })
    end
  end,
}

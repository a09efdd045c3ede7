-- luacheck: no max line length
local mooncam = require "mooncam"

return mooncam.sequence {
  holds_player = true,
  shots = {
    { time = 2, mode = "placed", args = { camera = "gate" }, blend = 0 },
    { time = 3, mode = "dolly", args = { path = "approach", target = "guard" }, blend = 0.5, keys = { fov = { { 0, 50 }, { 3, 30 } } } },
    { until_event = "line_done", mode = "over_shoulder", args = { target = "guard" }, blend = 0 },
  },
}

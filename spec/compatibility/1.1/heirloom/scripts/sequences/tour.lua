local mooncam = require "mooncam"

return mooncam.sequence {
  holds_player = "move",
  priority = mooncam.priority.cinematic + 1,
  loop = false,
  skippable = true,
  interrupted_by = { "alarm" },
  blend_out = 0,
  keeps_look = true,
  clock = "game",
  shots = {
    { time = 1, mode = "post", args = { at = "gate" }, blend = 0, events = { { 0.5, "bell", size = 2 } },
      keys = { fov = { { 0, 50 }, { 1, 30 } }, letterbox = 0.25 }, channels = { mist = 3 } },
    { time = 1, mode = "dolly", args = { path = "track" }, blend = 0, keys = { ease = "linear" } },
    { time = 2, mode = "animated", args = { camera = "crane" }, blend = 0 },
    { until_event = "line_done", mode = "post", args = { at = "gate", mm = 15 }, blend = 0 },
  },
}

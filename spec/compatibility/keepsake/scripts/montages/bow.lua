local mooncam = require "mooncam"

return mooncam.montage {
  duration = 2, blend_in = 0.25, blend_out = 0.5, slot = "whole_body",
  keys = {
    { 0, root = {}, spine = {} },
    { 2, root = { ahead = 1, yaw = 30 }, spine = { pitch = -40 } },
  },
}

local mooncam = require "mooncam"
local patterns = require "patterns"

return mooncam.shake {
  help = "A blast, and the rumble after it",
  duration = 1.2,
  blend_in = 0.04,
  blend_out = 1.1,
  sample = patterns.sum {
    patterns.keyed { fov = { { 0, 0 }, { 0.06, 3 }, { 0.4, 0 } } },
    patterns.perlin {
      right = { amplitude = 0.08, frequency = 11 },
      up = { amplitude = 0.08, frequency = 13 },
      yaw = { amplitude = 1.5, frequency = 9 },
      pitch = { amplitude = 2, frequency = 12 },
      roll = { amplitude = 2.5, frequency = 7 },
    },
  },
}

local mooncam = require "mooncam"
local patterns = require "patterns"

return mooncam.shake {
  help = "A steady sway while sprinting",
  sample = patterns.sum {
    patterns.wave {
      pitch = { amplitude = 0.2, frequency = 3, phase = "zero" },
      roll = { amplitude = 0.25, frequency = 1.5, phase = "zero" },
    },
    patterns.perlin { yaw = { amplitude = 0.15, frequency = 2 } },
  },
}

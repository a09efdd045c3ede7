-- Noise Settings with two octaves.
local mooncam = require "mooncam"
local patterns = require "patterns"

return mooncam.shake {
  sample = patterns.sum {
    patterns.perlin { yaw = { amplitude = 1, frequency = 0.3 }, pitch = { amplitude = 1, frequency = 0.4 } },
    patterns.perlin { yaw = { amplitude = 0.2, frequency = 2 }, roll = { amplitude = 0.2, frequency = 1.5 } },
  },
}

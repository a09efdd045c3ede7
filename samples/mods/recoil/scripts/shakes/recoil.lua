local mooncam = require "mooncam"
local patterns = require "patterns"

return mooncam.shake {
  help = "The thump of a shot",
  duration = 0.2,
  blend_in = 0,
  blend_out = 0.1,
  sample = patterns.sum {
    patterns.keyed { back = { { 0, 0 }, { 0.03, 0.05 }, { 0.2, 0 } } },
    patterns.wave { roll = { amplitude = 0.3, frequency = 10, phase = "zero" } },
  },
}

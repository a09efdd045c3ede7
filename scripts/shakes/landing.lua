local mooncam = require "mooncam"
local patterns = require "patterns"

return mooncam.shake {
  help = "A short dip of the view on landing",
  duration = 0.5,
  blend_in = 0,
  single = true,
  sample = patterns.keyed {
    up = { { 0, 0 }, { 0.09, -0.09 }, { 0.26, 0.012 }, { 0.45, 0 } },
    pitch = { { 0, 0 }, { 0.11, -1.2 }, { 0.3, 0.2 }, { 0.5, 0 } },
  },
}

local mooncam = require "mooncam"

return mooncam.shake {
  duration = 1, blend_in = 0.2, blend_out = 0.2,
  sample = function(self, _, out) out.roll = 3 end,
}

local mooncam = require "mooncam"

-- A row overrides a mode's own blend. Leave out `from` or `to` to match any mode. The most specific row wins.
return mooncam.rule {
  help = "Sets the blends between particular pairs of modes",
  transitions = {
    { from = "lock_on", to = "lock_on", time = 0.35, ease = "in_out", exponent = 2 },
    -- The eye may have flown far, so ease in as well as out.
    { from = "free", time = 0.6, ease = "in_out", exponent = 2, clock = "real" },
  },
}

local mooncam = require "mooncam"

-- A row overrides a mode's own blend. Leave out `from` or `to` to match any mode. The most specific row wins.
return mooncam.rule {
  help = "Sets the blends between particular pairs of modes",
  transitions = {
    -- The new lock turns from the old one's look by itself, and a blend that eased in would hurry that turn.
    { from = "lock_on", to = "lock_on", time = 0.35, ease = "out" },
    -- The eye may have flown far, so ease in as well as out.
    { from = "free", time = 0.6, ease = "in_out", exponent = 2, clock = "real" },
  },
}

local mooncam = require "mooncam"

-- A row takes the place of a mode's own blend. Leave out `from` or `to` for any mode. The row that names more wins.
return mooncam.rule {
  help = "Blends between particular modes",
  transitions = {
    { from = "lock_on", to = "lock_on", time = 0.35, ease = "in_out", exponent = 2 },
    -- The eye may have flown far, so it sets off gently.
    { from = "free", time = 0.6, ease = "in_out", exponent = 2, clock = "real" },
  },
}

local mooncam = require "mooncam"

-- A row takes the place of a mode's own blend. Leave out `from` or `to` for any mode. The row that names more wins.
return mooncam.rule {
  help = "Blends between particular modes",
  transitions = {
    -- The game's clock stands still in photo mode, and the eye may be anywhere.
    { from = "free", time = 0 },
  },
}

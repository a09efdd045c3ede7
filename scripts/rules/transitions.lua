local mooncam = require "mooncam"

-- A row overrides a mode's own blend. Leave out `from` or `to` to match any mode. The most specific row wins.
-- A blend from one shot of two characters to another would pan across the gap between them.
local SHOTS = { "two_shot", "over_shoulder", "close_up" }

local rule = {
  help = "Sets the blends between particular pairs of modes",
  transitions = {
    -- The new lock turns from the old one's look by itself, and a blend that eased in would hurry that turn.
    { from = "lock_on", to = "lock_on", time = 0.35, ease = "out" },
    -- The eye may have flown far, so ease in as well as out.
    { from = "free", time = 0.6, ease = "in_out", exponent = 2, clock = "real" },
  },
}

for _, from in ipairs(SHOTS) do
  for _, to in ipairs(SHOTS) do
    table.insert(rule.transitions, { from = from, to = to, time = 0 })
  end
end

return mooncam.rule(rule)

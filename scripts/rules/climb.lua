local mooncam = require "mooncam"

return mooncam.rule {
  help = "Asks for `climb` while the subject is on a wall",
  when = { motion = { "climb", "mantle" } },
  update = function(self, director)
    director:request("climb", mooncam.priority.climb, { blend_out = { time = 0.9, ease = "in_out", exponent = 2 } })
  end,
}

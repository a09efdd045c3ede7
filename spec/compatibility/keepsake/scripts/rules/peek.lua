local mooncam = require "mooncam"

return mooncam.rule {
  when = { action = "peek" },
  transitions = { { from = "*", to = "perch", time = 0 } },
  update = function(self, director) director:request("perch", mooncam.priority.aim + 1) end,
  on = { fired = function(self, director) director:shake("tip", { scale = 2 }) end },
}

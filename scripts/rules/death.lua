local mooncam = require "mooncam"

return mooncam.rule {
  help = "Asks for `death` while the subject is dead, and cuts back when it lives again",
  when = { fact = "dead" },
  update = function(self, director)
    director:request("death", mooncam.priority.death, { blend_out = 0 })
  end,
}

local mooncam = require "mooncam"

return mooncam.rule {
  help = "Asks for `aim` while the subject aims",
  when = { fact = "aim" },
  update = function(self, director)
    director:request("aim", mooncam.priority.aim)
  end,
}

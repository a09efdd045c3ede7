local mooncam = require "mooncam"

return mooncam.settings {
  help = "The plain arm, cam:retract()",
  params = {
    radius = { default = 0.12, min = 0, max = 1, help = "metres; raised if the near plane needs more" },
    pawns = { default = false, help = "characters stop it too" },
  },
}

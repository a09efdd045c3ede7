local mooncam = require "mooncam"

return mooncam.settings {
  help = "The sliding arm, cam:slide()",
  params = {
    radius = { default = 0.12, min = 0, max = 1, help = "metres; raised if the near plane needs more" },
    pawns = { default = false, help = "characters stop it too" },
    rounds = { default = 8, min = 1, max = 25, help = "surfaces to slide along in one frame" },
    lengthen = { default = 0.2, min = 0, max = 2, help = "time constant outward, in seconds" },
    longest_hidden = { default = 0, min = 0, max = 10, help = "seconds before the eye comes in front; 0 is never" },
  },
}

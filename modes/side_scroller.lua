local mooncam = require "mooncam"

return mooncam.mode {
  help = "Looks from the side, with a dead zone tall enough to jump in",
  extends = "top_down",
  params = { pitch = -5, distance = 10, dead_x = 0.08, dead_y = 0.35, soft_x = 0.45, soft_y = 0.7, ahead = 0.6 },
}

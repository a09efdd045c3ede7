local mooncam = require "mooncam"

return mooncam.montage {
  help = "The player lets the left shoulder give, and raises that hand",
  extends = "bump_light_right",
  mirror = true,
}

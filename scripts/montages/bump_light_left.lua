local mooncam = require "mooncam"

return mooncam.montage {
  help = "The player pulls the left shoulder back, and raises that hand",
  extends = "bump_light_right",
  mirror = true,
}

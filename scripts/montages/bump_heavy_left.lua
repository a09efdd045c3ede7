local mooncam = require "mooncam"

return mooncam.montage {
  help = "The player is knocked round by the left shoulder, and shoves off",
  extends = "bump_heavy_right",
  mirror = true,
}

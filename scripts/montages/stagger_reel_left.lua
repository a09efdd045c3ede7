local mooncam = require "mooncam"

return mooncam.montage {
  help = "An NPC is spun half round to its left, and wheels its arms for balance",
  extends = "stagger_reel_right",
  mirror = true,
}

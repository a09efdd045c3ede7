local mooncam = require "mooncam"

return mooncam.montage {
  help = "An NPC is knocked round to its left and stumbles three steps",
  extends = "stagger_stumble_right",
  mirror = true,
}

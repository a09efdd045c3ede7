local mooncam = require "mooncam"

return mooncam.montage {
  help = "An NPC flinches round to its left and takes one step",
  extends = "stagger_flinch_right",
  mirror = true,
}

local mooncam = require "mooncam"

return mooncam.montage {
  help = "An NPC turns aside to its left with its hands up",
  extends = "stagger_sidestep_right",
  mirror = true,
}

local mooncam = require "mooncam"

return mooncam.montage {
  help = "A spring to the left along the wall",
  extends = "hop_right",
  mirror = true,
}

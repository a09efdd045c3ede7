local mooncam = require "mooncam"

return mooncam.montage {
  help = "A jump to the left along the wall",
  extends = "hop_right",
  mirror = true,
}

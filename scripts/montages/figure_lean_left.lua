local mooncam = require "mooncam"

return mooncam.montage {
  help = "Added when something is close on the left: that shoulder turns back and away",
  extends = "figure_lean_right",
  mirror = true,
}

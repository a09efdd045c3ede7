local mooncam = require "mooncam"

return mooncam.settings {
  extends = "character",
  params = { jump_height = 2 },
}

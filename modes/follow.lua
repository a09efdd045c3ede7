local mooncam = require "mooncam"

return mooncam.mode {
  help = "third_person with an arm that predicts walls and slides round them, so that it does not pop",
  extends = "third_person",
  params = { arm = "glide" },
}

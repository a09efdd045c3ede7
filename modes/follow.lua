local mooncam = require "mooncam"

return mooncam.mode {
  help = "third_person with an arm that sees walls coming and glides round them, so that it does not pop",
  extends = "third_person",
  params = { arm = "glide" },
}

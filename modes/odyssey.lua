local mooncam = require "mooncam"

return mooncam.mode {
  help = "The spring arm with an eye that slides, so that posts and fences pass by without moving it",
  extends = "spring_arm",
  params = { arm = "slide" },
}

local mooncam = require "mooncam"

return mooncam.mode {
  help = "Close over the shoulder, while aiming",
  extends = "third_person",
  blend = { time = 0.22 },
  params = { fov = 43, up = 0, back = 0.75, arm = "glide" },
}

local mooncam = require "mooncam"

return mooncam.montage {
  help = "A raised hand and a shake of the head, on the upper body so that a patrolling guard walks on",
  slot = "upper_body",
  duration = 1.2,
  blend_in = 0.15,
  blend_out = 0.3,
  keys = {
    { 0, head = {}, right_arm = { pitch = 55, roll = 15 }, right_forearm = { pitch = 85 } },
    { 0.3, head = { yaw = 25 } },
    { 0.55, head = { yaw = -25 } },
    { 0.8, head = { yaw = 20 } },
  },
}

local mooncam = require "mooncam"

return mooncam.montage {
  help = "Rocks back without stepping, and shoves with both hands",
  duration = 0.9,
  keys = {
    {
      0.12,
      spine = { pitch = 12 },
      left_arm = { pitch = 10, roll = -20 }, left_forearm = { pitch = 125 },
      right_arm = { pitch = 10, roll = 20 }, right_forearm = { pitch = 125 },
    },
    {
      0.35,
      spine = { pitch = -16 },
      left_arm = { pitch = 95 }, left_forearm = { pitch = 10 },
      right_arm = { pitch = 95 }, right_forearm = { pitch = 10 },
    },
  },
}

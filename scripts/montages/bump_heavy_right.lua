local mooncam = require "mooncam"

return mooncam.montage {
  help = "The player is knocked round by the right shoulder, and shoves off",
  slot = "upper_body",
  clip = "hit",
  blend_in = 0.05,
  blend_out = 0.3,
  keys = {
    {
      0,
      chest = { yaw = 20, pitch = -14 }, head = { yaw = -14 },
      left_arm = { pitch = -15, roll = -14 }, left_forearm = { pitch = 70 },
      right_arm = { yaw = 30, pitch = 30, roll = 6 }, right_forearm = { pitch = 105 },
    },
    {
      0.14,
      chest = { yaw = -58, pitch = 10, roll = 12 }, head = { yaw = 36, pitch = -14, roll = -10 },
      left_arm = { pitch = 42, roll = -34 }, left_forearm = { pitch = 65 },
      right_arm = { pitch = -12, roll = 30 }, right_forearm = { pitch = 100 },
    },
    {
      0.36,
      chest = { yaw = -44, pitch = 2, roll = 10 }, head = { yaw = -8 },
      left_arm = { pitch = 28, roll = -42 }, left_forearm = { pitch = 50 },
      right_arm = { pitch = 42, roll = 52 }, right_forearm = { pitch = 22 },
    },
    {
      0.6,
      chest = { yaw = 10, pitch = -16, roll = -3 }, head = { yaw = -12, pitch = 8 },
      left_arm = { pitch = -18, roll = -20 }, left_forearm = { pitch = 65 },
      right_arm = { pitch = 18, roll = 22 }, right_forearm = { pitch = 65 },
    },
    {
      0.9,
      chest = { pitch = -8 }, head = { pitch = 6 },
      left_arm = { roll = -10 }, left_forearm = { pitch = 65 },
      right_arm = { roll = 10 }, right_forearm = { pitch = 65 },
    },
  },
}

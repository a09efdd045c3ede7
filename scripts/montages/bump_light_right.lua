local mooncam = require "mooncam"

return mooncam.montage {
  help = "The player pulls the right shoulder back, and raises that hand",
  slot = "upper_body",
  blend_in = 0.08,
  blend_out = 0.28,
  keys = {
    {
      0,
      chest = {}, head = {},
      left_arm = { roll = -7 }, left_forearm = { pitch = 25 },
      right_arm = { pitch = 5, roll = 7 }, right_forearm = { pitch = 40 },
    },
    {
      0.16,
      chest = { yaw = -38, pitch = 4, roll = 6 }, head = { yaw = 16, roll = -4 },
      left_arm = { pitch = 10, roll = -12 }, left_forearm = { pitch = 45 },
      right_arm = { yaw = 10, pitch = 22, roll = 4 }, right_forearm = { pitch = 112 },
    },
    {
      0.42,
      chest = { yaw = -26, pitch = 2, roll = 3 }, head = { yaw = -22, pitch = -4 },
      left_arm = { pitch = 4, roll = -10 }, left_forearm = { pitch = 35 },
      right_arm = { yaw = -12, pitch = 26, roll = 16 }, right_forearm = { pitch = 96 },
    },
    {
      0.75,
      chest = {}, head = {},
      left_arm = { roll = -7 }, left_forearm = { pitch = 25 },
      right_arm = { pitch = 5, roll = 7 }, right_forearm = { pitch = 35 },
    },
  },
}

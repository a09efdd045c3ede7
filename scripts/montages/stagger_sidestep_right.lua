local mooncam = require "mooncam"

return mooncam.montage {
  help = "An NPC turns aside to its right with its hands up",
  additive = true,
  blend_in = 0.04,
  blend_out = 0.2,
  keys = {
    {
      0,
      root = {},
      hips = { up = 0 }, spine = {}, chest = {}, head = {},
      left_arm = {}, left_forearm = {},
      right_arm = {}, right_forearm = {},
      left_thigh = {}, left_shin = {},
      right_thigh = {}, right_shin = {},
    },
    {
      0.18,
      root = { right = -0.12, ahead = -0.16 },
      hips = { yaw = -22, roll = 3, up = -0.02 }, spine = { yaw = -10, pitch = 4 }, chest = { yaw = -14, pitch = 6 },
      head = { yaw = 24, pitch = 4 },
      left_arm = { yaw = 15, pitch = 18, roll = -22 }, left_forearm = { pitch = 95 },
      right_arm = { yaw = -15, pitch = 18, roll = 22 }, right_forearm = { pitch = 100 },
      left_thigh = {}, left_shin = {},
      right_thigh = { pitch = 24, roll = 10 }, right_shin = { pitch = -46 },
    },
    {
      0.45,
      root = { right = -0.3, ahead = -0.4 },
      hips = { yaw = -38, up = -0.04 }, spine = { yaw = -6, pitch = 4 }, chest = { yaw = -6, pitch = 4 },
      head = { yaw = 34 },
      left_arm = { yaw = 20, pitch = 22, roll = -26 }, left_forearm = { pitch = 105 },
      right_arm = { yaw = -20, pitch = 22, roll = 26 }, right_forearm = { pitch = 105 },
      left_thigh = { pitch = 22, roll = -6 }, left_shin = { pitch = -42 },
      right_thigh = { pitch = 6, roll = 6 }, right_shin = { pitch = -14 },
    },
    {
      1,
      root = { right = -0.36, ahead = -0.48 },
      hips = { up = 0 }, spine = {}, chest = {}, head = {},
      left_arm = {}, left_forearm = {},
      right_arm = {}, right_forearm = {},
      left_thigh = {}, left_shin = {},
      right_thigh = {}, right_shin = {},
    },
  },
}

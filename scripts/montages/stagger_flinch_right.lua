local mooncam = require "mooncam"

return mooncam.montage {
  help = "An NPC flinches round to its right and takes one step",
  clip = "hit",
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
      0.14,
      root = { right = -0.08, ahead = -0.11 },
      hips = { yaw = -10, up = -0.02 }, spine = { yaw = -10, pitch = 5, roll = 4 },
      chest = { yaw = -20, pitch = 5, roll = 4 }, head = { yaw = 14, pitch = -10 },
      left_arm = { pitch = 14, roll = -14 }, left_forearm = { pitch = 45 },
      right_arm = { pitch = 12, roll = 8 }, right_forearm = { pitch = 85 },
      left_thigh = { pitch = 26, roll = -6 }, left_shin = { pitch = -48 },
      right_thigh = {}, right_shin = {},
    },
    {
      0.38,
      root = { right = -0.22, ahead = -0.29 },
      hips = { yaw = -14, up = -0.05 }, spine = { yaw = -6, pitch = -4 }, chest = { yaw = -12, pitch = -4 },
      head = { yaw = 6 },
      left_arm = { pitch = 14, roll = -10 }, left_forearm = { pitch = 60 },
      right_arm = { pitch = 22, roll = 8 }, right_forearm = { pitch = 90 },
      left_thigh = { pitch = 10, roll = -6 }, left_shin = { pitch = -20 },
      right_thigh = { pitch = 24, roll = 2 }, right_shin = { pitch = -46 },
    },
    {
      0.85,
      root = { right = -0.27, ahead = -0.36 },
      hips = { up = 0 }, spine = {}, chest = {}, head = {},
      left_arm = {}, left_forearm = {},
      right_arm = {}, right_forearm = {},
      left_thigh = {}, left_shin = {},
      right_thigh = {}, right_shin = {},
    },
  },
}

local mooncam = require "mooncam"

return mooncam.montage {
  help = "A jump up the wall",
  blend_in = 0.08,
  blend_out = 0.15,
  keys = {
    {
      0,
      root = {},
      hips = { up = -0.06, ahead = -0.06 }, spine = { pitch = -3 }, chest = {}, head = { pitch = 18 },
      left_arm = { pitch = 102, roll = -17 }, left_forearm = { pitch = 80 },
      right_arm = { pitch = 102, roll = 17 }, right_forearm = { pitch = 80 },
      left_thigh = { yaw = 37, pitch = 62, roll = 4 }, left_shin = { pitch = -83 }, left_foot = { pitch = 13 },
      right_thigh = { yaw = -37, pitch = 62, roll = -4 }, right_shin = { pitch = -83 }, right_foot = { pitch = 13 },
    },
    {
      0.16,
      root = {},
      hips = { up = -0.22, ahead = -0.1 }, spine = { pitch = -3 }, chest = {}, head = { pitch = 32 },
      left_arm = { yaw = -4, pitch = 144, roll = -12 }, left_forearm = { pitch = 10 },
      right_arm = { yaw = 4, pitch = 144, roll = 12 }, right_forearm = { pitch = 10 },
      left_thigh = { yaw = 33, pitch = 89, roll = 8 }, left_shin = { pitch = -113 }, left_foot = { pitch = 15 },
      right_thigh = { yaw = -33, pitch = 89, roll = -8 }, right_shin = { pitch = -113 }, right_foot = { pitch = 15 },
    },
    {
      0.36,
      root = { up = 0.68 },
      hips = { up = 0.02, ahead = -0.04 }, spine = { pitch = -3 }, chest = {}, head = { pitch = 32 },
      left_arm = { yaw = -7, pitch = 160, roll = -6 }, left_forearm = { pitch = 10 },
      right_arm = { yaw = 7, pitch = 160, roll = 6 }, right_forearm = { pitch = 10 },
      left_thigh = { pitch = 12, roll = -2 }, left_shin = { pitch = -13 }, left_foot = { pitch = -44 },
      right_thigh = { pitch = 25, roll = 3 }, right_shin = { pitch = -38 }, right_foot = { pitch = -32 },
    },
    {
      0.52,
      root = { up = 1 },
      hips = { up = -0.06, ahead = -0.08 }, spine = { pitch = -3 }, chest = {}, head = { pitch = 18 },
      left_arm = { yaw = -5, pitch = 146, roll = -10 }, left_forearm = { pitch = 10 },
      right_arm = { yaw = 5, pitch = 146, roll = 10 }, right_forearm = { pitch = 10 },
      left_thigh = { yaw = 35, pitch = 83, roll = 7 }, left_shin = { pitch = -109 }, left_foot = { pitch = 18 },
      right_thigh = { yaw = -36, pitch = 70, roll = -6 }, right_shin = { pitch = -93 }, right_foot = { pitch = 15 },
    },
    {
      0.7,
      root = { up = 1 },
      hips = { up = -0.06, ahead = -0.06 }, spine = { pitch = -3 }, chest = {}, head = { pitch = 18 },
      left_arm = { pitch = 102, roll = -17 }, left_forearm = { pitch = 80 },
      right_arm = { pitch = 102, roll = 17 }, right_forearm = { pitch = 80 },
      left_thigh = { yaw = 37, pitch = 62, roll = 4 }, left_shin = { pitch = -83 }, left_foot = { pitch = 13 },
      right_thigh = { yaw = -37, pitch = 62, roll = -4 }, right_shin = { pitch = -83 }, right_foot = { pitch = 13 },
    },
  },
}

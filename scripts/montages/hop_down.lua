local mooncam = require "mooncam"

return mooncam.montage {
  help = "A drop down the wall, and a catch",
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
      0.22,
      root = { up = -0.36 },
      hips = { up = 0, ahead = -0.08 }, spine = { pitch = -3 }, chest = {}, head = { pitch = -28 },
      left_arm = { yaw = -4, pitch = 142, roll = -18 }, left_forearm = { pitch = 37 },
      right_arm = { yaw = 4, pitch = 142, roll = 18 }, right_forearm = { pitch = 37 },
      left_thigh = { pitch = 28, roll = -4 }, left_shin = { pitch = -40 }, left_foot = { pitch = -17 },
      right_thigh = { pitch = 33, roll = 5 }, right_shin = { pitch = -51 }, right_foot = { pitch = -12 },
    },
    {
      0.42,
      root = { up = -1 },
      hips = { up = -0.2, ahead = -0.1 }, spine = { pitch = -3 }, chest = {}, head = { pitch = -8 },
      left_arm = { yaw = -5, pitch = 145, roll = -10 }, left_forearm = { pitch = 10 },
      right_arm = { yaw = 5, pitch = 145, roll = 10 }, right_forearm = { pitch = 10 },
      left_thigh = { yaw = 34, pitch = 81, roll = 8 }, left_shin = { pitch = -104 }, left_foot = { pitch = 15 },
      right_thigh = { yaw = -34, pitch = 81, roll = -8 }, right_shin = { pitch = -104 }, right_foot = { pitch = 15 },
    },
    {
      0.65,
      root = { up = -1 },
      hips = { up = -0.06, ahead = -0.06 }, spine = { pitch = -3 }, chest = {}, head = { pitch = 18 },
      left_arm = { pitch = 102, roll = -17 }, left_forearm = { pitch = 80 },
      right_arm = { pitch = 102, roll = 17 }, right_forearm = { pitch = 80 },
      left_thigh = { yaw = 37, pitch = 62, roll = 4 }, left_shin = { pitch = -83 }, left_foot = { pitch = 13 },
      right_thigh = { yaw = -37, pitch = 62, roll = -4 }, right_shin = { pitch = -83 }, right_foot = { pitch = 13 },
    },
  },
}

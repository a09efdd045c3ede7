local mooncam = require "mooncam"
local poses = require "poses"

return mooncam.montage {
  help = "One stride of a run, starting as the right foot lands",
  loop = true,
  duration = 1,
  keys = poses.alternate {
    {
      0,
      hips = { yaw = 7, pitch = -8, up = -0.06 }, spine = { yaw = -6, pitch = -4 }, chest = { yaw = -10, pitch = -1 },
      head = { yaw = 9, pitch = 9 },
      left_arm = { yaw = -12, pitch = 22, roll = -9 }, left_forearm = { pitch = 95 },
      right_arm = { pitch = -42, roll = 12 }, right_forearm = { pitch = 72 },
      left_thigh = { yaw = -2, pitch = 8, roll = -5 }, left_shin = { pitch = -88 }, left_foot = { pitch = 8 },
      right_thigh = { pitch = 41, roll = 1 }, right_shin = { pitch = -28 }, right_foot = { pitch = 1 },
    },
    {
      0.125,
      hips = { pitch = -9, roll = 3, up = -0.11 }, spine = { pitch = -5, roll = -3 }, chest = { pitch = -2 },
      head = { pitch = 11 },
      left_arm = { pitch = -8, roll = -10 }, left_forearm = { pitch = 88 },
      right_arm = { pitch = -14, roll = 10 }, right_forearm = { pitch = 84 },
      left_thigh = { yaw = -1, pitch = 52, roll = -5 }, left_shin = { pitch = -126 }, left_foot = { pitch = 14 },
      right_thigh = { pitch = 37, roll = -5 }, right_shin = { pitch = -58 }, right_foot = { pitch = 30 },
    },
    {
      0.27,
      hips = { yaw = -7, pitch = -9, up = -0.05 }, spine = { yaw = 6, pitch = -4 }, chest = { yaw = 10 },
      head = { yaw = -9, pitch = 9 },
      left_arm = { pitch = -48, roll = -12 }, left_forearm = { pitch = 72 },
      right_arm = { yaw = 14, pitch = 28, roll = 9 }, right_forearm = { pitch = 100 },
      left_thigh = { yaw = 1, pitch = 85, roll = -3 }, left_shin = { pitch = -101 }, left_foot = { pitch = 4 },
      right_thigh = { yaw = 1, pitch = -3, roll = 2 }, right_shin = { pitch = -36 }, right_foot = { pitch = 3 },
    },
    {
      0.39,
      hips = { yaw = -9, pitch = -8, up = 0.01 },
      left_arm = { pitch = -52, roll = -12 }, left_forearm = { pitch = 68 },
      right_arm = { yaw = 14, pitch = 32, roll = 9 }, right_forearm = { pitch = 102 },
      left_thigh = { yaw = 1, pitch = 58, roll = -4 }, left_shin = { pitch = -38 }, left_foot = { pitch = -4 },
      right_thigh = { yaw = 2, pitch = -12, roll = 5 }, right_shin = { pitch = -47 }, right_foot = { pitch = -8 },
    },
  },
}

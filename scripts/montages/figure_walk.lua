local mooncam = require "mooncam"
local poses = require "poses"

return mooncam.montage {
  help = "One stride of a walk, starting as the right heel lands",
  loop = true,
  duration = 1,
  keys = poses.alternate {
    {
      0,
      hips = { yaw = 6, pitch = -2, up = -0.05 }, spine = { yaw = -4, pitch = -2 }, chest = { yaw = -8 },
      head = { yaw = 6, pitch = 3 },
      left_arm = { pitch = 22, roll = -6 }, left_forearm = { pitch = 30 },
      right_arm = { pitch = -24, roll = 6 }, right_forearm = { pitch = 12 },
      left_thigh = { yaw = -1, pitch = -6, roll = -2 }, left_shin = { pitch = -36 }, left_foot = { pitch = 16 },
      right_thigh = { pitch = 30, roll = 2 }, right_shin = { pitch = -10 }, right_foot = {},
    },
    {
      0.125,
      hips = { yaw = 4, pitch = -2, roll = 2, up = -0.03 },
      left_arm = { pitch = 16, roll = -6 }, left_forearm = { pitch = 26 },
      right_arm = { pitch = -18, roll = 6 }, right_forearm = { pitch = 12 },
      left_thigh = { yaw = -1, pitch = -2, roll = -3 }, left_shin = { pitch = -52 }, left_foot = { pitch = 4 },
      right_thigh = { pitch = 22, roll = -2 }, right_shin = { pitch = -18 }, right_foot = { pitch = -3 },
    },
    {
      0.25,
      hips = { pitch = -2, roll = 2, up = -0.01 }, spine = { pitch = -2, roll = -3 }, chest = {}, head = { pitch = 3 },
      left_thigh = { pitch = 29, roll = -2 }, left_shin = { pitch = -62 }, left_foot = { pitch = 15 },
      right_thigh = { pitch = 8, roll = -2 }, right_shin = { pitch = -12 }, right_foot = { pitch = 6 },
    },
    {
      0.375,
      hips = { yaw = -4, pitch = -2, roll = 1, up = -0.02 },
      left_arm = { pitch = -18, roll = -6 }, left_forearm = { pitch = 12 },
      right_arm = { pitch = 16, roll = 6 }, right_forearm = { pitch = 26 },
      left_thigh = { pitch = 35, roll = -2 }, left_shin = { pitch = -29 }, left_foot = { pitch = 2 },
      right_thigh = { pitch = -3, roll = -1 }, right_shin = { pitch = -14 }, right_foot = { pitch = 15 },
    },
  },
}

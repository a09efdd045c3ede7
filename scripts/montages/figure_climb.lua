local mooncam = require "mooncam"
local poses = require "poses"

return mooncam.montage {
  help = "One cycle of climbing, starting as the right hand takes hold",
  loop = true,
  duration = 1,
  keys = poses.alternate {
    {
      0,
      hips = { roll = -5, right = 0.02, up = -0.04, ahead = -0.06 }, spine = { pitch = -3, roll = 7 },
      chest = { roll = 5 }, head = { yaw = -12, pitch = 24, roll = -5 },
      left_arm = { yaw = 9, pitch = 43, roll = -16 }, left_forearm = { pitch = 114 },
      right_arm = { yaw = 4, pitch = 140, roll = 13 }, right_forearm = { pitch = 25 },
      left_thigh = { yaw = 33, pitch = 95, roll = 8 }, left_shin = { pitch = -125 }, left_foot = { pitch = 19 },
      right_thigh = { yaw = -38, pitch = 37, roll = -2 }, right_shin = { pitch = -41 }, right_foot = { pitch = -1 },
    },
    {
      0.25,
      hips = { right = -0.02, up = -0.04, ahead = -0.09 }, spine = { pitch = -3 }, chest = {}, head = { pitch = 24 },
      left_arm = { yaw = 10, pitch = 85, roll = -28 }, left_forearm = { pitch = 105 },
      right_arm = { yaw = -1, pitch = 87, roll = 15 }, right_forearm = { pitch = 89 },
      left_thigh = { yaw = 35, pitch = 67, roll = 8 }, left_shin = { pitch = -89 }, left_foot = { pitch = 14 },
      right_thigh = { yaw = -40, pitch = 70, roll = 6 }, right_shin = { pitch = -99 }, right_foot = { pitch = 22 },
    },
  },
}

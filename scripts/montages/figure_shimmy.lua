local mooncam = require "mooncam"

return mooncam.montage {
  help = "One cycle of climbing to the right",
  loop = true,
  duration = 1,
  keys = {
    {
      0,
      hips = { up = -0.06, ahead = -0.06 }, spine = { pitch = -3 }, chest = {}, head = { pitch = 8 },
      left_arm = { yaw = -8, pitch = 101, roll = 1 }, left_forearm = { pitch = 83 },
      right_arm = { yaw = 8, pitch = 101, roll = -1 }, right_forearm = { pitch = 83 },
      left_thigh = { yaw = 36, pitch = 53, roll = 12 }, left_shin = { pitch = -77 }, left_foot = { pitch = 15 },
      right_thigh = { yaw = -36, pitch = 53, roll = -12 }, right_shin = { pitch = -77 }, right_foot = { pitch = 15 },
    },
    {
      0.25,
      hips = { roll = 4, up = -0.05, ahead = -0.06 }, spine = { pitch = -3 }, chest = {}, head = { pitch = 18 },
      left_arm = { yaw = -1, pitch = 104, roll = -13 }, left_forearm = { pitch = 79 },
      right_arm = { yaw = -4, pitch = 111, roll = 32 }, right_forearm = { pitch = 73 },
      left_thigh = { yaw = 40, pitch = 60, roll = -5 }, left_shin = { pitch = -71 }, left_foot = { pitch = 5 },
      right_thigh = { yaw = -39, pitch = 61, roll = 5 }, right_shin = { pitch = -87 }, right_foot = { pitch = 15 },
    },
    {
      0.5,
      hips = { up = -0.1, ahead = -0.05 }, spine = { pitch = -3 }, chest = {}, head = { pitch = 8 },
      left_arm = { yaw = 5, pitch = 124, roll = -33 }, left_forearm = { pitch = 33 },
      right_arm = { yaw = -5, pitch = 124, roll = 33 }, right_forearm = { pitch = 33 },
      left_thigh = { yaw = 43, pitch = 65, roll = -13 }, left_shin = { pitch = -65 }, left_foot = { pitch = -8 },
      right_thigh = { yaw = -43, pitch = 65, roll = 13 }, right_shin = { pitch = -65 }, right_foot = { pitch = -8 },
    },
    {
      0.75,
      hips = { roll = -4, up = -0.05, ahead = -0.06 }, spine = { pitch = -3 }, chest = {}, head = { pitch = 18 },
      left_arm = { yaw = 4, pitch = 111, roll = -32 }, left_forearm = { pitch = 73 },
      right_arm = { yaw = 1, pitch = 104, roll = 13 }, right_forearm = { pitch = 79 },
      left_thigh = { yaw = 39, pitch = 61, roll = -5 }, left_shin = { pitch = -87 }, left_foot = { pitch = 15 },
      right_thigh = { yaw = -40, pitch = 60, roll = 5 }, right_shin = { pitch = -71 }, right_foot = { pitch = 5 },
    },
  },
}

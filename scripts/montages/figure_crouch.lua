local mooncam = require "mooncam"

return mooncam.montage {
  help = "Crouching still",
  loop = true,
  keys = {
    {
      0,
      hips = { pitch = -24, up = -0.43, ahead = -0.14 }, spine = { pitch = -14 }, chest = { pitch = -10 },
      head = { pitch = 36 },
      left_arm = { yaw = -10, pitch = 42, roll = -10 }, left_forearm = { pitch = 62 },
      right_arm = { yaw = 10, pitch = 30, roll = 12 }, right_forearm = { pitch = 70 },
      left_thigh = { yaw = 10, pitch = 110, roll = 1 }, left_shin = { pitch = -109 }, left_foot = { pitch = 22 },
      right_thigh = { yaw = -16, pitch = 92, roll = 6 }, right_shin = { pitch = -128 }, right_foot = { pitch = 30 },
    },
  },
}

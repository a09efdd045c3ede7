local mooncam = require "mooncam"
local poses = require "poses"

return mooncam.montage {
  help = "One stride of a crouching walk, starting as the right heel lands",
  loop = true,
  duration = 1,
  keys = poses.alternate {
    {
      0,
      hips = { yaw = 6, pitch = -26, up = -0.42, ahead = -0.1 }, spine = { yaw = -4, pitch = -14 },
      chest = { yaw = -6, pitch = -10 }, head = { yaw = 4, pitch = 38 },
      left_arm = { pitch = 52, roll = -10 }, left_forearm = { pitch = 62 },
      right_arm = { pitch = 16, roll = 12 }, right_forearm = { pitch = 66 },
      left_thigh = { pitch = 64, roll = -18 }, left_shin = { pitch = -125 }, left_foot = { pitch = 40 },
      right_thigh = { yaw = -4, pitch = 116, roll = 6 }, right_shin = { pitch = -97 }, right_foot = { pitch = 17 },
    },
    {
      0.25,
      hips = { pitch = -26, roll = 2, up = -0.39, ahead = -0.1 }, spine = { pitch = -14 }, chest = { pitch = -10 },
      head = { pitch = 38 },
      left_thigh = { yaw = 10, pitch = 109, roll = -8 }, left_shin = { pitch = -135 }, left_foot = { pitch = 26 },
      right_thigh = { yaw = -2, pitch = 94, roll = 2 }, right_shin = { pitch = -112 }, right_foot = { pitch = 40 },
    },
  },
}

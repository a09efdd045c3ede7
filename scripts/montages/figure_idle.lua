-- The figure_* montages are blended in this order: idle; walk, run and sprint, by speed; crouch and sneak; jump; climb
-- and shimmy; the leans; aim; a chooser's montage on the whole body, then one on the upper body; death. Idle, crouch
-- and aim go by the clock, and the strides by distance: see the settings `character`.
local mooncam = require "mooncam"

return mooncam.montage {
  help = "Standing and breathing",
  loop = true,
  duration = 4.4,
  keys = {
    {
      0,
      hips = { roll = 1, right = 0.01, up = -0.01 }, spine = { roll = -2 }, chest = {}, head = {},
      left_arm = { roll = -7 }, left_forearm = { pitch = 14 },
      right_arm = { roll = 7 }, right_forearm = { pitch = 14 },
      left_thigh = { yaw = 10, pitch = 10, roll = -4 }, left_shin = { pitch = -13 }, left_foot = { pitch = 3 },
      right_thigh = { yaw = -8, pitch = 5 }, right_shin = { pitch = -11 }, right_foot = { pitch = 6 },
    },
    {
      1.1,
      chest = { pitch = 3 }, head = { yaw = 4, pitch = -2 },
      left_arm = { pitch = -2, roll = -9 }, left_forearm = { pitch = 12 },
      right_arm = { pitch = -2, roll = 9 }, right_forearm = { pitch = 12 },
    },
    {
      2.2,
      chest = {}, head = { yaw = -3 },
      left_arm = { pitch = 1, roll = -7 }, left_forearm = { pitch = 16 },
      right_arm = { pitch = 1, roll = 7 }, right_forearm = { pitch = 16 },
    },
    {
      3.3,
      chest = { pitch = 3 }, head = { pitch = -2 },
      left_arm = { pitch = -2, roll = -9 }, left_forearm = { pitch = 12 },
      right_arm = { pitch = -2, roll = 9 }, right_forearm = { pitch = 12 },
    },
  },
}

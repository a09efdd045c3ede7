local mooncam = require "mooncam"

return mooncam.montage {
  help = "In the air: leaving the ground at 0, the top at 0.5 and falling fast at 1",
  blend_in = 0,
  blend_out = 0,
  keys = {
    {
      0,
      hips = { pitch = -4, up = 0 }, spine = {}, chest = { pitch = 4 }, head = { pitch = 4 },
      left_arm = { pitch = 50, roll = -14 }, left_forearm = { pitch = 70 },
      right_arm = { pitch = -35, roll = 20 }, right_forearm = { pitch = 40 },
      left_thigh = { pitch = -10, roll = -2 }, left_shin = { pitch = -14 }, left_foot = { pitch = -40 },
      right_thigh = { pitch = 48, roll = 3 }, right_shin = { pitch = -75 }, right_foot = { pitch = -15 },
    },
    {
      0.5,
      hips = { pitch = -8, up = 0 }, spine = { pitch = -6 }, chest = { pitch = -3 }, head = { pitch = 6 },
      left_arm = { pitch = 35, roll = -38 }, left_forearm = { pitch = 55 },
      right_arm = { pitch = -12, roll = 42 }, right_forearm = { pitch = 50 },
      left_thigh = { pitch = 22, roll = -4 }, left_shin = { pitch = -85 }, left_foot = { pitch = -30 },
      right_thigh = { pitch = 68, roll = 4 }, right_shin = { pitch = -92 }, right_foot = { pitch = -10 },
    },
    {
      1,
      hips = { pitch = -3, up = 0 }, spine = { pitch = -3 }, chest = {}, head = { pitch = -12 },
      left_arm = { pitch = 22, roll = -68 }, left_forearm = { pitch = 35 },
      right_arm = { pitch = 12, roll = 72 }, right_forearm = { pitch = 35 },
      left_thigh = { pitch = 10, roll = -5 }, left_shin = { pitch = -32 }, left_foot = { pitch = -15 },
      right_thigh = { pitch = 28, roll = 5 }, right_shin = { pitch = -30 }, right_foot = { pitch = -5 },
    },
  },
}

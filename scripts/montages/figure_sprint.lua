local mooncam = require "mooncam"

return mooncam.montage {
  help = "The pose that is added to the run while sprinting",
  additive = true,
  loop = true,
  keys = {
    {
      0,
      hips = { pitch = -7 }, spine = { pitch = -5 }, head = { pitch = 9 },
      left_arm = {}, left_forearm = { pitch = 8 },
      right_arm = {}, right_forearm = { pitch = 8 },
      left_thigh = { pitch = 10 }, left_shin = { pitch = -8 },
      right_thigh = { pitch = 10 }, right_shin = { pitch = -8 },
    },
  },
}

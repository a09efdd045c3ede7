local mooncam = require "mooncam"

return mooncam.montage {
  help = "Added when something is close on the right: that shoulder turns back and away",
  additive = true,
  loop = true,
  keys = {
    {
      0,
      spine = { yaw = -20, roll = 5 }, chest = { yaw = -32, pitch = 2, roll = 5 }, head = { yaw = 44, roll = -6 },
      left_arm = { pitch = -6, roll = 4 }, left_forearm = { pitch = 14 },
      right_arm = { yaw = 68, pitch = -4, roll = -4 }, right_forearm = { pitch = 62 },
    },
  },
}

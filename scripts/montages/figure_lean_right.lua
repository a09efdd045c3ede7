local mooncam = require "mooncam"

return mooncam.montage {
  help = "Added when something is close on the right: that shoulder turns back and away",
  additive = true,
  loop = true,
  keys = {
    {
      0,
      spine = { yaw = -20, roll = 5 }, chest = { yaw = -32, pitch = 2, roll = 5 }, head = { yaw = 44, roll = -6 },
      left_arm = { pitch = 4, roll = 5 }, left_forearm = { pitch = 22 },
      right_arm = { pitch = 4, roll = -7 }, right_forearm = { pitch = 48 },
    },
  },
}

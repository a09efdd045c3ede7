local mooncam = require "mooncam"

return mooncam.montage {
  help = "Aiming with both hands, for the upper body",
  slot = "upper_body",
  loop = true,
  keys = {
    {
      0,
      chest = { yaw = -16, pitch = -4 }, head = { yaw = 14, roll = -4 },
      left_arm = { yaw = -16, pitch = 59 }, left_forearm = { pitch = 64 },
      right_arm = { yaw = 15, pitch = 86, roll = -8 }, right_forearm = { pitch = 13 },
    },
  },
}

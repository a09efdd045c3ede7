local mooncam = require "mooncam"

return {
  ["layers/widen"] = {
    degrees = {
      value = 7,
      default = 5,
    },
  },
  perch = {
    armed = {
      value = false,
      default = true,
    },
    back = {
      value = { { -90, 2 }, { 90, 6 } },
      default = { { -90, 4 }, { 90, 4 } },
    },
    fov = {
      value = 60,
      default = 50,
    },
    offset = {
      value = { 0, 0.5, 0 },
      default = mooncam.vec3(0, 0, 0),
    },
    side = {
      value = "left",
      default = "right",
    },
  },
}

local mooncam = require "mooncam"

return mooncam.mode {
  help = "Stands back from the wall, and shows the way that the subject is climbing",
  extends = "follow",
  blend = { time = 0.9, ease = "in_out", exponent = 2 },
  params = {
    fov = 55,
    right = 0,
    up = -0.3,
    back = 3.8,
    ahead = { default = 0.7, min = 0, max = 3, help = "seconds of climbing to look ahead by" },
  },

  update = function(self, cam, frame, inherited)
    local pivot = frame.subject.pivot
    local drift = (pivot - mooncam.smooth_point(pivot, 2)) * 2
    cam:place(pivot + (drift * self.params.ahead):limit(0.7))
    inherited(self, cam, frame)
  end,
}

local mooncam = require "mooncam"

return mooncam.mode {
  help = "Pulls back from the wall, and looks ahead in the direction of the climb",
  extends = "follow",
  blend = { time = 0.9, ease = "in_out", exponent = 2 },
  params = {
    fov = 55,
    right = 0,
    up = -0.3,
    back = 3.8,
    drop = 0,
    smooth_height = false,
    ahead = { default = 0.7, min = 0, max = 3,
      help = "Look-ahead, in seconds of the subject's climbing. Larger shows more of what is coming" },
  },

  update = function(self, cam, frame, inherited)
    local pivot = frame.subject.pivot
    -- A smoothed point trails by velocity / 2, so this is the velocity with its sudden changes filtered out.
    local drift = (pivot - mooncam.smooth_point(pivot, 2)) * 2
    cam:place(pivot + (drift * self.params.ahead):limit(0.7 * math.min(frame.aspect, 1)))
    inherited(self, cam, frame)
  end,
}

local mooncam = require "mooncam"

local HEAD_RADIUS = 0.16

-- Tighter than behind the subject, since the eye should stay in the head.
local HEIGHT_LAG = { frequency = 2.5, max = 0.45 }

return mooncam.mode {
  help = "Through the subject's eyes; the layer head_bob adds the bob of walking",
  blend = { time = 0.3 },
  params = {
    fov = { default = 60, min = 5, max = 150, help = "Vertical field of view, degrees. Larger shows more" },
    widest = { default = 110, min = 30, max = 170,
      help = "Limit on the horizontal field of view, degrees. Larger shows more on a wide screen" },
    carried = { default = true, help = "Whether the look turns with what the subject stands on" },
  },

  update = function(self, cam, frame)
    local subject = frame.subject
    cam:nudge(self.params.carried and subject.carried_yaw or 0)
    cam:lag_height(HEIGHT_LAG)
    -- A crouched pivot may be inside a low ceiling, so sweep up to it from the hips.
    local hit = mooncam.sweep(subject.position:lerp(subject.chest, 0.75), cam.eye, HEAD_RADIUS)
    cam:place(hit and hit.centre or cam.eye)
    cam:lens(self.params.fov, { max_horizontal = self.params.widest })
  end,
}

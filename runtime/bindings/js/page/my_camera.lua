-- Change anything here, and the camera changes as you play.
-- Type `cam:` to see the other stages.
local mooncam = require "mooncam"

return mooncam.mode {
  help = "A camera to start from",
  params = {
    distance = { default = 4.5, min = 1, max = 12 },
    shoulder = { default = 0.5, min = -2, max = 2 },
    fov = { default = 55, min = 20, max = 99, help = "degrees" },
  },

  update = function(self, cam, frame)
    local params = self.params
    cam:place(frame.subject.pivot)
    cam:lag(10) -- larger is tighter
    cam:boom(params.shoulder, 0, params.distance)
    cam:lens(params.fov)
    cam:glide() -- stays out of walls
  end,
}

-- A mode builds the view from stages, top to bottom. Save this file while you play, and the camera changes.
local mooncam = require "mooncam"

return mooncam.mode {
  help = "Follows from behind",
  params = {
    distance = { default = 4, min = 1, max = 20, help = "metres behind the pivot" },
    fov = { default = 60, min = 20, max = 120, help = "degrees, vertical" },
  },

  update = function(self, cam, frame)
    cam:place(frame.subject.pivot)
    cam:lag(10)
    cam:turn(frame.look.yaw, frame.look.pitch)
    cam:boom(0, 0, self.params.distance) -- right, up, back
    cam:lens(self.params.fov)
    cam:feel() -- keeps it out of walls
  end,
}

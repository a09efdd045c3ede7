local mooncam = require "mooncam"
local measures = require "measures"

return mooncam.mode {
  help = "Behind the subject, at a height",
  blend = { time = 0.5, ease = "out", exponent = 4 },
  guard = true,
  params = {
    fov = { default = 50, min = 20, max = 90, help = "degrees" },
    back = { default = { { -90, 4 }, { 90, 4 } }, over = "pitch" },
    offset = mooncam.vec3(0, 0, 0),
    side = { default = "right", choices = { "left", "right" } },
    armed = true,
  },
  state = { frames = 0 },
  update = function(self, cam, frame)
    self.state.frames = self.state.frames + 1
    cam:place(frame.subject.position + mooncam.vec3(0, measures.height, 0) + self.params.offset)
    cam:turn(0, 0)
    cam:boom(self.params.side == "right" and 1 or -1, 0, self.params.back)
    cam:lens(self.params.fov)
    if self.params.armed then cam:retract() end
    cam:channel("focus", 4)
  end,
}

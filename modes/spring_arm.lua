local mooncam = require "mooncam"

return mooncam.mode {
  help = "A lagging arm that stops at the first thing in its way",
  params = {
    fov = { default = 50.5, min = 5, max = 150, help = "vertical degrees" },
    length = { default = 3, min = 0, max = 50, help = "metres" },
    pivot_offset = { default = { 0, 0, 0 }, min = -10, max = 10, help = "metres, along the world's axes" },
    eye_offset = { default = { 0, 0, 0 }, min = -10, max = 10, help = "metres right, up and back" },
    lag = { default = { 10, 10, 10 }, min = 0, max = 60, help = "speed along each of the world's axes; 0 is no lag" },
    max_lag = { default = 0, min = 0, max = 10, help = "metres; 0 is no limit" },
    turn_lag = { default = 10, min = 0, max = 60, help = "speed; 0 is no lag" },
    arm = { default = "retract", choices = { "feel", "retract", "slide", "glide" }, help = "the stage for walls" },
  },

  update = function(self, cam, frame)
    local params = self.params
    local offset = params.eye_offset
    cam:place(frame.subject.pivot + params.pivot_offset)
    cam:lag(params.lag, { max = params.max_lag })
    cam:lag_turn(params.turn_lag)
    cam:boom(offset.x, offset.y, offset.z + params.length)
    cam:lens(params.fov)
    cam[params.arm](cam)
  end,
}

local mooncam = require "mooncam"

return mooncam.mode {
  help = "A spring arm: it lags behind the subject, and shortens at once for anything in its way",
  params = {
    fov = { default = 50.5, min = 5, max = 150, help = "Vertical field of view, degrees. Larger shows more" },
    length = { default = 3, min = 0, max = 50, help = "Length of the arm, m. Larger is further from the subject" },
    pivot_offset = { default = { 0, 0, 0 }, min = -10, max = 10,
      help = "Moves the start of the arm along the world's x, y and z, m" },
    eye_offset = { default = { 0, 0, 0 }, min = -10, max = 10,
      help = "Moves the end of the arm right, up and back in the view, m" },
    lag = { default = { 10, 10, 10 }, min = 0, max = 60,
      help = "How quickly it catches up along the world's x, y and z, 1/s. Larger is tighter; 0 is no lag" },
    max_lag = { default = 0, min = 0, max = 10,
      help = "Furthest that it may trail behind, m. Larger allows more lag; 0 is no limit" },
    turn_lag = { default = 10, min = 0, max = 60,
      help = "How quickly the view catches up with the look, 1/s. Larger is tighter; 0 is no lag" },
    arm = { default = "retract", choices = { "feel", "retract", "slide", "glide" },
      help = "The stage that keeps the eye out of walls, such as `feel` for cam:feel" },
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

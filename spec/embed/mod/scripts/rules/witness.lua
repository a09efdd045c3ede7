-- Lets everything that a host can say show in the view, so that one which is lost moves the camera.
local digits = require "digits"
local mooncam = require "mooncam"

return mooncam.rule {
  state = { presses = 0, noise = 0 },
  on = {
    noise = function(self, director, event, frame)
      self.state.noise = event.position:distance(frame.subject.position) + event.deep.list[2] + #event.text
      director:nudge(4 * math.random(), 30 + math.random())
      mooncam.emit("heard", { at = event.position })
    end,
  },
  update = function(self, director, frame)
    local subject, state = frame.subject, self.state
    state.presses = state.presses + (frame.pressed.lean and 1 or 0)
    local signs = state.presses + state.noise / 10 + (frame.held.lean and 2 or 0) + #subject.motion + subject.height
    local wind = frame.facts.wind or mooncam.vec3(0, 0, 0)
    local motion = subject.velocity.x + subject.velocity.y + subject.roll / 10 + frame.move.forward
    director:adjust("third_person.fov", { add = digits(signs) + motion + wind.x - 2 * wind.z })
  end,
}

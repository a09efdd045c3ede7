local mooncam = require "mooncam"

return mooncam.layer {
  help = "Bobs and sways the view with each step, in first person",
  when = { mode = "first_person" },
  params = {
    enabled = { default = true, help = "Whether the head bobs" },
    stride = { default = 1.3, min = 0.3, max = 3,
      help = "Distance from one footfall to the next, m. Larger bobs more slowly" },
    height = { default = { { 0, 0 }, { 3.6, 0.02 }, { 6.5, 0.03 } }, over = "speed", min = 0, max = 0.2,
      help = "Amplitude of the bob, m, by the subject's speed in m/s. Larger is stronger" },
  },
  state = { walked = 0, last = false },

  on = {
    origin_shift = function(self, _, event)
      self.state.last = self.state.last and self.state.last + event.offset
    end,
  },

  -- Steps are counted in metres, not seconds, so they keep time with the feet.
  update = function(self, out, frame)
    local subject, state = frame.subject, self.state
    local position = subject.position:flat()
    if state.last and not frame.cut then
      state.walked = state.walked + position:distance(state.last:flat())
    end
    state.last = position

    local on_foot = mooncam.tween(self.params.enabled and subject.motion == "walk" and 1 or 0, 0.15)
    local height = self.params.height(subject.speed) * on_foot * mooncam.share "first_person"
    local phase = math.pi * state.walked / self.params.stride
    out.up = -height * math.cos(2 * phase)
    out.right = 0.6 * height * math.sin(phase)
  end,
}

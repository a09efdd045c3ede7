local mooncam = require "mooncam"
local targets = require "targets"

return mooncam.mode {
  help = "Circles args.victim in real time, so slow motion does not slow it",
  clock = "real",
  params = {
    distance = { default = 2.5, min = 1, max = 10, help = "Distance from the victim, m. Larger is further away" },
    rate = { default = 25, min = -90, max = 90,
      help = "Speed at which it circles, degrees/s of real time. Positive turns the view to the left" },
  },
  state = { yaw = 0, pivot = mooncam.vec3(), offset = false },

  enter = function(self, _, frame)
    local victim = mooncam.actor(self.args.victim) or frame.subject
    self.state.yaw = victim.yaw + 150
  end,

  update = function(self, cam, frame)
    local state = self.state
    state.yaw = state.yaw + self.params.rate * frame.dt

    -- Placing on an actor starts the arm inside it. If it vanishes while this blends out, the view stays.
    local victim = mooncam.actor(self.args.victim) or not self.args.victim and frame.subject
    cam:place(victim or state.pivot)
    if victim then
      targets.lag(state, cam, frame, victim, 15, 1)
    end
    state.pivot = cam.eye
    cam:turn(state.yaw, -10)
    cam:boom(0, -0.4, self.params.distance)
    cam:lens(40)
    cam:channel("vignette", 1)
    cam:retract()
  end,
}

local mooncam = require "mooncam"

return mooncam.mode {
  help = "`follow`, with a lens that widens for a moment at each coin",
  extends = "follow",
  params = {
    back = 4,
    kick = { default = 8, min = 0, max = 40, help = "How much a coin widens the lens, degrees" },
  },
  state = { since_coin = 10 },

  on = {
    ---@param self mooncam.Self
    coin = function(self)
      self.state.since_coin = 0
    end,
  },

  update = function(self, cam, frame, inherited)
    inherited(self, cam, frame)
    self.state.since_coin = self.state.since_coin + frame.dt
    local age = 6 * self.state.since_coin
    cam:lens(cam.fov + self.params.kick * age * math.exp(1 - age))
  end,
}

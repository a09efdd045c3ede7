-- The game sends { type = "fired", strength = 1 }. The kick moves the look itself, so the player must pull against it.
local mooncam = require "mooncam"

return mooncam.rule {
  help = "Kicks the look up at each shot, and lets part of that settle back",
  params = {
    kick = { default = 2, min = 0, max = 20, help = "How far a shot of strength 1 turns the look up, degrees" },
    wander = { default = 0.3, min = 0, max = 1,
      help = "Greatest random sideways turn, as a fraction of the kick. Larger is harder to control" },
    recovery = { default = 0.6, min = 0, max = 1,
      help = "Fraction of the kick that returns by itself. Larger leaves less for the player to correct" },
    rise = { default = 40, min = 1, max = 100, help = "How quickly the kick is applied, 1/s. Larger is sharper" },
    settle = { default = 6, min = 1, max = 100, help = "How quickly the look returns, 1/s. Larger is quicker" },
  },
  state = { shots = {}, up = 0, aside = 0, back = 0 }, -- up, aside and back are degrees yet to be applied

  on = {
    fired = function(self, director, event)
      local strength = event.strength or 1
      table.insert(self.state.shots, strength)
      director:shake("recoil", { scale = strength })
    end,
  },

  update = function(self, director, frame)
    local params, state = self.params, self.state
    local risen = mooncam.approach(0, 1, params.rise, frame.dt)
    local settled = mooncam.approach(0, 1, params.settle, frame.dt)
    director:nudge(state.aside * risen, state.up * risen - state.back * settled)
    state.up, state.aside, state.back = state.up * (1 - risen), state.aside * (1 - risen), state.back * (1 - settled)

    -- This frame's shots are added last, so that they start now and not a frame ago.
    while #state.shots > 0 do
      local kick = params.kick * table.remove(state.shots)
      state.up = state.up + kick
      state.aside = state.aside + kick * params.wander * (2 * math.random() - 1)
      state.back = state.back + kick * params.recovery
    end
  end,
}

-- The game sends { type = "fired", strength = 1 }. The kick moves the look itself, so the player must pull against it.
local mooncam = require "mooncam"

return mooncam.rule {
  help = "Kicks the look up at each shot, and lets part of that settle back",
  params = {
    kick = { default = 2, min = 0, max = 20, help = "degrees up, for a strength of 1" },
    wander = { default = 0.3, min = 0, max = 1, help = "sideways, at random, as a part of the kick" },
    recovery = { default = 0.6, min = 0, max = 1, help = "the part of the kick that comes back" },
    rise = { default = 40, min = 1, max = 100, help = "speed of the kick" },
    settle = { default = 6, min = 1, max = 100, help = "speed of the way back" },
  },
  state = { shots = {}, up = 0, aside = 0, back = 0 }, -- degrees that are still to come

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

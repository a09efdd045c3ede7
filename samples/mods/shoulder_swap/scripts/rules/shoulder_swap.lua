-- It replaces no mode: an adjustment reaches third_person, and every mode that extends it.
local mooncam = require "mooncam"

return mooncam.rule {
  help = "Swaps shoulders beside a wall",
  params = {
    room = { default = 1, min = 0.3, max = 3,
      help = "Free space needed beside the pivot to stay on that shoulder, m. Larger swaps further from walls" },
    patience = { default = 0.8, min = 0, max = 5,
      help = "Time with enough room before it returns to the preferred shoulder, s. Larger waits longer" },
    time = { default = 0.4, min = 0, max = 2, help = "Time that a swap takes, s. Larger is gentler" },
  },
  state = { preferred = 1, swapped_until = 0 }, -- 1 is the right shoulder, and -1 the left

  update = function(self, director, frame)
    local params, state = self.params, self.state
    if frame.pressed.swap_shoulder then
      state.preferred, state.swapped_until = -state.preferred, 0
    elseif frame.cut then
      state.swapped_until = 0
    end

    local pivot = frame.subject.pivot
    local aside = mooncam.direction(frame.look.yaw - 90) * (params.room * state.preferred)
    if not mooncam.sees(pivot, pivot + aside) and mooncam.sees(pivot, pivot - aside) then
      state.swapped_until = frame.time + params.patience
    end

    local side = frame.time < state.swapped_until and -state.preferred or state.preferred
    director:adjust("third_person.right", { mul = mooncam.tween(side, frame.cut and 0 or params.time) })
  end,
}

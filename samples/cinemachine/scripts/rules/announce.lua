-- Brain Events: it tells the game of each new mode, and of the end of its blend.
local mooncam = require "mooncam"

return mooncam.rule {
  state = { mode = false, is_blending = false },
  update = function(self, _, frame)
    local state = self.state
    if frame.mode ~= state.mode then
      state.mode, state.is_blending = frame.mode, true
      mooncam.emit("camera_activated", { mode = frame.mode })
    end
    if state.is_blending and mooncam.share(frame.mode) == 1 then
      state.is_blending = false
      mooncam.emit("blend_finished", { mode = frame.mode })
    end
  end,
}

local mooncam = require "mooncam"

---@param self mooncam.Self
---@param event mooncam.Event
local function move_with_world(self, _, event)
  self.state.eye = self.state.eye + event.offset
end

return mooncam.mode {
  help = "Photo mode: pauses the game and flies with the stick, faster while sprint is held",
  blend = { time = 0.2, clock = "real" },
  clock = "real",
  guard = false,
  params = {
    speed = { default = 3, min = 0.1, max = 50, help = "Flying speed at full stick, m/s" },
    hurry = { default = 4, min = 1, max = 20, help = "Multiplies the flying speed while sprint is held" },
    fov = { default = 50.5, min = 5, max = 150, help = "Vertical field of view, degrees. Larger shows more" },
    roll = { default = 0, min = -180, max = 180,
      help = "Roll of the view, degrees. Larger tips the camera further to the left" },
  },
  state = { eye = mooncam.vec3(), right = 0, forward = 0 },

  -- Starts from the last view, or behind the subject after a cut.
  enter = function(self, cam, frame)
    if frame.cut then
      cam:boom(0, 0, 3)
      cam:retract()
      self.state.eye = cam.eye
    else
      cam:steer(frame.view.yaw, frame.view.pitch)
      self.state.eye = frame.view.eye
    end
  end,

  on = { origin_shift = move_with_world, teleport = move_with_world },

  update = function(self, cam, frame)
    local params, state = self.params, self.state
    -- Use the last frame's stick, which is what was held during dt, so that the path is the same at any frame rate.
    local step = params.speed * (frame.held.sprint and params.hurry or 1) * frame.dt
    state.eye = state.eye + (cam.right * state.right + cam.forward * state.forward) * step
    state.right, state.forward = frame.move.right, frame.move.forward

    cam:place(state.eye)
    cam:turn(nil, nil, params.roll)
    cam:lens(params.fov)
    cam:time_scale(0)
  end,
}

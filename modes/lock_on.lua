local mooncam = require "mooncam"
local targets = require "targets"

return mooncam.mode {
  help = "Keeps the subject and a target framed: args.target, or else the best in sight",
  extends = "follow",
  blend = { time = 0.4 },
  args = { target = "actor" },
  params = {
    speed = { default = 12, min = 1, max = 60,
      help = "How quickly the look turns to the target, 1/s. Larger tracks it more tightly" },
    max_rate = { default = 270, min = 10, max = 3600,
      help = "Fastest turn toward the target, degrees/s. Larger whips round sooner to one that passes by" },
    tilt = { default = -10, min = -20, max = 20,
      help = "Pitch added to the direction of the target, degrees. Larger puts the target lower on screen" },
    range = { default = 20, min = 1, max = 100,
      help = "Distance within which it picks a target when given none, m. It lets go at 1.5 times this" },
  },
  state = { target = false, aim = false },

  update = function(self, cam, frame, inherited)
    local params, state, look = self.params, self.state, frame.look
    local target = mooncam.actor(self.args.target or state.target)
    if not self.args.target then
      if not target or target.position:distance(frame.subject.position) > 1.5 * params.range then
        target = targets.best(frame, params.range)
      end
      state.target = target and target.id or false
    end

    -- With no target the smoothing tracks the player's look, so it starts from there when a target appears.
    local last = state.aim or mooncam.vec3(look.yaw, look.pitch, 0)
    state.aim = mooncam.vec3(look.yaw, look.pitch, 0)
    if target then
      local toward = target.pivot - frame.subject.pivot
      local yaw, pitch = toward:angles()
      -- The direction of a very close target is unstable, so fade out the turn toward it.
      pitch = mooncam.clamp(pitch * mooncam.remap(toward:length(), 0.1, 0.5, 0, 1) + params.tilt, -60, 60)
      local most = frame.cut and 360 or params.max_rate * frame.dt
      local most_yaw = most * mooncam.remap(toward:flat():length(), 0.1, 0.5, 0, 1)
      local turn = mooncam.vec3(mooncam.clamp(mooncam.wrap(yaw - last.x), -most_yaw, most_yaw), pitch - last.y, 0)
      state.aim = last:with(mooncam.wrap(last.x)) + turn:limit(most)
      cam:channel("focus", toward:length() + params.back(pitch) * look.zoom)
    end
    local speed = target and not frame.cut and params.speed or 0

    -- Steer the look, not just the view, so that the camera does not swing back when the lock ends.
    cam:steer(mooncam.smooth_angle(state.aim.x, speed), mooncam.smooth(state.aim.y, speed))
    inherited(self, cam, frame)
  end,
}

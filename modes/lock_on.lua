local mooncam = require "mooncam"
local targets = require "targets"

return mooncam.mode {
  help = "Keeps the subject and a target framed: args.target, or else the best in sight",
  extends = "follow",
  blend = { time = 0.4 },
  params = {
    speed = { default = 12, min = 1, max = 60,
      help = "How quickly the look turns to the target, 1/s. Larger tracks it more tightly" },
    tilt = { default = -10, min = -20, max = 20,
      help = "Pitch added to the direction of the target, degrees. Larger puts the target lower on screen" },
    range = { default = 20, min = 1, max = 100,
      help = "Distance within which it picks a target when given none, m. It lets go at 1.5 times this" },
  },
  state = { target = false },

  update = function(self, cam, frame, inherited)
    local params, look = self.params, frame.look
    local target = mooncam.actor(self.args.target or self.state.target)
    if not self.args.target then
      if not target or target.position:distance(frame.subject.position) > 1.5 * params.range then
        target = targets.best(frame, params.range)
      end
      self.state.target = target and target.id or false
    end

    -- With no target the smoothing tracks the player's look, so it starts from there when a target appears.
    local yaw, pitch = look.yaw, look.pitch
    if target then
      local toward = target.pivot - frame.subject.pivot
      local target_yaw, target_pitch = toward:angles()
      -- The direction of a very close target is unstable, so fade out the turn toward it.
      local weight = mooncam.remap(toward:flat():length(), 0.1, 0.5, 0, 1)
      yaw = yaw + mooncam.wrap(target_yaw - yaw) * weight
      pitch = mooncam.clamp(target_pitch * weight + params.tilt, -60, 60)
      cam:channel("focus", toward:length() + params.back(pitch) * look.zoom)
    end
    local speed = target and params.speed or 0

    -- Steer the look, not just the view, so that the camera does not swing back when the lock ends.
    cam:steer(mooncam.smooth_angle(yaw, speed), mooncam.smooth(pitch, speed))
    inherited(self, cam, frame)
  end,
}

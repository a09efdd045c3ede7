local mooncam = require "mooncam"
local targets = require "targets"

return mooncam.mode {
  help = "Keeps the subject and a target framed: args.target, or else the best in sight",
  extends = "follow",
  blend = { time = 0.4 },
  params = {
    speed = { default = 12, min = 1, max = 60, help = "how closely the look follows the target" },
    tilt = { default = -10, min = -20, max = 20, help = "degrees of pitch beside the line to the target" },
    range = { default = 20, min = 1, max = 100, help = "metres within which it finds a target by itself" },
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

    -- With no target the smoothing sits on the player's own look, so it sets off from there when one appears.
    local yaw, pitch = look.yaw, look.pitch
    if target then
      local toward = target.pivot - frame.subject.pivot
      local target_yaw, target_pitch = toward:angles()
      -- A target right on top of the subject has no bearing worth turning to.
      local trust = mooncam.remap(toward:flat():length(), 0.1, 0.5, 0, 1)
      yaw = yaw + mooncam.wrap(target_yaw - yaw) * trust
      pitch = mooncam.clamp(target_pitch * trust + params.tilt, -60, 60)
      cam:channel("focus", toward:length() + params.back(pitch))
    end
    local speed = target and params.speed or 0

    -- Steering the look itself, not just the view, is what leaves nothing to swing back from.
    cam:steer(mooncam.smooth_angle(yaw, speed), mooncam.smooth(pitch, speed))
    inherited(self, cam, frame)
  end,
}

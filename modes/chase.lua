local mooncam = require "mooncam"

return mooncam.mode {
  help = "Swings in behind the subject's travel, as behind a vehicle",
  extends = "follow",
  params = {
    right = 0,
    up = -0.2,
    back = 4.5,
    swing = { default = { { 0.5, 0 }, { 6.5, 2.5 } }, over = "speed", min = 0, max = 20, help = "how fast it swings" },
    tilt = { default = -12, min = -60, max = 30, help = "the pitch that it settles to" },
    patience = { default = 1.5, min = 0, max = 10, help = "seconds that it leaves the player's own look alone" },
    ahead = { default = 0.15, min = 0, max = 1, help = "seconds of travel to look ahead by" },
    widen = { default = { { 2, 0 }, { 6.5, 8 }, { 30, 25 } }, over = "speed", min = 0, max = 60, help = "more fov" },
  },
  state = { left_alone = 60, looks_back = false },

  update = function(self, cam, frame)
    local params, state, look = self.params, self.state, frame.look
    local velocity = frame.subject.velocity:flat()
    local speed = velocity:length()

    local is_looking = look.delta_yaw ~= 0 or look.delta_pitch ~= 0
    state.left_alone = is_looking and 0 or state.left_alone + frame.dt
    local swinging = mooncam.clamp(state.left_alone - params.patience, 0, frame.dt)
    local astray = mooncam.wrap(velocity:angles() - look.yaw)
    -- Running toward the camera would chase its own tail, since the stick turns with the look.
    if params.swing(speed) > 0 and math.abs(astray) < 150 then
      local closed = mooncam.approach(0, 1, params.swing(speed), swinging)
      cam:nudge(astray * closed, (params.tilt - look.pitch) * closed)
    end

    if frame.held.look_back ~= state.looks_back then
      state.looks_back = frame.held.look_back
      cam:cut()
    end
    if state.looks_back then
      cam:turn(cam.yaw + 180)
    end

    -- The lead over a trailing copy of the subject is its smoothed velocity, with no jolt when that changes.
    local pivot = frame.subject.pivot
    local drift = (pivot - mooncam.smooth_point(pivot, 4)):flat() * 4
    cam:place(pivot + (drift * params.ahead):limit(2))
    cam:boom(params.right, params.up, params.back)
    cam:lens(params.fov + params.widen(drift:length()))
    cam[params.arm](cam)
  end,
}

local framing = require "framing"
local mooncam = require "mooncam"

local MAX_RATE = 240 -- degrees/s

-- The part of an error that is closed in a time, at `speed` times what is left but never faster than MAX_RATE.
---@param degrees number
---@param speed number
---@param time number
local function closed_in(degrees, speed, time)
  local at_most_rate = mooncam.clamp((degrees - MAX_RATE / speed) / MAX_RATE, 0, time)
  return degrees > 0 and mooncam.approach(MAX_RATE * at_most_rate, degrees, speed, time - at_most_rate) / degrees or 0
end

return mooncam.mode {
  help = "Swings in behind the subject's travel, as behind a vehicle",
  extends = "follow",
  params = {
    right = 0,
    up = -0.2,
    back = 4.5,
    swing = { default = { { 0.5, 0 }, { 6.5, 2.5 } }, over = "speed", min = 0, max = 20,
      help = "How quickly it swings in behind, 1/s, by the subject's speed in m/s. Larger is quicker; 0 is off" },
    tilt = { default = -12, min = -60, max = 30, help = "Pitch that it settles to, degrees. Larger looks further up" },
    patience = { default = 1.5, min = 0, max = 10,
      help = "Time after the player's last look input before it swings again, s. Larger waits longer" },
    ahead = { default = 0.15, min = 0, max = 1,
      help = "Look-ahead, in seconds of the subject's travel. Larger shows more of what is coming" },
    widen = { default = { { 2, 0 }, { 6.5, 8 }, { 30, 25 } }, over = "speed", min = 0, max = 60,
      help = "Field of view added at speed, degrees, by the subject's speed in m/s. Larger feels faster" },
  },
  state = { left_alone = 60, looks_back = false },

  update = function(self, cam, frame)
    local params, state, look = self.params, self.state, frame.look
    local velocity = frame.subject.velocity:flat()
    local speed = velocity:length()

    local is_looking = look.delta_yaw ~= 0 or look.delta_pitch ~= 0
    state.left_alone = is_looking and 0 or state.left_alone + frame.dt
    local swinging = mooncam.clamp(state.left_alone - params.patience, 0, frame.dt)
    local yaw_error = mooncam.wrap(velocity:angles() - look.yaw)
    -- Do not swing when running toward the camera: the stick turns with the look, so it would circle for ever.
    if speed > 0.1 and params.swing(speed) > 0 and math.abs(yaw_error) < 150 then
      local turn = mooncam.vec3(yaw_error, params.tilt - look.pitch, 0)
      turn = turn * closed_in(turn:length(), params.swing(speed), swinging)
      cam:nudge(turn.x, turn.y)
    end

    if frame.held.look_back ~= state.looks_back then
      state.looks_back = frame.held.look_back
      cam:cut()
    end
    if state.looks_back then
      cam:turn(cam.yaw + 180)
    end

    -- A smoothed point trails by velocity / 4, so this is the velocity with its sudden changes filtered out.
    local pivot = frame.subject.pivot
    local drift = (pivot - mooncam.smooth_point(pivot, 4)):flat() * 4
    cam:place(pivot + (drift * params.ahead):limit(2 * math.min(frame.aspect, 1)))
    framing.fit_width(cam, frame, params)
    cam:boom(params.right, params.up, params.back)
    cam:lens(params.fov + mooncam.smooth(params.widen(drift:length()), 6))
    cam[params.arm](cam)
  end,
}

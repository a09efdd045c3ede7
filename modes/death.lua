local framing = require "framing"
local mooncam = require "mooncam"

local STEEPEST = -80 -- degrees
local PITCH_STEP = 10 -- degrees between the directions that are tried for room
local CLEARANCE = 0.2 -- m
local WIDEST_FOV = 95 -- degrees
local FILL = 0.9 -- of the screen, beyond which the lens widens

---The pitch, at or below the view's, that has the most room behind it. Steeper must be clearly better to win.
---@param cam mooncam.Cam
---@param distance number m, beyond which more room is no better
---@return number
local function pitch_with_room(cam, distance)
  local best, most = cam.pitch, 0
  for pitch = cam.pitch, STEEPEST, -PITCH_STEP do
    local hit = mooncam.sweep(cam.eye, cam.eye - mooncam.direction(cam.yaw, pitch) * distance, CLEARANCE)
    if not hit then
      return pitch
    elseif hit.distance > most * 1.1 then
      best, most = pitch, hit.distance
    end
  end
  return best
end

---How far back the eye must be for a sphere about the pivot to fit on screen, m.
---@param radius number m
---@param offset number of the eye from the pivot, across the view, m
---@param slope number tangent of half the field of view in that direction
---@return number
local function distance_to_fit(radius, offset, slope)
  return (radius * math.sqrt(1 + slope ^ 2) + math.abs(offset)) / slope
end

---How many times larger the screen would have to be to show a body that has fallen forward or back; at least 1.
---@param cam mooncam.Cam
---@param subject mooncam.Subject
---@param radius number m
---@return number
local function overflow(cam, subject, radius)
  local most = 1
  for turn = 0, 270, 90 do
    local reach = turn % 180 == 0 and 0.9 or 0.6
    local x, y, depth = cam:project(subject.position + mooncam.direction(subject.yaw + turn) * (radius * reach))
    most = depth > 0 and math.max(most, math.abs(x) / FILL, math.abs(y) / FILL) or math.huge
  end
  return most
end

return mooncam.mode {
  help = "Pulls slowly back from the dead subject, and keeps the whole body in view",
  extends = "third_person",
  blend = { time = 4 },
  params = {
    back = { { -90, 6 }, { 10, 5 }, { 40, 2.5 }, { 90, 1.6 } },
    arm = "glide",
    body_radius = { default = 1.5, min = 0, max = 5,
      help = "Radius kept in view round the body, as a multiple of the chest's height. Larger shows more; 0 is off" },
    max_pitch = { default = -12, min = -89, max = 89,
      help = "Highest pitch of the view, degrees. Smaller looks down on the body from further above" },
  },

  update = function(self, cam, frame, inherited)
    local params, subject = self.params, frame.subject
    local radius = params.body_radius * subject.chest:distance(subject.position)
    local slope = math.tan(math.rad((framing.param(params, "fov", cam.pitch) or cam.fov) / 2))

    -- The body lies on the floor, so look down on it, and from higher up where a wall is close behind.
    cam:place(subject.position:lerp(subject.chest, 0.4))
    cam:lag_height()
    cam:turn(nil, math.min(cam.pitch, params.max_pitch))
    local rise = pitch_with_room(cam, radius / slope) - cam.pitch
    cam:turn(nil, math.max(cam.pitch + mooncam.spring(rise, frame.cut and 0 or 1.2), -89))

    local needed = math.max(
      distance_to_fit(radius, framing.param(params, "right", cam.pitch) or 0, slope * frame.aspect),
      distance_to_fit(radius, framing.param(params, "up", cam.pitch) or 0, slope)
    )
    cam:zoom(math.max(frame.look.zoom, 1))
    cam:boom(0, 0, radius > 0 and math.max(needed - params.back(cam.pitch), 0) or 0)
    inherited(self, cam, frame)

    -- Where the arm has found no room, a wider lens makes up for it.
    local fitting = math.deg(2 * math.atan(math.tan(math.rad(cam.fov / 2)) * overflow(cam, subject, radius)))
    local widening = radius > 0 and math.max(math.min(fitting, WIDEST_FOV) - cam.fov, 0) or 0
    cam:lens(cam.fov + mooncam.spring(widening, frame.cut and 0 or 1.5))
  end,
}

-- Keeping the whole of the subject in the picture, for modes that extend third_person.
local mooncam = require "mooncam"

local framing = {}

-- How far down the lower half of the picture the feet are wanted. The rest allows for an arm that is getting shorter.
local FEET_DEPTH = 0.55

-- From 0 at `from` to 1 at `to`.
---@param value number
---@param from number
---@param to number
local function ramp(value, from, to)
  return mooncam.clamp((value - from) / (to - from), 0, 1)
end

-- The distance and the lens that third_person will use. A mod's own may have a number for a curve, or lack a param.
---@param params table
---@param pitch number
local function view_of(params, pitch)
  local back = params.back
  return type(back) == "number" and back or back(pitch), math.tan(math.rad(params.fov / 2))
end

---A param of third_person at a pitch. A mod's own third_person may have it as a plain number, or not at all.
---@param params table
---@param name string
---@param pitch number
---@return number?
function framing.param(params, name, pitch)
  for key, value in pairs(params) do
    if key == name then
      return type(value) == "number" and value or value(pitch)
    end
  end
end

---How far a point in the middle of the picture may move, in any direction, before it is past the picture's side.
---@param distance number from the eye, m
---@param fov number
---@param aspect number
---@return number metres
function framing.to_edge(distance, fov, aspect)
  return distance * math.sin(math.atan(aspect * math.tan(math.rad(fov / 2))))
end

---On a narrow screen, takes back enough of the shoulder offset that the subject keeps the place that it has on a wider
---one. Call it before third_person's boom.
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param params table
---@param narrowest number? the aspect of that wider screen; 1 by default
function framing.fit_width(cam, frame, params, narrowest)
  local width = frame.aspect / (narrowest or 1)
  if width < 1 then
    -- It goes back by a trace, so that it is zoomed as that boom is.
    cam:boom((framing.param(params, "right", cam.pitch) or 0) * (width - 1), 0, 1e-6)
  end
end

---Lowers the eye as far as it takes to show the feet, which from far off or from above is not at all.
---@param cam mooncam.Cam
---@param subject mooncam.Subject
---@param params table with `fov`, and the curves `back` and `drop`
---@param zoom number
function framing.show_feet(cam, subject, params, zoom)
  local pitch = cam.pitch
  local angle, height = math.rad(pitch), subject.pivot.y - subject.position.y
  local is_known, back, slope = pcall(view_of, params, pitch)
  if not is_known then
    return
  end
  local lacking = height * math.cos(angle) - FEET_DEPTH * slope * (back * zoom - height * math.sin(angle))
  local drop = mooncam.spring(mooncam.clamp(lacking, 0, params.drop(pitch) * height), 1, 1, "drop")
  cam:boom(0, -drop, 0)
end

---Turns the view a little toward a subject that a short arm has left at the picture's edge. Call it after the arm.
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param most number degrees
function framing.keep_in_view(cam, frame, most)
  local turn = 0
  if cam.kept < 0.5 then
    local to = frame.subject.chest - cam.eye
    local right, ahead = to:dot(cam.right), to:dot(mooncam.direction(cam.yaw, 0))
    local edge = 0.7 * math.atan(frame.aspect * math.tan(math.rad(cam.fov / 2)))
    local over = mooncam.clamp(math.deg(math.atan(math.abs(right), ahead) - edge), 0, most)
    -- With the eye inside it, the subject has faded, and there is nothing to turn to.
    local distance = math.sqrt(right ^ 2 + ahead ^ 2) / frame.subject.radius
    turn = (right > 0 and -over or over) * ramp(cam.kept, 0.5, 0.4) * ramp(distance, 1, 1.5)
  end
  cam:turn(cam.yaw + mooncam.spring(turn, frame.cut and 0 or 5, 1, "turn"))
end

return framing

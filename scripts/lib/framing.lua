-- Keeping the whole of the subject in the picture, for modes that extend third_person.
local framing = {}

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

return framing

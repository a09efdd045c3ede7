-- Which marker a mode that stands in the level, such as placed or rail, is using.
local mooncam = require "mooncam"

local stations = {}

---The marker that is named, or else the one that was nearest when the mode began. It is chosen again after a teleport,
---or once it is gone. A change of marker is a cut.
---@param state table the mode's, with the key `marker`, false at first
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param name string|integer|nil
---@param nearest fun(subject: mooncam.Subject): mooncam.Marker?
---@return mooncam.Marker?
function stations.present(state, cam, frame, name, nearest)
  local NONE = 0
  local marker = mooncam.marker(name or state.marker)
  if not name and (frame.cut or not marker and state.marker ~= NONE) then
    marker = nearest(frame.subject)
  end
  local id = marker and marker.id or NONE
  if state.marker and state.marker ~= id and not frame.cut then
    cam:cut()
  end
  state.marker = id
  return marker
end

return stations

-- Which marker a mode that stands in the level, such as placed or rail, is using.
local best_shot = require "best_shot"
local mooncam = require "mooncam"
local targets = require "targets"

local stations = {}

local MAX_CAMERAS = 200 -- well within a call's instructions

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

---The poses that have a tag, or that a list names: the first 200.
---@param cameras string|string[]
---@return mooncam.Marker[]
function stations.poses(cameras)
  local poses = {}
  for _, item in ipairs(type(cameras) == "table" and cameras or mooncam.markers(tostring(cameras))) do
    local marker = type(cameras) ~= "table" and item or type(item) == "string" and mooncam.marker(item)
    if marker and marker.kind == "pose" then
      poses[#poses + 1] = marker
    end
  end
  return table.move(poses, 1, targets.capped(poses, MAX_CAMERAS, "cameras to choose among"), 1, {})
end

---The id of the placed camera with the best view of someone. It is chosen afresh at a cut.
---@param state table the mode's, with the key `marker`, and room for those of `best_shot.pick`
---@param frame mooncam.Frame
---@param poses mooncam.Marker[]
---@param who mooncam.Subject|mooncam.Actor
---@param params { fov: number, fill: number, least_time: number }
---@return integer?
function stations.best(state, frame, poses, who, params)
  local figure, present = best_shot.figure(who, frame), nil
  ---@param marker mooncam.Marker
  local function score(marker)
    local data, eye = marker.data, marker.position
    local view = { eye = eye, fov = type(data.fov) == "number" and data.fov or params.fov, aspect = frame.aspect }
    if not data.track then
      view.yaw, view.pitch = marker.yaw, marker.pitch
    end
    -- A player turns too often for that to be a reason to cut.
    figure.yaw = who == frame.subject and (eye - figure.head):angles() or figure.yaw
    return best_shot.score(view, { figure }, { fill = params.fill })
  end
  for _, marker in ipairs(poses) do
    present = marker.id == state.marker and not frame.cut and score(marker) or present
  end
  local best = best_shot.pick(state, frame.time, present, poses, function(marker)
    -- To start with, the nearest will do if none can see.
    return score(marker) + (present and 0 or 1e-4 / (1 + marker.position:distance(figure.head)))
  end, { least_time = params.least_time })
  return best and best.id or present and state.marker or nil
end

return stations

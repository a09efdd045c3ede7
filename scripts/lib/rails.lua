-- Choosing a rail, and a place on it that follows the subject without being flung.
local mooncam = require "mooncam"
local targets = require "targets"

local rails = {}

-- The place moves no faster than the greater of these: m/s, and a multiple of the subject's speed.
local TOP_SPEED, TOP_RATIO = 10, 2
-- It leaves its leg once that is this many times as far from the subject as the nearest leg, and this many metres more.
local LEG_RATIO, LEG_SLACK = 1.5, 1
local LONGEST_GLIDE = 15 -- metres along the path to another leg; for more, it cuts

---@param path mooncam.Marker
---@param distance number
---@param subject mooncam.Subject
local function gap(path, distance, subject)
  return path:point(distance):distance(subject.pivot)
end

-- From one distance to another, the short way round a loop.
---@param path mooncam.Marker
---@param from number
---@param to number
local function travel(path, from, to)
  local length = path.length
  return path.closed and length > 0 and (to - from + length / 2) % length - length / 2 or to - from
end

---The path tagged `rail` that passes nearest to the subject.
---@param subject mooncam.Subject
---@return mooncam.Marker?
function rails.nearest(subject)
  return targets.cheapest(mooncam.markers "rail", function(marker)
    return marker.kind == "path" and gap(marker, marker:nearest(subject), subject) or math.huge
  end)
end

---The distance along a path that is abreast of the subject. The nearest point can leap from leg to leg, or race round
---the inside of a bend. This keeps to its leg, moves at a bounded speed, and cuts when it must go far.
---@param state table the mode's, with the key `rail`, false at first
---@param cam mooncam.Cam
---@param frame mooncam.Frame
---@param path mooncam.Marker
---@return number distance
function rails.follow(state, cam, frame, path)
  local subject, last = frame.subject, state.rail
  local leg = path:nearest(subject)
  local place = leg
  if last and last.id == path.id and not frame.cut then
    local own_leg = path:nearest(subject, last.leg)
    local stays = gap(path, own_leg, subject) <= LEG_RATIO * gap(path, leg, subject) + LEG_SLACK
    leg = stays and own_leg or leg
    local left = travel(path, last.place, leg)
    if stays or math.abs(left) <= LONGEST_GLIDE then
      local reach = math.max(TOP_SPEED * frame.dt, TOP_RATIO * (subject.position - path.position):distance(last.offset))
      place = leg - left + mooncam.clamp(left, -reach, reach)
    else
      cam:cut()
    end
  end
  state.rail = { id = path.id, leg = leg, place = place, offset = subject.position - path.position }
  return place
end

---`path:value`, but a slip in the level gives a warning and the default.
---@generic T
---@param path mooncam.Marker
---@param name string
---@param distance number
---@param default T
---@return T
function rails.value(path, name, distance, default)
  local is_good, value = pcall(path.value, path, name, distance, default)
  if not is_good then
    mooncam.warn((tostring(value):gsub("^.-%.lua:%d+: ", ""))) -- the slip is not in this file
  end
  return is_good and value or default
end

return rails

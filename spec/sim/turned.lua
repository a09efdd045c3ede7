-- Turning a level and a take as one piece, by a rotation given as { yaw, pitch, roll }.
local vector = require "support.vector"

local turned = {}

local UP, AHEAD, RIGHT = { 0, 1, 0 }, { 0, 0, -1 }, { 1, 0, 0 }

-- Even over all rotations.
function turned.random(random)
  return { random(-180, 180), math.deg(math.asin(random(-1, 1))), random(-180, 180) }
end

-- Degrees between two directions.
function turned.angle(a, b)
  return math.deg(math.atan(vector.length(vector.cross(a, b)), vector.dot(a, b)))
end

-- What a rotation adds to yaws: the part of it that is left after the shortest turn from +Y to its up.
function turned.twist(rotation)
  local up, ahead = vector.rotate(UP, rotation), vector.rotate(AHEAD, rotation)
  local own = { -ahead[1], 0, ahead[3] } -- after a half turn about Z
  if up[2] > -1 + 1e-12 then
    own = vector.along(ahead, vector.add(up, UP), -ahead[2] / (1 + up[2]))
  end
  return math.deg(math.atan(-own[1], -own[3]))
end

local function copy(table)
  local result = {}
  for key, value in pairs(table) do
    result[key] = value
  end
  return result
end

local function map(list, change)
  local result = {}
  for index, item in ipairs(list or {}) do
    result[index] = change(item)
  end
  return list and result
end

local function turn_pose(thing, rotation)
  local own = { thing.yaw, thing.pitch, thing.roll }
  local ahead = vector.rotate(vector.rotate(AHEAD, own), rotation)
  local right = vector.rotate(vector.rotate(RIGHT, own), rotation)
  thing.at = vector.rotate(thing.at or { 0, 0, 0 }, rotation)
  thing.yaw = math.deg(math.atan(-ahead[1], -ahead[3]))
  thing.pitch = math.deg(math.atan(ahead[2], math.sqrt(ahead[1] ^ 2 + ahead[3] ^ 2)))
  local level = { thing.yaw, thing.pitch }
  thing.roll =
    math.deg(math.atan(vector.dot(right, vector.rotate(UP, level)), vector.dot(right, vector.rotate(RIGHT, level))))
  return thing
end

-- A level's table, whose characters stand along +Y.
function turned.level(level, rotation)
  local function place(point)
    return point and vector.rotate(point, rotation)
  end
  local function stand(given)
    local person = copy(given)
    person.at, person.yaw = place(given.at or { 0, 0, 0 }), (given.yaw or 0) + turned.twist(rotation)
    person.patrol = map(given.patrol, place)
    return person
  end
  local result = copy(level)
  result.spawn = level.spawn and stand(level.spawn)
  result.npcs = map(level.npcs, stand)
  result.solids = map(level.solids, function(given)
    local solid = turn_pose(copy(given), rotation)
    if given.travel then
      solid.travel = copy(given.travel)
      solid.travel.by, solid.travel.hinge = place(given.travel.by), place(given.travel.hinge)
    end
    return solid
  end)
  result.markers = map(level.markers, function(given)
    local marker = copy(given)
    marker.path = map(given.path, place)
    return given.path and marker or turn_pose(marker, rotation)
  end)
  return result
end

-- A take's table, with its level if that is a table too. Its first line must have a `look`, and any `up` must be +Y.
function turned.take(take, rotation)
  local result = copy(take)
  result.level = type(take.level) == "table" and turned.level(take.level, rotation) or take.level
  result.spawn = take.spawn and vector.rotate(take.spawn, rotation)
  for index, given in ipairs(take) do
    local line = copy(given)
    line.at = given.at and vector.rotate(given.at, rotation)
    line.up = (given.up or index == 1) and vector.rotate(given.up or UP, rotation) or nil
    line.look = given.look and { given.look[1] + turned.twist(rotation), given.look[2] }
    result[index] = line
  end
  return result
end

-- Degrees that the view turns between two rotations, at most, for its up or its forward.
function turned.view_angle(a, b)
  return math.max(turned.angle(vector.rotate(UP, a), vector.rotate(UP, b)),
    turned.angle(vector.rotate(AHEAD, a), vector.rotate(AHEAD, b)))
end

-- How far a trace is from another that is turned: the most metres for the eye and the feet, and degrees for the view.
function turned.gaps(plain, frames, rotation)
  local gaps = { eye = 0, subject = 0, view = 0 }
  assert(#plain == #frames, "the traces differ in length")
  for index, frame in ipairs(frames) do
    for _, key in ipairs { "eye", "subject" } do
      gaps[key] = math.max(gaps[key], vector.distance(vector.rotate(plain[index][key], rotation), frame[key]))
    end
    for _, axis in ipairs { UP, AHEAD } do
      local wanted = vector.rotate(vector.rotate(axis, plain[index].rot), rotation)
      gaps.view = math.max(gaps.view, turned.angle(wanted, vector.rotate(axis, frame.rot)))
    end
  end
  return gaps
end

return turned

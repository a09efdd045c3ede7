-- An exact judge of the guard's promise, in doubles. It shares no code with the library or with `mooncam score`, and
-- finds clipping another way than that does: by separating axes.
local kit = require "camera.kit"
local vector = require "support.vector"

local cross, dot, sub = vector.cross, vector.dot, vector.sub
local CELL = 2

local function extent(points, x, y, z)
  local low, high = math.huge, -math.huge
  for index = 1, #points do
    local point = points[index]
    local along = point[1] * x + point[2] * y + point[3] * z
    low, high = along < low and along or low, along > high and along or high
  end
  return low, high
end

local function apart_along(axis, these, those)
  local low, high = extent(these, axis[1], axis[2], axis[3])
  local other_low, other_high = extent(those, axis[1], axis[2], axis[3])
  return high < other_low or other_high < low
end

-- `pyramid` is the apex, then the base's corners in order round it.
local function pyramid_meets(pyramid, triangle)
  local sides = { sub(triangle[2], triangle[1]), sub(triangle[3], triangle[2]), sub(triangle[1], triangle[3]) }
  if apart_along(cross(sides[1], sides[2]), pyramid, triangle) then
    return false
  end
  local edges = { [5] = sub(pyramid[3], pyramid[2]), [6] = sub(pyramid[4], pyramid[3]) }
  for corner = 1, 4 do
    edges[corner] = sub(pyramid[corner + 1], pyramid[1])
  end
  local axes = { cross(edges[5], edges[6]) }
  for index, edge in ipairs(edges) do
    axes[#axes + 1] = index <= 4 and cross(edge, edges[index % 4 + 1]) or nil
    for _, side in ipairs(sides) do
      axes[#axes + 1] = cross(edge, side)
    end
  end
  for _, axis in ipairs(axes) do
    if apart_along(axis, pyramid, triangle) then
      return false
    end
  end
  return true
end

local function segment_meets(ends, triangle)
  local function volume(a, b, c, d)
    return dot(cross(sub(b, a), sub(c, a)), sub(d, a))
  end
  local a, b, c, from, to = triangle[1], triangle[2], triangle[3], ends[1], ends[2]
  local before, after = volume(a, b, c, from), volume(a, b, c, to)
  if before * after > 0 or before == after then
    return false
  end
  local u, v, w = volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)
  return u >= 0 and v >= 0 and w >= 0 or u <= 0 and v <= 0 and w <= 0
end

local function bounds_of(points)
  local left, right = extent(points, 1, 0, 0)
  local bottom, top = extent(points, 0, 1, 0)
  local front, back = extent(points, 0, 0, 1)
  return { left, bottom, front }, { right, top, back }
end

-- Calls `visit` with the key of each upright column that a box reaches, until that returns true.
local function any_column(low, high, visit)
  for x = math.floor(low[1] / CELL), math.floor(high[1] / CELL) do
    for z = math.floor(low[3] / CELL), math.floor(high[3] / CELL) do
      if visit(x * 65536 + z) then
        return true
      end
    end
  end
  return false
end

local function solid_meets(solid, points, meets)
  local low, high = bounds_of(points)
  return any_column(low, high, function(key)
    for _, triangle in ipairs(solid.columns[key] or {}) do
      local from, to = triangle.low, triangle.high
      local near = from[1] <= high[1] and from[2] <= high[2] and from[3] <= high[3]
      if near and to[1] >= low[1] and to[2] >= low[2] and to[3] >= low[3] and meets(points, triangle) then
        return true
      end
    end
  end)
end

local function in_pose(pose, point)
  return vector.rotate(sub(point, pose.at), { -pose.yaw })
end

local Judge = {}
Judge.__index = Judge

-- Adds triangles, three vertices each, as one solid. Give it another `pose`, { at, yaw }, to move it.
function Judge:add(vertices)
  local solid = { vertices = vertices, columns = {}, pose = { at = { 0, 0, 0 }, yaw = 0 } }
  for first = 1, #vertices, 3 do
    local triangle = { table.unpack(vertices, first, first + 2) }
    triangle.low, triangle.high = bounds_of(triangle)
    any_column(triangle.low, triangle.high, function(key)
      solid.columns[key] = solid.columns[key] or {}
      table.insert(solid.columns[key], triangle)
    end)
  end
  self[#self + 1] = solid
  return solid
end

function Judge:clipped(view)
  local corners = kit.near_corners(view)
  for _, solid in ipairs(self) do
    local pyramid = { in_pose(solid.pose, view.eye) }
    for index, corner in ipairs(corners) do
      pyramid[index + 1] = in_pose(solid.pose, corner)
    end
    if solid_meets(solid, pyramid, pyramid_meets) then
      return true
    end
  end
  return false
end

-- With `is_step`, `from` is where it was before the solids last moved.
function Judge:crosses(from, to, is_step)
  for _, solid in ipairs(self) do
    local ends = { in_pose(is_step and solid.last_pose or solid.pose, from), in_pose(solid.pose, to) }
    if solid_meets(solid, ends, segment_meets) then
      return true
    end
  end
  return false
end

function Judge:tunnelled(last_eye, eye, feet)
  return self:crosses(last_eye, eye, true) and self:crosses(eye, vector.add(feet, { 0, 1.2, 0 }))
end

-- Whether the eye sees none of the subject: no point on or near its axis, from the shins to the pivot, that the chest
-- sees too.
function Judge:shut_away(eye, feet)
  local chest = vector.add(feet, { 0, 1.2, 0 })
  for step = 0, 29 do
    local height = 0.25 + (step + 19) % 30 * 0.05 -- the chest first
    for turn = 0, 16 do
      local point = vector.add(feet, vector.rotate({ 0, height, turn > 0 and 0.14 or 0 }, { turn * 22.5 }))
      if not self:crosses(eye, point) and not self:crosses(point, chest) then
        return false
      end
    end
  end
  return true
end

return function()
  return setmetatable({}, Judge)
end

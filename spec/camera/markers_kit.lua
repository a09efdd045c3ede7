-- What the specs of paths and confiners share: walking a route, and measuring a view in the world.
local support = require "support"

local vector = support.vector
local kit = setmetatable({}, { __index = require "camera.kit" })

-- Walks the subject through `route` at a steady speed, rests, and gives the views, each with its `feet`. The first is
-- from before it starts. `turn` is the angles by which the whole level is turned, and the route with it.
function kit.walk(rig, route, speed, fps, turn)
  local dt, views = 1 / fps, {}
  local function step(feet, velocity)
    local fields = { position = feet, velocity = velocity }
    if turn then
      fields = { position = vector.rotate(feet, turn), velocity = vector.rotate(velocity, turn) }
      fields.up = vector.rotate({ 0, 1, 0 }, turn)
    end
    views[#views + 1] = rig:step(dt, fields)
    views[#views].feet = feet
  end
  step(route[1], { 0, 0, 0 })
  local along = 0
  for index = 2, #route do
    local leg = vector.sub(route[index], route[index - 1])
    while along + speed * dt <= vector.length(leg) do
      along = along + speed * dt
      step(vector.along(route[index - 1], vector.unit(leg), along), vector.scale(vector.unit(leg), speed))
    end
    along = along - vector.length(leg)
  end
  for _ = 1, 4 * fps do
    step(route[#route], { 0, 0, 0 })
  end
  return views
end

-- Outside cuts, the eye's top speed in m/s and the view's in degrees/s; and how many cuts follow the first view.
function kit.rates(views, fps)
  local speed, turn, cuts = 0, 0, 0
  for index = 2, #views do
    local last, view = views[index - 1], views[index]
    if view.cut then
      cuts = cuts + 1
    else
      local chord = math.max(vector.distance(last.forward, view.forward), vector.distance(last.up, view.up))
      speed = math.max(speed, vector.distance(last.eye, view.eye) * fps)
      turn = math.max(turn, math.deg(2 * math.asin(math.min(chord / 2, 1))) * fps)
    end
  end
  return speed, turn, cuts
end

-- How far from the middle of the screen the chest is, where 1 is the edge.
function kit.chest_reach(view, feet)
  local x, y, depth = vector.project(vector.add(feet or view.feet, { 0, 1.2, 0 }), view.eye, view.rotation, view)
  return depth > 0 and math.max(math.abs(x), math.abs(y)) or math.huge
end

-- Where the ray through a place on the screen meets the plane on which the coordinate `axis` is `at`.
function kit.cast(view, x, y, axis, at)
  local is_flat = view.orthographic > 0
  local half = is_flat and view.orthographic / 2 or math.tan(math.rad(view.fov / 2))
  local across = vector.along(vector.scale(view.right, x * half * view.aspect), view.up, y * half)
  local start = is_flat and vector.add(view.eye, across) or view.eye
  local ray = is_flat and view.forward or vector.add(view.forward, across)
  return vector.along(start, ray, (at - start[axis]) / ray[axis])
end

-- How far the point u, v is outside a polygon of such pairs. Inside, it is negative.
function kit.outside(polygon, u, v)
  local least, is_inside = math.huge, false
  for index, a in ipairs(polygon) do
    local b = polygon[index % #polygon + 1]
    local du, dv = b[1] - a[1], b[2] - a[2]
    local t = math.max(0, math.min(1, ((u - a[1]) * du + (v - a[2]) * dv) / (du * du + dv * dv)))
    least = math.min(least, math.sqrt((a[1] + t * du - u) ^ 2 + (a[2] + t * dv - v) ^ 2))
    is_inside = is_inside ~= ((a[2] > v) ~= (b[2] > v) and u < a[1] + du * (v - a[2]) / dv)
  end
  return is_inside and -least or least
end

-- The furthest that the picture's border is outside a polygon: x, z on the floor, or x, y at z = 0 when `axis` is 3.
function kit.overhang(view, polygon, axis)
  local most = -math.huge
  for step = -8, 8 do
    for _, place in ipairs { { step / 8, -1 }, { step / 8, 1 }, { -1, step / 8 }, { 1, step / 8 } } do
      local point = kit.cast(view, place[1], place[2], axis or 2, 0)
      most = math.max(most, kit.outside(polygon, point[1], point[axis == 3 and 2 or 3]))
    end
  end
  return most
end

return kit

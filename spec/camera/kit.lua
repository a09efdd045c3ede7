-- What the camera specs share, on top of the short ways to try a script.
local Rig = require "support.rig"
local support = require "support"

local vector = support.vector
local kit = setmetatable({}, { __index = require "script.kit" })

-- The stock modes that promise less than the full guard. Any other file in modes/ is held to all of it. This is stated
-- here, and not read from the modes, so that one which loses its guard fails the specs.
local LAXER_GUARDS = {
  animated = "lens",
  close_up = "lens",
  dolly = "lens",
  free = false,
  over_shoulder = "lens",
  placed = "lens",
  side_scroller = "lens",
  top_down = "lens",
  two_shot = "lens",
}
local STRICTNESS = { [false] = 0, lens = 1, [true] = 2 }

-- The guard that a stock mode must have: true, "lens" or false.
function kit.promised_guard(mode)
  return LAXER_GUARDS[mode] == nil or LAXER_GUARDS[mode]
end

local stock_modes
do
  local rig <close> = Rig()
  stock_modes = rig:modes()
end

-- The names of the stock modes: all, or those that promise at least the guard "lens" or true. Of those that ship, only
-- the free camera has none, and it alone does not go with the subject.
function kit.stock_modes(least_guard)
  local names = {}
  for _, mode in ipairs(stock_modes) do
    if STRICTNESS[kit.promised_guard(mode)] >= STRICTNESS[least_guard or false] then
      names[#names + 1] = mode
    end
  end
  assert(#names >= 10, "the stock modes were not found")
  return names
end

-- The eye, from the subject's feet.
function kit.offset(rig)
  return vector.sub(rig.view.eye, rig.subject.position)
end

-- The longest step of the eye in a list of views.
function kit.longest_step(views)
  local longest = 0
  for index = 2, #views do
    longest = math.max(longest, vector.distance(views[index - 1].eye, views[index].eye))
  end
  return longest
end

-- The corners of a view's near rectangle, in order round it, from its angles alone.
function kit.near_corners(view)
  local up = view.near_plane * math.tan(math.rad(view.fov / 2))
  local corners = {}
  for index, signs in ipairs { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } } do
    local corner = { signs[1] * up * view.aspect, signs[2] * up, -view.near_plane }
    corners[index] = vector.add(view.eye, vector.rotate(corner, view.rotation))
  end
  return corners
end

-- Adds a wall of no thickness where the coordinate `axis` (1 to 3) is `at`.
function kit.sheet(rig, axis, at, def)
  local vertices = {}
  for index, corner in ipairs { { -60, -60 }, { 60, -60 }, { 60, 60 }, { -60, 60 } } do
    table.insert(corner, axis, at)
    vertices[index] = corner
  end
  def = def or {}
  def.shape, def.mesh = "mesh", rig:create_mesh { vertices = vertices, indices = { 0, 1, 2, 0, 2, 3 } }
  return rig:create_body(def)
end

return kit

-- Any way up. Ahead of the spawn a wall curves up onto a ceiling; behind it a bridge leads to the north pole of a small
-- planet, which is also where a fall from anywhere else ends. docs/gravity.md explains the markers tagged `gravity`.

local GRASS, PAVING, PLASTER, SLATE = 0x7FA06A, 0xCFC5B0, 0xEADFC8, 0x66758A
local BRICK, WOOD, SNOW, TEAL, GOLD, RED = 0xBF7152, 0xA97C50, 0xF4F6F8, 0x3F9C9A, 0xE3B23C, 0xC8452F

local solids, markers = {}, {}

---@param name string
---@param at number[]
---@param data table
---@param more? table further keys
local function field(name, at, data, more)
  local marker = more or {}
  marker.name, marker.at, marker.tags, marker.data = name, at, { "gravity" }, data
  markers[#markers + 1] = marker
end

-- The hall: a floor, a wall and a ceiling, joined by two curves.

local WIDTH, HEIGHT, CURVE, THICKNESS, FACETS = 14, 14, 4, 0.5, 16
local FRONT, BACK = -8, 8 -- z where the curves begin, and of the open end

---A slab of the hall's width, whose top is `CURVE` from a line along X and has been turned `pitch` about it.
---@param y number
---@param z number
---@param pitch number 0 for a floor, 90 for the wall, 180 for a ceiling
---@param length number
---@param colour integer
local function slab(y, z, pitch, length, colour)
  local out, angle = CURVE + THICKNESS / 2, math.rad(pitch)
  local at = { 0, y - out * math.cos(angle), z - out * math.sin(angle) }
  solids[#solids + 1] = { box = { WIDTH, THICKNESS, length }, at = at, pitch = pitch, colour = colour }
end

local FACET = 2 * CURVE * math.tan(math.rad(45 / FACETS)) -- half of a curve's first and last lies in the flat
slab(CURVE, (FRONT + FACET / 2 + BACK) / 2, 0, BACK - FRONT - FACET / 2, PAVING)
slab(HEIGHT / 2, FRONT, 90, HEIGHT - 2 * CURVE - FACET, TEAL)
slab(HEIGHT - CURVE, (FRONT + FACET / 2 + BACK) / 2, 180, BACK - FRONT - FACET / 2, PLASTER)
for facet = 0, 2 * FACETS do
  local pitch = 90 * facet / FACETS
  local colour = facet % 2 == 0 and GOLD or PAVING
  if facet <= FACETS then
    slab(CURVE, FRONT, pitch, FACET, colour)
  end
  if facet >= FACETS then
    slab(HEIGHT - CURVE, FRONT, pitch, FACET, colour)
  end
end
solids[#solids + 1] = { box = { 3, 0.3, 11 }, at = { 0, -0.15, BACK + 5.5 }, colour = WOOD, name = "bridge" }
solids[#solids + 1] = { stairs = { 2, 1.2, 2 }, at = { -4, HEIGHT - 0.6, 0 }, roll = 180, colour = BRICK }
solids[#solids + 1] = { box = { 2, 3, 2 }, at = { 4, HEIGHT - 1.5, 2 }, colour = BRICK, name = "a block to climb" }

-- A curve pushes away from its axis. Its box reaches all round that, so the flat parts outrank it.
local FLAT, ROUND = { pull = "direction", priority = 1 }, { pull = "axis", away = true }
local half, across = { WIDTH, HEIGHT / 2, BACK - FRONT }, { 2 * CURVE, WIDTH, 2 * CURVE }
field("floor", { 0, HEIGHT / 4, 0 }, FLAT, { box = half })
field("lower curve", { 0, CURVE, FRONT }, ROUND, { box = across, roll = 90 })
field("wall", { 0, HEIGHT / 2, FRONT - CURVE / 2 }, FLAT, { box = { WIDTH, CURVE, HEIGHT - 2 * CURVE }, pitch = 90 })
field("upper curve", { 0, HEIGHT - CURVE, FRONT }, ROUND, { box = across, roll = 90 })
field("ceiling", { 0, HEIGHT * 3 / 4, 0 }, FLAT, { box = half, pitch = 180 })
field("bridge", { 0, 2, BACK + 5.5 }, FLAT, { box = { 3.6, 4, 11 } })

-- The planet. Its field is the largest, so it holds wherever no other does.

local RADIUS, CENTRE = 9, { 0, -9, 21 }

---A place `height` over the ground.
---@param down number degrees from the north pole
---@param yaw number the way from that pole
---@param height number
---@return number[]
local function over(down, yaw, height)
  local out = RADIUS + height
  local across_pole = out * math.sin(math.rad(down))
  return {
    CENTRE[1] - across_pole * math.sin(math.rad(yaw)),
    CENTRE[2] + out * math.cos(math.rad(down)),
    CENTRE[3] - across_pole * math.cos(math.rad(yaw)),
  }
end

---A shape that stands on the planet, sunk a little so that its corners meet the ground.
---@param shape "box"|"cylinder"|"rock"
---@param down number
---@param yaw number
---@param size number[]
---@param colour integer
local function plant(shape, down, yaw, size, colour)
  local at = over(down, yaw, size[2] / 2 - 0.25)
  solids[#solids + 1] = { [shape] = size, at = at, yaw = yaw, pitch = -down, colour = colour }
end

solids[#solids + 1] = { sphere = { 2 * RADIUS, 2 * RADIUS, 2 * RADIUS }, at = CENTRE, colour = GRASS }
field("planet", CENTRE, { pull = "point" }, { box = { 500, 500, 500 } })
plant("cylinder", 180, 0, { 3, 0.27, 3 }, SNOW)
for index, down in ipairs { 45, 80, 115, 150 } do
  local aside = math.deg(math.asin(0.3 / math.sin(math.rad(down)))) -- 2.7 m from the way round through both poles
  for _, yaw in ipairs { 90, -90 } do
    plant("cylinder", down, yaw + aside, { 0.5, 2.5, 0.5 }, index % 2 == 0 and RED or PLASTER)
    plant("rock", down, yaw - aside, { 1.4, 1.1, 1.4 }, SLATE)
  end
end
plant("box", 120, 180, { 3, 3.25, 2 }, BRICK)

-- For the mode `placed`, which takes the nearest.
markers[#markers + 1] = { name = "hall", at = { 12, HEIGHT / 2, 0 }, yaw = 90, data = { track = true } }
markers[#markers + 1] = { name = "moon", at = over(45, 180, 10), pitch = -45, data = { track = true } }

local equator = {}
for step = 1, 11 do
  equator[step] = over(97, 30 * step, 0)
end

return {
  spawn = { at = { 0, 0, 0 }, yaw = 0 },
  solids = solids,
  markers = markers,
  npcs = {
    { name = "rambler", at = over(97, 0, 0), patrol = equator, tags = { "target" }, colour = GOLD },
    { name = "southerner", at = over(168, 0, 0), tags = { "target" }, colour = RED },
    { name = "bat", at = { 2, HEIGHT, -4 }, patrol = { { 2, HEIGHT, 6 } }, tags = { "target" }, colour = SLATE },
  },
}

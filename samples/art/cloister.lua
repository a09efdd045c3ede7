-- A walled garden with textures, vertex colours, lamps, cut-out leaves, glass, collision stand-ins and markers.
local gltf = require "art.gltf"
local shapes = require "art.shapes"
local textures = require "art.textures"

local HALF, HEIGHT, LAWN = 11, 4.5, 6 -- metres: to each wall, of the walls, and to the lawn's edge
local SAND, PAVING, WOOD, IRON = 0xF0D9B5, 0xCFC8C0, 0x8A5A38, 0x3A3A42

local file = gltf.new()

---@param name string
---@param surface table glTF's pbrMetallicRoughness
---@param more table? the material's other fields
---@return integer
local function material(name, surface, more)
  more = more or {}
  surface.metallicFactor = 0
  more.name, more.pbrMetallicRoughness = name, surface
  return file:add("materials", more)
end

local plain = material("Plain", {})
local stone = material("Stone", { baseColorTexture = file:texture(textures.stone()) })
local grass = material("Grass", { baseColorTexture = file:texture(textures.grass()) })
local leaves =
  material("Leaves", { baseColorTexture = file:texture(textures.leaves()) }, { alphaMode = "MASK", doubleSided = true })
local glass = material("Glass", { baseColorFactor = { 1, 1, 1, 0.4 } }, { alphaMode = "BLEND", doubleSided = true })
local flame = material("Flame", { baseColorFactor = { 0.1, 0.1, 0.1, 1 } }, { emissiveFactor = { 1, 0.66, 0.22 } })

---@param part art.Builder
---@param paint art.Paint
---@return art.Builder
local function painted(part, paint)
  part.paint = paint
  return part
end

---Darker toward the ground, as if less of the sky reached there.
---@param at number[]
---@return number[]
local function weathered(at)
  return shapes.linear(SAND, math.min(0.55 + 0.3 * math.max(at[2], 0), 1))
end

local function add_ground()
  local paving = painted(shapes.part(stone, 1.6), function(at)
    return shapes.linear(PAVING, math.min(0.55 + 0.3 * (HALF - math.max(math.abs(at[1]), math.abs(at[3]))), 1))
  end)
  paving:sheet({ -HALF, 0, HALF }, { 2 * HALF, 0, 0 }, { 0, 0, -2 * HALF }, 1.5)
  local lawn = painted(shapes.part(grass, 2), function(at)
    return shapes.linear(0x86B552, 0.85 + 0.15 * math.sin(1.3 * at[1]) * math.cos(0.9 * at[3]))
  end)
  for _, x in ipairs { -LAWN, 1.5 } do
    lawn:box({ x, -0.1, -LAWN }, { x + LAWN - 1.5, 0.05, LAWN })
  end
  file:node { name = "Ground", mesh = file:mesh(paving, lawn) }
end

local function add_walls()
  local wall = painted(shapes.part(stone, 2), weathered)
  wall:box({ -HALF, 0, -0.6 }, { -1.5, HEIGHT, 0 }, 1.5):box({ 1.5, 0, -0.6 }, { HALF, HEIGHT, 0 }, 1.5)
  wall:box({ -1.5, 0, -0.6 }, { 1.5, 1.5, 0 }):box({ -1.5, 4, -0.6 }, { 1.5, HEIGHT, 0 })
  local trim = painted(shapes.part(plain), 0xB4573C)
  trim:box({ -HALF - 0.8, HEIGHT, -0.8 }, { HALF - 0.2, HEIGHT + 0.25, 0.2 })
  painted(trim, IRON):box({ -1.5, 2.72, -0.34 }, { 1.5, 2.78, -0.26 })
  local window = shapes.part(glass)
  for pane, colour in ipairs { 0x58B0E8, 0xF2C14E, 0x58B0E8 } do
    painted(window, colour):sheet({ pane - 2.5, 1.5, -0.3 }, { 1, 0, 0 }, { 0, 2.5, 0 })
    trim:box({ pane - 2.53, 1.5, -0.35 }, { pane - 2.47, 4, -0.25 })
  end
  local mesh = file:mesh(wall, trim, window)
  for side, at in ipairs { { 0, 0, -HALF }, { -HALF, 0, 0 }, { 0, 0, HALF }, { HALF, 0, 0 } } do
    file:node { name = "Wall" .. side, mesh = mesh, translation = at, rotation = gltf.rotation(90 * (side - 1)) }
  end
end

-- Each column collides as a plain post, which is its child.
local function add_colonnades()
  local column = painted(shapes.part(plain), weathered)
  column:box({ -0.32, 0, -0.32 }, { 0.32, 0.25, 0.32 }):box({ -0.32, 3, -0.32 }, { 0.32, 3.2, 0.32 })
  column:lathe({ 0, 0, 0 }, { { 0.3, 0.25 }, { 0.22, 0.4 }, { 0.23, 1.5 }, { 0.19, 2.8 }, { 0.29, 3 } })
  local mesh, post = file:mesh(column), file:mesh(shapes.part():lathe({ 0, 0, 0 }, { { 0.3, 0 }, { 0.3, 3.2 } }))
  local beams = painted(shapes.part(plain), WOOD)
  for _, x in ipairs { -7.5, 7.5 } do
    for z = -7.5, 7.5, 3 do
      local node = file:node { name = "Column", mesh = mesh, translation = { x, 0, z } }
      file:node({ name = "Post-convcolonly", mesh = post }, node)
    end
    beams:box({ x - 0.15, 3.2, -8.3 }, { x + 0.15, 3.5, 8.3 })
    for z = -7.5, 7.5, 1.5 do
      beams:box({ x < 0 and -HALF or 6.9, 3.5, z - 0.07 }, { x < 0 and -6.9 or HALF, 3.68, z + 0.07 })
    end
  end
  file:node { name = "Beams", mesh = file:mesh(beams) }
end

-- The steps collide as a ramp, which is named after them.
local function add_terrace()
  local terrace = painted(shapes.part(stone, 2), weathered):box({ -4, 0, -HALF }, { 4, 1, -8 })
  local steps = painted(shapes.part(stone, 2), PAVING)
  for step = 1, 4 do
    steps:box({ -1.5, 0, -6 - 0.4 * (step + 1) }, { 1.5, 0.2 * step, -6 - 0.4 * step })
  end
  local ramp = shapes.part():sheet({ -1.5, 0, -6.1 }, { 3, 0, 0 }, { 0, 1, -1.9 })
  ramp:sheet({ -1.5, 0, -8 }, { 3, 0, 0 }, { 0, 1, 0 })
  file:node { name = "Terrace", mesh = file:mesh(terrace) }
  file:node { name = "Steps", mesh = file:mesh(steps) }
  file:node { name = "UCX_Steps_00", mesh = file:mesh(ramp) }
end

local function add_lamps()
  local post = painted(shapes.part(plain), IRON)
  post:lathe({ 0, 0, 0 }, { { 0.16, 0 }, { 0.06, 0.25 }, { 0.04, 1.85 }, { 0.14, 1.95 }, { 0, 1.95 } })
  post:lathe({ 0, 2.25, 0 }, { { 0, 0 }, { 0.26, 0 }, { 0.06, 0.16 }, { 0, 0.3 } })
  local mesh = file:mesh(post, shapes.part(flame):lathe({ 0, 1.95, 0 }, { { 0.11, 0 }, { 0.18, 0.3 } }))
  for _, at in ipairs { { -2, 0, -5.5 }, { 2, 0, -5.5 }, { -2, 0, 1 }, { 2, 0, 1 } } do
    file:node { name = "Lamp", mesh = mesh, translation = at }
  end
end

-- The group's tags reach every bush in it.
local function add_plants()
  local bush = shapes.part(leaves, 1)
  for card = 0, 3 do
    local x, z = math.cos(math.pi * card / 4), math.sin(math.pi * card / 4)
    bush:grid(1, 1, function(u, v)
      return { (u - 0.5) * x, v - 0.15, (u - 0.5) * z }, { 0, 1, 0 }, { u, 1 - v }
    end)
  end
  local mesh = file:mesh(bush)
  local plants = file:node { name = "Plants", extras = { tags = "ignore_camera, passable" } }
  for index, place in ipairs {
    { -5, 0, -5, 2.2 }, { -3.6, 0, -5.2, 1.4 }, { 5, 0, -5, 2 }, { -5, 0, 5, 1.8 }, { 5, 0, 4.6, 2.2 },
    { 5.2, 0, -1, 1.3 }, { -5.2, 0, 0, 1.5 }, { -3.2, 1, -10.2, 1.6 }, { 3.2, 1, -10.2, 1.6 },
    { -7.5, 3, -4.5, 1.8 }, { -7.5, 3, -3.2, 1.3 }, { 7.5, 3, -7.5, 1.7 }, { 7.5, 3, 1.5, 1.8 },
  } do
    local at, size = { table.unpack(place, 1, 3) }, { place[4], place[4], place[4] }
    local turn = gltf.rotation(37 * index)
    file:node({ name = "Bush", mesh = mesh, translation = at, scale = size, rotation = turn }, plants)
  end
end

local function add_markers()
  file:node { name = "Spawn", translation = { 0, 0, 4 } }
  file:node {
    name = "Terrace camera",
    camera = file:add("cameras", { type = "perspective", perspective = { yfov = 0.7, znear = 0.1 } }),
    translation = { 5.5, 3.4, -4 },
    rotation = gltf.rotation(45, -12),
    extras = { track = true },
  }
  file:node {
    name = "Terrace trigger",
    translation = { 0, 2.5, -9.6 },
    scale = { 4, 1.7, 1.4 },
    extras = { tags = "camera_trigger", camera = "Terrace camera", time = 1 },
  }
  local rail = { positions = { { 4, 2.5, 9 }, { 5, 2.5, 3 }, { 5, 2.5, -3 }, { 4, 3, -7 } }, mode = 3 }
  file:node { name = "Rail", mesh = file:mesh(rail), extras = { tags = "rail" } }
end

add_ground()
add_walls()
add_colonnades()
add_terrace()
add_lamps()
add_plants()
add_markers()
return file:glb()

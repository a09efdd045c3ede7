-- Seeded worlds and queries. Every world fills about 10 m round its `centre`, so that most queries meet something.
local Scene = require "collide.scene"
local vector = require "support.vector"

local worlds = {}

function worlds.point(random, reach, centre)
  return vector.add(centre or { 0, 0, 0 }, { random(-reach, reach), random(-reach, reach), random(-reach, reach) })
end

function worlds.rotation(random)
  local axis, half_angle = vector.unit(worlds.point(random, 1)), random(0, math.pi)
  local rotation = vector.scale(axis, math.sin(half_angle))
  rotation[4] = math.cos(half_angle)
  return rotation
end

local function soup(random, count, centre)
  local vertices = {}
  for triangle = 1, count do
    local middle, size = worlds.point(random, 5, centre), random(0.05, 1.6)
    for corner = -2, 0 do
      vertices[3 * triangle + corner] = worlds.point(random, size, middle)
    end
  end
  return vertices
end

-- Needles, and triangles that are a line or a point.
local function slivers(random)
  local vertices = {}
  for triangle = 1, 250 do
    local a = worlds.point(random, 5)
    local b = triangle % 10 == 0 and a or worlds.point(random, 4, a)
    local c = worlds.point(random, triangle % 5 == 0 and 0 or 10 ^ random(-7, -1), vector.mix(a, b, random(-0.2, 1.2)))
    local corners = { a, b, c, a, b }
    table.move(corners, triangle % 3 + 1, triangle % 3 + 3, #vertices + 1, vertices)
  end
  return vertices
end

local function hills(random)
  local vertices, heights = Scene.tiles(12, 1), {}
  for index, vertex in ipairs(vertices) do
    local key = vertex[1] * 100 + vertex[3]
    heights[key] = heights[key] or random(-0.7, 0.7)
    vertices[index] = { vertex[1], heights[key], vertex[3] }
  end
  return vertices
end

-- A box, a capsule or a small mesh, tagged with one of the bits 16, 32 and 64.
function worlds.body(random, centre, reach)
  local kind = random()
  local body = { position = worlds.point(random, reach or 5, centre), tags = 16 << math.floor(random(0, 3)) }
  body.rotation = random() < 0.7 and worlds.rotation(random) or nil
  if kind < 0.45 then
    body.half_size = { random(0.01, 1.5), random() < 0.1 and 0 or random(0.01, 1.5), random(0.01, 1.5) }
  elseif kind < 0.8 then
    body.radius, body.half_height = random(0.05, 0.6), random(0, 1.5)
  else
    body.vertices = {}
    for index = 1, 3 * math.floor(random(1, 15)) do
      body.vertices[index] = worlds.point(random, 1)
    end
  end
  return body
end

local function add_bodies(scene, random)
  for _ = 1, 40 do
    scene:add(worlds.body(random, scene.centre))
  end
end

-- Each mesh is drawn in a unit of its own along each axis, as much as a million times that of the next.
local function add_scaled(scene, random)
  for _ = 1, 3 do
    local vertices, scale = soup(random, 100), {}
    for axis = 1, 3 do
      scale[axis] = 10 ^ random(-3, 3) * (random() < 0.4 and -1 or 1)
      for _, vertex in ipairs(vertices) do
        vertex[axis] = vertex[axis] / scale[axis]
      end
    end
    local rotation = random() < 0.7 and worlds.rotation(random) or nil
    local position = worlds.point(random, 1)
    scene:add { vertices = vertices, scale = Scene.rounded(scale), position = position, rotation = rotation }
  end
end

local FAR = { 3000, -500, 4000 }

-- Each is { name, fill, centre }.
worlds.all = {
  { "loose triangles", function(scene, random)
    scene:add { vertices = soup(random, 300) }
  end },
  { "slivers", function(scene, random)
    scene:add { vertices = slivers(random) }
  end },
  { "hills with shared edges", function(scene, random)
    scene:add { vertices = hills(random), rotation = worlds.rotation(random) }
  end },
  { "triangles 10 km across", function(scene, random)
    for _ = 1, 4 do
      local vertices = Scene.tiles(2, 10000)
      scene:add { vertices = vertices, position = worlds.point(random, 4), rotation = worlds.rotation(random) }
    end
  end },
  { "boxes, capsules and meshes", add_bodies },
  { "bodies 5 km from the origin", add_bodies, FAR },
  { "a mesh whose vertices are 5 km from the origin", function(scene, random)
    scene:add { vertices = soup(random, 300, FAR) }
  end, FAR },
  { "stretched and mirrored meshes", add_scaled },
}

function worlds.build(world, random, options)
  local scene = Scene.new(options)
  scene.centre = world[3] or { 0, 0, 0 }
  world[2](scene, random)
  return scene
end

-- One in four lies along an axis, and one in eight is under a centimetre.
function worlds.move(random)
  local move, kind = worlds.point(random, 5), random()
  if kind < 0.25 then
    move = { 0, 0, 0 }
    move[math.floor(random(1, 4))] = random(-8, 8)
  end
  return Scene.rounded(kind > 0.875 and vector.scale(move, 10 ^ random(-6, -3)) or move)
end

-- `kind` is "ray", "sphere" or "capsule".
function worlds.shape(random, kind, centre)
  local half_axis = random() < 0.3 and { 0, 0.55, 0 } or worlds.point(random, 0.7)
  return {
    centre = Scene.rounded(worlds.point(random, 4, centre)),
    half_axis = kind == "capsule" and Scene.rounded(half_axis) or { 0, 0, 0 },
    radius = kind == "ray" and 0 or Scene.rounded({ random() < 0.1 and 0.002 or random(0.02, 0.6) })[1],
  }
end

function worlds.feelers(random, count)
  local feelers = {}
  for index = 1, count do
    local radius = random() < 0.6 and 0 or random(0.02, 0.4)
    feelers[index] = { move = random() < 0.05 and { 0, 0, 0 } or worlds.move(random), radius = radius }
  end
  return feelers
end

return worlds

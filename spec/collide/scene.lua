-- A runtime's bodies, kept a second time as the brute-force reference reads them.
local api = require "native.api"
local vector = require "support.vector"

local Scene = {}
Scene.__index = Scene

-- "sse2" stands for any of 128 bits. spec/tools/cross names those that another processor has.
Scene.instruction_sets = {}
for name in (os.getenv "MOONCAM_KERNELS" or "avx2 sse2 portable"):gmatch "%S+" do
  table.insert(Scene.instruction_sets, name)
end

-- What a list of numbers becomes on its way through the API's floats.
function Scene.rounded(numbers)
  local result = {}
  for index, number in ipairs(numbers) do
    result[index] = string.unpack("f", string.pack("f", number))
  end
  return result
end

-- An upright capsule of the given full height, or a sphere.
function Scene.shape(centre, radius, height)
  return { centre = centre, radius = radius, half_axis = { 0, height and height / 2 - radius or 0, 0 } }
end

-- The two triangles of the parallelogram with a corner and two sides, added to a list of vertices.
function Scene.quad(vertices, corner, first, second)
  local b, d = vector.add(corner, first), vector.add(corner, second)
  local c = vector.add(b, second)
  return table.move({ corner, b, c, corner, c, d }, 1, 6, #vertices + 1, vertices)
end

-- A square of tiles, `count` a side, centred on the origin at y = 0.
function Scene.tiles(count, size)
  local vertices = {}
  for row = 0, count - 1 do
    for column = 0, count - 1 do
      local corner = { (column - count / 2) * size, 0, (row - count / 2) * size }
      Scene.quad(vertices, corner, { size, 0, 0 }, { 0, 0, size })
    end
  end
  return vertices
end

local function box_vertices(half)
  local vertices = {}
  local sides = { { 2 * half[1], 0, 0 }, { 0, 2 * half[2], 0 }, { 0, 0, 2 * half[3] } }
  for axis = 1, 3 do
    local low, first, second = vector.scale(half, -1), sides[axis % 3 + 1], sides[(axis + 1) % 3 + 1]
    Scene.quad(vertices, low, first, second)
    Scene.quad(vertices, vector.add(low, sides[axis]), first, second)
  end
  return vertices
end

local function place(body, point)
  if body.scale then
    point = { point[1] * body.scale[1], point[2] * body.scale[2], point[3] * body.scale[3] }
  end
  local w = body.rotation[4]
  local twice = vector.scale(vector.cross(body.rotation, point), 2 / (vector.dot(body.rotation, body.rotation) + w * w))
  return vector.add(body.position, vector.add(vector.along(point, twice, w), vector.cross(body.rotation, twice)))
end

local function pack_part(body, a, b, c, radius)
  a, b, c = place(body, a), place(body, b), place(body, c)
  return string.pack("dddddddddd", a[1], a[2], a[3], b[1], b[2], b[3], c[1], c[2], c[3], radius)
end

local function pack_solid(body)
  if body.radius then
    local half = math.max(body.half_height - body.radius, 0)
    return pack_part(body, { 0, -half, 0 }, { 0, half, 0 }, { 0, half, 0 }, body.radius)
  end
  local vertices, parts = body.vertices or box_vertices(body.half_size), {}
  for index = 1, #vertices, 3 do
    parts[#parts + 1] = pack_part(body, vertices[index], vertices[index + 1], vertices[index + 2], 0)
  end
  return table.concat(parts)
end

-- The corners in the world of a mesh body's triangle, counted from 0.
function Scene.triangle(body, index)
  local a, b, c = table.unpack(body.vertices, 3 * index + 1, 3 * index + 3)
  return place(body, a), place(body, b), place(body, c)
end

function Scene.new(options)
  return setmetatable({ runtime = assert(api.create_runtime(options)), bodies = {} }, Scene)
end

-- A body has `vertices`, a `half_size`, or a `radius` and a `half_height`; its other fields are mcam_body_def's.
function Scene:add(body)
  body.position = Scene.rounded(body.position or { 0, 0, 0 })
  body.rotation = Scene.rounded(body.rotation or { 0, 0, 0, 1 })
  local def = { shape = body.vertices and "mesh" or body.radius and "capsule" or "box" }
  for key in ("position rotation half_size radius half_height tags actor scale user"):gmatch "%S+" do
    def[key] = body[key]
  end
  if body.vertices then
    for index, vertex in ipairs(body.vertices) do
      body.vertices[index] = Scene.rounded(vertex)
    end
    def.mesh = assert(self.runtime:create_mesh { vertices = body.vertices })
  end
  body.id = assert(self.runtime:create_body(def))
  if def.mesh then
    assert(self.runtime:destroy_mesh(def.mesh))
  end
  self.bodies[#self.bodies + 1] = body
  return body
end

function Scene:move(body, position, rotation)
  body.position, body.rotation, body.solid = Scene.rounded(position), Scene.rounded(rotation or body.rotation), nil
  assert(self.runtime:move_body(body.id, body.position, body.rotation))
end

function Scene:remove(index)
  assert(self.runtime:destroy_body(table.remove(self.bodies, index).id))
end

function Scene:shift(offset)
  assert(self.runtime:shift_origin(offset))
  for _, body in ipairs(self.bodies) do
    body.position, body.solid = vector.add(body.position, offset), nil
  end
end

-- The reference's view of the bodies for which `wanted` holds, or of all.
function Scene:solid(wanted)
  local parts = {}
  for _, body in ipairs(self.bodies) do
    if not wanted or wanted(body) then
      body.solid = body.solid or pack_solid(body)
      parts[#parts + 1] = body.solid
    end
  end
  return table.concat(parts)
end

function Scene:solid_of(id)
  return self:solid(function(body)
    return body.id == id
  end)
end

return Scene

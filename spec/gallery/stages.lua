-- Levels as plain triangles, each with places where a character can stand: { name, vertices, starts }.
local support = require "support"
local worlds = require "camera.worlds"

local vector = support.vector
local stages = {}

local function in_parent(node, point)
  local turn = node.rotation or { 0, 0, 0, 1 }
  local scale = node.scale or { 1, 1, 1 }
  point = { point[1] * scale[1], point[2] * scale[2], point[3] * scale[3] }
  local twice = vector.scale(vector.cross(turn, point), 2)
  point = vector.add(vector.along(point, twice, turn[4]), vector.cross(turn, twice))
  return vector.add(point, node.translation or { 0, 0, 0 })
end

-- Reads as much of glTF as the large levels use: one buffer, 16-bit indices and no matrices.
local function gltf_vertices(path)
  local file = support.from_json(support.read(path))
  local bytes, vertices = support.read(path:match "^.*/" .. file.buffers[1].uri), {}
  local function item(accessor, index, format)
    local view = file.bufferViews[accessor.bufferView + 1]
    local offset = (view.byteOffset or 0) + (accessor.byteOffset or 0)
    return string.unpack(format, bytes, 1 + offset + index * (view.byteStride or format:packsize()))
  end
  local function visit(number, to_world)
    local node = file.nodes[number + 1]
    assert(not node.matrix)
    local function place(point)
      return to_world(in_parent(node, point))
    end
    for _, part in ipairs(node.mesh and file.meshes[node.mesh + 1].primitives or {}) do
      local indices, points = file.accessors[part.indices + 1], file.accessors[part.attributes.POSITION + 1]
      assert(indices.componentType == 5123)
      for index = 0, indices.count - 1 do
        local x, y, z = item(points, item(indices, index, "<I2"), "<fff")
        vertices[#vertices + 1] = place { x, y, z }
      end
    end
    for _, child in ipairs(node.children or {}) do
      visit(child, place)
    end
  end
  for _, root in ipairs(file.scenes[1].nodes) do
    visit(root, function(point) return point end)
  end
  return vertices
end

-- One of the large levels, with the places that its walks pass.
function stages.shared(name)
  local level = { name = name, starts = {} }
  for _, path in ipairs(support.shared_walks("^" .. name)) do
    local keys = support.from_json_lines(support.read(path))
    local mesh = path:match "^.*/" .. keys[1].level
    level.vertices = level.vertices or mesh:find "%.gltf$" and gltf_vertices(mesh) or select(2, worlds.walk(path))
    for index = 2, #keys do
      level.starts[#level.starts + 1] = keys[index].at
    end
  end
  return level
end

-- The walls, doorways and rubble of the sample level: those of its solids that are boxes.
function stages.ruins()
  local level, random = { name = "ruins", vertices = {}, starts = {} }, support.random(1)
  for _, solid in ipairs(dofile(support.root .. "/samples/levels/ruins.lua").solids) do
    if solid.box then
      worlds.box(level.vertices, solid.at, solid.box, { solid.yaw, solid.pitch, solid.roll })
    end
  end
  for index = 1, 200 do
    level.starts[index] = { random(-30, 0), 0, random(-15, 15) }
  end
  return level
end

-- A roofed passage 1.5 m wide, which climbs a flight of stairs and turns a corner.
function stages.passage()
  local level = { name = "passage", vertices = {}, starts = {} }
  for _, box in ipairs {
    { { 0, -0.5, 0 }, { 30, 1, 30 } }, { { 0, 5, 0 }, { 30, 1, 30 } },
    { { -1.25, 2.5, 0 }, { 1, 5, 30 } }, { { 5.75, 2.5, 4.25 }, { 10, 5, 21.5 } },
    { { 0, 2.5, -8.5 }, { 30, 5, 1 } }, { { 0, 0.9, -6 }, { 30, 1.8, 6 } },
  } do
    worlds.box(level.vertices, box[1], box[2])
  end
  for step = 1, 9 do
    worlds.box(level.vertices, { 0, 0.09 * step, -0.3 * step - 0.15 }, { 2, 0.18 * step, 0.3 })
    level.starts[step] = { 0, 0.18 * step, -0.3 * step - 0.15 }
  end
  table.move({ { 0, 0, 3 }, { 0, 1.8, -5 }, { 0, 1.8, -7.25 }, { 2, 1.8, -7.25 } }, 1, 4, 10, level.starts)
  return level
end

return stages

-- Makes mesh files, and reads them through model_dump. Indices in a Model count from 0, as in C.
local json = require "dkjson"
local support = require "support"

local models = { LOOKS = 1, SKELETON = 2 }

-- The Model, or a table with a `fault`. Both have `side_files`.
function models.try(path, options)
  options = options or {}
  local result = support.run {
    support.build .. "/model_dump",
    path,
    tostring(options.scale or 0),
    tostring(options.z_up),
    tostring(options.wants or models.LOOKS | models.SKELETON),
  }
  assert(result.status == 0, result.stderr)
  return support.from_json(result.stdout)
end

function models.load(path, options)
  local model = models.try(path, options)
  assert(not model.fault, model.fault)
  return model
end

function models.node(model, name)
  for _, node in ipairs(model.nodes) do
    if node.name == name then
      return node
    end
  end
  error("no node is named " .. name)
end

local function in_world(node, part, index)
  local point = {}
  for axis = 1, 3 do
    point[axis] = node.world[12 + axis]
    for column = 0, 2 do
      point[axis] = point[axis] + node.world[4 * column + axis] * part.positions[3 * index + column + 1]
    end
  end
  return point
end

-- Each triangle as three points in the world.
function models.triangles(model)
  local triangles = {}
  for _, node in ipairs(model.nodes) do
    for _, part in ipairs(node.mesh >= 0 and model.meshes[node.mesh + 1].parts or {}) do
      for first = 1, #(part.indices or {}), 3 do
        local a, b, c = table.unpack(part.indices, first, first + 2)
        triangles[#triangles + 1] = { in_world(node, part, a), in_world(node, part, b), in_world(node, part, c) }
      end
    end
  end
  return triangles
end

-- The lowest x, y and z, then the highest.
function models.bounds(model)
  local bounds = { math.huge, math.huge, math.huge, -math.huge, -math.huge, -math.huge }
  for _, triangle in ipairs(models.triangles(model)) do
    for _, point in ipairs(triangle) do
      for axis = 1, 3 do
        bounds[axis], bounds[axis + 3] = math.min(bounds[axis], point[axis]), math.max(bounds[axis + 3], point[axis])
      end
    end
  end
  return bounds
end

-- The areas, seen from above, of the triangles that face up and of those that face down.
function models.areas(model)
  local up, down = 0, 0
  for _, triangle in ipairs(models.triangles(model)) do
    local a, b, c = table.unpack(triangle)
    local area = ((b[3] - a[3]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[3] - a[3])) / 2
    up, down = up + math.max(area, 0), down + math.max(-area, 0)
  end
  return { up, down }
end

local Gltf = {}
Gltf.__index = Gltf

local component_types = { b = 5120, B = 5121, h = 5122, H = 5123, I4 = 5125, f = 5126 }
local widths = { SCALAR = 1, VEC2 = 2, VEC3 = 3, VEC4 = 4, MAT4 = 16 }

-- Each of these three adds to the document, and returns the index.

function Gltf:add(list, item)
  self.json[list] = self.json[list] or {}
  table.insert(self.json[list], item)
  return #self.json[list] - 1
end

function Gltf:view(bytes, stride)
  local offset = #self.bytes
  self.bytes = self.bytes .. bytes .. ("\0"):rep(-#bytes % 4)
  return self:add("bufferViews", { buffer = 0, byteOffset = offset, byteLength = #bytes, byteStride = stride })
end

-- `format` is string.pack's for one number.
function Gltf:accessor(type, format, numbers, normalized)
  return self:add("accessors", {
    bufferView = self:view(string.pack("<" .. format:rep(#numbers), table.unpack(numbers))),
    componentType = component_types[format],
    type = type,
    count = #numbers // widths[type],
    normalized = normalized,
  })
end

function Gltf:text(uri)
  self.json.buffers = { { byteLength = #self.bytes, uri = uri } }
  return json.encode(self.json)
end

function Gltf:glb()
  local text = self:text()
  text = text .. (" "):rep(-#text % 4)
  local chunks = string.pack("<I4c4", #text, "JSON") .. text .. string.pack("<I4c4", #self.bytes, "BIN") .. self.bytes
  return string.pack("<c4I4I4", "glTF", 2, 12 + #chunks) .. chunks
end

function Gltf:save()
  return support.file("model.glb", self:glb())
end

-- A document with one node, of one triangle that faces up. `node` and `primitive` are there to be changed.
function models.gltf()
  local gltf = setmetatable({ bytes = "" }, Gltf)
  gltf.json = { asset = { version = "2.0" }, scenes = { { nodes = { 0 } } } }
  gltf.primitive = { attributes = { POSITION = gltf:accessor("VEC3", "f", { 0, 0, 0, 0, 0, 2, 2, 0, 0 }) } }
  gltf.node = { name = "floor", mesh = gltf:add("meshes", { primitives = { gltf.primitive } }) }
  gltf:add("nodes", gltf.node)
  return gltf
end

-- The Objects entry of an FBX mesh with one face.
function models.fbx_geometry(id, points)
  local numbers, corners = {}, {}
  for index, point in ipairs(points) do
    numbers[index] = table.concat(point, ",")
    corners[index] = index == #points and -index or index - 1
  end
  local function array(name, count, items)
    return ("%s: *%d {\na: %s\n}\n"):format(name, count, table.concat(items, ","))
  end
  local arrays = array("Vertices", 3 * #points, numbers) .. array("PolygonVertexIndex", #points, corners)
  return ('Geometry: %d, "Geometry::g", "Mesh" {\n%s}\n'):format(id, arrays)
end

-- Writes a text FBX. `links` are { child, parent } or { child, parent, property }; the unit is a metre unless given.
function models.fbx(objects, links, settings)
  local lines = { "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}" }
  lines[2] = "GlobalSettings: {\nProperties70: {"
  for name, value in pairs(settings or { UnitScaleFactor = 100 }) do
    local type = name == "UnitScaleFactor" and "double" or "int"
    lines[#lines + 1] = ('P: "%s", "%s", "", "",%s'):format(name, type, value)
  end
  lines[#lines + 1] = "}\n}\nObjects: {\n" .. objects .. "}\nConnections: {"
  for _, link in ipairs(links) do
    lines[#lines + 1] = (link[3] and 'C: "OP",%d,%d, "%s"' or 'C: "OO",%d,%d'):format(table.unpack(link))
  end
  return support.file("model.fbx", table.concat(lines, "\n") .. "\n}\n")
end

function models.fbx_model(id, name, kind, properties)
  return ('Model: %d, "Model::%s", "%s" {\nVersion: 232\nProperties70: {\n%s\n}\n}\n'):format(
    id,
    name,
    kind,
    properties or ""
  )
end

return models

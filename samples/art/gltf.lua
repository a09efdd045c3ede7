-- Writes glTF 2.0. Every index is glTF's own, from 0, and the same calls always give the same bytes.
local json = require "dkjson"

---@class art.Part triangles or lines of one material; an attribute has a row for each vertex
---@field positions number[][]
---@field normals number[][]?
---@field uvs number[][]?
---@field colours number[][]? linear
---@field joints integer[][]?
---@field weights number[][]?
---@field indices integer[]?
---@field material integer?
---@field mode integer? 1 for lines, 3 for a line strip; by default triangles

---@class art.File
---@field document table glTF's JSON, which may be edited
---@field views string[]
---@field length integer of the buffer so far
local File = {}
File.__index = File

local gltf = {}

local FLOAT, SHORT, INT = 5126, 5123, 5125
local PACKING = { [FLOAT] = "f", [SHORT] = "I2", [INT] = "I4" }
local TYPES = { "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4" }
local ATTRIBUTES = {
  { "positions", "POSITION" },
  { "normals", "NORMAL" },
  { "uvs", "TEXCOORD_0" },
  { "colours", "COLOR_0" },
  { "joints", "JOINTS_0", SHORT },
  { "weights", "WEIGHTS_0" },
}

---Drops the last bits, in which two systems' sines may differ.
---@param number number
---@return number
local function rounded(number)
  return math.floor(number * 65536 + 0.5) / 65536
end

---@param bytes string
---@param filler string
---@return string
local function padded(bytes, filler)
  return bytes .. filler:rep(-#bytes % 4)
end

---@return art.File
function gltf.new()
  local document = { asset = { version = "2.0" }, scene = 0, scenes = { { nodes = {} } } }
  return setmetatable({ document = document, views = {}, length = 0 }, File)
end

---The quaternion of Ry(yaw) Rx(pitch) Rz(roll), in degrees.
---@param yaw number
---@param pitch number?
---@param roll number?
---@return number[]
function gltf.rotation(yaw, pitch, roll)
  local y, x, z = math.rad(yaw) / 2, math.rad(pitch or 0) / 2, math.rad(roll or 0) / 2
  local sy, cy, sx, cx, sz, cz = math.sin(y), math.cos(y), math.sin(x), math.cos(x), math.sin(z), math.cos(z)
  return {
    rounded(cy * sx * cz + sy * cx * sz),
    rounded(sy * cx * cz - cy * sx * sz),
    rounded(cy * cx * sz - sy * sx * cz),
    rounded(cy * cx * cz + sy * sx * sz),
  }
end

---Appends to one of the document's lists, such as "materials" or "cameras".
---@param list string
---@param item table
---@return integer index
function File:add(list, item)
  self.document[list] = self.document[list] or {}
  table.insert(self.document[list], item)
  return #self.document[list] - 1
end

---@param bytes string
---@return integer index
function File:view(bytes)
  local offset = self.length
  self.views[#self.views + 1] = padded(bytes, "\0")
  self.length = offset + #self.views[#self.views]
  return self:add("bufferViews", { buffer = 0, byteOffset = offset, byteLength = #bytes })
end

---@param rows (number|number[])[]
---@param component integer? glTF's componentType; by default floats
---@return integer index
function File:accessor(rows, component)
  component = component or FLOAT
  local bytes, least, most = {}, {}, {}
  for _, row in ipairs(rows) do
    local numbers = type(row) == "table" and row or { row }
    for column, number in ipairs(numbers) do
      ---@cast number number
      number = component == FLOAT and rounded(number) or number
      least[column], most[column] = math.min(least[column] or number, number), math.max(most[column] or number, number)
      bytes[#bytes + 1] = string.pack("<" .. PACKING[component], number)
    end
  end
  return self:add("accessors", {
    bufferView = self:view(table.concat(bytes)),
    componentType = component,
    count = #rows,
    type = TYPES[#least],
    min = least,
    max = most,
  })
end

---@param image string|{ uri: string } a PNG's bytes to embed, or a file beside this one
---@return { index: integer } reference for a material, such as its `baseColorTexture`
function File:texture(image)
  local source = type(image) == "string" and { bufferView = self:view(image), mimeType = "image/png" } or image
  return { index = self:add("textures", { source = self:add("images", source --[[@as table]]) }) }
end

---@param ... art.Part
---@return integer index
function File:mesh(...)
  local primitives = {}
  for index, part in ipairs { ... } do
    local attributes = {}
    for _, attribute in ipairs(ATTRIBUTES) do
      local rows = part[attribute[1]]
      attributes[attribute[2]] = rows and rows[1] and self:accessor(rows, attribute[3])
    end
    local indices = part.indices and self:accessor(part.indices, #part.positions < 0xFFFF and SHORT or INT)
    primitives[index] = { attributes = attributes, indices = indices, material = part.material, mode = part.mode }
  end
  return self:add("meshes", { primitives = primitives })
end

---@param node table as glTF has it
---@param parent integer? by default it is a root of the scene
---@return integer index
function File:node(node, parent)
  local index, siblings = self:add("nodes", node), self.document.scenes[1].nodes
  if parent then
    local above = self.document.nodes[parent + 1]
    above.children = above.children or {}
    siblings = above.children
  end
  siblings[#siblings + 1] = index
  return index
end

---@param name string
---@param times number[] seconds
---@param channels { node: integer, path: "translation"|"rotation"|"scale", values: number[][] }[] a value for each time
function File:clip(name, times, channels)
  local clip, input = { name = name, channels = {}, samplers = {} }, self:accessor(times)
  for index, channel in ipairs(channels) do
    clip.samplers[index] = { input = input, output = self:accessor(channel.values) }
    clip.channels[index] = { sampler = index - 1, target = { node = channel.node, path = channel.path } }
  end
  self:add("animations", clip)
end

---Adds every key of an object in `value` to the list `keys`, which is also their set.
---@param value any
---@param keys table
---@return table keys
local function gather_keys(value, keys)
  for key, item in pairs(type(value) == "table" and value or {}) do
    if type(key) == "string" and not keys[key] then
      keys[#keys + 1], keys[key] = key, true
    end
    gather_keys(item, keys)
  end
  return keys
end

---@param uri string? of the buffer's file
---@return string text for a .gltf
---@return string buffer for its .bin
function File:gltf(uri)
  self.document.buffers = self.length > 0 and { { uri = uri, byteLength = self.length } } or nil
  local keys = gather_keys(self.document, {})
  table.sort(keys)
  return json.encode(self.document, { keyorder = keys }) --[[@as string]], table.concat(self.views)
end

---@return string
function File:glb()
  local text, buffer = self:gltf()
  text = padded(text, " ")
  local chunks = string.pack("<I4c4", #text, "JSON") .. text .. string.pack("<I4c4", #buffer, "BIN") .. buffer
  return string.pack("<c4I4I4", "glTF", 2, 12 + #chunks) .. chunks
end

return gltf

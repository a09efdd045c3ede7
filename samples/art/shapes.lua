-- Builds the parts of meshes for gltf.lua. Faces wind anticlockwise, seen from the front.
local shapes = {}

---@alias art.Paint integer|fun(position: number[]): number[] 0xRRGGBB in sRGB, or the linear colour at a place

---@class art.Builder: art.Part
---@field tile number? metres that the texture covers; with none, the part has no texture coordinates
---@field paint art.Paint for the vertices that follow
---@field skin (fun(position: number[]): integer[], number[])? their four joints and weights
local Builder = {}
Builder.__index = Builder

---@param colour integer 0xRRGGBB in sRGB
---@param shade number? multiplies it
---@return number[]
function shapes.linear(colour, shade)
  local channels = {}
  for index = 1, 3 do
    channels[index] = ((colour >> 24 - 8 * index & 0xFF) / 255) ^ 2.2 * (shade or 1)
  end
  return channels
end

---@param material integer?
---@param tile number?
---@return art.Builder
function shapes.part(material, tile)
  ---@type table<string, any>
  local part = { material = material, tile = tile, paint = 0xFFFFFF }
  for _, list in ipairs { "positions", "normals", "uvs", "colours", "joints", "weights", "indices" } do
    part[list] = {}
  end
  return setmetatable(part, Builder)
end

---@param x number
---@param y number
---@param z number
---@return number[]
local function unit(x, y, z)
  local length = math.sqrt(x * x + y * y + z * z)
  return { x / length, y / length, z / length }
end

---@param position number[]
---@param normal number[]
---@param uv number[]
function Builder:vertex(position, normal, uv)
  local index, paint = #self.positions + 1, self.paint
  self.positions[index], self.normals[index], self.uvs[index] = position, normal, self.tile and uv
  self.colours[index] = type(paint) == "function" and paint(position) or shapes.linear(paint --[[@as integer]])
  if self.skin then
    self.joints[index], self.weights[index] = self.skin(position)
  end
end

---A grid of quads. `point` gives the position, normal and texture coordinates at a column and a row, each from 0.
---@param columns integer
---@param rows integer
---@param point fun(column: integer, row: integer): number[], number[], number[]
function Builder:grid(columns, rows, point)
  for row = 0, rows do
    for column = 0, columns do
      self:vertex(point(column, row))
      if row > 0 and column > 0 then
        local last = #self.positions - 1
        local below = last - columns - 1
        table.move({ below - 1, below, last, below - 1, last, last - 1 }, 1, 6, #self.indices + 1, self.indices)
      end
    end
  end
end

---A parallelogram from its bottom left corner, cut into cells so that its vertex colours can vary.
---@param corner number[]
---@param across number[]
---@param up number[]
---@param cell number? metres
---@return art.Builder
function Builder:sheet(corner, across, up, cell)
  local width = math.sqrt(across[1] ^ 2 + across[2] ^ 2 + across[3] ^ 2)
  local height = math.sqrt(up[1] ^ 2 + up[2] ^ 2 + up[3] ^ 2)
  local columns, rows = math.ceil(width / (cell or width)), math.ceil(height / (cell or height))
  local normal = unit(
    across[2] * up[3] - across[3] * up[2],
    across[3] * up[1] - across[1] * up[3],
    across[1] * up[2] - across[2] * up[1]
  )
  self:grid(columns, rows, function(column, row)
    local u, v, position, tile = column / columns, row / rows, {}, self.tile or 1
    for axis = 1, 3 do
      position[axis] = corner[axis] + u * across[axis] + v * up[axis]
    end
    return position, normal, { u * width / tile, 1 - (v * height + corner[2]) / tile }
  end)
  return self
end

---@param low number[]
---@param high number[]
---@param cell number?
---@return art.Builder
function Builder:box(low, high, cell)
  local x, y, z = high[1] - low[1], high[2] - low[2], high[3] - low[3]
  self:sheet({ low[1], low[2], high[3] }, { x, 0, 0 }, { 0, y, 0 }, cell)
  self:sheet({ high[1], low[2], high[3] }, { 0, 0, -z }, { 0, y, 0 }, cell)
  self:sheet({ high[1], low[2], low[3] }, { -x, 0, 0 }, { 0, y, 0 }, cell)
  self:sheet(low, { 0, 0, z }, { 0, y, 0 }, cell)
  self:sheet({ low[1], high[2], high[3] }, { x, 0, 0 }, { 0, 0, -z })
  return self:sheet(low, { x, 0, 0 }, { 0, 0, z })
end

---Turns an outline about an upright line.
---@param at number[] a point on that line, from which heights are measured
---@param outline number[][] radius and height, from the bottom up
---@param depth number? squashes it along Z
---@return art.Builder
function Builder:lathe(at, outline, depth)
  local SIDES = 12
  depth = depth or 1
  self:grid(SIDES, #outline - 1, function(side, row)
    local ring, before, after = outline[row + 1], outline[math.max(row, 1)], outline[math.min(row + 2, #outline)]
    local x, z = math.sin(2 * math.pi * side / SIDES), math.cos(2 * math.pi * side / SIDES)
    local rise = after[2] - before[2]
    return { at[1] + ring[1] * x, at[2] + ring[2], at[3] + ring[1] * z * depth },
      unit(x * rise, before[1] - after[1], z * rise / depth),
      { side / SIDES, 1 - ring[2] / (self.tile or 1) }
  end)
  return self
end

---@param centre number[]
---@param radius number
---@param depth number?
---@return art.Builder
function Builder:ball(centre, radius, depth)
  local outline = {}
  for ring = 0, 6 do
    outline[ring + 1] = { radius * math.sin(math.pi * ring / 6), -radius * math.cos(math.pi * ring / 6) }
  end
  return self:lathe(centre, outline, depth)
end

return shapes

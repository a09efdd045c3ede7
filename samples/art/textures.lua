-- The cloister's textures, as PNG files that tile.
local png = require "art.png"

local textures = {}

---A fixed number from 0 to 1 for each pair of whole numbers.
---@param x integer
---@param y integer
---@return number
local function hash(x, y)
  local bits = (x * 0x9E3779B1 + y * 0x85EBCA77 + 0x165667B1) & 0xFFFFFFFF
  bits = (bits ~ bits >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
  return ((bits ~ bits >> 13) & 0xFFFF) / 0xFFFF
end

---Smooth noise from 0 to 1 that repeats after `size` pixels.
---@param x integer
---@param y integer
---@param cell integer pixels
---@param size integer
---@return number
local function noise(x, y, cell, size)
  local column, row, u, v, cells = x // cell, y // cell, x % cell / cell, y % cell / cell, size // cell
  local function along(line)
    return hash(column, line) * (1 - u) + hash((column + 1) % cells, line) * u
  end
  return along(row) * (1 - v) + along((row + 1) % cells) * v
end

---Courses of pale blocks, for vertex colours to tint.
---@return string
function textures.stone()
  return png.encode(128, 128, function(x, y)
    local course = y // 32
    local along = (x + course % 2 * 32 + course // 2 * 12) % 128
    local u, v = along % 64, y % 32
    local edge = math.min(u, 63 - u, v, 31 - v) - 1.5 * noise(x, y, 8, 128)
    local block = 0.74 + 0.14 * hash(along // 64, course) + 0.08 * noise(x, y, 16, 128) + 0.04 * hash(x, y)
    local light = block * math.min(0.66 + 0.2 * edge, 1)
    return light, light * 0.98, light * 0.94
  end)
end

---@return string
function textures.grass()
  return png.encode(64, 64, function(x, y)
    local light = 0.72 + 0.16 * noise(x, y, 8, 64) + 0.12 * hash(x, y // 2)
    return light, light, light * 0.9
  end)
end

---A round clump of leaves, clear between them.
---@return string
function textures.leaves()
  return png.encode(96, 96, function(x, y)
    for leaf = 1, 110 do
      local turn, out = 2.4 * leaf, 3.7 * math.sqrt(leaf)
      local dx, dy = x - 48 - out * math.cos(turn), y - 48 - out * math.sin(turn)
      local along, across = dx * math.cos(turn) + dy * math.sin(turn), dy * math.cos(turn) - dx * math.sin(turn)
      if math.abs(across) < 3.6 - along * along / 14 then
        local light = 0.7 + 0.3 * hash(leaf, 0) + (across > 0 and 0.1 or 0)
        return 0.4 * light, 0.62 * light, 0.26 * light, 1
      end
    end
    return 0.34, 0.53, 0.22, 0 -- green, so that filtering leaves no dark fringe
  end)
end

return textures

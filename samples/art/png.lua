-- Writes PNG files, uncompressed so that the bytes depend on no library.
local png = {}

local CRC = {}
for byte = 0, 255 do
  local crc = byte
  for _ = 1, 8 do
    crc = crc >> 1 ~ (crc & 1) * 0xEDB88320
  end
  CRC[byte] = crc
end

---@param kind string
---@param bytes string
---@return string
local function chunk(kind, bytes)
  local body, crc = kind .. bytes, 0xFFFFFFFF
  for index = 1, #body do
    crc = crc >> 8 ~ CRC[(crc ~ body:byte(index)) & 0xFF]
  end
  return string.pack(">I4", #bytes) .. body .. string.pack(">I4", crc ~ 0xFFFFFFFF)
end

---A zlib stream of stored blocks.
---@param bytes string
---@return string
local function stored(bytes)
  local blocks, low, high = {}, 1, 0
  for start = 1, #bytes, 0xFFFF do
    local block = bytes:sub(start, start + 0xFFFE)
    blocks[#blocks + 1] = string.pack("<BI2I2", start + #block > #bytes and 1 or 0, #block, #block ~ 0xFFFF) .. block
  end
  for index = 1, #bytes do
    low = (low + bytes:byte(index)) % 65521
    high = (high + low) % 65521
  end
  return "\x78\x01" .. table.concat(blocks) .. string.pack(">I2I2", high, low)
end

---@param width integer
---@param height integer
---@param paint fun(x: integer, y: integer): number, number, number, number? sRGB and alpha, 0 to 1; (0, 0) is top left
---@return string
function png.encode(width, height, paint)
  local channels = select(4, paint(0, 0)) and 4 or 3
  local bytes = {}
  for y = 0, height - 1 do
    bytes[#bytes + 1] = "\0" -- no filter
    for x = 0, width - 1 do
      local pixel = { paint(x, y) }
      for channel = 1, channels do
        bytes[#bytes + 1] = string.char(math.floor(255 * math.min(math.max(pixel[channel], 0), 1) + 0.5))
      end
    end
  end
  local header = string.pack(">I4I4BBBBB", width, height, 8, channels == 4 and 6 or 2, 0, 0, 0)
  return "\x89PNG\r\n\26\n" .. chunk("IHDR", header) .. chunk("IDAT", stored(table.concat(bytes))) .. chunk("IEND", "")
end

return png

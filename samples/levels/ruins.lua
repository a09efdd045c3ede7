-- Rooms, doorways, rubble and a wood, with no triggers or people: a level on which to score arms.
local STONE, MOSS, BARK, LEAF = 0xC9BBA5, 0x7FA06A, 0x7A5A3C, 0x4F8A45
local ROOM, WALL, DOOR = 7, 0.4, 1.4

math.randomseed(5)
local solids = { { box = { 64, 1, 36 }, at = { 0, -0.5, 0 }, colour = MOSS } }

---@param low number
---@param high number
---@return number
local function between(low, high)
  return low + (high - low) * math.random()
end

---A wall one room long from a corner, along X or along Z, with a doorway somewhere in it.
---@param x number
---@param z number
---@param along_x boolean
local function wall(x, z, along_x)
  local height, door = between(2.6, 4), between(1, ROOM - 1 - DOOR)
  for _, part in ipairs { { 0, door, 0 }, { door, door + DOOR, 2.2 }, { door + DOOR, ROOM, 0 } } do
    local length, middle, base = part[2] - part[1], (part[1] + part[2]) / 2, part[3]
    solids[#solids + 1] = {
      box = along_x and { length, height - base, WALL } or { WALL, height - base, length },
      at = { x + (along_x and middle or 0), (height + base) / 2, z + (along_x and 0 or middle) },
      colour = STONE,
    }
  end
end

for column = 0, 3 do
  for row = 0, 3 do
    local x, z = -29 + column * ROOM, -14 + row * ROOM
    wall(x, z, true)
    wall(x, z, false)
    local middle = { x + between(2, 5), 1.5, z + between(2, 5) }
    if (column + row) % 3 == 0 then
      solids[#solids + 1] = { box = { ROOM, 0.3, ROOM }, at = { x + ROOM / 2, 2.7, z + ROOM / 2 }, colour = STONE }
    elseif (column + row) % 3 == 1 then
      solids[#solids + 1] = { cylinder = { 0.7, 3, 0.7 }, at = middle, colour = STONE }
    end
  end
end

for index = 1, 40 do
  local x, z, girth = between(4, 30), between(-16, 16), between(0.2, 0.8)
  if index % 5 == 0 then
    solids[#solids + 1] = { rock = { 2.5, 3, 2 }, at = { x, 0.8, z }, yaw = 40 * index, seed = index, colour = STONE }
  else
    solids[#solids + 1] = { cylinder = { girth, 4, girth }, at = { x, 2, z }, colour = BARK }
    solids[#solids + 1] = { rock = { 3, 2.5, 3 }, at = { x, 4.6, z }, seed = index, colour = LEAF }
  end
end

return { spawn = { at = { 1.5, 0, 0 }, yaw = 90 }, solids = solids }

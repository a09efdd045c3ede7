-- A course of the places where cameras fail. Save this file while playing and the level changes in place.
-- From the spawn, -Z is ahead and +X is to the right. docs/levels.md has the format.

local GRASS, PAVING, SAND = 0x7FA06A, 0xCFC5B0, 0xD9C391
local STONE, PLASTER, SLATE = 0xB8B0A2, 0xEADFC8, 0x66758A
local BRICK, WOOD, DARK_WOOD = 0xBF7152, 0xA97C50, 0x6F4E35
local TEAL, GOLD, RED, LEAF = 0x3F9C9A, 0xE3B23C, 0xC8452F, 0x4E8A4B

local solids, npcs, markers = {}, {}, {}

---@param list table[]
---@param item table
---@return table item
local function add(list, item)
  list[#list + 1] = item
  return item
end

---A solid that fills the space between two corners.
---@param shape "box"|"ramp"|"stairs"|"cylinder"|"sphere"|"rock"
---@param low number[]
---@param high number[]
---@param colour integer
---@param more? table further keys
local function fill(shape, low, high, colour, more)
  local solid = add(solids, more or {})
  solid[shape] = { high[1] - low[1], high[2] - low[2], high[3] - low[3] }
  solid.at = { (low[1] + high[1]) / 2, (low[2] + high[2]) / 2, (low[3] + high[3]) / 2 }
  solid.colour = colour
end

---A shape that stands on `y`.
---@param shape "box"|"cylinder"|"sphere"|"rock"
---@param x number
---@param y number
---@param z number
---@param width number
---@param height number
---@param colour integer
---@param more? table further keys
local function stand(shape, x, y, z, width, height, colour, more)
  fill(shape, { x - width / 2, y, z - width / 2 }, { x + width / 2, y + height, z + width / 2 }, colour, more)
end

---Tags for what is only there to be seen.
---@return table
local function scenery()
  return { tags = { "ignore_camera", "passable" } }
end

---A patch of colour on the ground.
---@param west number
---@param north number
---@param east number
---@param south number
---@param colour integer
local function pave(west, north, east, south, colour)
  fill("box", { west, -0.1, north }, { east, 0.015, south }, colour, scenery())
end

---A wall along X with a doorway in it, 1.3 m wide and 2.3 m high.
---@param west number
---@param east number
---@param z number
---@param door_x number
---@param height number
---@param colour integer
local function wall_with_doorway(west, east, z, door_x, height, colour)
  fill("box", { west, 0, z - 0.2 }, { door_x - 0.65, height, z + 0.2 }, colour)
  fill("box", { door_x + 0.65, 0, z - 0.2 }, { east, height, z + 0.2 }, colour)
  fill("box", { door_x - 0.65, 2.3, z - 0.2 }, { door_x + 0.65, height, z + 0.2 }, colour)
end

---@param x number
---@param z number
---@param size number
local function tree(x, z, size)
  stand("cylinder", x, 0, z, 0.35 * size, 2.2 * size, DARK_WOOD, { tags = { "no_climb" } })
  local crown = scenery()
  crown.seed = #solids
  stand("rock", x, 1.8 * size, z, 3 * size, 2.6 * size, LEAF, crown)
end

-- The ground, with a parapet low enough to vault. Beyond it is a long fall and a respawn.
fill("box", { -38, -2, -36 }, { 38, 0, 36 }, GRASS)
fill("box", { -38, 0, -36 }, { 38, 0.9, -35.5 }, STONE)
fill("box", { -38, 0, 35.5 }, { 38, 0.9, 36 }, STONE)
fill("box", { -38, 0, -35.5 }, { -37.5, 0.9, 35.5 }, STONE)
fill("box", { 37.5, 0, -35.5 }, { 38, 0.9, 35.5 }, STONE)
pave(-5, -18, 5, 27, PAVING)
pave(-32, 8, -5, 11, PAVING)
pave(5, 8, 34, 11, PAVING)

-- Ahead: an avenue of pillars.
for z = -14, -2, 4 do
  for _, x in ipairs { -3.5, 3.5 } do
    stand("box", x, 0, z, 1, 0.3, STONE)
    stand("cylinder", x, 0.3, z, 0.7, 3.5, PLASTER)
    stand("box", x, 3.8, z, 1, 0.2, STONE)
  end
end
fill("box", { -3.9, 4, -14.8 }, { -3.1, 4.4, -1.2 }, BRICK)
fill("box", { 3.1, 4, -14.8 }, { 3.9, 4.4, -1.2 }, BRICK)
add(markers, {
  name = "avenue",
  tags = { "rail" },
  path = { { 6, 2, 24 }, { 5, 2.5, 12 }, { 2.2, 2.6, 2 }, { 1.8, 3, -8 }, { 2, 2.2, -16 } },
})

-- For cutscenes: a camera at the avenue's mouth, a way from there to the guard, and a flight over the whole ground.
add(markers, { name = "gate", at = { 1.2, 2.4, 3 }, yaw = 8, pitch = -4, data = { fov = 50 } })
add(markers, { name = "approach", path = { { 1.2, 2.4, 3 }, { 0.9, 2.1, -4 }, { 0, 1.7, -11 } } })
add(markers, {
  name = "flight",
  path = { { -34, 13, -6 }, { -14, 11, -34 }, { 18, 11, -32 }, { 31, 11, 2 }, { 14, 6, 21 }, { 0, 2.6, 13 } },
})

-- At its end: a hall with two doorways. The front room has a placed camera, and the back door swings.
wall_with_doorway(-7, 7, -18, 0, 4, PLASTER)
wall_with_doorway(-6.6, 6.6, -25, 4, 4, PLASTER)
wall_with_doorway(-7, 7, -30, -4, 4, PLASTER)
fill("box", { -7, 0, -29.8 }, { -6.6, 4, -18.2 }, PLASTER)
fill("box", { 6.6, 0, -29.8 }, { 7, 4, -18.2 }, PLASTER)
fill("box", { -7, 4, -30.2 }, { 7, 4.3, -17.8 }, BRICK)
pave(-6.6, -30, 6.6, -18, WOOD)
stand("cylinder", -3, 0, -21.5, 1.6, 0.8, SLATE)
stand("sphere", -3, 0.8, -21.5, 0.7, 0.7, GOLD)
fill("box", { -4.62, 0.02, -30.05 }, { -3.38, 2.28, -29.95 }, TEAL, {
  travel = { turn = 100, hinge = { -4.62, 0, -30 }, time = 1.5, wait = 2.5 },
})
add(markers, { name = "hall", at = { -6, 3.3, -24.2 }, yaw = -115, pitch = -22, data = { fov = 55, track = true } })
add(markers, {
  name = "hall_trigger",
  tags = { "camera_trigger" },
  box = { 13.2, 4, 6 },
  at = { 0, 2, -21.8 },
  data = { camera = "hall", time = 0.8, ease = "in_out" },
})

-- Stairs to its roof on the left, and a lift on the right.
fill("stairs", { -9.4, 0, -27 }, { -7, 4.3, -19.5 }, STONE)
fill("box", { -9.4, 0, -30.2 }, { -7, 4.3, -27 }, STONE)
fill("box", { 7.05, -0.25, -23.5 }, { 10.05, 0.05, -20.5 }, GOLD, {
  travel = { by = { 0, 4.25, 0 }, time = 3, wait = 2 },
})

-- To the left: a row of thin posts, then a fence.
for z = -12, 4, 1.6 do
  stand("box", -8, 0, z, 0.2, 3, WOOD)
end
for z = -12, 4, 0.4 do
  stand("box", -12, 0, z, 0.12, 2, PLASTER, { tags = { "no_climb" } })
end
for _, y in ipairs { 0.5, 1.5 } do
  fill("box", { -12.12, y, -12.2 }, { -12.06, y + 0.12, 4.2 }, WOOD, { tags = { "no_climb" } })
end

-- A corridor 1.3 m wide, which turns two inside corners.
fill("box", { -16, 0, -8 }, { -15.6, 3.2, 5 }, BRICK)
fill("box", { -17.7, 0, -6.3 }, { -17.3, 3.2, 5 }, BRICK)
fill("box", { -20.3, 0, -8 }, { -16, 3.2, -7.6 }, BRICK)
fill("box", { -22, 0, -6.3 }, { -17.7, 3.2, -5.9 }, BRICK)
fill("box", { -20.3, 0, -13 }, { -19.9, 3.2, -8 }, BRICK)
fill("box", { -22, 0, -13 }, { -21.6, 3.2, -6.3 }, BRICK)

-- A tunnel 2.1 m high, whose middle is low enough to need a crouch.
fill("box", { -26, 0, -5 }, { -25.4, 2.1, 5 }, SLATE)
fill("box", { -28, 0, -5 }, { -27.4, 2.1, 5 }, SLATE)
fill("box", { -28.2, 2.1, -5.2 }, { -25.2, 2.5, 5.2 }, STONE)
fill("box", { -27.4, 1.45, -2 }, { -26, 2.1, 1 }, GOLD)

-- A court of fixed cameras, for a mod that cuts between zones.
pave(-34, -32, -16, -18, SAND)
for index, x in ipairs { -19, -25, -31 } do
  local name = "court_" .. index
  stand("box", x, 0, -29, 1.4, 1, STONE)
  stand("rock", x, 1, -29, 1.1, 1.6, TEAL, { seed = index })
  local side = index % 2 == 0 and -1 or 1
  add(markers, {
    name = name,
    at = { x + 2 * side, 5, -25 + 9.5 * side },
    yaw = side > 0 and 12 or -168,
    pitch = -25,
    data = { fov = 50 },
  })
  add(markers, {
    name = name .. "_zone",
    tags = { "camera_zone" },
    box = { 6, 4, 14 },
    at = { x, 2, -25 },
    data = { camera = name },
  })
end

-- To the right: a terrace with stairs and ramps of 15, 30 and 44 degrees, and one of 55 that cannot be walked.
fill("box", { 7, 0, -8 }, { 18, 2, -4 }, STONE)
fill("stairs", { 7, 0, -4 }, { 9.2, 2, -0.4 }, PLASTER)
for index, degrees in ipairs { 15, 30, 44, 55 } do
  local west, run = 7 + 2.2 * index, 2 / math.tan(math.rad(degrees))
  fill("ramp", { west, 0, -4 }, { west + 2.2, 2, run - 4 }, degrees > 45 and RED or index % 2 == 0 and SLATE or TEAL)
end

-- A ferry from the terrace to a lookout.
fill("box", { 14, 1.7, -10.55 }, { 16.5, 2, -8.05 }, GOLD, { travel = { by = { 0, 0, -9 }, time = 4, wait = 1.5 } })
fill("box", { 13.25, 0, -23.6 }, { 17.25, 2, -19.6 }, STONE)

-- Further right, things to climb: a flat wall with an inner and outer corners, a leaning one, a round one, a lumpy one,
-- and a slate one that gives no hold.
pave(20, -32, 36, 8, SAND)
fill("box", { 22, 0, -4 }, { 30, 5, 0 }, BRICK)
fill("box", { 30, 0, -4 }, { 34, 5, 4 }, BRICK)
fill("ramp", { 22, 0, -12.2 }, { 27, 5, -10.4 }, STONE)
fill("box", { 22, 0, -15 }, { 27, 5, -12.2 }, STONE)
stand("cylinder", 32, 0, -13, 4.5, 7, PLASTER)
stand("rock", 25, -2.5, -25, 8, 8, STONE, { seed = 7 })
stand("rock", 29.5, -0.8, -28, 3, 2.6, STONE, { seed = 2 })
stand("box", 33, 0, -23, 3, 4, SLATE, { tags = { "no_climb" } })

-- A wall to vault and a block to mantle.
fill("box", { 22, 0, 5.3 }, { 25.5, 1, 5.7 }, WOOD)
fill("box", { 26.5, 0, 4 }, { 28.5, 1.4, 6 }, WOOD)

-- Behind and to the left: a gap narrower than the character, and a crowd to push through.
pave(-20, 11, -7, 25, SAND)
fill("box", { -16, 0, 12 }, { -13.25, 2.6, 14 }, PLASTER)
fill("box", { -12.75, 0, 12 }, { -10, 2.6, 14 }, PLASTER)
local COATS = { 0x6F8FB0, 0xB07A6F, 0x8FA86F, 0xA88FB8, 0xC2A15A }
for index = 0, 11 do
  local row, column = index // 4, index % 4
  add(npcs, {
    name = "villager_" .. index + 1,
    at = { -15.2 + 1.3 * column + 0.5 * (row % 2), 0, 18 + 1.5 * row + 0.3 * (column % 2) },
    yaw = 137 * index % 360,
    colour = COATS[index % #COATS + 1],
  })
end
add(npcs, { name = "porter", at = { -8, 0, 16 }, patrol = { { -8, 0, 24 }, { -19, 0, 24 }, { -19, 0, 16 } } })
add(npcs, { name = "guard", at = { -1.8, 0, -16 }, yaw = 180, tags = { "armed" }, colour = SLATE })
add(npcs, { name = "stroller", at = { -2.2, 0, -3 }, yaw = 0, patrol = { { -2.2, 0, -12 } }, colour = TEAL })

-- A grove whose leaves the camera passes through, and an unseen volume that keeps it out of the thicket.
local TREES = { { -25, 15 }, { -31, 14 }, { -28, 20 }, { -33, 23 }, { -24, 24 }, { -13, -16 }, { 12, -30 } }
local BUSHES = { { -27, 13 }, { -29, 17 }, { -23, 19 }, { -34, 18 }, { -34.5, 16.5 }, { -6.2, 6.5 }, { 6.2, 6.5 } }
for index, place in ipairs(TREES) do
  tree(place[1], place[2], 0.9 + 0.15 * (index % 3))
end
for index, place in ipairs(BUSHES) do
  local bush = scenery()
  bush.seed = index
  stand("rock", place[1], -0.3, place[2], 1.8, index < 6 and 2.2 or 1.2, 0x6BA455, bush)
end
fill("box", { -35.5, 0, 15.3 }, { -33, 3, 19.2 }, LEAF, { tags = { "camera_only" } })

-- Behind and to the right: an arena with targets to lock on to, which confines a camera that looks down on it.
pave(8, 13, 24, 26, SAND)
for _, corner in ipairs { { 8, 13 }, { 24, 13 }, { 8, 26 }, { 24, 26 } } do
  stand("cylinder", corner[1], 0, corner[2], 0.6, 1.2, BRICK)
end
add(npcs, { name = "red", at = { 13, 0, 21 }, yaw = 20, tags = { "target" }, colour = RED })
add(npcs, { name = "gold", at = { 20, 0, 22 }, yaw = 50, tags = { "target" }, colour = GOLD })
add(npcs, {
  name = "runner",
  at = { 21, 0, 16 },
  tags = { "target" },
  colour = TEAL,
  speed = 2,
  patrol = { { 22, 0, 24 }, { 11, 0, 24 }, { 17, 0, 18 } },
})
add(markers, { name = "arena", tags = { "confine" }, box = { 16, 40, 13 }, at = { 16, 19, 19.5 } })

-- Barrels that go off when the player comes near.
for _, place in ipairs { { 29, 17 }, { 32, 22 } } do
  stand("cylinder", place[1], 0, place[2], 0.8, 1.1, RED, { explodes = 2 })
  stand("cylinder", place[1], 0.45, place[2], 0.84, 0.2, GOLD, scenery())
end

-- At the back: a lane along X for a side-scrolling camera, with blocks to jump.
pave(-24, 28.5, 24, 31.5, PAVING)
for index, height in ipairs { 0.3, 0.8, 1.6, 0.8, 0, 0.6, 1.2, 1.8, 0.9 } do
  local west = -23 + 4.4 * index
  if height > 0 then
    fill("box", { west, 0, 29 }, { west + 3, height, 31 }, index % 2 == 0 and TEAL or BRICK)
  end
end
add(markers, { name = "lane", tags = { "confine" }, box = { 48, 12, 3 }, at = { 0, 5, 30 } })

return { spawn = { at = { 0, 0, 6 }, yaw = 0 }, solids = solids, npcs = npcs, markers = markers }

local desktop = require "viewer.desktop"
local kit = require "mods.kit"
local support = require "support"

-- The mannequin from its right, with no perspective: 100 pixels to a metre, and its feet at (200, 280).
local SIDE = [[local mooncam = require "mooncam"
return mooncam.mode { guard = false, update = function(_, cam, frame)
  cam:place(frame.subject.position + mooncam.vec3(0, 0.8, 0))
  cam:turn(90, 0)
  cam:boom(0, 0, 5)
  cam:lens(50, { orthographic = 4 })
end }]]
local UPPER_BODY, LEGS = { 100, 80, 200, 70 }, { 100, 200, 140, 78 }

local function picture(at, lines, files, npcs)
  files = files or {}
  files["modes/side.lua"] = SIDE
  local take = { duration = at, { t = 0, mode = "side" }, table.unpack(lines) }
  take.level = { solids = { { box = { 1, 1, 90 }, at = { 0, -0.5, 0 }, colour = 0x909090 } }, npcs = npcs }
  local path = support.file "picture.png"
  local result = support.mooncam({
    "play", "--take", support.take(take), "--mod", support.mod(files), "--mode", "side",
    "--at", at, "--size", "400x400", "--screenshot", path,
  }, { env = desktop.environment() })
  assert.equal(0, result.status, result.stderr)
  return desktop.read_png(path)
end

-- Metres: the height of the top of its orange shirt, and how far ahead the shirt reaches.
local function shirt(seen)
  local top, reach = -math.huge, -math.huge
  seen:each({ 0, 60, 400, 230 }, 1, function(x, y)
    local red, green, blue = seen:pixel(x, y)
    if red > 110 and red > 1.7 * green and red > 2.2 * blue then
      top, reach = math.max(top, (280 - y) / 100), math.max(reach, (x - 200) / 100)
    end
  end)
  return top, reach
end

describe("the mannequin", function()
  it("stands with its shoulders at 1.5 m, crouches under 1.3 m, and lies down dead", function()
    assert.near(1.5, shirt(picture(1, {})), 0.05)
    assert.near(0.95, shirt(picture(1, { { t = 0, press = "crouch" } })), 0.15)
    assert.near(0.25, shirt(picture(3, { { t = 0, press = "die" } })), 0.12)
  end)

  it("goes into a crouch over time, not at once", function()
    local part_way = shirt(picture(1.08, { { t = 1, press = "crouch" } }))
    assert.at_most(1.45, part_way)
    assert.at_least(1.1, part_way)
  end)

  it("holds its arms out to aim", function()
    assert.at_most(0.16, select(2, shirt(picture(1, {}))))
    assert.at_least(0.24, select(2, shirt(picture(1, { { t = 0, press = "aim" } }))))
  end)

  it("plays a bump on its upper body at the row's weight, while its legs keep walking", function()
    local function after_bump(weight)
      local result = ('{ player_montage = "fling", npc_montage = "leave", weight = %s }'):format(weight)
      local fling = "duration = 9, keys = { { 0, right_arm = { pitch = 90 }, right_thigh = { pitch = 90 } } }"
      local leave = "keys = { { 0, root = {} }, { 0.3, root = { ahead = -8 } } }"
      return picture(1.5, { { t = 0, move = { 0, 0.5 } } }, {
        ["scripts/choosers/bump.lua"] = kit.script("chooser", 'rows = { { id = "a", result = ' .. result .. " } }"),
        ["scripts/montages/fling.lua"] = kit.script("montage", fling),
        ["scripts/montages/leave.lua"] = kit.script("montage", leave),
      }, { { at = { 0, 0, -1 } } })
    end
    local without, with = after_bump(0), after_bump(1)
    assert.at_least(0.02, with:difference(without, UPPER_BODY))
    assert.at_most(0.005, with:difference(without, LEGS))
  end)
end)

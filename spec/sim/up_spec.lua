local game = require "sim.game"
local support = require "support"
local turned = require "sim.turned"

local vector = support.vector
local HALF = math.sqrt(0.5)

local function up_at(frames, time)
  return game.at(frames, time).up or { 0, 1, 0 }
end

-- Far over the endless floor, with no physics.
local function hover(take, fps)
  take.duration, take[1].at = take.duration or 4, take[1].at or { 0, 50, 0 }
  return support.trace(take, { "--fps", tostring(fps or 4) })
end

describe("a take's `up`", function()
  it("turns evenly by the shortest way, and is held before its first key and after its last", function()
    local frames = hover { { t = 0 }, { t = 1, up = { 1, 0, 0 } }, { t = 3, up = { 0, 0, 1 } } }
    for time, degrees in pairs { [0] = 0, [1] = 0, [1.5] = 22.5, [2] = 45, [3] = 90, [4] = 90 } do
      assert.near_vector({ math.cos(math.rad(degrees)), 0, math.sin(math.rad(degrees)) }, up_at(frames, time), 2e-6)
    end
  end)

  it("may have any length", function()
    for _, length in ipairs { 1e-300, 0.01, 7, 1e300 } do
      local frames = hover { { t = 0, up = { length, length, 0 } }, { t = 2, up = { 1, -1, 0 } } }
      assert.near_vector({ HALF, HALF, 0 }, up_at(frames, 0), 2e-6)
      assert.near_vector({ 1, 0, 0 }, up_at(frames, 1), 2e-6)
    end
  end)

  it("rolls over about the first look between opposite keys", function()
    for yaw, halfway in pairs { [0] = { 1, 0, 0 }, [90] = { 0, 0, -1 } } do
      local frames = hover { { t = 0, up = { 0, 1, 0 }, look = { yaw, 0 } }, { t = 2, up = { 0, -3, 0 } } }
      assert.near_vector(vector.unit(vector.add(halfway, { 0, 1, 0 })), up_at(frames, 0.5), 2e-6)
      assert.near_vector(halfway, up_at(frames, 1), 2e-6)
      assert.same({ 0, -1, 0 }, up_at(frames, 2))
    end
  end)

  it("waits for a teleport on its line", function()
    local frames = hover { { t = 0, up = { 1, 0, 0 } }, { t = 2, at = { 9, 9, 0 }, teleport = true, up = { 0, 0, 1 } } }
    assert.same({ { 1, 0, 0 }, { 0, 0, 1 } }, { up_at(frames, 1.75), up_at(frames, 2) })
  end)

  it("is in a trace only while it is not +Y", function()
    local frames = hover { { t = 0, up = { 0, 2, 0 } }, { t = 1, up = { 1, 0, 0 } }, { t = 2, up = { 0, 1, 0 } } }
    assert.same({ false, true, false }, { frames[1].up ~= nil, frames[5].up ~= nil, frames[9].up ~= nil })
  end)

  it("changes nothing when it is +Y", function()
    local function trace(up)
      local take = { duration = 2, { t = 0, move = { 1, 1 }, look = { 20, -9 }, up = up }, { t = 1, press = "jump" } }
      return select(2, support.trace(take)).stdout
    end
    assert.equal(trace(nil), trace { 0, 5, 0 })
  end)

  it("has a carried subject face its travel about that up", function()
    local frames = hover { { t = 0, up = { 1, 0, 0 } }, { t = 4, at = { 30, 58, 0 } } }
    assert.near_angle(90, frames[#frames].facing, 0.01) -- the shortest turn takes -X to +Y
    assert.near_vector({ 30, 58, 0 }, game.feet(frames), 0)
  end)

  it("has a walker fall, land and jump along it", function()
    local frames = game.play {
      duration = 3,
      floor = false,
      solids = { game.box({ -1, -9, -9 }, { 0, 9, 9 }) },
      spawn = { 2, 3, 0 },
      { t = 0, up = { 1, 0, 0 } },
      { t = 1, press = "jump" },
    }
    local landings = support.events(frames, "landed")
    assert.same({ "fall walk fall walk", 2, "" }, { game.motions(frames), #landings, frames.messages })
    assert.near_vector({ 0, 3, 0 }, landings[1].position, 0.001)
    assert.near(math.sqrt(2 * 16 * 2), landings[1].speed, 0.3)
    assert.near_vector({ 1, 3, 0 }, game.feet(frames, 1.35), 0.001)
  end)

  it("does not swing a walker through the floor when it turns over at once", function()
    local frames = game.play {
      duration = 3,
      floor = false,
      solids = { game.box({ -9, -0.02, -9 }, { 9, 0, 9 }), game.box({ -9, 4, -9 }, { 9, 4.02, 9 }) },
      { t = 0, up = { 0, 1, 0 } },
      { t = 1, up = { 0, 1, 0 } },
      { t = 1, up = { 0, -1, 0 } },
    }
    assert.near_vector({ 0, 4, 0 }, game.feet(frames), 0.001)
    assert.same({ "walk fall walk", {} }, { game.motions(frames), support.events(frames, "respawned") })
  end)

  for given, cause in pairs {
    ["[0,0,0]"] = "'up' has no length",
    ["[0,1]"] = "'up' must be 3 numbers, [x, y, z]",
    ['[0,"1",0]'] = "'up' must be 3 numbers, [x, y, z]",
    ["null"] = "'up' must be 3 numbers, [x, y, z]",
    ["[0,0,5,1]"] = "is there a decimal comma?",
  } do
    it("is refused with its line as " .. given, function()
      local path = support.file("take.jsonl", '{"mooncam_take":1,"duration":1}\n{"t":0,"up":' .. given .. "}\n")
      local frames, result = support.trace(path, {}, { status = 2 })
      assert.contains("take.jsonl:2: ", result.stderr)
      assert.contains(cause, result.stderr)
      assert.equal(0, #frames)
    end)
  end
end)

describe("a turned level", function()
  local rotation = { 40, 65, 130 }

  it("that is a mesh with no spawn gets one, and no warning", function()
    local lines = {}
    for index, corner in ipairs { { -9, 0, -9 }, { -9, 0, 9 }, { 9, 0, 9 }, { 9, 0, -9 } } do
      lines[index] = ("v %f %f %f"):format(table.unpack(vector.rotate(corner, rotation)))
    end
    local level = support.file("level.obj", table.concat(lines, "\n") .. "\nf 1 2 3 4\n")
    local take = { duration = 1, level = level, { t = 0, look = { 0, 0 } } }
    local frames, result = support.trace(turned.take(take, rotation))
    assert.same({ "", "walk" }, { result.stderr, game.motions(frames) })
    assert.near(0, vector.dot(game.feet(frames), vector.rotate({ 0, 1, 0 }, rotation)), 0.001)
  end)

  it("loses a player who falls off it just when the plain one does", function()
    local level = { spawn = { at = { 0, 0, 0 } }, solids = { game.box({ -30, -1, -2 }, { 30, 0, 2 }) } }
    local take = { duration = 4, level = level, { t = 0, look = { 0, 0 }, move = { 0, 1 } } }
    local plain, frames = support.trace(take), support.trace(turned.take(take, rotation))
    assert.equal(1, #support.events(plain, "respawned"))
    assert.same(support.events(plain, "respawned"), support.events(frames, "respawned"))
    assert.at_most(0.001, turned.gaps(plain, frames, rotation).subject)
  end)
end)

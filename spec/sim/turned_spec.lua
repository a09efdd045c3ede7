-- A level and its take, turned as one piece, give the same trace turned.
local kit = require "camera.kit"
local support = require "support"
local turned = require "sim.turned"

local METRES, DEGREES = 0.001, 0.05

local function read_take(path)
  local lines = support.from_json_lines(support.read(path))
  return table.move(lines, 2, #lines, 1, lines[1])
end

-- A compass direction in a param is in the camera's own space, as a look is, so it is turned like one.
local function trace(take, rotation, arguments)
  local yaw = rotation and turned.twist(rotation) or 0
  local frames, result = support.trace(rotation and turned.take(take, rotation) or take, {
    "--fps", "30", "--set", "top_down.yaw=" .. yaw, "--set", "side_scroller.yaw=" .. yaw, table.unpack(arguments),
  })
  assert.equal("", result.stderr)
  return frames
end

local function assert_turns(take, rotations, arguments)
  local plain = trace(take, nil, arguments)
  for _, rotation in ipairs(rotations) do
    local gaps = turned.gaps(plain, trace(take, rotation, arguments), rotation)
    local which = ("turned by %s: %s"):format(support.to_lua(rotation), support.to_lua(gaps))
    assert.at_most(METRES, math.max(gaps.eye, gaps.subject), which)
    assert.at_most(DEGREES, gaps.view, which)
  end
  return plain
end

local YARD = {
  spawn = { at = { 0, 0, 0 } },
  solids = {
    { box = { 40, 1, 40 }, at = { 0, -0.5, 0 } },
    { box = { 0.5, 4, 9 }, at = { 2.1, 2, -3 }, yaw = 7 },
    { cylinder = { 0.6, 4, 0.6 }, at = { -1.7, 2, -2 } },
    { box = { 3, 3, 0.2 }, at = { -2.5, 1.5, 2 }, travel = { turn = 80, hinge = { -4, 0, 2 }, time = 2, wait = 0.3 } },
    { box = { 4, 0.2, 3 }, at = { -1, 0.1, -6 }, travel = { by = { -1, 0.1, 0 }, turn = 25, time = 3, wait = 0.2 } },
    { box = { 0.5, 1, 0.5 }, at = { -4, 0.5, -9 }, explodes = 4 },
  },
  npcs = {
    { name = "red", at = { -5, 0, -4 }, patrol = { { -7, 0, -12 } }, tags = { "target", "enemy" } },
    { name = "blue", at = { 1, 0, -14 }, yaw = 140, tags = { "target", "enemy" } },
  },
  markers = {
    { name = "eye", at = { -8, 4, -13 }, yaw = -120, pitch = -20, roll = 5, data = { track = true } },
    { box = { 12, 4, 2 }, at = { -2, 2, -9.5 }, yaw = 10, tags = { "camera_trigger" }, data = { camera = "eye" } },
    { box = { 14, 30, 16 }, at = { -3, 10, -4 }, yaw = -15, tags = { "confine" } },
    { path = { { -6, 3, 6 }, { -5, 2.5, -3 }, { -9, 4, -16 } }, tags = { "rail" } },
  },
}

describe("A turned level and take give the turned trace", function()
  for index, mode in ipairs(kit.stock_modes()) do
    it("in " .. mode .. ", past walls, moving solids, NPCs and markers, and upside down too", function()
      local random = support.random(index)
      local take = {
        duration = 5,
        level = YARD,
        { t = 0, look = { 4, -12 }, move = { 0, 1 } },
        { t = 0.7, press = "jump" },
        { t = 1.5, look = { 21, -25 } },
        { t = 3.9, look = { -30, 8 }, move = { 0.4, 0.2 } },
      }
      assert_turns(take, { turned.random(random), { random(-180, 180), 0, 180 } }, { "--mode", mode })
    end)
  end

  it("through half a turn of the look, which is as short either way", function()
    local take = { duration = 2, level = YARD, { t = 0, look = { 170, 0 } }, { t = 1.3, look = { 350, 0 } } }
    assert_turns(take, { { 40.1, 30, 0 }, { -77.7, 10, 100 }, { 0.3, -50, 20 } }, { "--mode", "spring_arm" })
  end)

  it("with a wall straight behind the subject, where the eye could step to either side", function()
    local level = { spawn = YARD.spawn, solids = { YARD.solids[1], { box = { 9, 6, 1 }, at = { 0, 3, 2.9 } } } }
    local take = { duration = 4, level = level, { t = 0, look = { 0, 0 }, at = { 0, 0, 0 } } }
    take[2] = { t = 3, at = { 0, 0, 2.05 } }
    local mod = support.mod {
      ["modes/centred.lua"] = [[return require("mooncam").mode {
        update = function(_, cam) cam:boom(0, 0, 3); cam:glide() end }]],
    }
    local random = support.random(7)
    local rotations = { turned.random(random), turned.random(random), turned.random(random), turned.random(random) }
    local plain = assert_turns(take, rotations, { "--mod", mod, "--mode", "centred" })
    assert.at_least(0.1, plain[#plain].eye[1])
  end)

  for index, name in ipairs { "hall", "lift", "hops", "vault", "corners", "bumps", "barrels", "lock_on", "gap" } do
    it("in the sample take " .. name, function()
      local take = read_take(("%s/samples/takes/%s.jsonl"):format(support.root, name))
      take.level = dofile(support.root .. "/samples/levels/playground.lua")
      assert_turns(take, { turned.random(support.random(index)) }, {})
    end)
  end

  it("on a walk through a large mesh level, in the reference cameras", function()
    local random = support.random(3)
    for _, path in ipairs(support.sample(support.shared_walks(), 1, "turned")) do
      local take = read_take(path)
      local mesh = support.shared_level(take.level:match "levels/(.*)")
      take.level, take.scale = { solids = { { mesh = mesh } } }, nil
      for _, mode in ipairs { "third_person", "spring_arm", "odyssey" } do
        assert_turns(take, { turned.random(random) }, { "--mode", mode })
      end
    end
  end)
end)

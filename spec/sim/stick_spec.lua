local game = require "sim.game"
local support = require "support"

local NORTH, EAST, SOUTH, WEST = { 0, 0, -3.6 }, { 3.6, 0, 0 }, { 0, 0, 3.6 }, { -3.6, 0, 0 }
local FORWARD = { t = 0, move = { 0, 1 } }

-- North of the spawn are two zones, each 4 m deep and 8 m wide. The first one's camera looks east, the second's south.
local function play(take, blend, arguments)
  local function zone(camera, z)
    local data = { camera = camera, time = blend or 0.3 }
    return { box = { 8, 4, 4 }, at = { 0, 1, z }, tags = { "camera_trigger" }, data = data }
  end
  take.level = {
    spawn = { at = { 0, 0, 0 } },
    solids = { game.floor },
    markers = {
      { name = "east", at = { -9, 3, -4 }, yaw = -90 },
      { name = "south", at = { 0, 3, -15 }, yaw = 180, data = { track = true } },
      { path = { { -6, 2, 40 }, { -6, 2, -40 } }, tags = { "rail" } },
      zone("east", -4),
      zone("south", -8),
    },
  }
  return (support.trace(take, arguments or { "--fps", "30" }))
end

local function assert_goes(velocity, frames, from, to)
  assert.near_vector(velocity, game.velocity(frames, from, to), 0.01)
end

describe("the stick", function()
  for _, blend in ipairs { 0, 0.3, 3 } do
    it(("keeps its way while held, into, between and out of placed cameras over %g s"):format(blend), function()
      local frames = play({ duration = 4, FORWARD }, blend)
      assert.same({ "placed", "follow" }, { game.at(frames, 2).mode, frames[#frames].mode })
      assert_goes(NORTH, frames, 0.3, 4)
    end)
  end

  it("goes by a placed camera's view when pushed afresh, and keeps that way on leaving", function()
    local frames = play { duration = 4, FORWARD, { t = 1, move = { 0, 0 } }, { t = 1.3, move = { 0, 1 } } }
    assert_goes(EAST, frames, 1.6, 4)
    assert.equal("follow", frames[#frames].mode)
    assert.near_angle(-90, frames[#frames].rot[1], 0.01)
  end)

  it("goes by the view once it is turned, but not for a wobble", function()
    local lines = { duration = 2, FORWARD, { t = 0.7, move = { 0.28, 0.96 } }, { t = 1.1, move = { 0, -1 } } }
    local frames = play(lines)
    assert_goes({ 0.28 * 3.6, 0, -0.96 * 3.6 }, frames, 0.9, 1.1)
    assert_goes(WEST, frames, 1.6, 2)
  end)

  it("is not turned by the mouse under a placed camera, nor on leaving it", function()
    local frames = play { duration = 4, FORWARD, { t = 1, look = { 0, 0 } }, { t = 2, look = { 130, 0 } } }
    assert_goes(NORTH, frames, 0.3, 4)
  end)

  it("keeps its way when a placed camera comes back before it has blended out", function()
    local frames = play({
      duration = 2.6,
      FORWARD,
      { t = 0.6, move = { 0, 0 } },
      { t = 0.8, move = { 1, 0 } },
      { t = 1.1, move = { 0, 0 } },
      { t = 1.3, move = { 0, 1 } },
    }, 3)
    assert.same({ "follow", "placed" }, { game.at(frames, 1.3).mode, game.at(frames, 2).mode })
    local before = game.velocity(frames, 1.8, 2)
    assert.at_most(-2.5, before[3])
    assert_goes(before, frames, 2, 2.6)
  end)

  local LOOKS_EAST = { top_down = "top_down.yaw=-90", side_scroller = "top_down.yaw=-90", rail = "rail.lead=0" }
  for mode, setting in pairs(LOOKS_EAST) do
    it("keeps its way into `" .. mode .. "`, where a fresh push goes by the view", function()
      local frames = play({
        duration = 4,
        { t = 0, move = { 0, -1 } },
        { t = 0.5, mode = mode },
        { t = 1.5, move = { 0, 0 } },
        { t = 3.5, move = { 0, 1 } },
      }, 0, { "--fps", "30", "--set", setting })
      assert_goes(SOUTH, frames, 0.3, 1.5)
      assert_goes(EAST, frames, 3.8, 4)
    end)
  end

  it("goes by the view when it is held through a spawn or a respawn", function()
    local take = { duration = 1.5, spawn = { 0, 0, -4 }, FORWARD, { t = 0.7, press = "respawn" } }
    local frames = play(take)
    assert_goes(EAST, frames, 0.3, 0.6)
    assert_goes(EAST, frames, 1, 1.5)
  end)
end)

local game = require "sim.game"
local support = require "support"

local box = game.box

-- Starts at yaw 30 and pitch -15, and looks at the floor elsewhere before any respawn.
local function play(scene)
  table.insert(scene, 1, { t = 0, look = { 30, -15 } })
  table.insert(scene, 2, { t = 0.2, look = { 100, -80 } })
  local frames = game.play(scene)
  return frames, game.at(frames, support.events(frames, "respawned")[1].t)
end

describe("a respawn", function()
  for name, scene in pairs {
    ["by a press"] = { duration = 1, { t = 0.5, press = "respawn" } },
    ["after death"] = { duration = 1, { t = 0.3, press = "die" }, { t = 0.8, press = "respawn" } },
    ["after a fall out of the world"] = {
      duration = 3,
      floor = false,
      solids = { box({ -1, -1, -1 }, { 1, 0, 1 }) },
      { t = 0.2, move = { 0, 1 } },
      { t = 1, move = { 0, 0 } },
    },
    ["after being crushed"] = {
      duration = 2,
      solids = { box({ -9, 3, -4 }, { -1, 5, 4 }, { travel = { by = { 0, -3, 0 }, time = 2, wait = 0 } }) },
      { t = 0.2, move = { 0, 1 } },
      { t = 1, move = { 0, 0 } },
    },
    ["once a script has steered the look"] = {
      duration = 1,
      { t = 0.3, mode = "chase", move = { 1, 0 } },
      { t = 0.7, mode = "follow", move = { 0, 0 } },
      { t = 0.8, press = "respawn" },
    },
  } do
    it("gives the view and the facing of the spawn, " .. name, function()
      local frames, respawned = play(scene)
      for _, frame in ipairs { respawned, frames[#frames] } do
        assert.near_vector({ 30, -15 }, frame.look, 1e-3)
        assert.near_vector(frames[1].eye, frame.eye, 1e-3)
        assert.near_angle(30, frame.facing, 1e-3)
      end
    end)
  end

  it("in the middle of a turn leaves the rest of it to the look and the stick, at any frame rate", function()
    local ends = {}
    for index, fps in ipairs { 7, 60, 144 } do
      local frames = play {
        duration = 2,
        fps = fps,
        { t = 0.505, press = "respawn", move = { 0, 1 } },
        { t = 0.81, look = { -140, -40 } },
      }
      assert.near_vector({ 30 + 60, -15 + 20 }, frames[#frames].look, 1e-3)
      assert.near_angle(90, frames[#frames].facing, 0.01)
      ends[index] = game.feet(frames)
      assert.near_vector(ends[1], ends[index], 1e-4)
    end
  end)
end)

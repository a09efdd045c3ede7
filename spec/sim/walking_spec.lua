local game = require "sim.game"
local support = require "support"

local box, play, vector = game.box, game.play, support.vector
local FORWARD = { t = 0, move = { 0, 1 } }

local function ramp(degrees, height)
  local run = height / math.tan(math.rad(degrees))
  return {
    ramp = { 6, height, run },
    at = { 0, height / 2, -2 - run / 2 },
  }, box({ -3, 0, -40 }, { 3, height, -2 - run })
end

describe("the character", function()
  it("stands exactly on the floor, and stays there", function()
    local frames = play { duration = 1 }
    assert.same({ 0, 0, 0 }, game.feet(frames))
    assert.equal("walk", game.motions(frames))
    assert.same({}, support.events(frames, "landed"))
  end)

  for name, case in pairs {
    ["walks at 1.8 m/s with a half-pushed stick"] = { 1.8, move = { 0, 0.5 } },
    ["runs at 3.6 m/s with a full one"] = { 3.6, move = { 0, 1 } },
    ["runs no faster with a stick past its end"] = { 3.6, move = { 0, 7 } },
    ["sprints at 6.5 m/s"] = { 6.5, move = { 0, 1 }, press = "sprint" },
    ["creeps at 1.8 m/s when crouched"] = { 1.8, move = { 0, 1 }, press = "crouch" },
  } do
    it(name, function()
      local frames = play { duration = 2, { t = 0, move = case.move, press = case.press } }
      assert.near_vector({ 0, 0, -case[1] }, game.velocity(frames, 1, 2), 1e-3)
    end)
  end

  it("moves relative to the look, and turns to face its travel", function()
    local frames = play { duration = 2, { t = 0, look = { 90, -40 }, move = { 1, 0 } } }
    assert.near_angle(90, frames[1].facing, 1e-3)
    assert.near_vector({ 0, 0, -3.6 }, game.velocity(frames, 1, 2), 1e-3)
    assert.near_angle(0, frames[#frames].facing, 0.01)
  end)

  it("faces its aim while aiming", function()
    local frames = play {
      duration = 2,
      { t = 0, look = { 0, 0 }, move = { 1, 0 }, press = "aim" },
      { t = 1, look = { 40, 0 } },
    }
    assert.near_angle(40, frames[#frames].facing, 0.01)
  end)

  it("jumps 1 m, once, and says where and how fast it lands", function()
    local frames = play { duration = 2, { t = 0.5, press = "jump" }, { t = 0.8, press = "jump" } }
    assert.near(1, game.highest(frames), 0.005)
    assert.equal("walk fall walk", game.motions(frames))
    local landings = support.events(frames, "landed")
    assert.equal(1, #landings)
    assert.near_vector({ 0, 0, 0 }, landings[1].position, 1e-4)
    assert.near(math.sqrt(2 * 16 * 1), landings[1].speed, 0.3)
  end)

  it("keeps its pace through a landing", function()
    local frames = play { duration = 2, FORWARD, { t = 0.5, press = "jump" } }
    assert.near_vector({ 0, 0, -3.6 }, game.velocity(frames, 0.4, 2), 2e-3)
  end)

  it("is stopped by a ceiling in a jump", function()
    local frames = play { duration = 1, solids = { box({ -2, 2.2, -2 }, { 2, 3, 2 }) }, { t = 0, press = "jump" } }
    assert.near(0.4, game.highest(frames), 0.005)
  end)

  for _, stick in ipairs { 0.1, 0.5, 1 } do
    it(("steps up 0.35 m and no more, with the stick at %g"):format(stick), function()
      for height, climbs in pairs { [0.1] = true, [0.25] = true, [0.35] = true, [0.38] = false, [0.5] = false } do
        local solids = { box({ -5, 0, -30 }, { 5, height, -0.6 }) }
        local frames = play { duration = 3, fps = 30, solids = solids, { t = 0, move = { 0, stick } } }
        assert.near(climbs and height or 0, game.feet(frames)[2], 1e-3, "a step of " .. height)
        assert.equal("walk", game.motions(frames))
      end
    end)
  end

  it("sprints up and down stairs at full pace, never leaving them", function()
    local solids = { { stairs = { 3, 2.16, 3.6 }, at = { 0, 1.08, -4.8 } }, box({ -2, 0, -30 }, { 2, 2.16, -6.6 }) }
    local lines = { { t = 0, move = { 0, 1 }, press = "sprint" }, { t = 2, move = { 0, -1 } } }
    local frames = play { duration = 4.5, solids = solids, table.unpack(lines) }
    assert.near(-6.5, game.velocity(frames, 0.3, 1.5)[3], 0.05)
    assert.near(2.16, game.feet(frames, 2)[2], 1e-3)
    assert.near(0, game.feet(frames)[2], 1e-3)
    assert.equal("walk", game.motions(frames))
    assert.at_most(0.2, game.longest_step(frames, "subject"))
  end)

  it("walks up slopes to 45 degrees, and stands still on them", function()
    for _, degrees in ipairs { 10, 30, 45 } do
      local frames = play { duration = 3, solids = { ramp(degrees, 4) }, FORWARD, { t = 1, move = { 0, 0 } } }
      local feet, slope = game.feet(frames), math.rad(degrees)
      assert.near(-3.6, game.velocity(frames, 0.5, 1)[3], 0.02)
      assert.near((-2 - feet[3]) * math.tan(slope) + 0.3 * (1 / math.cos(slope) - 1), feet[2], 0.01)
      assert.near_vector({ 0, 0, 0 }, game.velocity(frames, 1.5, 3), 1e-4)
      assert.equal("walk", game.motions(frames))
    end
  end)

  it("gets no way up a steeper slope, by walking or by jumping", function()
    local lines = { FORWARD }
    for time = 2, 5, 0.2 do
      lines[#lines + 1] = { t = time, press = "jump" }
    end
    local frames = play { duration = 7, fps = 30, solids = { ramp(50, 4) }, table.unpack(lines) }
    assert.near(0, game.feet(frames, 1.9)[2], 0.01)
    assert.at_most(1.05, game.highest(frames))
    assert.near(0, game.feet(frames)[2], 0.01)
  end)

  it("slides along a wall at the speed of the stick's part along it", function()
    local solids = { box({ -40, 0, -2 }, { 40, 3, -1 }) }
    local frames = play { duration = 3, solids = solids, { t = 0, move = { 0.6, 0.8 } } }
    assert.near_vector({ 3.6 * 0.6, 0, 0 }, game.velocity(frames, 2, 3), 0.01)
    assert.near(0, game.depth(frames[#frames], solids), 0.004)
  end)

  it("comes to rest in a sharp corner", function()
    local solids = { box({ 0, 0, -9 }, { 0.2, 3, 1 }, { yaw = 15 }), box({ -0.2, 0, -9 }, { 0, 3, 1 }, { yaw = -15 }) }
    local frames = play { duration = 3, solids = solids, FORWARD }
    assert.at_most(0.001, game.longest_step({ table.unpack(frames, 120) }, "subject"))
    assert.at_most(0.004, game.depth(frames[#frames], solids))
  end)

  it("does not fall through a floor with no thickness from a great height", function()
    local frames = support.trace({ duration = 12, spawn = { 0, 400, 0 } }, { "--fps", "10" })
    assert.equal("fall walk", game.motions(frames))
    assert.near_vector({ 0, 0, 0 }, game.feet(frames), 1e-3)
  end)

  it("can jump out of a cleft that is too steep to stand in", function()
    local solids = { box({ -3, -2, -5 }, { 0, 6, 5 }, { roll = 25 }), box({ 0, -2, -5 }, { 3, 6, 5 }, { roll = -25 }) }
    local frames = play { duration = 3, solids = solids, spawn = { 0, 5, 0 }, { t = 2, press = "jump" } }
    assert.near(game.feet(frames, 1.9)[2] + 1, game.highest { table.unpack(frames, 120) }, 0.02)
  end)

  it("needs a crouch to pass under a low ceiling, and cannot stand up until it is out", function()
    local solids = { box({ -3, 1.4, -6 }, { 3, 3, -2 }) }
    local lines = { FORWARD, { t = 1.5, press = "crouch" }, { t = 2.5, release = "crouch" } }
    local frames = play { duration = 5, solids = solids, table.unpack(lines) }
    assert.at_least(-2, game.feet(frames, 1.5)[3])
    assert.near(1.3, game.at(frames, 3).height, 1e-4)
    assert.near(1.8, frames[#frames].height, 1e-4)
    assert.at_most(-6.2, game.feet(frames)[3])
  end)

  it("passes through what is tagged passable or camera_only, and not what is tagged ignore_camera", function()
    local solids = {}
    for index, tag in ipairs { "passable", "camera_only", "ignore_camera" } do
      solids[index] = box({ -3, 0, -2 * index - 0.5 }, { 3, 3, -2 * index }, { tags = { tag } })
    end
    assert.near(-5.8, game.feet(play { duration = 3, solids = solids, FORWARD })[3], 0.01)
  end)

  it("respawns with a cut after falling out of the world", function()
    local solids = { box({ -1, -1, -1 }, { 1, 0, 1 }) }
    local frames = play { duration = 4, floor = false, solids = solids, FORWARD, { t = 1, move = { 0, 0 } } }
    local respawns = support.events(frames, "respawned")
    assert.equal(1, #respawns)
    assert.is_true(game.at(frames, respawns[1].t).cut)
    assert.same({ 0, 0, 0 }, game.feet(frames, respawns[1].t))
  end)

  it("ignores the stick while dead, and respawns at once with a cut", function()
    local frames = play { duration = 3, FORWARD, { t = 1, press = "die" }, { t = 2, press = "respawn" } }
    assert.near_vector({ 0, 0, 0 }, game.velocity(frames, 1.5, 1.9), 1e-5)
    assert.same({ 0, 0, 0 }, game.feet(frames, 2))
    assert.is_true(game.at(frames, 2).cut)
    assert.near(-3.6, game.velocity(frames, 2.5, 3)[3], 1e-3)
  end)

  it("takes its figures from the settings script", function()
    local frames = play { duration = 2, arguments = { "--set", "character.run_speed=5" }, FORWARD }
    assert.near(-5, game.velocity(frames, 1, 2)[3], 1e-3)
  end)
end)

describe("a moving solid", function()
  local function platform(travel)
    return { box({ -2, 0.7, -2 }, { 2, 1, 2 }, { travel = travel }) }
  end

  it("carries the character there and back, without a wobble between steps", function()
    local solids = platform { by = { 3, 4, 0 }, time = 2, wait = 0 }
    local frames = play { duration = 4, fps = 144, solids = solids, spawn = { 0, 1, 0 } }
    for _, frame in ipairs(frames) do
      local way = 1 - math.abs(frame.t / 2 - 1)
      local share = way * way * (3 - 2 * way)
      assert.near_vector({ 3 * share, 1 + 4 * share, 0 }, frame.subject, 0.002)
    end
    assert.equal("walk", game.motions(frames))
  end)

  it("turns the character with it", function()
    local frames = play { duration = 2, solids = platform { turn = 90, time = 2, wait = 0 }, spawn = { 1, 1, 0 } }
    assert.near_vector({ 0, 1, -1 }, game.feet(frames), 0.002)
    assert.near_angle(90, frames[#frames].facing, 0.05)
  end)

  it("is still under the character after a jump", function()
    local solids = platform { by = { 40, 0, 0 }, time = 8, wait = 0 }
    local frames = play { duration = 8, fps = 20, solids = solids, spawn = { 0, 1, 0 }, { t = 3.6, press = "jump" } }
    assert.near_vector({ 40, 1, 0 }, game.feet(frames), 0.1)
  end)

  it("pushes the character aside", function()
    local solids = { box({ -3, 0, -2 }, { -2, 3, 2 }, { travel = { by = { 5, 0, 0 }, time = 2, wait = 0 } }) }
    assert.near_vector({ 3.3, 0, 0 }, game.feet(play { duration = 2, solids = solids }), 0.005)
  end)

  it("makes the character duck, then crushes it, and it respawns", function()
    local solids = { box({ -2, 3, -6 }, { 2, 5, -2 }, { travel = { by = { 0, -3, 0 }, time = 3, wait = 1 } }) }
    local frames = play { duration = 4, solids = solids, FORWARD, { t = 1.1, move = { 0, 0 } } }
    assert.near(1.3, game.at(frames, 2.5).height, 1e-4)
    assert.equal(1, #support.events(frames, "respawned"))
    assert.same({ 0, 0, 0 }, game.feet(frames))
  end)
end)

describe("an explosive", function()
  it("goes off when the character comes within reach, and again only after a rest", function()
    local solids = { { cylinder = { 1, 1.8, 1 }, at = { 0, 0.9, -4 }, explodes = 2 } }
    local frames = play { duration = 6, solids = solids, FORWARD, { t = 0.8, move = { 0, 0 } } }
    local explosions = support.events(frames, "explosion")
    assert.equal(2, #explosions)
    assert.near(-2.03, game.feet(frames, explosions[1].t)[3], 0.031)
    assert.near(4, explosions[2].t - explosions[1].t, 0.02)
    assert.at_most(1e-5, vector.distance({ 0, 0.9, -4 }, explosions[1].position))
  end)
end)

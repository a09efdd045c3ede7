local game = require "sim.game"
local support = require "support"

local box, play, vector = game.box, game.play, support.vector

local GRAB = { t = 0, press = "climb" }
local UP = { t = 0, press = "climb", move = { 0, 1 } }

-- Its face is at z = -0.5, half a metre ahead of the spawn.
local function wall(height, more)
  return box({ -20, 0, -10 }, { 20, height or 30, -0.5 }, more)
end

local function count(frames, type)
  return #support.events(frames, type)
end

local function deepest(frames, solids)
  return game.most(frames, function(frame)
    return game.depth(frame, solids)
  end)
end

describe("a climb", function()
  it("starts on `climb`: the capsule halves about its centre, and comes to rest on the wall", function()
    local frames = play { duration = 1, solids = { wall() }, GRAB }
    local frame = frames[#frames]
    assert.equal("walk climb", game.motions(frames))
    assert.equal(1, count(frames, "climb_start"))
    assert.near_vector({ 0.9, 0.45 }, { frame.height, frame.lift }, 1e-5)
    assert.near_vector({ 0, 0, -0.2 }, frame.subject, 0.003)
  end)

  it("starts on a face that is only just steeper than 60 degrees, and not on one just under", function()
    for slope, motions in pairs { [60.5] = "walk climb", [59.5] = "walk" } do
      local solids = { { box = { 20, 40, 1 }, at = { 0, 0, -2 }, pitch = slope - 90 } }
      local frames = play { duration = 2, solids = solids, { t = 0, move = { 0, 1 } }, { t = 1, press = "climb" } }
      assert.equal(motions, game.motions(frames))
    end
  end)

  it("keeps the feet out of the floor as it snaps to a wall that leans away", function()
    local solids = { { box = { 20, 40, 1 }, at = { 0, 0, -2 }, pitch = -25 } }
    local grab = { t = 1, press = "climb", move = { 0, 0 } }
    local frames = play { duration = 2, solids = solids, { t = 0, move = { 0, 1 } }, grab }
    assert.equal("walk climb", game.motions(frames))
    for _, frame in ipairs(frames) do
      assert.at_most(0.001, -frame.subject[2])
    end
  end)

  for name, solids in pairs {
    ["with nothing ahead"] = {},
    ["too far from the wall"] = { box({ -9, 0, -9 }, { 9, 9, -0.85 }) },
    ["with the wall behind"] = { box({ -9, 0, 0.35 }, { 9, 9, 9 }) },
    ["on a wall tagged no_climb"] = { wall(30, { tags = { "no_climb" } }) },
    ["on a slope of 55 degrees"] = { { ramp = { 9, 10, 7 }, at = { 0, 5, -3.7 } } },
  } do
    it("does not start " .. name, function()
      assert.equal("walk", game.motions(play { duration = 0.5, solids = solids, GRAB }))
    end)
  end

  it("does not start on an NPC, or while dead", function()
    assert.equal("walk", game.motions(play { duration = 0.5, npcs = { { at = { 0, 0, -0.7 } } }, GRAB }))
    assert.equal("walk", game.motions(play {
      duration = 0.5,
      solids = { wall() },
      { t = 0, press = { "die", "climb" } },
    }))
  end)

  it("can start in a jump, and hangs there with no gravity", function()
    local frames = play { duration = 2, solids = { wall() }, { t = 0, press = "jump" }, { t = 0.35, press = "climb" } }
    assert.near(1, game.feet(frames)[2], 0.01)
  end)

  it("goes up and along the wall at 1 m/s, wherever the camera looks", function()
    local lines = { { t = 0, look = { 0, 0 } }, UP, { t = 0.5, look = { 120, 30 } }, { t = 3, move = { 1, 0 } } }
    local frames = play { duration = 5, solids = { wall() }, table.unpack(lines) }
    assert.near_vector({ 0, 1, 0 }, game.velocity(frames, 1, 3), 0.002)
    assert.near_vector({ 1, 0, 0 }, game.velocity(frames, 4, 5), 0.002)
    assert.near_angle(0, frames[#frames].facing, 0.01)
  end)

  it("gains speed at 3 m/s/s and brakes at 4", function()
    local frames = play { duration = 3, solids = { wall() }, UP, { t = 2, move = { 0, 0 } } }
    assert.near(2 - 1 / 6, game.feet(frames, 2)[2], 0.01)
    assert.near(1 / 8, game.feet(frames)[2] - game.feet(frames, 2)[2], 0.01)
  end)

  it("turns to face the wall at speed 5", function()
    local frames = play { duration = 1, solids = { wall() }, { t = 0, look = { 30, 0 }, press = "climb" } }
    assert.near(30 * math.exp(-2), game.at(frames, 0.4).facing, 0.01)
  end)

  for name, line in pairs {
    ["on `climb` again"] = { t = 3, press = "climb" },
    ["on death"] = { t = 3, press = "die" },
  } do
    it("lets go " .. name .. ", and drops from rest with its capsule regrown", function()
      local frames = play { duration = 4, solids = { wall() }, UP, { t = 3, move = { 0, 0 } }, line }
      assert.equal("walk climb fall walk", game.motions(frames))
      assert.equal(1, count(frames, "climb_stop"))
      assert.near(-16 * 0.2 ^ 2 / 2, game.feet(frames, 3.2)[2] - game.feet(frames, 3)[2], 0.001)
      assert.near_vector({ 1.8, 0 }, { game.at(frames, 3.05).height, game.at(frames, 3.05).lift }, 1e-5)
    end)
  end

  it("ends on a respawn", function()
    local frames = play { duration = 2, solids = { wall() }, UP, { t = 1, press = "respawn" } }
    assert.same({ "walk climb walk", 1 }, { game.motions(frames), count(frames, "climb_stop") })
  end)

  it("stops on the way down, with the feet 0.32 m above the floor", function()
    local frames = play { duration = 5, solids = { wall() }, UP, { t = 2, move = { 0, -1 } } }
    local stops = support.events(frames, "climb_stop")
    assert.equal(1, #stops)
    assert.near(0.32, game.feet(frames, stops[1].t)[2], 0.02)
  end)

  it("goes on sideways just above the floor", function()
    local frames = play { duration = 2, solids = { wall() }, { t = 0, press = "climb", move = { 1, 0 } } }
    assert.equal("walk climb", game.motions(frames))
  end)

  it("stops where the surface gives out", function()
    local solids = { box({ -1, 0, -9 }, { 1, 9, -0.5 }), box({ 1, 0, -9 }, { 9, 9, -0.5 }, { tags = { "no_climb" } }) }
    local frames = play { duration = 4, solids = solids, UP, { t = 1, move = { 1, 0 } } }
    assert.equal("walk climb fall walk", game.motions(frames))
    assert.near(1.5, game.feet(frames, support.events(frames, "climb_stop")[1].t)[1], 0.03)
  end)

  it("stops where the wall eases to less than 60 degrees", function()
    local solids = { wall(3), { ramp = { 40, 11.9, 10 }, at = { 0, 3 + 11.9 / 2, -5.5 } } }
    local frames = play { duration = 4, solids = solids, UP }
    assert.equal(1, count(frames, "climb_stop"))
    assert.near(2.5, game.highest(frames), 0.5)
  end)

  it("keeps the head out of a ceiling, and lets go under it with no jolt", function()
    local solids = { wall(), box({ -9, 3, -0.5 }, { 9, 4, 9 }) }
    local frames = play { duration = 4, solids = solids, UP, { t = 3, press = "climb" } }
    assert.near(1.2, game.highest(frames), 0.005)
    assert.at_most(0.004, deepest(frames, solids))
    assert.near(1.8, game.at(frames, 3.05).height, 1e-5)
  end)

  for _, lean in ipairs { 25, -25 } do
    it(("follows a wall that leans %d degrees, and regrows clear of it"):format(lean), function()
      local centre = vector.add({ 0, 0.9, -0.6 }, vector.rotate({ 0, 0, -2 }, { 0, -lean }))
      local solids = { { box = { 20, 30, 4 }, at = centre, pitch = -lean } }
      local frames = play { duration = 5, solids = solids, UP, { t = 3, press = "climb", move = { 0, 0 } } }
      assert.near_vector(vector.rotate({ 0, 1, 0 }, { 0, -lean }), game.velocity(frames, 1.5, 3), 0.01)
      assert.at_most(0.004, deepest(frames, solids))
      assert.at_most(0.08, game.longest_step({ table.unpack(frames, 170, 195) }, "subject"))
      assert.near(1.8, game.at(frames, 3.2).height, 1e-5)
    end)
  end

  it("goes right round a tower", function()
    local solids = { { cylinder = { 3, 9, 3 }, at = { 0, 4.5, -2 } } }
    local frames = play { duration = 14, fps = 20, solids = solids, UP, { t = 1.5, move = { 1, 0 } } }
    assert.equal("walk climb", game.motions(frames))
    for index = 20, #frames do
      local feet = frames[index].subject
      assert.near(1.8, math.sqrt(feet[1] ^ 2 + (feet[3] + 2) ^ 2), 0.05)
    end
    assert.near(2 * math.pi * 1.8, 12.5 * vector.length(game.velocity(frames, 8, 8.5)), 1.3)
  end)

  for _, side in ipairs { 1, -1 } do
    local name = side > 0 and "right" or "left"

    it("goes round an outer corner to the " .. name, function()
      local solids = { box({ -1, 0, -9 }, { 1, 9, -0.5 }) }
      local frames = play { duration = 6, solids = solids, UP, { t = 1.5, move = { side, 0 } } }
      assert.equal("walk climb", game.motions(frames))
      assert.near_vector({ 0, 0, -1 }, game.velocity(frames, 5, 6), 0.01)
      assert.near(1.3 * side, game.feet(frames)[1], 0.005)
      assert.near_angle(90 * side, frames[#frames].facing, 0.1)
      assert.at_most(0.06, game.longest_step(frames, "subject"))
    end)

    it("goes round an inner corner to the " .. name, function()
      local solids = { wall(), { box = { 1, 9, 20 }, at = { 2 * side, 4.5, 0 } } }
      local frames = play { duration = 6, solids = solids, UP, { t = 1.5, move = { side, 0 } } }
      assert.equal("walk climb", game.motions(frames))
      assert.near_vector({ 0, 0, 1 }, game.velocity(frames, 5, 6), 0.01)
      assert.near_angle(-90 * side, frames[#frames].facing, 0.1)
    end)
  end

  it("is carried by a moving wall", function()
    local solids = { wall(30, { travel = { by = { 3, 0, -2 }, time = 2, wait = 1.5 } }) }
    local frames = play { duration = 4, solids = solids, UP, { t = 1, move = { 0, 0 } } }
    assert.near_vector({ 3, 0, -2 }, vector.sub(game.feet(frames), game.feet(frames, 1.5)), 0.01)
  end)

  it("never leaves the capsule in anything, in seeded random play among odd solids", function()
    for seed = 1, 12 do
      local random = support.random(seed)
      local solids = { box({ -4, 0, -4 }, { 4, random(2, 5), -0.5 }) }
      for index = 2, 9 do
        local size, around = { random(0.3, 3), random(0.3, 4), random(0.3, 3) }, random(0, 360)
        size[3] = index % 4 == 0 and size[1] or size[3]
        solids[index] = {
          [index % 4 == 0 and "cylinder" or "box"] = size,
          yaw = random(0, 90),
          pitch = random(-30, 30),
        }
        solids[index].at = vector.rotate({ 0, random(0, 4), random(2.8, 3.6) }, { around })
      end
      local scene = { duration = 20, fps = 30, solids = solids, UP }
      for time = 0.6, 18, 0.6 do
        local action = ({ "climb", "climb", "jump", "jump", "crouch" })[math.floor(random(1, 11))]
        local release = random() < 0.7 and "crouch" or nil
        scene[#scene + 1] = { t = time, move = { random(-1, 1), random(-0.5, 1) }, press = action, release = release }
      end
      local frames = play(scene)
      solids[#solids + 1] = game.floor
      assert.at_most(0.005, deepest(frames, solids), "seed " .. seed)
      for index = 11, #frames do
        local off_the_wall = true
        for earlier = index - 10, index do
          off_the_wall = off_the_wall and (frames[earlier].motion == "walk" or frames[earlier].motion == "fall")
        end
        assert.is_true(not off_the_wall or frames[index].lift == 0, "seed " .. seed)
      end
    end
  end)
end)

local game = require "sim.game"
local support = require "support"

local box, play, vector = game.box, game.play, support.vector

local UP = { t = 0, press = "climb", move = { 0, 1 } }

local function wall(height, depth, more)
  return box({ -20, 0, -0.5 - (depth or 30) }, { 20, height, -0.5 }, more)
end

-- The first frame after the first spell of a motion.
local function after(frames, motion)
  for index = 2, #frames do
    if frames[index - 1].motion == motion and frames[index].motion ~= motion then
      return frames[index]
    end
  end
  error(("no %s ends in: %s"):format(motion, game.motions(frames)), 2)
end

local function assert_clear_and_smooth(frames, solids)
  assert.at_most(0.005, game.most(frames, function(frame)
    return game.depth(frame, solids)
  end))
  assert.at_most(0.15, game.longest_step(frames, "subject"))
end

describe("a mantle", function()
  for _, case in ipairs { { 2, 30 }, { 3.7, 30 }, { 3, 0.3 } } do
    it(("ends a climb on top of a wall %g m high and %g m deep"):format(case[1], case[2]), function()
      local solids = { wall(case[1], case[2]) }
      local frames = play { duration = 5, solids = solids, UP, { t = case[1] - 1, move = { 0, 0 } } }
      assert.equal("walk climb mantle walk", game.motions(frames))
      assert.near(case[1], game.feet(frames)[2], 0.03)
      assert.near(1.8, frames[#frames].height, 1e-5)
      assert.same({ 1, 1 }, { #support.events(frames, "climb_start"), #support.events(frames, "climb_stop") })
      assert_clear_and_smooth(frames, solids)
    end)
  end

  it("takes the character from the ground onto a block below its eyes", function()
    for _, height in ipairs { 0.6, 1.1, 1.55 } do
      local solids = { wall(height) }
      local frames = play { duration = 2, solids = solids, { t = 0, press = "climb" } }
      assert.equal("walk mantle walk", game.motions(frames))
      assert.near(height, game.feet(frames)[2], 0.005)
      assert.same({}, support.events(frames, "climb_start"))
      assert_clear_and_smooth(frames, solids)
    end
  end)

  it("ends in a crouch under a low roof, and is not made with less room than that", function()
    local frames = play { duration = 4, solids = { wall(3), box({ -9, 4.5, -30 }, { 9, 9, -0.5 }) }, UP }
    assert.near(1.3, after(frames, "mantle").height, 1e-5)
    frames = play { duration = 4, solids = { wall(3), box({ -9, 4.1, -30 }, { 9, 9, -0.5 }) }, UP }
    assert.is_nil(game.motions(frames):find "mantle")
  end)

  it("ends on a parapet, not on the lower floor behind it", function()
    local solids = { wall(3), wall(3.9, 0.5) }
    local frames = play { duration = 5, solids = solids, UP, { t = 3, move = { 0, 0 } } }
    assert.near(3.9, after(frames, "mantle").subject[2], 0.005)
  end)

  it("gets over the rounded top of a lumpy rock", function()
    for seed = 1, 6 do
      local solids = { { rock = { 8, 10, 8 }, at = { 0, 1, -5 }, seed = seed } }
      local lines = { { t = 0, move = { 0, 1 } }, { t = 1, press = "climb" } }
      local frames = play { duration = 9, fps = 20, solids = solids, table.unpack(lines) }
      assert.equal("walk climb mantle walk", game.motions(frames):sub(1, 22), "seed " .. seed)
    end
  end)

  it("is not made when the chooser gives no montage", function()
    local mod = support.mod {
      ["scripts/choosers/climb.lua"] = 'return require("mooncam").chooser { rows = { { id = "none", result = {} } } }',
    }
    local frames = play { duration = 5, solids = { wall(3) }, arguments = { "--mod", mod }, UP }
    assert.is_nil(game.motions(frames):find "mantle")
    assert.at_least(1, #support.events(frames, "climb_stop"))
  end)
end)

describe("a vault", function()
  it("clears a low wall and lands beyond it", function()
    for _, case in ipairs { { 0.5, 0.2 }, { 1, 0.4 }, { 1.3, 1 } } do
      local solids = { wall(case[1], case[2]) }
      local frames = play { duration = 2, solids = solids, { t = 0, press = "climb" } }
      assert.equal("walk vault walk", game.motions(frames))
      assert.near(0, game.feet(frames)[2], 0.005)
      assert.at_most(-0.8 - case[2], game.feet(frames)[3])
      assert_clear_and_smooth(frames, solids)
    end
  end)

  it("ends on the floor whatever the wall's depth, from standing or from walking into it", function()
    for _, case in ipairs { { 1.1, 0.8 }, { 1.3, 0.8 }, { 1.25, 1 }, { 1.3, 1.2 } } do
      for stick = 0, 1 do
        local solids = { wall(case[1], case[2]) }
        local grab = { t = 1, press = "climb", move = { 0, 0 } }
        local frames = play { duration = 2.5, solids = solids, { t = 0, move = { 0, stick } }, grab }
        assert.equal("walk vault walk", game.motions(frames))
        assert.near(0, game.feet(frames)[2], 0.005)
        assert.at_most(-0.5 - case[2] - 0.79, game.feet(frames)[3])
      end
    end
  end)

  it("lands short where a second wall leaves no more room", function()
    local solids = { wall(1, 0.3), box({ -9, 0, -3 }, { 9, 3, -1.6 }) }
    local frames = play { duration = 2, solids = solids, { t = 0, press = "climb" } }
    assert.matches("^walk vault", game.motions(frames))
    assert.near_vector({ 0, 0, -1.2 }, game.feet(frames), 0.11)
  end)

  it("is not made over a wall tagged no_climb, or into a long drop", function()
    local grab = { t = 0, press = "climb" }
    assert.equal("walk", game.motions(play {
      duration = 1,
      solids = { wall(1, 0.3, { tags = { "no_climb" } }) },
      grab,
    }))
    local solids = { wall(1, 0.3), box({ -9, -1, -0.8 }, { 9, 0, 9 }) }
    assert.equal("walk mantle walk", game.motions(play { duration = 2, floor = false, solids = solids, grab }))
  end)
end)

describe("a climb down", function()
  local function from_the_top(height, spawn_z, more)
    local solids = { box({ -9, 0, 0 }, { 9, height, 9 }, more) }
    local scene = {
      duration = 3,
      solids = solids,
      spawn = { 0, height, spawn_z },
      { t = 0, look = { 15, 0 }, press = "climb" },
    }
    return play(scene), solids
  end

  it("turns the character round and hangs it on the wall below an edge", function()
    for _, spawn_z in ipairs { 0.1, 0.5, 1 } do
      local frames, solids = from_the_top(5, spawn_z)
      assert.equal("walk climb_down climb", game.motions(frames))
      assert.near_vector({ 5 - 1.65, -0.3 }, { game.feet(frames)[2], game.feet(frames)[3] }, 0.01)
      assert.near_angle(180, after(frames, "climb_down").facing, 0.1)
      assert.equal(1, #support.events(frames, "climb_start"))
      assert_clear_and_smooth(frames, solids)
    end
  end)

  it("is not made over an overhang", function()
    local solids = { box({ -9, 0, 0.5 }, { 9, 5, 9 }), box({ -9, 4.8, 0 }, { 9, 5, 9 }) }
    assert.equal("walk", game.motions(play {
      duration = 1,
      solids = solids,
      spawn = { 0, 5, 0.3 },
      { t = 0, press = "climb" },
    }))
  end)

  it("is not made far from the edge, from a low one, or onto a wall tagged no_climb", function()
    assert.equal("walk", game.motions((from_the_top(5, 2))))
    assert.equal("walk", game.motions((from_the_top(1.5, 0.3))))
    assert.equal("walk", game.motions((from_the_top(5, 0.3, { tags = { "no_climb" } }))))
  end)
end)

describe("a hop", function()
  local function hop(stick, solid)
    local lines = {
      UP,
      { t = 3, move = { 0, 0 } },
      { t = 4, move = stick, press = "jump" },
      { t = 4.1, move = { 0, 0 } },
    }
    return play { duration = 6.5, solids = { solid or wall(30) }, table.unpack(lines) }
  end

  it("goes along the wall the way that the stick points, or up, and holds on", function()
    for _, stick in ipairs { { 0, 1 }, { 0, -1 }, { 1, 0 }, { -1, 0 }, { 0, 0 } } do
      local frames = hop(stick)
      local travel = vector.sub(game.feet(frames), game.feet(frames, 4))
      assert.equal("walk climb hop climb", game.motions(frames))
      assert.near_vector({ stick[1], stick[1] == 0 and stick[2] == 0 and 1 or stick[2], 0 }, vector.unit(travel), 0.02)
      assert.near(1, vector.length(travel), 0.4)
    end
  end)

  it("is not made where there is no wall to catch", function()
    assert.equal("walk climb", game.motions(hop({ 1, 0 }, box({ -9, 0, -9 }, { 0.3, 30, -0.5 }))))
  end)

  it("becomes a mantle near the top", function()
    local frames = hop({ 0, 0 }, wall(4.9))
    assert.equal("walk climb mantle walk", game.motions(frames))
    assert.near(4.9, game.feet(frames)[2], 0.005)
  end)
end)

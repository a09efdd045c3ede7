local game = require "sim.game"
local support = require "support"

local box, play, watch, vector = game.box, game.play, game.watch, support.vector
local FORWARD = { t = 0, move = { 0, 1 } }

describe("brushing past a wall", function()
  local function brush(side)
    local solids = { { box = { 1, 3, 6 }, at = { 0.85 * side, 1.5, -5 } } }
    return play { duration = 4.5, solids = solids, FORWARD }
  end

  it("leans the character away and narrows it, and left mirrors right", function()
    local right, left = brush(1), brush(-1)
    assert.near_vector({ 1, 0.2 }, { game.at(right, 2).lean, game.at(right, 2).radius }, 0.01)
    assert.near_vector({ 0, 0.3 }, { right[#right].lean, right[#right].radius }, 0.01)
    for index, frame in ipairs(right) do
      assert.near_vector({ -frame.lean, frame.radius }, { left[index].lean, left[index].radius }, 1e-5)
    end
  end)

  it("lets it through a gap of 0.5 m, where it cannot widen again, and not one of 0.35 m", function()
    local function through(gap, stop)
      local solids = { box({ -9, 0, -6 }, { -gap / 2, 3, -2 }), box({ gap / 2, 0, -6 }, { 9, 3, -2 }) }
      return play { duration = 4, solids = solids, FORWARD, { t = stop, move = { 0, 0 } } }, solids
    end
    assert.at_most(-7, game.feet((through(0.5, 3)))[3])
    assert.at_least(-2, game.feet((through(0.35, 3)))[3])
    local frames, solids = through(0.5, 1.1)
    assert.near(0.25, frames[#frames].radius, 0.006)
    assert.at_most(0.004, game.depth(frames[#frames], solids))
  end)
end)

describe("an NPC", function()
  it("stands where it is put, and falls to the floor from above it", function()
    local frames = watch { duration = 1, npcs = { { at = { 3, 0, 0 } }, { at = { -3, 2, 0 } } } }
    assert.same({ { 3, 0, 0 }, { -3, 0, 0 } }, frames[#frames].npcs)
  end)

  it("walks its patrol at its speed and comes back", function()
    local frames = watch {
      duration = 9,
      npcs = { { at = { 3, 0, 0 }, speed = 2, patrol = { { 3, 0, -6 }, { 7, 0, -6 } } } },
    }
    assert.near(2, vector.distance(game.at(frames, 1).npcs[1], game.at(frames, 2).npcs[1]), 0.01)
    for _, place in ipairs { { 3, 0, -6 }, { 7, 0, -6 }, { 3, 0, 0 } } do
      local nearest = -game.most({ table.unpack(frames, 30) }, function(frame)
        return -vector.distance(place, frame.npcs[1])
      end)
      assert.at_most(0.4, nearest)
    end
  end)

  it("is stopped by a wall and by an edge", function()
    local solids = { box({ -9, -1, -3 }, { 9, 0, 3 }), box({ 2, 0, -2 }, { 4, 3, -1.5 }) }
    local npcs = { { at = { 3, 0, 0 }, patrol = { { 3, 0, -9 } } }, { at = { -3, 0, 0 }, patrol = { { -3, 0, -9 } } } }
    local frames = watch { duration = 4, floor = false, solids = solids, npcs = npcs }
    assert.near_vector({ 3, 0, -1.2 }, frames[#frames].npcs[1], 0.005)
    assert.near_vector({ -3, 0, -2.7 }, frames[#frames].npcs[2], 0.03)
  end)

  it("passes another that it meets head on", function()
    local npcs = { { at = { 3, 0, 3 }, patrol = { { 3, 0, -9 } } }, { at = { 3, 0, -3 }, patrol = { { 3, 0, 9 } } } }
    local frames = watch { duration = 6, npcs = npcs }
    assert.at_most(-2, frames[#frames].npcs[1][3])
    assert.at_most(-0.59, game.most(frames, function(frame)
      return -vector.distance(frame.npcs[1], frame.npcs[2])
    end))
  end)

  it("gets out of others that were put on the same spot", function()
    local npcs = {}
    for index = 1, 12 do
      npcs[index] = { at = { 5, 0, 5 } }
    end
    local frames = watch { duration = 3, fps = 2, npcs = npcs }
    local places = frames[#frames].npcs
    for first = 1, 12 do
      for second = 1, first - 1 do
        assert.at_least(0.59, vector.distance(places[first], places[second]))
      end
    end
  end)

  it("is never walked through", function()
    local frames = watch {
      duration = 2,
      fps = 60,
      npcs = { { at = { 0.05, 0, -4 } } },
      { t = 0, move = { 0, 1 }, press = "sprint" },
    }
    assert.at_most(0.005, game.most(frames, function(frame)
      return frame.radius + 0.3 - vector.distance(frame.subject, frame.npcs[1])
    end))
  end)

  it("counts as a pawn for the feelers", function()
    local function arm(npcs)
      local frames = play { duration = 1, npcs = npcs }
      return frames[#frames].eye[3]
    end
    assert.at_most(1.3, arm { { at = { 0.4, 0, 1.5 } } })
    assert.at_least(2.9, arm {})
  end)

  it("staggers away from a bump, then follows at a polite distance", function()
    local lines = { FORWARD, { t = 0.75, move = { 0, 0 } }, { t = 3, move = { 1, 0 } }, { t = 5, move = { 0, 0 } } }
    local frames = watch { duration = 10, npcs = { { at = { 0, 0, -3 }, yaw = 70 } }, table.unpack(lines) }
    assert.equal(1, #support.events(frames, "bump"))
    assert.at_most(-3.2, game.at(frames, 1.8).npcs[1][3])
    assert.near(2.1, vector.distance(game.feet(frames), frames[#frames].npcs[1]), 0.2)
  end)
end)

describe("a bump", function()
  -- Walks straight into an NPC that is turned so that the player has this bearing.
  local function bumps(bearing, stick, scene)
    scene = scene or {}
    scene.duration, scene.fps = scene.duration or 1.3, 20
    scene.npcs = { { name = "guard", at = { 0, 0, -2 }, yaw = -90 - bearing, tags = { "armed" } } }
    table.insert(scene, 1, { t = 0, move = { 0, stick } })
    local frames = play(scene)
    return support.events(frames, "bump"), frames.messages
  end

  local function with_chooser(text, status)
    local mod = support.mod { ["scripts/choosers/bump.lua"] = 'return require("mooncam").chooser ' .. text }
    return { arguments = { "--mod", mod }, status = status }
  end

  for _, case in ipairs {
    { "right_front", "right", 0, 45, 90 },
    { "left_front", "left", 91, 135, 180 },
    { "right_back", "left", -1, -45, -90 },
    { "left_back", "right", -91, -135, -179 },
  } do
    it(("in %s plays the %s side's montages, at both weights and on the borders"):format(case[1], case[2]), function()
      for index = 3, 5 do
        for stick, weight in pairs { [0.5] = "light", [1] = "heavy" } do
          local bump = bumps(case[index], stick)[1]
          assert.same({ "guard", case[1], weight == "heavy" }, { bump.npc, bump.quadrant, bump.heavy })
          assert.contains(case[2], bump.player_montage)
          assert.contains(weight, bump.player_montage)
          assert.contains(case[2], bump.npc_montage)
          assert.near_vector({ 0, 1.4, -1.7 }, bump.position, 0.001)
        end
      end
    end)
  end

  it("is heavy above 2 m/s", function()
    assert.is_false(bumps(90, 1.95 / 3.6)[1].heavy)
    assert.is_true(bumps(90, 2.05 / 3.6)[1].heavy)
  end)

  it("is not made by a wall", function()
    assert.same({}, support.events(play {
      duration = 1,
      solids = { box({ -2, 0, -2 }, { 2, 2, -1 }) },
      FORWARD,
    }, "bump"))
  end)

  it("comes once for each contact, with no montage from an empty list", function()
    local scene = with_chooser '{ rows = { { id = "none", result = { npc_montage = {}, player_montage = {} } } } }'
    scene.duration = 4
    table.move({ { t = 2, move = { 0, -1 } }, { t = 2.5, move = { 0, 1 } } }, 1, 2, 1, scene)
    local found = bumps(90, 1, scene)
    assert.equal(2, #found)
    assert.same({}, { found[1].npc_montage, found[1].player_montage })
  end)

  it("does not come again until the NPC's montage is 70% done", function()
    local mod = support.mod {
      ["scripts/choosers/bump.lua"] = [[
        return require("mooncam").chooser { rows = { { id = "freeze", result = { npc_montage = "freeze" } } } }
      ]],
      ["scripts/montages/freeze.lua"] = 'return require("mooncam").montage { keys = { { 0 }, { 3 } } }',
    }
    -- The second contact comes about 0.3 s after the stick goes forward again.
    local function count(again)
      local lines = { { t = 1, move = { 0, -1 } }, { t = 1.2, move = { 0, 0 } }, { t = again, move = { 0, 1 } } }
      return #bumps(90, 1, { duration = 3.5, arguments = { "--mod", mod }, table.unpack(lines) })
    end
    local first = bumps(90, 1)[1].t
    assert.equal(1, count(first + 0.65 * 3 - 0.3))
    assert.equal(2, count(first + 0.75 * 3 - 0.3))
  end)

  it("picks the same montage for the same seed, and others for other seeds", function()
    local seen, count = {}, 0
    for seed = 1, 10 do
      local montage = bumps(45, 1, { seed = seed })[1].npc_montage
      assert.equal(montage, bumps(45, 1, { seed = seed })[1].npc_montage)
      count, seen[montage] = count + (seen[montage] and 0 or 1), true
    end
    assert.at_least(2, count)
  end)

  it("still happens, and the run ends with status 1, when a mod's chooser has an error", function()
    local found, messages = bumps(90, 1, with_chooser("{\n  rows = nonsense,\n}", 1))
    assert.equal("right_front", found[1].quadrant)
    assert.contains("bump.lua:2:", messages)
  end)
end)

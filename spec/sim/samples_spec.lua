local game = require "sim.game"
local support = require "support"

local function play(name)
  local frames, result = support.trace(("%s/samples/takes/%s.jsonl"):format(support.root, name), { "--fps", "20" })
  assert.equal("", result.stderr)
  return frames
end

local function seen(frames, key)
  local values = {}
  for _, frame in ipairs(frames) do
    values[frame[key]] = true
  end
  return values
end

describe("the sample take", function()
  -- What the character does in each, and the height of the top that it reaches.
  for name, story in pairs {
    climb = { "walk climb mantle walk climb_down climb fall walk", 5 },
    climb_leaning = { "walk climb mantle walk", 5 },
    climb_round = { "walk climb mantle walk", 7 },
    hops = { "walk climb hop climb hop climb hop climb hop climb fall walk" },
    climb_rock = { "walk climb mantle walk" },
    lane = { ("walk fall "):rep(5) .. "walk" },
    lift = { "walk", 4.3 },
    terrace = { "walk", 2 },
    vault = { "walk vault walk mantle walk fall walk", 1.4 },
  } do
    it(("%s goes: %s"):format(name, story[1]), function()
      local frames = play(name)
      assert.equal(story[1], game.motions(frames))
      if story[2] then
        assert.near(story[2], game.highest(frames), 0.06)
      end
    end)
  end

  it("corners goes round an inner corner and an outer one without letting go", function()
    local frames = play "corners"
    assert.near_angle(-90, game.at(frames, 7).facing, 0.1)
    assert.near_angle(0, game.at(frames, 12).facing, 0.1)
    assert.same({ "climb", "walk climb fall walk" }, { game.at(frames, 12).motion, game.motions(frames) })
  end)

  it("posts, corridor, tunnel and gap each get to the far end", function()
    assert.at_most(-12.2, game.feet(play "posts", 6)[3])
    assert.at_most(-11, game.feet(play "corridor")[3])
    assert.at_most(-5.2, game.feet(play "tunnel")[3])
    assert.at_least(14.3, game.feet(play "gap")[3])
  end)

  it("hall goes to the placed camera and back", function()
    local frames = play "hall"
    assert.near_vector({ -6, 3.3, -24.2 }, game.at(frames, 8).eye, 0.001)
    assert.equal(frames[1].mode, frames[#frames].mode)
  end)

  it("bumps has light ones and heavy ones", function()
    assert.same({ [false] = true, [true] = true }, seen(support.events(play "bumps", "bump"), "heavy"))
  end)

  it("barrels sets one off, aims, fires, dies and respawns", function()
    local frames = play "barrels"
    for _, type in ipairs { "explosion", "fired", "died", "respawned" } do
      assert.equal(1, #support.events(frames, type), type)
    end
    assert.same({ aim = true, death = true, [frames[1].mode] = true }, seen(frames, "mode"))
  end)
end)

describe("in the town", function()
  it("the character climbs what it runs into, and mantles onto tops", function()
    local level, mantles = support.shared_level "truck_town/town_model.gltf", 0
    for yaw = 0, 315, 45 do
      local take = { duration = 25, level = level, { t = 0, look = { yaw, 0 }, move = { 0, 1 } } }
      for time = 1, 20, 6 do
        take[#take + 1] = { t = time + 4, press = "climb" }
      end
      local frames = support.trace(take, { "--fps", "5" })
      assert.same({}, support.events(frames, "respawned"))
      mantles = mantles + select(2, game.motions(frames):gsub("climb mantle walk", ""))
    end
    assert.at_least(1, mantles)
  end)
end)

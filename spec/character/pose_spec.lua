-- How a character moves, as its bones show.
local game = require "sim.game"
local kit = require "character.kit"
local support = require "support"

local vector = support.vector
local IDLE = { "Idle" }

-- A clip that holds the head this far above its rest, so that the head shows how much of each clip plays.
local function marked(name, rise)
  return { name, { Head = { { 0, rise, 0 }, { 0, rise, 0 } } } }
end

local function head_rise(frame)
  return vector.distance(frame.bones.head, frame.bones.chest) - 0.3
end

describe("a character", function()
  it("with no death clip lies on the floor, wherever its hips are above or below its thighs", function()
    for _, hips in ipairs { 0, 0.3, -0.9 } do
      local scene = { duration = 2, bones = { "chest" }, { t = 0.1, press = "die" } }
      local frames = kit.play(kit.character { hips = hips, clips = { IDLE } }, scene)
      -- As the mannequin's: its hips fall from 0.95 m by 0.84 m, and 0.48 m back, and its chest is 0.3 m from them.
      assert.near_vector({ 0, 0.11, 0.78 }, frames[#frames].bones.chest, 0.02)
    end
  end)

  it("plays the clip of each state, and fades from one to the next", function()
    local clips = {}
    for index, name in ipairs { "Idle", "Walk", "Run", "Jump", "Fall", "Crouch", "Sneak", "Aim", "Climb", "Death" } do
      clips[index] = marked(name, index / 10)
    end
    local frames = kit.play(kit.character { clips = clips }, {
      duration = 11,
      bones = { "head", "chest" },
      solids = { game.box({ 1, 0, -99 }, { 2, 9, 9 }) },
      { t = 0, look = { 0, 0 } },
      { t = 1, move = { 0, 0.5 } },
      { t = 2, move = { 0, 1 } },
      { t = 3, press = "jump" },
      { t = 4, press = "crouch", move = { 0, 0 } },
      { t = 5, move = { 0, 1 } },
      { t = 6, release = "crouch", press = "aim" },
      { t = 7, release = "aim", move = { 1, 0 } },
      { t = 8, press = "climb", move = { 0, 1 } },
      { t = 10, press = "die" },
    })
    for index, time in ipairs { 0.9, 1.9, 2.9, 3.3, 3.65, 4.95, 5.9, 6.9, 9.5, 11 } do
      assert.near(index / 10, head_rise(game.at(frames, time)), 0.02, clips[index][1])
    end
    assert.at_most(0.2, game.most(frames, function(frame, previous)
      return math.abs(head_rise(frame) - head_rise(previous))
    end))
  end)

  it("keeps a planted foot still, at any speed and size", function()
    -- Each foot goes back 0.6 m along the ground in half a loop, and returns through the air.
    local front, middle, back, high = { 0, 0, 0.3 }, { 0, 0, 0 }, { 0, 0, -0.3 }, { 0, 0.3, 0 }
    local feet = { LeftFoot = { front, middle, back, high, front }, RightFoot = { back, high, front, middle, back } }
    for _, case in ipairs { { 1.8, 0.4 }, { 1.8, 1 }, { 1.2, 0.5 } } do
      local character = kit.character({ clips = { IDLE, { "Walk", feet } } }, { height = case[1] })
      local frames = kit.play(character, { duration = 3, bones = { "left_foot" }, { t = 0, move = { 0, case[2] } } })
      local planted = 0
      for index = 61, #frames do
        local now, before = frames[index], frames[index - 1]
        if math.max(now.bones.left_foot[2], before.bones.left_foot[2]) < 0.0705 * case[1] / 1.8 then
          planted = planted + 1
          local slid = now.subject[3] + now.bones.left_foot[3] - before.subject[3] - before.bones.left_foot[3]
          assert.near(0, slid * 60, 0.05)
        end
      end
      assert.at_least(30, planted)
    end
  end)

  it("stays over its feet when a clip has root motion", function()
    local clips = {
      IDLE,
      { "Crouch" },
      { "Sneak" },
      { "Run", { Hips = { { 0, 0, 0 }, { 0, 0, 3 } } } },
      { "Jump", { Hips = { { 0, 0, 0 }, { 0, 1, 1 }, { 0, 0, 2 } } } },
    }
    local scene = { duration = 3, bones = { "hips" }, { t = 0, move = { 0, 1 } }, { t = 2, press = "jump" } }
    for _, frame in ipairs(kit.play(kit.character { clips = clips }, scene)) do
      assert.near(0, frame.bones.hips[3], 1e-3)
      assert.at_most(0.951, frame.bones.hips[2])
    end
  end)

  it("aims from the chest up, with the look's pitch", function()
    local character = kit.character { clips = { IDLE, { "Aim", { LeftUpLeg = { 60, 60 }, Head = { 0, 0 } } } } }
    local scene = { duration = 1, bones = { "head", "chest", "left_foot" }, { t = 0, press = "aim", look = { 0, 30 } } }
    local bones = game.at(kit.play(character, scene), 1).bones
    assert.near_vector({ 0, 0.3 * math.cos(math.pi / 6), 0.15 }, vector.sub(bones.head, bones.chest), 1e-3)
    assert.near_vector({ -0.1, 0.07, 0 }, bones.left_foot, 1e-3)
  end)

  it("with no clips hangs its arms, and crouches and dies as the mannequin does", function()
    local scene = { duration = 4, bones = { "head", "left_hand", "left_foot", "left_shin" } }
    scene[1], scene[2] = { t = 1, press = "crouch" }, { t = 2, press = "die" }
    for _, parents in ipairs { {}, { ["%sFoot"] = false } } do
      local frames = kit.play(kit.character { parents = parents }, scene)
      assert.at_most(1, frames[1].bones.left_hand[2])
      assert.near(1.05, game.at(frames, 1.9).bones.head[2], 0.15)
      local dead = game.at(frames, 4).bones
      assert.at_most(0.3, dead.head[2])
      assert.near(0.42, vector.distance(dead.left_foot, dead.left_shin), 1e-3)
    end
  end)
end)

describe("a montage on a character", function()
  local HEADING = 'local mooncam = require "mooncam"\nreturn mooncam.montage {\n'
  local WAVE = {
    "Wave",
    { Head = { { 0, 0.2, 0 }, { 0, 0.2, 0 } }, LeftFoot = { { 0, 0.2, 0 }, { 0, 0.2, 0 } } },
    seconds = 2,
  }

  -- The player walks into an NPC, which plays the montage. Gives the NPC's bones by the time since then.
  local function bump(montage, clips)
    local character = kit.character { clips = clips or { IDLE, WAVE } }
    local frames = kit.play(character, {
      duration = 3.5,
      of = "npc",
      bones = { "head", "chest", "left_foot" },
      npcs = { { at = { 0, 0, -1 }, character = character } },
      files = {
        ["scripts/choosers/bump.lua"] = [[local mooncam = require "mooncam"
          return mooncam.chooser { rows = { { id = "mine", result = { npc_montage = "mine" } } } }]],
        ["scripts/montages/mine.lua"] = HEADING .. montage .. " }",
      },
      { t = 0, move = { 0, 0.3 } },
      { t = 0.5, move = { 0, 0 } },
    })
    return function(time)
      return game.at(frames, support.events(frames, "bump")[1].t + time)
    end, frames.messages
  end

  it("plays the clip that it names, for as long as that lasts", function()
    local after = bump 'clip = "Wave"'
    assert.near(0.2, head_rise(after(1.5)), 1e-3)
    assert.near(0.27, after(1.5).bones.left_foot[2], 1e-3)
    assert.near(0, head_rise(after(2.1)), 1e-3)
    assert.near(0, head_rise(bump 'clip = "Wave", duration = 1'(1.1)), 1e-3)
  end)

  it("plays it through a mask of stock joints or of the model's own bones", function()
    for _, mask in ipairs { "chest = 0.5", '["mixamorig:Spine1"] = 0.5' } do
      local frame = bump(('clip = "Wave", mask = { %s }'):format(mask))(1)
      assert.near(0.1, head_rise(frame), 1e-3)
      assert.near(0.07, frame.bones.left_foot[2], 1e-3)
    end
  end)

  it("plays its keys when the character lacks the clip", function()
    local montage = 'clip = "hit", duration = 1, keys = { { 0, head = { up = 0.1 } } }'
    assert.near(0.1, head_rise(bump(montage)(0.5)), 1e-3)
    assert.near(0.3, head_rise(bump(montage, { IDLE, marked("Hit_A", 0.3) })(0.5)), 1e-3)
  end)

  it("does not inherit a clip that would hide its own keys", function()
    local montage = 'extends = "bump_heavy_right", duration = 1, keys = { { 0, head = { up = 0.1 } } }'
    assert.near(0.1, head_rise(bump(montage, { IDLE, marked("Hit_A", 0.3) })(0.5)), 1e-3)
  end)

  it("warns of a wrong clip or bone, with its line and the nearest name", function()
    assert.matches("mine.lua:3: .* has no clip 'Wavve' %(did you mean 'Wave'%?%)", select(2, bump 'clip = "Wavve"'))
    local _, messages = bump 'clip = "Wave",\nmask = { Spien1 = 1 }'
    assert.matches("mine.lua:4: .* has no bone 'Spien1' %(did you mean 'Spine1'%?%)", messages)
  end)

  it("has a wrong clip found by `check`, though nothing plays it", function()
    local take = support.take { duration = 0, character = kit.character { clips = { IDLE, { "Wave" } } } }
    local function messages(clip)
      local montage = ('return require("mooncam").montage { clip = %q }'):format(clip)
      return support.mooncam { "check", support.mod { ["scripts/montages/mine.lua"] = montage }, "--take", take }.stderr
    end
    assert.matches("mine.lua:1: .* has no clip 'Wavve' %(did you mean 'Wave'%?%)", messages "Wavve")
    assert.not_matches("has no clip", messages "Wave")
  end)
end)

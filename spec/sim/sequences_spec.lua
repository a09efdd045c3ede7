-- How the small game plays a sequence: the take's key, holds, and orders.
local game = require "sim.game"
local support = require "support"

local vector = support.vector
local RUN_SPEED = 3.6

local function with_sequence(body, files)
  files = files or {}
  files["scripts/sequences/scene.lua"] = ('return require("mooncam").sequence { %s }'):format(body)
  return { "--mod", support.mod(files) }
end

local function held_for(seconds, holds)
  local body = 'holds_player = %s, keeps_look = true, shots = { { time = %g, mode = "orbit", blend = 0 } }'
  return with_sequence(body:format(holds or "true", seconds))
end

local function only(frames, type)
  local events = support.events(frames, type)
  assert.equal(1, #events, type)
  return events[1]
end

describe("a take's `sequence`", function()
  it("starts one, whose events and end are in the trace, and null stops it", function()
    local arguments = with_sequence 'shots = { { time = 1, mode = "orbit", events = { { 0.5, "bell", size = 2 } } } }'
    local frames = game.play {
      duration = 4, arguments = arguments,
      { t = 0.5, sequence = "scene" }, { t = 2, sequence = "scene" }, { t = 2.25, sequence = support.null },
    }
    assert.same({ type = "bell", t = 1, size = 2 }, only(frames, "bell"))
    local ended = support.events(frames, "sequence_ended")
    assert.same({ 1.5, "finished", 2.25, "stopped" }, { ended[1].t, ended[1].reason, ended[2].t, ended[2].reason })
    assert.same({ "orbit", frames[1].mode }, { game.at(frames, 1).mode, game.at(frames, 1.75).mode })
  end)

  it("is refused with its line and the nearest name", function()
    for value, message in pairs { scnee = "no sequence 'scnee' (did you mean 'scene'?)", [3] = "a sequence, unless" } do
      local take = { duration = 1, { t = 0 }, { t = 0.5, sequence = value } }
      local _, result = support.trace(take, held_for(1), { status = 2 })
      assert.contains(":3: ", result.stderr)
      assert.contains(message, result.stderr)
    end
  end)

  it("that is of a mod which the take was recorded with is refused with that mod's name", function()
    local take = { duration = 1, mods = { films = "00" }, { t = 0, sequence = "scene" } }
    local _, result = support.trace(take, {}, { status = 2 })
    assert.matches("no sequence 'scene'.*the mod 'films' is missing", result.stderr)
  end)

  it("starts at its own time between frames, and a slow frame has the cuts and events since the last", function()
    local arguments = with_sequence [[shots = {
      { time = 0.1, mode = "orbit", blend = 0, events = { { 0.05, "bell" } } },
      { time = 2, mode = "orbit", blend = 0, keys = { fov = { { 0, 40 }, { 2, 80 } } } },
    }]]
    local function play(fps)
      return game.play { duration = 2, fps = fps, arguments = arguments, { t = 0.31, sequence = "scene" } }
    end
    local slow = play(1)
    assert.same({ 1, true, false }, { only(slow, "bell").t, slow[2].cut, slow[3].cut })
    assert.near(game.at(play(100), 1).fov, slow[2].fov, 1e-3)
  end)
end)

describe("a held player", function()
  it("comes to rest, and neither jumps, climbs, aims nor fires until it is let go", function()
    local frames = game.play {
      duration = 5, arguments = held_for(2), solids = { game.box({ -5, 0, -5.5 }, { 5, 4, -4.3 }) },
      { t = 0, look = { 0, 0 }, move = { 0, 1 } }, { t = 1, sequence = "scene" }, { t = 1.5, move = { 1, 0 } },
      { t = 1.6, press = { "jump", "climb", "fire", "aim" } }, { t = 4, press = "fire" },
    }
    assert.near_vector(game.feet(frames, 1.4), game.feet(frames, 3), 1e-6)
    assert.same({ "walk", 4 }, { game.motions(frames), only(frames, "fired").t })
    assert.equal("aim", game.at(frames, 3.1).mode)
    assert.near_vector({ RUN_SPEED, 0, 0 }, game.velocity(frames, 3.5, 4), 0.01)
  end)

  it("stops aiming when a rule holds it", function()
    local mod = support.mod { ["scripts/rules/hold.lua"] = [[return require("mooncam").rule {
      update = function(_, director, frame) if frame.facts.busy then director:hold_player "move" end end }]] }
    local frames = game.play {
      duration = 3, arguments = { "--mod", mod },
      { t = 0.2, press = "aim" }, { t = 1, facts = { busy = true } }, { t = 2, facts = { busy = false } },
    }
    local modes = { game.at(frames, 0.9).mode, game.at(frames, 1.9).mode, game.at(frames, 2.9).mode }
    assert.same({ "aim", frames[1].mode, "aim" }, modes)
  end)

  it("still falls", function()
    local frames = game.play {
      duration = 1.5, spawn = { 0, 3, 0 }, arguments = held_for(2), { t = 0, sequence = "scene" },
    }
    assert.near_vector({ 0, 0, 0 }, only(frames, "landed").position, 0.02)
  end)

  it("walks straight on while only its look is held, and turns from there afterwards", function()
    local frames = game.play {
      duration = 4, fps = 10, arguments = held_for(2, '"look"'),
      { t = 0, look = { 0, 0 }, move = { 0, 1 }, sequence = "scene" }, { t = 2, look = { 120, 0 } },
      { t = 2.5, look = { 210, 0 } },
    }
    assert.near(0, game.feet(frames, 2)[1], 1e-3)
    assert.near_vector({ -RUN_SPEED, 0, 0 }, game.velocity(frames, 3.5, 4), 0.01)
  end)

  it("goes into the picture as play resumes, however the look was turned meanwhile", function()
    local arguments = with_sequence('holds_player = true, shots = { { time = 1, mode = "east", blend = 0 } }', {
      ["modes/east.lua"] = [[return require("mooncam").mode { update = function(_, cam, frame)
        cam:place(frame.subject.pivot) cam:turn(-90, 0) cam:boom(0, 0, 3) end }]],
    })
    local frames = game.play {
      duration = 3, arguments = arguments,
      { t = 0, look = { 0, 0 }, move = { 0, 1 }, sequence = "scene" }, { t = 0.9, look = { 50, 80 } },
    }
    assert.near(0, game.feet(frames)[3], 1e-3)
    assert.near_vector({ RUN_SPEED, 0, 0 }, game.velocity(frames, 2, 3), 0.01)
  end)

  it("takes the same path at any frame rate, with times that fall between frames", function()
    local arguments = with_sequence [[holds_player = true, keeps_look = true, shots = {
      { time = 0.437, mode = "orbit", events = { { 0.21, "walk", actor = "guard", target = { 4, 0, -1 } } } },
      { until_event = "arrived", mode = "orbit" }, { until_event = "line_done", mode = "orbit" },
      { time = 0.333, mode = "orbit" },
    }]]
    local function play(fps)
      return game.play {
        duration = 5, fps = fps, arguments = arguments, npcs = { { name = "guard", at = { 4, 0, 0 } } },
        { t = 0, look = { 0, 0 }, move = { 0, 1 } }, { t = 0.613, sequence = "scene" },
        { t = 3.271, event = { type = "line_done" } }, { t = 5, look = { 100, 0 } },
      }
    end
    local usual = play(60)
    assert.near(3.271 + 0.333, only(usual, "sequence_ended").t, 1 / 60)
    for _, fps in ipairs { 1, 7, 25, 144 } do
      assert.near_vector(game.feet(usual), game.feet(play(fps)), 1e-4)
    end
  end)
end)

describe("an order", function()
  local function order(time, type, actor, target, more)
    local event = more or {}
    event.type, event.actor, event.target = type, actor, target
    return { t = time, event = event }
  end

  local GUARD = { { name = "guard", at = { 0, 0, -6 } } }

  it("walks an NPC to a place at its speed, where it stops and says so", function()
    local frames = game.watch { duration = 5, npcs = GUARD, order(0, "walk", "guard", { 6, 0, -6 }, { speed = 2 }) }
    assert.near(2, game.at(frames, 2).npcs[1][1] - game.at(frames, 1).npcs[1][1], 0.01)
    assert.near_vector({ 6, 0, -6 }, frames[#frames].npcs[1], 0.04)
    local arrived = only(frames, "arrived")
    assert.same({ "guard", false }, { arrived.actor, arrived.blocked })
    assert.near(3.25, arrived.t, 0.25)
  end)

  it("walks it up to an actor, and stops short", function()
    for distance, more in pairs { [1.5] = {}, [3] = { distance = 3 } } do
      local frames = game.watch { duration = 5, npcs = GUARD, order(0, "walk", "guard", "subject", more) }
      assert.near_vector({ 0, 0, -distance }, frames[#frames].npcs[1], 0.04)
    end
  end)

  it("gives up at a wall, so that no shot waits for ever", function()
    local solids = { game.box({ 2, 0, -9 }, { 3, 3, 0 }) }
    local frames = game.watch { duration = 5, npcs = GUARD, solids = solids, order(0, "walk", "guard", { 6, 0, -6 }) }
    assert.is_true(only(frames, "arrived").blocked)
    assert.near(1.7, frames[#frames].npcs[1][1], 0.02)
  end)

  it("from a rule turns an NPC to a marker, and stops its patrol until it may resume", function()
    local mod = support.mod { ["scripts/rules/tell.lua"] = [[local mooncam = require "mooncam"
      return mooncam.rule { update = function(_, _, frame)
        local guard = mooncam.actor "guard"
        if frame.time == 0 then mooncam.emit("face", { actor = "guard", target = "well" }) end
        mooncam.emit("guard", { yaw = guard.yaw, speed = guard.speed })
      end }]] }
    local level = {
      solids = { game.floor }, spawn = { at = { 0, 0, 0 } }, markers = { { name = "well", at = { -4, 0, -2 } } },
      npcs = { { name = "guard", at = { 0, 0, -6 }, patrol = { { 0, 0, -30 } } } },
    }
    local frames = support.trace({ duration = 4, level = level, order(3, "resume", "guard") }, { "--mod", mod })
    local seen = support.events(frames, "guard")
    assert.near_angle(135, seen[180].yaw, 0.01)
    assert.same({ "guard", 0 }, { only(frames, "faced").actor, seen[180].speed })
    assert.near(1.2, seen[240].speed, 1e-3)
  end)

  it("walks and turns a held player", function()
    local frames = game.play {
      duration = 6, arguments = held_for(7), npcs = GUARD, { t = 0, sequence = "scene", move = { 0, -1 } },
      order(0.1, "walk", "subject", { 3, 0, -3 }), order(4, "face", "subject", "guard"),
    }
    assert.near(1.5, vector.length(game.velocity(frames, 1, 2)), 0.01)
    assert.near_vector({ 3, 0, -3 }, game.feet(frames), 0.04)
    assert.near_angle(45, frames[#frames].facing, 1)
    assert.same({ "subject", "subject" }, { only(frames, "arrived").actor, only(frames, "faced").actor })
  end)

  it("gives way to the stick of a player that is not held", function()
    local frames = game.play {
      duration = 4, order(0, "walk", "subject", { 30, 0, 0 }), { t = 1, move = { 0, 1 } }, { t = 2, move = { 0, 0 } },
    }
    assert.near(1.5, game.feet(frames)[1], 0.2)
  end)

  it("says what is wrong with it, and the game plays on", function()
    for message, line in pairs {
      ["'face': the level has no actor 'gaurd' (did you mean 'guard'?)"] = order(0, "face", "gaurd", "subject"),
      ["no marker or actor 'subjcet' (did you mean 'subject'?)"] = order(0, "walk", "guard", "subjcet"),
      ["'target' must be a name, or a place"] = order(0, "walk", "guard", { 1, 2 }),
      ["'speed' must be a number from 0.01 to 1000"] = order(0, "walk", "guard", "subject", { speed = "fast" }),
    } do
      local frames = game.play { duration = 1, status = 1, npcs = GUARD, line }
      assert.contains(message, frames.messages)
      assert.equal(61, #frames)
    end
  end)

  it("is not read into an event of that name with other fields", function()
    local frames = game.play { duration = 0.1, order(0, "walk", "nobody"), order(0, "face", nil, "nothing") }
    assert.equal("", frames.messages)
  end)
end)

describe("the playground's mod", function()
  local mod = support.root .. "/samples/mods/playground"

  local function play(name)
    local frames, result = support.trace(("%s/takes/%s.jsonl"):format(mod, name), { "--mod", mod, "--fps", "10" })
    assert.equal("", result.stderr)
    return frames
  end

  it("opens with a flight that ends behind the player", function()
    local frames = play "opening"
    assert.same({ "dolly", 1 }, { frames[1].mode, frames[1].channels.fade_to_black })
    assert.equal("finished", only(frames, "sequence_ended").reason)
    assert.near_vector({ 0, 0, -RUN_SPEED }, game.velocity(frames, 13, 14), 0.05)
  end)

  it("skips the opening for a player who moves, or who asks", function()
    for _, line in ipairs { { t = 1, move = { 0, 1 } }, { t = 1, press = "skip_sequence" } } do
      local take = { duration = 1.5, level = support.root .. "/samples/levels/playground.lua", line }
      local frames = support.trace(take, { "--mod", mod })
      local ended = only(frames, "sequence_ended")
      assert.near_angle(0, frames[#frames].rot[1], 1)
      assert.equal("skipped", ended.reason)
      assert.near(1, ended.t, 0.02)
    end
  end)

  it("plays `arrival` from the gate to the guard's face", function()
    local frames = play "arrival"
    assert.near_vector({ 1.2, 2.4, 3 }, game.at(frames, 1).eye, 1e-3)
    assert.same({ "dolly", "over_shoulder" }, { game.at(frames, 4).mode, game.at(frames, 6).mode })
    assert.equal(7, only(frames, "sequence_ended").t)
  end)

  it("has a guard who turns to the player and talks", function()
    local frames = play "talk"
    assert.same({ 2, 5 }, { #support.events(frames, "faced"), #support.events(frames, "speaks") })
    assert.equal(18, only(frames, "conversation_ended").t)
  end)
end)

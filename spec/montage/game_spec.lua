-- Choosers and montages as the command plays them.
local game = require "sim.game"
local kit = require "mods.kit"
local support = require "support"

local STERN_GUARDS = support.root .. "/samples/mods/stern_guards"
local MANUAL = support.read(support.root .. "/docs/montages.md")

local function bump_mod(row)
  return support.mod { ["scripts/choosers/bump.lua"] = kit.script("chooser", "rows = { " .. row .. " }") }
end

-- Walks into an NPC that is 2 m ahead, and stops.
local function walk_into(npc, mod, lines)
  npc.name, npc.at = "other", { 0, 0, -2 }
  local scene = { { t = 0, move = { 0, 0.4 } }, { t = 1.2, move = { 0, 0 } }, table.unpack(lines or {}) }
  scene.duration, scene.npcs, scene.arguments = 5, { npc }, { "--mod", mod }
  local frames = game.play(scene)
  return support.events(frames, "bump"), frames
end

describe("the sample mod stern_guards", function()
  -- Where the guard is in each frame, by a rule that tells.
  local function play(...)
    local tell = 'mooncam.emit("guard", { at = mooncam.actor("guard").position })'
    local arguments = { "--mod", STERN_GUARDS, "--mod", support.file("tell.lua", kit.rule(tell)), "--fps", "10", ... }
    local frames = support.trace(support.root .. "/samples/takes/stern_guards.jsonl", arguments)
    return support.events(frames, "bump"), support.events(frames, "guard")
  end

  it("has a guard stand its ground, and follow after the second heavy bump", function()
    local bumps, guard = play()
    assert.equal(3, #bumps)
    for index, montage in ipairs { "guard_halt", "guard_shove", "guard_shove" } do
      assert.equal(montage, bumps[index].npc_montage)
    end
    assert.near_vector(guard[1].at, guard[math.floor(10 * bumps[3].t)].at, 0.05)
    assert.at_least(2, support.vector.distance(guard[1].at, guard[#guard].at))
  end)

  it("has a more patient guard stay where it is", function()
    local _, guard = play("--set", "bump.patience=2")
    assert.near_vector(guard[1].at, guard[#guard].at, 0.05)
  end)

  it("leaves an NPC with other tags to the stock rows", function()
    assert.contains("stagger_", walk_into({ tags = { "tall" } }, STERN_GUARDS)[1].npc_montage)
  end)

  it("passes mooncam check", function()
    local result = support.mooncam { "check", STERN_GUARDS }
    assert.equal(0, result.status, result.stderr)
  end)
end)

describe("the game", function()
  it("tells a chooser the take's facts, under the bump's own", function()
    local mod = bump_mod '{ id = "a", when = { mood = "glad", npc = "other" }, result = { sound = "cheer" } }'
    local facts = { t = 1.2, facts = { mood = "glad", npc = "nobody" } }
    assert.equal("light", walk_into({}, mod, { facts })[1].sound)
    local frames = game.play {
      { t = 0, move = { 0, 0.4 }, facts = facts.facts },
      duration = 2,
      npcs = { { name = "other", at = { 0, 0, -2 } } },
      arguments = { "--mod", mod },
    }
    assert.equal("cheer", support.events(frames, "bump")[1].sound)
  end)

  it("warns of a montage that does not exist, and plays none", function()
    local bumps, frames = walk_into({}, bump_mod '{ id = "a", result = { npc_montage = "vualt" } }')
    assert.is_nil(bumps[1].npc_montage)
    assert.contains("there is no montage 'vualt' (did you mean 'vault'?)", frames.messages)
  end)

  it("stops a patrolling NPC for a montage on its whole body, but not for one on its upper body", function()
    local function distance_walked(slot)
      local mod = bump_mod '{ id = "a", result = { npc_montage = "wave" } }'
      local fields = ('slot = "%s", duration = 9, keys = { { 0, head = {} } }'):format(slot)
      support.write(mod .. "/scripts/montages/wave.lua", kit.script("montage", fields))
      local tell = 'mooncam.emit("other", { z = mooncam.actor("other").position.z })'
      support.write(mod .. "/scripts/rules/tell.lua", kit.rule(tell))
      local bumps, frames = walk_into({ patrol = { { 0, 0, -30 } }, speed = 0.2 }, mod)
      local places = support.events(frames, "other")
      assert.equal("wave", bumps[1].npc_montage)
      return places[#places - 120].z - places[#places].z
    end
    assert.near(0, distance_walked "whole_body", 0.001)
    assert.near(0.4, distance_walked "upper_body", 0.01)
  end)
end)

describe("the manual's", function()
  it("mod has an NPC bow", function()
    local files = {}
    for text, path in MANUAL:gmatch "```lua\n(%-%- (%S+)\n.-)```" do
      files[path] = text
    end
    local bumps, frames = walk_into({}, support.mod(files))
    assert.equal("bow", bumps[1].npc_montage)
    assert.equal("", frames.messages)
  end)

  it("C sample plays a heavy bump on a skeleton of its own", function()
    local source = support.file("bump.c", support.read(support.root .. "/samples/embed/bump.c"))
    local compiled = support.run {
      "gcc", "-Wall", "-Werror", "-I" .. support.root .. "/runtime/include", source, "-o", source .. ".out",
      "-L" .. support.build, "-Wl,-rpath," .. support.build, "-lmooncam",
      support.sanitized and "-fsanitize=address,undefined" or nil,
    }
    assert.equal(0, compiled.status, compiled.stderr)
    assert.equal("bump_heavy_right turns the chest right\n", support.run({ source .. ".out" }).stdout)
  end)
end)

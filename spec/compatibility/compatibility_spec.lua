-- The files beside this one are as a release wrote or read them. Never edit them: every later version must open them.
local Rig = require "support.rig"
local montage = require "native.montage"
local support = require "support"

local FOLDER = support.root .. "/spec/compatibility"
local LEVEL, MOD = FOLDER .. "/level.lua", FOLDER .. "/keepsake"

local function at(frames, time)
  return frames[math.floor(time * 60 + 0.5) + 1]
end

describe("a take that version 1.0 recorded", function()
  it("plays every line", function()
    local frames, result = support.trace(FOLDER .. "/take.jsonl", { "--mod", MOD })
    assert.equal(math.floor(11.1683 * 60) + 1, #frames)
    assert.near_vector({ -3.6 * (2.1237 - 0.538), 0, 0 }, at(frames, 2.7).subject, 0.3)
    assert.equal("fall", at(frames, 3).motion)
    assert.near(126, at(frames, 6).look[1], 1e-3)
    for time, mode in pairs { [6] = "third_person", [7] = "perch", [9] = "death", [11] = "spring_arm" } do
      assert.equal(mode, at(frames, time).mode)
    end
    assert.near_vector({ 0, 0, 0 }, at(frames, 10).subject, 1e-3)
    -- The stock scripts may have changed since, but what it noted of its own mod and tuning must still match.
    for _, name in ipairs { "keepsake", "perch", "widen" } do
      assert.is_nil(result.stderr:find("'" .. name, 1, true), result.stderr)
    end
  end)
end)

describe("a capture that holds its scene", function()
  it("has its actors, markers, boxes and scaled meshes, through its shifts", function()
    local witness = support.file("witness.lua", [[
      local mooncam = require "mooncam"
      return mooncam.rule { update = function(_, _, frame)
        local feet, rail = frame.subject.position, mooncam.markers("rail")[1]
        local over_spike = mooncam.markers("camera_trigger")[1].position + mooncam.vec3(-1.6, 18, 21.4)
        mooncam.emit("seen", { pawns = #mooncam.actors("pawn"), rail = rail.name, rail_start = rail.position - feet,
          tip = mooncam.sweep(over_spike, over_spike - mooncam.vec3(0, 30, 0), 0.001).point.y - feet.y })
      end }]])
    local frames = support.trace(FOLDER .. "/capture.jsonl", { "--mod", witness, "--fps", "game" })
    assert.equal(57, #frames)
    for _, frame in ipairs(frames) do
      local seen = support.events({ frame }, "seen")[1]
      assert.same({ 3, "avenue" }, { seen.pawns, seen.rail })
      assert.near_vector({ 4, 2, -22 }, support.vector.add(frame.subject, seen.rail_start), 1e-4)
      assert.near(4 * 1.4, seen.tip, 1e-3)
      assert.near(-3 * (frame.t + 0.2), frame.subject[3], 1e-4)
    end
    assert.same({ 0.8, 2 }, { frames[20].aspect, frames[57].aspect })
  end)
end)

describe("a level of version 1.0", function()
  local function dropped_at(x, z, duration)
    local frames, result = support.trace { duration = duration or 1.5, level = LEVEL, spawn = { x, 2, z } }
    assert.equal("", result.stderr)
    return frames[#frames], frames
  end

  it("has each shape at its height", function()
    for x, height in pairs { [0] = 0, [4] = 1, [8] = 1, [12] = 0.5, [16] = 0.6, [24] = 0.5 } do
      assert.near(height, dropped_at(x, 10).subject[2], 0.05)
    end
    local on_rock, frames = dropped_at(20, 10)
    assert.near(0.8, on_rock.subject[2], 0.25)
    assert.equal(1, #support.events(frames, "explosion"))
  end)

  it("has its lift and its placed camera", function()
    assert.near(2.2, dropped_at(-10, 10, 4).subject[2], 0.01)
    local frame = dropped_at(-20, -20)
    assert.near_vector({ -8, 4, -8 }, frame.eye, 0.1)
    assert.near(40, frame.fov, 0.1)
  end)

  it("shows scripts its spawn, its NPC on patrol and its path", function()
    local witness = support.file("witness.lua", [[
      local mooncam = require "mooncam"
      return mooncam.rule { update = function()
        local warden, rail = mooncam.actors("armed")[1], mooncam.markers("rail")[1]
        mooncam.emit("seen", { name = warden.name, speed = warden.speed, length = rail.length })
      end }]])
    local frames = support.trace({ duration = 3, level = LEVEL }, { "--mod", witness })
    local seen = table.remove(support.events(frames, "seen"))
    assert.equal(90, frames[1].facing)
    assert.equal("warden", seen.name)
    assert.near(1, seen.speed, 0.01)
    assert.near(10, seen.length, 0.01)
  end)
end)

describe("a mod of version 1.0", function()
  it("loads its manifest and a script of each kind, with no message", function()
    local rig <close> = Rig { mods = { MOD } }
    assert.equal("1.2.3-beta.1", rig:mods()[2].version)
    assert.equal("V", table.remove(rig:actions()).key)
    local kinds = {}
    for _, script in ipairs(rig:scripts()) do
      kinds[#kinds + 1] = script.mod == "keepsake" and script.usable and script.kind or nil
    end
    table.sort(kinds)
    assert.same({ "chooser", "layer", "mode", "montage", "rule", "settings", "shake" }, kinds)
    assert.equal("", rig:log())
  end)

  it("runs its rule, mode, layer and shake with the values of its saved tuning", function()
    local rig <close> = Rig { mods = { MOD } }
    rig:set_action("peek", true)
    rig:send_event("fired", {})
    local view = rig:run(0.5)
    assert.equal("perch", view.mode)
    assert.near(60 + 7, view.fov, 1e-3)
    assert.near(2 * 3, view.rotation[3], 1e-3)
    assert.near_vector({ -1, 2.5, 4 }, view.eye, 1e-3)
    for _, param in ipairs(rig:params "perch") do
      assert.equal("tuning", param.source, param.name)
    end
  end)

  it("answers with its chooser, and moves with its montage", function()
    local rig <close> = Rig { mods = { MOD } }
    assert.same({ montage = "bow" }, select(2, montage.choose(rig.runtime, "greet", { distance = 1 })))
    assert.same({ wave = 5 }, select(2, montage.choose(rig.runtime, "greet", { distance = 5 })))
    assert.near_vector({ 0, 0, -1 }, montage.sample_root(rig.runtime, "bow", 2).offset, 1e-5)
  end)

  it("changes the game by its settings", function()
    local highest = 0
    for _, frame in ipairs((support.trace({ duration = 1, { t = 0, press = "jump" } }, { "--mod", MOD }))) do
      highest = math.max(highest, frame.subject[2])
    end
    assert.near(2, highest, 0.02)
  end)
end)

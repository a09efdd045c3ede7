-- The files in 1.1/ are as that release wrote or read them. Never edit them: every later version must open them.
local Rig = require "support.rig"
local names = require "compatibility.names"
local support = require "support"

local FOLDER = support.root .. "/spec/compatibility/1.1"
local LEVEL, MOD = FOLDER .. "/level.lua", FOLDER .. "/heirloom"
local GATE, TILTED = { -8, 4, -8 }, { 1 / math.sqrt(5), 2 / math.sqrt(5), 0 }

-- What `expression` gives in a rule after `header.duration`, and that frame.
local function witness(expression, header)
  local rule = support.file("witness.lua", ([[
    local mooncam = require "mooncam"
    local marker = mooncam.marker
    return mooncam.rule { update = function(_, _, frame)
      mooncam.emit("seen", { value = %s })
    end }]]):format(expression))
  local frames = support.trace(header, { "--mod", rule, "--fps", "10" })
  return support.events({ frames[#frames] }, "seen")[1].value, frames[#frames]
end

-- The one frame of a sequence whose shot is `animated` by `camera`, from `time` on.
local function animated(camera, time)
  local mod = support.mod { ["scripts/sequences/fly.lua"] = ([[return require("mooncam").sequence { shots = {
    { time = 1, mode = "animated", args = { camera = %q }, blend = 0, keys = { start = %s } },
  } }]]):format(camera, time) }
  return support.trace({ duration = 0, level = LEVEL, { t = 0, sequence = "fly" } }, { "--mod", mod })[1]
end

describe("The public names of version 1.1", function()
  it("are all there, and those of C with their places, values and types", function()
    local present, missing, count = names.present(), {}, 0
    for owner, list in support.read(FOLDER .. "/names.txt"):gmatch "([^:\n]+): ([^\n]+)" do
      for name in (list .. "; "):gmatch "(.-); " do
        count = count + 1
        missing[#missing + 1] = not (present[owner] or {})[name] and owner .. ": " .. name or nil
      end
    end
    assert.at_least(1500, count)
    assert.same({}, missing)
  end)
end)

describe("A take of version 1.1", function()
  local frames
  local function at(time)
    return frames[time * 4 + 1]
  end

  lazy_setup(function()
    frames = support.trace(FOLDER .. "/take.jsonl", { "--mod", MOD, "--fps", "4" })
  end)

  it("has its character, wheel, tilt and up", function()
    assert.equal(1.5, at(0).height)
    assert.near(-10, at(0.75).look[2], 1e-4)
    assert.near(3 * 1.25 ^ 2 * math.cos(math.rad(10)), at(5.75).eye[3], 0.01) -- two notches of the tuned step
    assert.near_vector(TILTED, at(9).up, 1e-5)
  end)

  it("plays each shot of its mod's sequence", function()
    assert.near_vector(GATE, at(1.5).eye, 1e-4)
    assert.near_vector({ 45 + 30, 0, 0 }, at(1.5).rot, 0.01)
    assert.same({ 40, { progress = 0.5, letterbox = 0.25, mist = 3 } }, { at(1.5).fov, at(1.5).channels })
    assert.near_vector({ 7, 3, 10 }, at(2.5).eye, 1e-4) -- half of 8 + 6 m
    assert.near(20, at(2).fov, 1e-4)
    assert.near_vector({ 2, 5, 20 }, at(4).eye, 1e-4)
    assert.near(2 * math.deg(math.atan(20 / 2 / 15)), at(5.25).fov, 1e-3) -- 15 mm on the tuned film
  end)

  it("starts, stops and skips that sequence, and gives its order", function()
    local reasons = {}
    for index, event in ipairs(support.events(frames, "sequence_ended")) do
      reasons[index] = event.reason
    end
    assert.same({ "finished", "stopped", "skipped" }, reasons)
    assert.equal(2, support.events(frames, "bell")[1].size)
    assert.equal("usher", support.events(frames, "arrived")[1].actor)
  end)

  it("gives a trace and a score with each key that it gave then", function()
    local function assert_has_keys(old, new)
      for key, value in pairs(old) do
        assert.equal(type(value), type(new[key]), key)
      end
    end
    local stored = support.from_json_lines(support.read(FOLDER .. "/trace.jsonl"))
    assert.equal(19, #stored)
    for _, frame in ipairs(stored) do
      assert_has_keys(frame, at(frame.t))
      assert.equal(frame.mode, at(frame.t).mode)
    end
    local words = { support.command, "score", FOLDER .. "/take.jsonl", "--mod", MOD, "--tag", "pawn", "--json" }
    local score = support.from_json(support.read(FOLDER .. "/score.json"))
    assert_has_keys(score, support.from_json(support.run(words).stdout))
  end)
end)

describe("A capture of version 1.1", function()
  it("has its sequences, look, carried yaw, shake and up", function()
    local frames = support.trace(FOLDER .. "/capture.jsonl", { "--mod", MOD, "--fps", "game" })
    assert.equal(17, #frames)
    assert.near_vector({ 2, 3, 10 }, frames[1].eye, 1e-4) -- a quarter of a second into the second shot
    assert.equal("skipped", support.events(frames, "sequence_ended")[1].reason)
    assert.near_vector({ 40, -20 }, frames[5].look, 1e-4)
    assert.near(40 + 15, frames[6].look[1], 1e-3)
    assert.same({ "spring_arm", true }, { frames[8].mode, frames[8].cut })
    assert.near(3 * 1.25, frames[9].eye[3], 1e-3)
    assert.near_vector(GATE, frames[10].eye, 1e-4)
    assert.equal("stopped", support.events(frames, "sequence_ended")[2].reason)
    assert.near_vector(TILTED, frames[17].up, 1e-5)
  end)
end)

describe("A mesh file of version 1.1", function()
  it("has its spawn, camera, empty, path and volumes", function()
    local seen, frame = witness([[{
      gate = marker("gate").position, fov = marker("gate").data.fov, track = marker("gate").data.track,
      well = mooncam.markers("wet")[1].data.depth, lane = mooncam.markers("old")[1].length,
      porch = mooncam.markers("camera_trigger")[1].size, cell = marker("cell").size,
    }]], { duration = 0, level = LEVEL })
    assert.near_vector({ 2, 0, 3 }, frame.subject, 1e-3)
    assert.near(90, frame.facing, 0.01)
    assert.near_vector(GATE, seen.gate, 1e-5)
    assert.near_vector({ 40, 12, 8 }, { seen.fov, seen.well, seen.lane }, 1e-3)
    assert.is_true(seen.track)
    assert.near_vector({ 4, 6, 8 }, seen.porch, 1e-5)
    assert.near_vector({ 2, 2, 2 }, seen.cell, 1e-5)
  end)

  it("collides by its stand-ins and tags", function()
    for x, height in pairs { [20] = 1, [24] = 0.5, [28] = 0, [32] = 0 } do
      local frames = support.trace({ duration = 1, level = LEVEL, spawn = { x, 3, 0 } }, { "--fps", "1" })
      assert.near(height, frames[2].subject[2], 0.01)
    end
  end)
end)

describe("A level of version 1.1", function()
  it("has its polygon, its points' values and its characters' bones", function()
    local seen = witness([[{
      inside = marker("pen"):contains { 2, 1, 42 }, outside = marker("pen"):contains { 8, 1, 48 },
      roll = marker("track"):value("roll", 8), head = frame.subject.actor:point("head").y,
      usher = mooncam.actor("usher"):point("Noggin").y }]], { duration = 1, level = LEVEL })
    assert.same({ true, false }, { seen.inside, seen.outside })
    assert.near(10, seen.roll, 1e-4)
    -- The model is 2 m tall, and its idle holds that bone at 1.6 m.
    assert.near_vector({ 1.6 * 1.5 / 2, 1.6 * 1.25 }, { seen.head, seen.usher }, 0.01)
  end)

  it("has its hinged solid and its planet", function()
    local carried = support.trace({ duration = 2.5, level = LEVEL, spawn = { 64, 1, 0 } }, { "--fps", "2" })
    assert.near_vector({ 60, 1, -4 }, carried[#carried].subject, 0.05)
    local fallen = support.trace({ duration = 2, level = LEVEL, spawn = { -53, 30, 0 } }, { "--fps", "1" })
    assert.near_vector({ -55, 30, 0 }, fallen[#fallen].subject, 0.1)
    assert.near_vector({ 1, 0, 0 }, fallen[#fallen].up, 0.02)
  end)

  it("has its pose keys", function()
    local between, held, last = animated("crane", 1), animated("crane", 2.5), animated("crane", 3)
    assert.near_vector({ 30, 50, 0.2 }, { between.rot[1], between.fov, between.near }, 1e-3)
    assert.near_vector({ 4, 5, 20 }, held.eye, 1e-4)
    assert.near_vector({ -30, 5, 8 }, { last.rot[2], last.rot[3], last.orthographic }, 1e-3)
  end)

  it("plays a camera that version 1.1 exported, through its cut", function()
    assert.near_vector({ 0, 1.7, 83 }, animated("export_camera", 0).eye, 1e-4)
    assert.near_vector({ 4, 1.7, 83 }, animated("export_camera", 1.44).eye, 0.05)
    assert.near_vector({ 40, 1.7, 83 }, animated("export_camera", 1.46).eye, 0.05)
  end)
end)

describe("A mod of version 1.1", function()
  it("loads each script with no message, and has its tuning", function()
    local rig <close> = Rig { mods = { MOD } }
    local kinds = {}
    for _, script in ipairs(rig:scripts()) do
      kinds[#kinds + 1] = script.mod == "heirloom" and script.usable and script.kind or nil
    end
    table.sort(kinds)
    assert.same({ "mode", "montage", "rule", "sequence" }, kinds)
    local params = {}
    for _, param in ipairs(rig:params "post") do
      params[param.name] = { param.value, param.source, param.advanced }
    end
    assert.same({ film = { 20, "tuning", true }, fov = { 50, "script", false } }, params)
    assert.equal("", rig:log())
  end)
end)

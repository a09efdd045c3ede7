local desktop = require "viewer.desktop"
local game = require "sim.game"
local support = require "support"

local HEADER = '{"mooncam_take":1,"duration":1}\n'

local function run_text(text, name)
  return support.mooncam { "run", support.file(name or "take.jsonl", text), "--trace", "-" }
end

-- A mod whose rule tells the trace what it is told.
local function witness()
  return support.mod {
    ["mod.lua"] = { name = "witness", version = "1.0.0", api = 1, actions = { wave = { key = "Q" } } },
    ["scripts/rules/witness.lua"] = [[
      local mooncam = require "mooncam"
      return mooncam.rule {
        update = function(self, director, frame)
          mooncam.emit("seen", { score = frame.facts.score, aim = frame.facts.aim })
        end,
        on = { ping = function(self, director, event) mooncam.emit("heard", { height = event.place.y }) end },
      }
    ]],
  }
end

describe("a trace", function()
  it("has a frame at each i / fps up to the duration", function()
    for _, case in ipairs { { 0, 60, 1 }, { 1, 60, 61 }, { 0.3, 10, 4 }, { 0.29, 100, 30 }, { 1.01, 29.97, 31 } } do
      local frames = support.trace({ duration = case[1] }, { "--fps", tostring(case[2]) })
      assert.equal(case[3], #frames)
      assert.equal((case[3] - 1) / case[2], frames[#frames].t)
    end
  end)

  it("has the contract's keys, and cuts on its first frame alone", function()
    local frames = support.trace { duration = 0.1, spawn = { 100, 0, -7 }, { t = 0, look = { 200, -10 } } }
    local frame = frames[1]
    assert.same({ 100, 0, -7 }, frame.subject)
    assert.near_vector({ -160, -10 }, frame.look, 1e-4)
    assert.near_vector({ -160, -10, 0 }, frame.rot, 1e-4)
    assert.near_vector({ 50.5, 0.1, 16 / 9 }, { frame.fov, frame.near, frame.aspect }, 1e-5)
    assert.same({ "follow", "walk", {}, 3 }, { frame.mode, frame.motion, frame.events, #frame.eye })
    assert.same({ true, false }, { frame.cut, frames[2].cut })
  end)
end)

describe("a take", function()
  it("turns the look between keys the short way, and holds it before the first and after the last", function()
    local frames = support.trace { duration = 4, { t = 1, look = { 170, 0 } }, { t = 3, look = { -170, -120 } } }
    assert.near_vector({ 170, 0 }, game.at(frames, 0.5).look, 1e-4)
    assert.near_vector({ 175, -22.25 }, game.at(frames, 1.5).look, 1e-3)
    assert.near_vector({ -170, -89 }, game.at(frames, 3.5).look, 1e-3)
  end)

  it("carries the subject along `at` keys through walls, facing its travel, with no delay", function()
    local lines = { { t = 0.5, at = { 0, 1, 0 } }, { t = 2.5, at = { 8, 3, 0 } } }
    local frames = game.play {
      duration = 3,
      fps = 144,
      solids = { game.box({ 2, 0, -5 }, { 3, 9, 5 }) },
      table.unpack(lines),
    }
    for _, frame in ipairs(frames) do
      local share = math.min(math.max((frame.t - 0.5) / 2, 0), 1)
      assert.near_vector({ 8 * share, 1 + 2 * share, 0 }, frame.subject, 1e-5)
    end
    assert.near_angle(-90, frames[#frames].facing, 0.01)
  end)

  it("waits before a teleport, then jumps with one cut", function()
    local frames = support.trace {
      duration = 2,
      { t = 0, at = { 0, 0, 0 } },
      { t = 1, at = { 100, 0, 0 }, teleport = true },
    }
    for index, frame in ipairs(frames) do
      assert.same({ index <= 60 and 0 or 100, 0, 0 }, frame.subject)
      assert.equal(index == 1 or index == 61, frame.cut)
    end
  end)

  it("applies lines at one time in file order", function()
    local held = game.play {
      duration = 2,
      { t = 0, release = "sprint" },
      { t = 0, press = { "sprint" }, move = { 0, 1 } },
    }
    local released = game.play {
      duration = 2,
      { t = 0, press = "sprint" },
      { t = 0, release = "sprint", move = { 0, 1 } },
    }
    assert.near(-6.5, game.velocity(held, 1, 2)[3], 1e-3)
    assert.near(-3.6, game.velocity(released, 1, 2)[3], 1e-3)
  end)

  it("holds facts until they change, and shows an event once", function()
    local frames = support.trace({
      duration = 1,
      { t = 0.3, facts = { score = 3 }, press = { "aim", "wave" } },
      { t = 0.5, event = { type = "ping", place = { 1, 2, 3 } } },
      { t = 0.8, facts = { score = support.null } },
    }, { "--mod", witness(), "--fps", "10" })
    assert.equal(11, #support.events(frames, "seen"))
    for index, seen in ipairs(support.events(frames, "seen")) do
      assert.equal(index >= 4 and index <= 8 and 3 or nil, seen.score)
      assert.equal(index >= 4, seen.aim)
    end
    assert.same({ { type = "heard", t = 0.5, height = 2 } }, support.events(frames, "heard"))
  end)

  it("asks for a mode over every rule until it withdraws", function()
    local frames = support.trace {
      duration = 3,
      { t = 0, press = "aim" },
      { t = 1, mode = "spring_arm" },
      { t = 2, mode = support.null },
    }
    assert.same({ "aim", "spring_arm", "aim" }, { frames[1].mode, game.at(frames, 1).mode, game.at(frames, 2).mode })
  end)

  it("changes the default mode, unless --mode is given", function()
    local take = support.take {
      duration = 2,
      { t = 1, default_mode = "spring_arm" },
      { t = 2, default_mode = support.null },
    }
    local frames = support.trace(take)
    assert.same({ "spring_arm", "follow" }, { game.at(frames, 1).mode, game.at(frames, 2).mode })
    assert.equal("odyssey", game.at(support.trace(take, { "--mode", "odyssey" }), 1).mode)
  end)

  it("starts a shake", function()
    local frames = support.trace { duration = 1, { t = 0.5, shake = "explosion" } }
    assert.same(frames[1].rot, game.at(frames, 0.45).rot)
    assert.not_same(frames[1].rot, game.at(frames, 0.7).rot)
  end)

  it("tilts the look without a key", function()
    assert.near(12, support.trace({ duration = 1, { t = 0.5, tilt = 12 } })[61].look[2], 1e-4)
  end)

  it("has an endless floor when it names no level", function()
    local frames = support.trace({ duration = 600, { t = 0, move = { 0, 1 }, press = "sprint" } }, { "--fps", "0.1" })
    assert.equal("walk", game.motions(frames))
    assert.near(-6.5 * 600, game.feet(frames)[3], 5)
  end)

  it("finds its level beside itself, from any folder", function()
    local folder = support.folder {
      ["levels/höhe 高.LUA"] = "return { solids = { { box = { 9, 1, 9 }, at = { 0, 2.5, 0 } } } }",
      ["takes/a b.JSONL"] = '{"mooncam_take":1,"duration":0,"level":"../levels/höhe 高.LUA"}',
    }
    assert.near(3, support.trace(folder .. "/takes/a b.JSONL", {}, { cwd = "/" })[1].subject[2], 1e-4)
  end)

  it("plays the same as people save it, or from a pipe", function()
    local clean = HEADER .. '{"t":0,"look":[10,0],"move":[0,1]}\n{"t":0.5,"look":[50,0],"press":"jump"}\n'
    local expected = run_text(clean)
    assert.equal(0, expected.status)
    for name, text in pairs {
      bom = "\xEF\xBB\xBF" .. clean,
      crlf = clean:gsub("\n", "\r\n"),
      blank_lines = "\n" .. clean:gsub("\n", "\n \t\n\n"),
      no_last_newline = clean:sub(1, -2),
      spaces = clean:gsub("[:,]", "%0 "),
      exponents = clean:gsub("0%.5", "5e-1"),
      escapes = clean:gsub("look", "l\\u006fok"),
      notes = clean:gsub('"duration"', '"game":"mine","note":"","map":"","duration"'),
    } do
      assert.equal(expected.stdout, run_text(text).stdout, name)
    end
    assert.equal(expected.stdout, support.mooncam({ "run", "-", "--trace", "-" }, { stdin = clean }).stdout)
  end)

  it("says when it was recorded with other mods or tuning, and plays on", function()
    local _, result = support.trace { duration = 0, mods = { gone = "0" }, tuning = { ["aim.fov"] = 30 } }
    assert.contains("the mod 'gone' is missing", result.stderr)
    assert.contains("'aim.fov'", result.stderr)
  end)

  it("keeps all 64 bits of its seed when it is recorded again", function()
    for _, seed in ipairs { 9007199254740991, "9007199254740993", "18446744073709551615" } do
      local take = support.file("take.jsonl", ('{"mooncam_take":1,"duration":0,"seed":"%s"}'):format(seed))
      local copy, picture = support.file "copy.jsonl", support.file "picture.png"
      local words = { "play", "--take", take, "--record", copy, "--screenshot", picture, "--size", "64x64" }
      local result = support.mooncam(words, { env = desktop.environment() })
      assert.equal(0, result.status, result.stderr)
      assert.equal(seed, support.from_json_lines(support.read(copy))[1].seed)
    end
  end)

  it("compares the tuning of a rule that shares its name with a mode", function()
    local take = support.take { duration = 0, tuning = { ["rules/lock_on.range"] = 5 } }
    assert.equal("", select(2, support.trace(take, { "--set", "rules/lock_on.range=5" })).stderr)
    local _, result = support.trace(take, { "--set", "rules/lock_on.range=6" })
    assert.contains("the tuning of 'rules/lock_on.range' has changed", result.stderr)
  end)
end)

describe("a broken take", function()
  local deep = ("["):rep(40) .. ("]"):rep(40)
  for name, case in pairs {
    ["is empty"] = { "", 1, "empty" },
    ["has no header"] = { '{"t":0}\n', 1, "header" },
    ["has no duration"] = { '{"mooncam_take":1}\n', 1, "duration" },
    ["is from a newer version"] = { '{"mooncam_take":2,"duration":1}\n', 1, "newer" },
    ["is longer than a day"] = { '{"mooncam_take":1,"duration":86401}\n', 1, "24 hours" },
    ["has a negative duration"] = { '{"mooncam_take":1,"duration":-1}\n', 1, "duration" },
    ["misspells a header's key"] = { '{"mooncam_take":1,"duration":1,"levle":"a.obj"}\n', 1, "did you mean 'level'" },
    ["misspells the header's mode"] = { '{"mooncam_take":1,"duration":1,"mdoe":"aim"}\n', 1, "did you mean 'mode'" },
    ["has a default_mode in its header"] = { '{"mooncam_take":1,"duration":1,"default_mode":"aim"}\n', 1, "'mode'" },
    ["misspells a key of the host's shake"] = {
      HEADER .. '{"t":0,"host":{"start_shake":{"name":"landing","scael":2}}}\n',
      2,
      "'start_shake' has no key 'scael' (did you mean 'scale'?)",
    },
    ["has a host's request with a blend in quotes"] = {
      HEADER .. '{"t":0,"host":{"request":{"mode":"aim","blend_in":"2"}}}\n',
      2,
      "'blend_in' must be a number",
    },
    ["has a host's shake in no known space"] = {
      HEADER .. '{"t":0,"host":{"start_shake":{"name":"landing","space":"wold"}}}\n',
      2,
      [['space' must be "camera", "world" or "rotation"]],
    },
    ["is UTF-16"] = { "\xFF\xFE" .. HEADER:gsub(".", "%0\0"), 1, "UTF-16" },
    ["is out of order"] = { HEADER .. '{"t":0.5}\n\n{"t":0.4}\n', 4, "out of order" },
    ["is cut short"] = { HEADER .. '{"t":0}\n{"t":0.5,"look":[1', 3, "cut short" },
    ["has a decimal comma"] = { HEADER .. '{"t":0,5}\n', 2, "decimal comma" },
    ["has a line with no time"] = { HEADER .. '{"move":[0,1]}\n', 2, "'t'" },
    ["has NaN"] = { HEADER .. '{"t":0,"look":[NaN,0]}\n', 2, "not JSON" },
    ["has a look of one number"] = { HEADER .. '{"t":0,"look":[1]}\n', 2, "[yaw, pitch]" },
    ["misspells a key"] = { HEADER .. '{"t":0,"mvoe":[0,1]}\n', 2, "did you mean 'move'" },
    ["has an unknown action"] = { HEADER .. '{"t":0,"press":"sprnt"}\n', 2, "did you mean 'sprint'" },
    ["has an unknown mode"] = { HEADER .. '{"t":0,"mode":"odysey"}\n', 2, "did you mean 'odyssey'" },
    ["has an unknown shake"] = { HEADER .. '{"t":0,"shake":"%s%n"}\n', 2, "no shake '%s%n'" },
    ["has an event with no type"] = { HEADER .. '{"t":0,"event":{}}\n', 2, "'type'" },
    ["teleports nowhere"] = { HEADER .. '{"t":0,"teleport":true}\n', 2, "'at'" },
    ["nests too deep"] = { HEADER .. '{"t":0,"facts":{"a":' .. deep .. "}}\n", 2, "deep" },
    ["has an endless line"] = { HEADER .. ("x"):rep(2 << 20), 2, "1 MiB" },
  } do
    it("gets file, line and cause before any frame when it " .. name, function()
      local result = run_text(case[1])
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.contains(("take.jsonl:%d: "):format(case[2]), result.stderr)
      assert.contains(case[3], result.stderr)
    end)
  end
end)

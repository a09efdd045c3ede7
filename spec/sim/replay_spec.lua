local Rig = require "support.rig"
local host = require "sim.host"
local support = require "support"

local vector = support.vector
local MILLIMETRE = 1e-3

local function replay(path, ...)
  return support.trace(path, { "--mod", host.mod(), ... })
end

local function command(name, path, ...)
  return support.mooncam { name, path, "--mod", host.mod(), ... }
end

local function assert_shows(view, frame)
  local where = ("at %.3f s"):format(view.t)
  assert.near(view.t, frame.t, 1e-5, where)
  assert.at_most(MILLIMETRE, vector.distance(view.arm, vector.sub(frame.eye, frame.subject)), where)
  assert.at_most(0.01, math.abs(vector.turn_between(view.rot[1], frame.rot[1])) + math.abs(view.fov - frame.fov), where)
  assert.near(view.aspect, frame.aspect, 1e-5, where)
  assert.near(view.first, host.seen(frame.events).first, 1e-4, where)
  assert.equal(view.mode, frame.mode, where)
end

local function assert_replays(path, views, ...)
  local frames, result = replay(path, "--fps", "game", ...)
  assert.equal(#views, #frames)
  for index, view in ipairs(views) do
    assert_shows(view, frames[index])
    assert.equal(view.cut, frames[index].cut)
  end
  return frames, result
end

local function level_with(more)
  local level = { spawn = { at = { 0, 0, 0 } }, solids = host.WALLS, npcs = { { at = { 0, 0, 2 }, name = "extra" } } }
  level.markers = more
  return support.level(level)
end

describe("A capture of a game with walls, a door, enemies, a trigger and a rail", function()
  for name, options in pairs {
    ["in uneven frames"] = {},
    ["with origin shifts"] = { shifts = true, seed = 2 },
    ["500 km out"] = { shifts = true, far = 500000, seed = 3 },
    ["in centimetres with Z up"] = { axes = host.UNREAL, shifts = true, seed = 4 },
    ["or with no solids at all"] = { solids = false, seed = 5 },
  } do
    it("replays to the game's own views " .. name, function()
      local path, views = host.play(options)
      local frames, result = assert_replays(path, views)
      assert.equal("", result.stderr)
      local modes = {}
      for index, frame in ipairs(frames) do
        modes[frame.mode] = true
        assert.near_vector(vector.add(views[index].feet, { options.far or 0, 0, 0 }), frame.subject, 1e-4)
        assert.same({ 3, false }, { host.seen(frame.events).pawns, host.seen(frame.events).has_own_facts })
      end
      assert.same({ follow = true, lock_on = true, placed = true, rail = true }, modes)
      local noises = support.events(frames, "noise")
      assert.equal(1, #noises)
      assert.near_vector({ 1 + (options.far or 0), 2, 3 }, noises[1].position, 1e-4)
    end)
  end

  it("is exact at the game's frames and smooth between them, at any rate", function()
    local path, views = host.play { fps = 30, shifts = true, seconds = 8 }
    local fast, slow = replay(path, "--fps", 90), replay(path, "--fps", 10)
    assert.equal(3 * #views - 2, #fast)
    for index, view in ipairs(views) do
      assert_shows(view, fast[3 * index - 2])
      if index % 3 == 1 then
        assert_shows(view, slow[index // 3 + 1])
      end
      local from, to = fast[3 * index - 2], fast[3 * index + 1]
      if to and not to.cut then
        assert.near_vector(vector.along(from.eye, vector.sub(to.eye, from.eye), 1 / 3), fast[3 * index - 1].eye, 1e-4)
      end
    end
    for _, frames in ipairs { fast, slow } do
      assert.equal(1, #support.events(frames, "noise"))
    end
  end)

  it("is scored at the game's own frames, alike with and without shifts", function()
    local function score(path)
      local result = command("score", path, "--json", "--tag", "enemy")
      assert.same({ 0, "" }, { result.status, (result.stderr:gsub("scoring take[^\n]*\n", "")) })
      return support.from_json(result.stdout)
    end
    local path = host.play { fps = 45, seconds = 8 }
    local still, shifted = score(path), score(host.play { fps = 45, seconds = 8, shifts = true })
    assert.near(still.mean_distance, shifted.mean_distance, 0.02)
    assert.near(still.roughness, shifted.roughness, 0.1 * still.roughness)
    assert.same({ still.clipped, still.tunnels }, { shifted.clipped, shifted.tunnels })
    assert.contains("8.0 s at 45 fps", command("score", path).stdout)
    assert.contains("8.0 s at 20 fps", command("score", path, "--fps", 20).stdout)
  end)

  it("can be checked and exported", function()
    local path = host.play { shifts = true, seconds = 3 }
    assert.equal(0, support.mooncam({ "check", host.mod(), "--take", path }).status)
    local export = support.file "run.glb"
    assert.equal(0, command("run", path, "--export", export).status)
    assert.equal("glTF", support.read(export):sub(1, 4))
  end)

  it("is recorded by the viewer with its meshes, less what the user overruled, beside an earlier one", function()
    local path, views = host.play { fps = 20, shifts = true, seconds = 3 }
    local saved = support.file "saved.jsonl"
    local function record(...)
      local result = support.mooncam({ "play", "--take", path, "--mod", host.mod(), "--record", saved,
        "--size", "64x64", "--screenshot", support.file "shot.png", ... }, { env = { DISPLAY = false }, timeout = 120 })
      assert.equal(0, result.status, result.stderr)
    end
    record()
    record("--aspect", "1.25")
    assert_replays((saved:gsub("saved", "saved-1")), views)
    assert.equal(1.25, replay(saved)[170].aspect)
  end)

  it("gives way to --set, --aspect and --mode", function()
    local path = host.play { fps = 30, seconds = 3 }
    local own = replay(path)
    assert.same({ 70, 0.8 }, { own[170].fov, own[170].aspect })
    local frames, result = replay(path, "--set", "follow.fov=50", "--aspect", "1.5")
    assert.same({ 50, 1.5 }, { frames[170].fov, frames[170].aspect })
    assert.contains("likely cause: --mode, --set or --aspect", result.stderr)
    assert.is_nil(result.stderr:find("follow.fov", 1, true))
    assert.equal("orbit", replay(path, "--mode", "orbit")[170].mode)
  end)
end)

describe("What a replay says of mods", function()
  local function said_without(mod, during)
    local path = support.file "capture.jsonl"
    local rig <close> = Rig { mods = { mod } }
    rig:capture(path)
    rig:run(0.1)
    if during then
      during(rig)
      rig:run(0.1)
    end
    return support.mooncam({ "run", path }).stderr
  end

  it("includes where the game had one that is missing", function()
    local mod = support.mod({ ["tuning.lua"] = "return {}" }, "mine")
    assert.contains(("the mod 'mine' is missing; give it with --mod '%s'"):format(mod), said_without(mod))
  end)

  it("blames tuning that came and went while the game ran", function()
    local mod, path = support.mod({ ["tuning.lua"] = "return {}" }, "mine"), support.file "capture.jsonl"
    local rig <close> = Rig { mods = { mod } }
    rig:capture(path)
    for _, tuning in ipairs { "{}", "{ camera = { pivot_height = 1 } }", "{}" } do
      support.write(mod .. "/tuning.lua", "return " .. tuning)
      rig:reload_mod "mine"
      rig:run(0.5)
    end
    assert.contains("the game's mods changed while it ran", support.mooncam({ "run", path, "--mod", mod }).stderr)
  end)

  it("leaves out one that stayed empty", function()
    local mod = support.folder()
    assert.is_nil(said_without(mod):find "differ")
    assert.contains("is missing", said_without(mod, function(rig)
      support.write(mod .. "/tuning.lua", "return {}")
      rig:reload_mod(mod:match "[^/]+$")
    end))
  end)
end)

describe("A level beside a capture", function()
  local RAIL = { tags = { "rail" }, path = { { -9, 2, 0 }, { -9, 2, -40 } } }

  local function rail_named(name)
    return { name = name, tags = RAIL.tags, path = RAIL.path }
  end

  it("doubles nothing that the capture has, and gives its other markers", function()
    local path, views = host.play { shifts = true, seconds = 8 }
    local level = support.level {
      spawn = { at = { 0, 0, 0 } },
      solids = { host.WALLS[1], { box = { 9, 9, 0.2 }, at = { 0, 2, -4 } } },
      npcs = { { at = { 0, 0, 2 } } },
      markers = { rail_named "avenue", rail_named "other" },
    }
    local frames, result = assert_replays(path, views, "--level", level)
    assert.same({ 3, 2 }, { host.seen(frames[9].events).pawns, host.seen(frames[9].events).rails })
    assert.contains("--level gives only its markers", result.stderr)
  end)

  it("stands in for a game's own collision, in its place after shifts", function()
    local function widest_and_said(...)
      local frames, result = replay(host.play { solids = "own", shifts = true, seconds = 5 }, "--fps", "game", ...)
      local widest = 0
      for _, frame in ipairs(frames) do
        assert.equal(3, host.seen(frame.events).pawns)
        widest = math.max(widest, math.abs(frame.eye[1]))
      end
      return widest, result.stderr
    end
    local in_the_open, said = widest_and_said()
    assert.contains("the game has its own collision", said)
    assert.at_least(2.6, in_the_open)
    local between_walls, departure = widest_and_said("--level", level_with())
    assert.at_most(2.5, between_walls)
    assert.contains("likely cause: the level stands in", departure)
  end)
end)

describe("A replay that departs from its game", function()
  it("says once where it begins to and where it is worst", function()
    local path = host.play { fps = 50, seconds = 3, solids = false }
    local nudge = support.file("nudge.lua", [[local mooncam = require "mooncam"
      return mooncam.layer { update = function(_, out, frame)
        out.right = math.max(0.25 - math.abs(frame.time - 0.02 - 2), 0)
      end }]])
    for _, name in ipairs { "run", "score" } do
      local result = command(name, path, "--mod", nudge, "--fps", 7)
      local said = "departs from the game's own eye at 1.760 s, and most at 2.000 s, by 0.250 m; likely cause: the mods"
      assert.equal(0, result.status)
      assert.contains(said, result.stderr)
      assert.equal(1, select(2, result.stderr:gsub("departs", "")))
    end
  end)

  it("blames a late start, and does not name the params that it replays", function()
    local _, result = replay((host.play { fps = 30, seconds = 3, from = 1.6 }))
    assert.contains("likely cause: the capture started late", result.stderr)
    assert.is_nil(result.stderr:find("fov", 1, true))
  end)
end)

describe("A damaged capture", function()
  local text, meshes

  setup(function()
    local path = host.play { fps = 10, seconds = 1 }
    text, meshes = support.read(path), support.read(path .. ".meshes")
  end)

  local function run(take, beside)
    return command("run", support.folder { ["a.jsonl"] = take, ["a.jsonl.meshes"] = beside } .. "/a.jsonl")
  end

  local function line_of(part)
    return select(2, text:sub(1, (text:find(part, 1, true))):gsub("\n", "")) + 1
  end

  it("plays its whole frames, wherever a crash cut it short", function()
    local random = support.random(8)
    for _ = 1, 8 do
      local part = text:sub(1, math.floor(random(#text / 2, #text)))
      local frames = select(2, (part .. "\n"):gsub('"look":[^\n]*}}\n', ""))
      local result = command("run", support.folder { ["a.jsonl"] = part, ["a.jsonl.meshes"] = meshes } .. "/a.jsonl",
        "--fps", "game")
      assert.equal(("played %d frames; --trace FILE writes them\n"):format(frames), result.stderr)
    end
  end)

  for cause, make in pairs {
    ["there is no such file"] = function() end,
    ["it is cut short"] = function(whole)
      return whole:sub(1, 40)
    end,
    ["not a capture's meshes"] = function(whole)
      return "x" .. whole
    end,
    ["vertex 0 is not finite"] = function(whole)
      return whole:sub(1, 16) .. string.pack("<f", math.huge) .. whole:sub(21)
    end,
  } do
    it("is refused when, of its meshes, " .. cause, function()
      local result = run(text, make(meshes))
      assert.equal(2, result.status)
      assert.contains(("a.jsonl:%d: "):format(line_of '"shape":"mesh"'), result.stderr)
      assert.contains("a.jsonl.meshes: ", result.stderr)
      assert.contains(cause, result.stderr)
    end)
  end

  for scene, cause in pairs {
    ['{"actors":[[77,0,0,0,0,0,0,0,0,0]]}'] = "there is no actor of index 77",
    ['{"bodies":[[4e9,0,0,0,0,0,0,1]]}'] = "the scene's 'bodies' must be a list of [index, x, y, z, qx",
    ['{"points":[[0,"head",0,0]]}'] = "the scene's 'points' must be a list of",
    ['{"remove_marker":9}'] = "there is no marker of index 9",
    ['{"actor":{"id":[0,1],"radius":1,"height":2}}'] = "the actor of index 0 is there already",
    ['{"actor":{"id":[99999999,1],"radius":1,"height":2}}'] = "the actor's 'id' must be an index from 0 to",
    ['{"body":{"id":[90,1],"shape":"mesh","mesh":[4294967295,3]}}'] = "this line needs 4294967298",
    ['{"body":{"id":[90,1],"shape":"ball"}}'] = [[the scene's 'shape' must be "box", "capsule" or "mesh"]],
    ['{"shfit":[1,2,3]}'] = "'scene' has no key 'shfit' (did you mean 'shift'?)",
  } do
    it("is refused at a line that has " .. scene, function()
      local result = run(text .. '{"t":9,"scene":' .. scene .. "}\n", meshes)
      assert.equal(2, result.status)
      assert.contains(("a.jsonl:%d: "):format(select(2, text:gsub("\n", "")) + 1), result.stderr)
      assert.contains(cause, result.stderr)
    end)
  end

  it("plays alike when a tool has spelt its JSON otherwise", function()
    local spaced = text:gsub(",", ", "):gsub("\n", "\r\n")
    local respelt = support.folder { ["a.jsonl"] = spaced, ["a.jsonl.meshes"] = meshes }
    local plain = support.folder { ["a.jsonl"] = text, ["a.jsonl.meshes"] = meshes }
    assert.same(replay(plain .. "/a.jsonl"), (replay(respelt .. "/a.jsonl")))
  end)

  it("is not made by an output that names its meshes", function()
    local path = support.folder { ["a.jsonl"] = text, ["a.jsonl.meshes"] = meshes } .. "/a.jsonl"
    local result = command("run", path, "--trace", path .. ".meshes")
    assert.contains("would replace a file that this run reads", result.stderr)
    assert.equal(meshes, support.read(path .. ".meshes"))
  end)
end)

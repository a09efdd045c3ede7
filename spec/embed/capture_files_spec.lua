-- What a game's library writes. How that replays is in capture_spec.lua.
local Rig = require "support.rig"
local api = require "native.api"
local environment = require "native.environment"
local lfs = require "lfs"
local support = require "support"

local TRIANGLE = { { 0, 0, 5 }, { 3, 0, 5 }, { 0, 2.5, 5 } }

local function lines_of(path)
  return support.from_json_lines(support.read(path))
end

-- The values of one field of `scene` or `host`, in order.
local function written(path, key, field)
  local values = {}
  for _, line in ipairs(lines_of(path)) do
    values[#values + 1] = (line[key] or {})[field]
  end
  return values
end

local function as_float(number)
  return (string.unpack("f", string.pack("f", number)))
end

local function size_of(path)
  return lfs.attributes(path, "size") or 0
end

local function captured(options)
  local rig, path = Rig(options), support.folder() .. "/run.jsonl"
  rig:capture(path)
  return rig, path
end

describe("A capture's scene", function()
  it("has only what changed, though the game gives everything in every frame", function()
    local rig <close>, path = captured()
    local still, still_body = rig:pawn({ 5, 0, 0 }, "still")
    local walker, walker_body = rig:pawn({ 9, 0, 0 }, "walker")
    rig:run(1, 4, function(time)
      for actor, x in pairs { [still] = 5, [walker] = 9 + time } do
        rig:move_actor(actor, { x, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 })
        rig:move_body(actor == still and still_body or walker_body, { x, 0.9, 0 }, { 0, 0, 0, 1 })
        rig:set_actor_point(actor, "head", { 0, 1.5, 0 })
        rig:set_actor_tags(actor, { "pawn" })
      end
      rig:set_param("third_person.fov", 70)
    end)
    local function at(index, x)
      return { index, x, 0, 0, 0, 0, 0, 0, 0, 0 }
    end
    assert.same({ { at(0, 5), at(1, 9.25) }, { at(1, 9.5) }, { at(1, 9.75) }, { at(1, 10) } },
      written(path, "scene", "actors"))
    assert.same({ { 1, 9.5, 0.9, 0, 0, 0, 0, 1 } }, written(path, "scene", "bodies")[1])
    assert.equal(3, #written(path, "scene", "bodies"))
    assert.same({ { { 0, "head", 0, 1.5, 0 }, { 1, "head", 0, 1.5, 0 } } }, written(path, "scene", "points"))
    assert.same({}, written(path, "scene", "actor_tags"))
    assert.same({ { ["third_person.fov"] = 70 } }, written(path, "host", "params"))
  end)

  it("has a shift of the origin, and nothing of what only went along", function()
    local rig <close>, path = captured()
    rig:pawn { 5.1, 0, 0 }
    rig:create_marker { kind = "pose", position = { 1, 2, 3 } }
    rig:step(0.25)
    local before = #lines_of(path)
    rig:shift_origin { -1000.3, 0, 0 }
    rig:step(0.25, { position = { -1000.3, 0, 0 } })
    local lines = lines_of(path)
    assert.equal(before + 2, #lines)
    assert.same({ { -1000.3, 0, 0 }, { 0, 0, 0 } }, { lines[#lines - 1].scene.shift, lines[#lines].at })
  end)

  it("has a mesh once, however many bodies use it and whenever they come", function()
    local rig <close>, path = captured()
    rig:step(0.1)
    assert.is_false(support.exists(path .. ".meshes"))
    local mesh = rig:create_mesh { vertices = TRIANGLE }
    for x = 1, 3 do
      rig:create_body { shape = "mesh", mesh = mesh, position = { 10 * x, 0, 0 } }
      rig:step(0.1)
    end
    assert.equal("mooncam meshes 1" .. string.pack("<fffffffff", 0, 0, 5, 3, 0, 5, 0, 2.5, 5),
      support.read(path .. ".meshes"))
    local bodies = written(path, "scene", "body")
    assert.same({ { 0, 3 }, { 0, 3 }, { 0, 3 } }, { bodies[1].mesh, bodies[2].mesh, bodies[3].mesh })
    rig:capture(path)
    assert.is_false(support.exists(path .. ".meshes"))
  end)

  it("has each float exactly, in few digits, and splits a list that is too long for a line", function()
    local rig <close>, path = captured()
    local random, given = support.random(21), {}
    for index = 1, 2500 do
      local numbers = {}
      for place = 1, 3 do
        numbers[place] = as_float(random(-1, 1) * 10 ^ random(-20, 6.4))
      end
      given[index] = index > 1 and numbers or { as_float(0.1), as_float(-123.456), 100000 }
      rig:create_actor { position = given[index] }
    end
    rig:step(0.1)
    assert.contains('"actors":[[0,0.1,-123.456,100000,', support.read(path))
    local count = 0
    for _, rows in ipairs(written(path, "scene", "actors")) do
      for _, row in ipairs(rows) do
        count = count + 1
        assert.same(given[count], { as_float(row[2]), as_float(row[3]), as_float(row[4]) })
      end
    end
    assert.equal(2500, count)
  end)

  it("has a marker as it is now, in metres, with vectors apart from lists", function()
    local rig <close> = Rig { runtime = { axes = { units_per_metre = 100 } } }
    local square = { { 0, 0, 0 }, { 400, 0, 0 }, { 400, 0, 400 }, { 0, 0, 400 } }
    rig:create_marker { kind = "path", points = square, closed = true, data = { extrude = 300, list = { 1, 2, 3 } } }
    rig:create_marker { kind = "path", points = square, data = { points = { { look = api.vector(100, 0, 0) } } } }
    rig:shift_origin { 0, 0, 800 }
    local path = support.file "run.jsonl"
    rig:capture(path)
    rig:step(0.1)
    local markers = written(path, "scene", "marker")
    assert.same({ extrude = 3, list = { 1, 2, 3 } }, markers[1].data)
    local x, y, z = string.unpack("<fff", support.read(path .. ".meshes"), 17 + 2 * 12)
    assert.near_vector({ 4, 0, 12 }, { x, y, z }, 1e-6)
    assert.same({ vec3 = { 1, 0, 8 } }, markers[2].data.points[1].look)
  end)

  it("keeps a marker whose data is too long for a line, and says what it left out", function()
    local rig <close>, path = captured()
    rig:create_marker { kind = "pose", name = "long", data = { text = ("x"):rep(1 << 20) } }
    rig:step(0.1)
    assert.contains("the data of the marker 'long' is over 1 MiB", rig:log())
    local marker = written(path, "scene", "marker")[1]
    assert.same({ "long" }, { marker.name, marker.data })
  end)

  it("never writes over a file of the user's that has the name of its meshes", function()
    local rig <close>, path = captured()
    support.write(path .. ".meshes", "my notes")
    rig:create_body { shape = "mesh", mesh = rig:create_mesh { vertices = TRIANGLE } }
    rig:step(0.1)
    assert.contains("a file of another kind has the name of its meshes", rig:log())
    rig.runtime:capture(rig.camera, path)
    assert.equal("my notes", support.read(path .. ".meshes"))
  end)
end)

describe("A capture with a limit", function()
  it("keeps its last two parts, each of which has the scene and replays", function()
    local rig <close>, path = captured { mode = "spring_arm" }
    local old, limit = path:gsub("jsonl$", "old.jsonl"), 100000
    rig:limit_capture(limit)
    rig:create_body { shape = "mesh", mesh = rig:create_mesh { vertices = TRIANGLE }, position = { -1, 0, -3.5 } }
    local most = 0
    local view = rig:run(40, 60, function()
      most = math.max(most, size_of(path) + size_of(old))
    end)
    assert.near(limit, most, 4000)
    assert.equal(4, #support.list(path:match ".*/"))
    local earlier, latest = lines_of(old)[1], lines_of(path)[1]
    assert.near(earlier.mooncam_capture.from + earlier.duration + 1 / 60, latest.mooncam_capture.from, 1e-6)
    assert.near(40 - 1 / 60, latest.mooncam_capture.from + latest.duration, 1e-6)
    assert.at_most(1.5, view.eye[3])
    for _, part in ipairs { old, path } do
      local frames = support.trace(part)
      assert.near_vector(view.eye, frames[#frames].eye, 0.001)
    end
  end)
end)

describe("A game that allows watching", function()
  local folder, path

  before_each(function()
    folder = support.folder()
    path = folder .. "/run.jsonl"
    environment.set("MOONCAM_WATCH", path)
  end)

  after_each(function()
    environment.set "MOONCAM_WATCH"
    environment.set "MOONCAM_WATCH_MOD"
  end)

  local function play(seconds)
    local rig <close> = Rig()
    rig:allow_watch()
    rig:run(seconds, 10)
  end

  it("is left alone without the variable, as is one that does not allow it", function()
    local rig <close> = Rig()
    rig:run(0.1)
    environment.set("MOONCAM_WATCH", "")
    rig:allow_watch()
    rig:run(0.1)
    assert.same({ {}, 1 }, { support.list(folder), #rig:mods() })
  end)

  it("captures, and takes tuning from a new folder after its own mods, even with reloading off", function()
    local tuning = "return { third_person = { fov = %d } }"
    local rig <close> = Rig { mode = "third_person", runtime = { reload = false },
      files = { ["tuning.lua"] = tuning:format(50) } }
    rig:allow_watch()
    assert.equal(50, rig:step(0.1).fov)
    assert.same({ name = "run.mod", path = folder .. "/run.mod", reloads = true }, written(path, "host", "mods")[1][2])
    support.write(folder .. "/run.mod/tuning.lua", tuning:format(95))
    support.wait_until("the game has the tuning", function()
      return rig:step(0.5).fov == 95
    end)
    assert.not_contains("warning", rig:log())
  end)

  it("takes a mod folder of the user's choice", function()
    environment.set("MOONCAM_WATCH_MOD", support.mod({}, "mine"))
    play(0.1)
    assert.equal("mine", written(path, "host", "mods")[1][1].name)
    assert.equal(1, #support.list(folder))
  end)

  it("keeps the run before, which may have crashed", function()
    for _, seconds in ipairs { 1.1, 2.1, 3.1 } do
      play(seconds)
    end
    assert.near(2, lines_of(folder .. "/run.old.jsonl")[1].duration, 1e-9)
    assert.near(3, lines_of(path)[1].duration, 1e-9)
  end)

  it("moves the watch to the camera that allows it last", function()
    local rig <close> = Rig()
    rig:allow_watch()
    rig:run(1.1, 10)
    assert(rig.runtime:allow_watch(assert(rig.runtime:create_camera {})))
    rig:run(1, 10)
    assert.near(1, lines_of(folder .. "/run.old.jsonl")[1].duration, 1e-9)
    assert.equal(1, #lines_of(path))
  end)

  for name, cause in pairs { ["run.jsonl"] = "it is a file of another kind", ["run.old.jsonl"] = "its old part" } do
    it("plays on, says why and loses nothing when " .. name .. " is a file of the user's", function()
      support.write(folder .. "/" .. name, "my notes")
      local rig <close> = Rig()
      assert.is_nil((rig.runtime:allow_watch(rig.camera)))
      rig:run(0.1)
      assert.contains(cause, rig:log())
      assert.equal("my notes", support.read(folder .. "/" .. name))
    end)
  end
end)

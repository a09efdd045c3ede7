local scene = require "sim.scene"
local support = require "support"

local CAMERA = { type = "perspective", perspective = { yfov = math.rad(35), znear = 0.1 } }

local function lines(positions, indices)
  return { positions = positions, indices = indices, mode = 1 }
end

describe("a mesh file's node", function()
  it("that is a camera is a pose with its name and fov", function()
    local node = { name = "Gate", camera = CAMERA, translation = { 1, 2, 3 }, scale = { 2, 3, 4 } }
    node.rotation = scene.rotation(40, -20, 5)
    local markers, _, messages = scene.inspect { node }
    local gate = markers.Gate
    assert.same({ "pose", { 1, 2, 3 }, { fov = 35 }, "" }, { gate.kind, gate.at, gate.values, messages })
    assert.near_vector({ 40, -20, 5 }, markers.Gate.turn, 0.01)
  end)

  it("that is a camera in a child, as older Blenders write it, is one pose with its parent's name", function()
    local markers = scene.inspect {
      {
        name = "Gate",
        rotation = scene.rotation(30, 80),
        extras = { track = 1, tags = "a" },
        { name = "Gate_Orientation", camera = CAMERA, rotation = scene.rotation(0, -90) },
      },
    }
    assert.same({ 1, { fov = 35, track = true }, "a" }, { markers.count, markers.Gate.values, markers.Gate.tags })
    assert.near_vector({ 30, -10, 0 }, markers.Gate.turn, 0.01)
  end)

  it("that is an empty named spawn, in any case, gives the start and its facing", function()
    local spawn = { name = "SPAWN", translation = { 7, 0, -9 }, rotation = scene.rotation(120) }
    local markers, frame = scene.inspect { spawn }
    assert.same({ 0, { 7, 0, -9 } }, { markers.count, frame.subject })
    assert.near_angle(120, frame.facing, 0.01)
  end)

  it("that is the only spawn may have Blender's number after its name, but of several such each is a pose", function()
    local copy = { name = "Spawn.001", translation = { 7, 0, -9 } }
    local markers, frame = scene.inspect { copy }
    assert.same({ 0, { 7, 0, -9 } }, { markers.count, frame.subject })
    markers, frame = scene.inspect { copy, { name = "Spawn", translation = { 2, 0, 3 } } }
    assert.same({ "pose", { 2, 0, 3 } }, { markers["Spawn.001"].kind, frame.subject })
    assert.equal(2, scene.inspect({ copy, { name = "Spawn.002" } }).count)
  end)

  it("that is an empty faces +Y in a file that has Z up", function()
    local floor = { mesh = scene.boxes { { -9, -9, -1 }, { 9, 9, 0 } } }
    local spawn = { name = "spawn", translation = { 1, 2, 0 }, rotation = scene.rotation(0, 0, 30) }
    local _, frame = scene.inspect({ floor = false, floor, spawn }, { "--z-up" })
    assert.near_vector({ 1, 0, -2 }, frame.subject, 1e-4)
    assert.near_angle(30, frame.facing, 0.01)
  end)

  it("that is a spawn over nothing gives way to a found one", function()
    local _, frame, messages = scene.inspect { { name = "spawn", translation = { 90, 0, 0 } } }
    assert.at_most(40, frame.subject[1])
    assert.contains("there is no floor under the spawn", messages)
  end)

  it("that is another empty is a pose, unless it is a bone, a light or only a group", function()
    local file = scene.build {
      { name = "Hip", { name = "Hip_end" } },
      { name = "Lamp", extensions = { KHR_lights_punctual = { light = 0 } } },
      { name = "Group", extras = { tags = { "a" } }, { name = "Look", extras = { tags = "b" } } },
      { name = "Door", extras = { locked = true }, { name = "Leaf", mesh = scene.block } },
    }
    file:add("skins", { joints = { 0 } })
    file.document.extensions = { KHR_lights_punctual = { lights = { { type = "point" } } } }
    local markers = scene.inspect(support.file("level.glb", file:glb()))
    assert.same({ 2, "a b", { locked = true } }, { markers.count, markers.Look.tags, markers.Door.values })
  end)

  for _, tag in ipairs { "camera_trigger", "confine", "volume" } do
    it(("that is tagged %s is a volume, which is not solid"):format(tag), function()
      local extras, turn = { tags = tag }, scene.rotation(25)
      local level = scene.file {
        { name = "Mesh", mesh = scene.block, translation = { 9, 0, 0 }, scale = { 2, 3, -4 }, extras = extras },
        { name = "Empty", translation = { -9, 1, 0 }, rotation = turn, scale = { 1, 2, 3 }, extras = extras },
      }
      local markers = scene.inspect(level)
      local mesh, empty = markers.Mesh, markers.Empty
      assert.same({ "volume", tag, { 9, 1.5, 0 }, { 4, 3, 8 } }, { mesh.kind, mesh.tags, mesh.at, mesh.size })
      assert.near_vector({ 2, 4, 6 }, empty.size, 1e-3)
      assert.near_vector({ 25, 0, 0 }, empty.turn, 0.01)
      assert.equal(0, (scene.height_at(level, 9, 0)))
    end)
  end

  it("that is parented to a volume stays solid", function()
    local level = scene.file { { extras = { tags = "confine" }, { name = "Crate", mesh = scene.block } } }
    assert.equal(1, (scene.height_at(level, 0, 0)))
  end)

  it("that is lines alone is a path, however its segments are ordered or split", function()
    local points = { { 0, 1, 0 }, { 2, 1, 0 }, { 4, 1, 0 }, { 6, 1, 0 }, { 4, 1, 0 } }
    local shuffled = lines(points, { 3, 4, 1, 0, 2, 1, 0, 1 })
    local ring = { { 0, 1, 0 }, { 4, 1, 0 }, { 4, 1, 4 }, { 0, 1, 4 } }
    local markers, _, messages = scene.inspect {
      { name = "Rail", mesh = shuffled, translation = { 0, 0, 5 }, extras = { tags = "rail" } },
      { name = "Ring", mesh = lines(ring, { 2, 3, 0, 3, 1, 2, 0, 1 }) },
    }
    local rail = markers.Rail
    assert.same({ "path", "rail", { 0, 1, 5 }, "" }, { rail.kind, rail.tags, rail.at, messages })
    assert.near(6, markers.Rail.length, 0.01)
    assert.same({ true }, { markers.Ring.closed, markers.Rail.closed })
    assert.at_least(0.5, markers.Ring.further[1])
  end)

  it("gives its other properties as data, whatever their types", function()
    local data = { text = "é\n", number = -2.5, flag = false, list = { 1, "two", { 3 } }, table = { deep = { true } } }
    assert.same(data, scene.inspect({ { name = "Note", extras = data } }).Note.values)
  end)

  it("has a word as `track` or `freeze` read as true or false, and other text left alone", function()
    local markers, _, messages = scene.inspect {
      { name = "A", extras = { track = "False", freeze = "1", note = "false" } },
      { name = "B", extras = { track = "yes", freeze = "0" } },
    }
    assert.same({ track = false, freeze = true, note = "false" }, markers.A.values)
    assert.same({ { track = true, freeze = false }, "" }, { markers.B.values, messages })
  end)

  local deep = { 1 }
  for _ = 1, 40 do
    deep = { deep }
  end
  local many = {}
  for index = 1, 100 do
    many[index] = "tag" .. index
  end
  local fork = lines({ { 0, 0, 0 }, { 5, 0, 0 }, { 6, 0, 0 }, { 5, 0, 1 } }, { 0, 1, 1, 2, 1, 3 })
  local ortho = { type = "orthographic", orthographic = { xmag = 1, ymag = 1, znear = 0, zfar = 9 } }

  for problem, case in pairs {
    ["a long name"] = { { name = "x" .. ("é"):rep(100) }, "is cut short" },
    ["tags that are no names"] = { { name = "X", extras = { tags = { 4 } } }, "must be a list of names" },
    ["a tag that is too long"] = { { name = "X", extras = { tags = ("t"):rep(200) } }, "loses the tag" },
    ["too many tags"] = { { name = "X", extras = { tags = many } }, "loses the tag 'tag41'" },
    ["a misspelt tag"] = { { name = "X", extras = { tags = "camera_triger" } }, "did you mean 'camera_trigger'" },
    ["a stock tag in another case"] = { { name = "X", extras = { tags = "Gravity" } }, "did you mean 'gravity'" },
    ["a stock tag as a property"] = { { name = "X", extras = { confine = true } }, 'did you mean tags = "confine"' },
    ["other text as a flag"] = { { name = "X", extras = { track = "never" } }, "needs true or false as its 'track'" },
    ["a misspelt `tags`"] = { { name = "X", extras = { Tag = "confine" } }, "did you mean 'tags'" },
    ["a property that nests too deep"] = { { name = "X", extras = { deep = deep } }, "loses its property 'deep'" },
    ["the tag rail but no lines"] = { { name = "X", extras = { tags = "rail" } }, "Loose Edges" },
    ["lines that fork"] = { { name = "X", mesh = fork }, "their longest run" },
    ["an orthographic lens"] = { { name = "X", camera = ortho }, "orthographic" },
    ["a volume with no height"] = { { name = "X", scale = { 1, 0, 1 }, extras = { tags = "volume" } }, "is flat" },
  } do
    it(("with %s is kept, with a warning"):format(problem), function()
      local markers, _, messages = scene.inspect { case[1] }
      assert.equal(1, markers.count)
      assert.contains(case[2], messages)
    end)
  end

  it("that is a camera is kept among more empties than a level may have", function()
    local nodes = {}
    for index = 1, 5000 do
      nodes[index] = { name = "Empty" .. index, extras = index % 2 == 0 and "not an object" or nil }
    end
    nodes[#nodes + 1] = { name = "Gate", camera = CAMERA }
    local markers, _, messages = scene.inspect(nodes)
    assert.same({ 4096, 35 }, { markers.count, markers.Gate.values.fov })
    assert.contains("some empties are left out", messages)
  end)
end)

describe("a Lua level's mesh", function()
  local function placed(more)
    local mesh = scene.file {
      { name = "spawn", translation = { 1, 0, 0 } },
      { name = "Gate", camera = CAMERA, translation = { 0, 1, -2 } },
      { name = "Zone", extras = { tags = "volume" } },
    }
    more.solids = { { mesh = mesh, at = { 10, 1, 0 }, yaw = 90, scale = 3 } }
    return scene.inspect(support.level(more))
  end

  it("moves, turns and scales its markers and its spawn", function()
    local markers, frame = placed {}
    assert.near_vector({ 4, 4, 0 }, markers.Gate.at, 1e-4)
    assert.near_vector({ 90, 0, 0 }, markers.Gate.turn, 1e-3)
    assert.near_vector({ 6, 6, 6 }, markers.Zone.size, 1e-4)
    assert.near_vector({ 10, 1, -3 }, frame.subject, 1e-4)
    assert.near_angle(90, frame.facing, 1e-3)
  end)

  it("gives way to the level's own spawn and names", function()
    local _, frame, messages = placed {
      spawn = { at = { 20, 1, 0 } },
      markers = {
        { name = "Gate", at = { 22, 3, 2 } },
        { box = { 4, 4, 4 }, at = { 20, 2, 0 }, tags = { "camera_trigger" }, data = { camera = "Gate" } },
      },
    }
    assert.same({ { 20, 1, 0 }, { 22, 3, 2 }, "" }, { frame.subject, frame.eye, messages })
  end)
end)

describe("a level from a mesh file", function()
  local function walk_ahead(level, seconds)
    local take = { duration = seconds, level = level, { t = 0, move = { 0, 1 } } }
    local frames, result = support.trace(take, { "--fps", "10" })
    assert.equal("", result.stderr)
    return frames
  end

  it("plays as Blender exported it, with its spawn, hedge, trigger, camera and rail", function()
    local court = support.shared_level "../assets/blender/court.glb"
    local frames = walk_ahead(court, 3.1)
    assert.same({ 4, 0, 2 }, frames[1].subject)
    assert.same({ "placed", { 9, 4, -3 }, 35 }, { frames[#frames].mode, frames[#frames].eye, frames[#frames].fov })
    assert.at_least(4.4, frames[1].eye[3]) -- behind the hedge
    assert.equal("path", scene.inspect(court).Dolly.kind)
  end)

  it("plays as the sample has it, up the steps' stand-in to a placed camera", function()
    local frames = walk_ahead(support.root .. "/samples/levels/cloister.glb", 6)
    assert.near(1, frames[#frames].subject[2], 1e-3)
    assert.near_vector({ 5.5, 3.4, -4 }, frames[#frames].eye, 1e-3)
  end)
end)

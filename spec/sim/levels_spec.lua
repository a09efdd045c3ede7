local game = require "sim.game"
local support = require "support"

local SQUARE = "v -5 1 -5\nv -5 1 5\nv 5 1 5\nv 5 1 -5\n"
local FLOOR = "{ box = { 20, 1, 20 }, at = { 0, -0.5, 0 } }"

local function run(path, arguments, duration)
  local take = support.take { duration = duration or 0.5, level = path }
  return support.mooncam { "run", take, "--trace", "-", table.unpack(arguments or {}) }
end

-- Where the character comes to rest with no input.
local function rest(path, arguments)
  local result = run(path, arguments)
  assert(result.status == 0, result.stderr)
  local frames = support.from_json_lines(result.stdout)
  assert.equal("walk", game.motions(frames))
  return game.feet(frames), result.stderr
end

-- Plays a level on the real clock. Gives the job, and a function that waits for a text in one of its streams.
local function watch(level, ...)
  local take = support.take { duration = 600, level = level }
  local job = support.start { support.command, "run", take, "--realtime", "--trace", "-", "--fps", "20", ... }
  return job, function(text, stream)
    support.wait_until(text, function()
      return job:output(stream):find(text, 1, true)
    end, 10)
  end
end

-- A closed box from its corners, wound to be seen from outside, or from inside.
local function obj_box(low, high, inside)
  local lines = {}
  for corner = 0, 7 do
    local function pick(axis)
      return (corner >> axis - 1 & 1 == 1 and high or low)[axis]
    end
    lines[#lines + 1] = ("v %g %g %g"):format(pick(1), pick(2), pick(3))
  end
  for _, face in ipairs {
    { 1, 5, 7, 3 },
    { 2, 4, 8, 6 },
    { 1, 2, 6, 5 },
    { 3, 7, 8, 4 },
    { 1, 3, 4, 2 },
    { 5, 6, 8, 7 },
  } do
    local second, fourth = face[inside and 4 or 2], face[inside and 2 or 4]
    lines[#lines + 1] = ("f %d %d %d %d"):format(face[1] - 9, second - 9, face[3] - 9, fourth - 9)
  end
  return table.concat(lines, "\n") .. "\n"
end

describe("a mesh level", function()
  it("starts the character on the middle of its floor", function()
    local feet, messages = rest(support.file("yard.obj", SQUARE .. "f 1 2 3 4\n"))
    assert.near_vector({ 0, 1, 0 }, feet, 1e-4)
    assert.equal("", messages)
  end)

  it("starts it inside a room, and on top of a block of the same shape", function()
    assert.near(0, rest(support.file("room.obj", obj_box({ -6, 0, -6 }, { 6, 4, 6 }, true)))[2], 1e-4)
    assert.near(4, rest(support.file("block.obj", obj_box({ -6, 0, -6 }, { 6, 4, 6 })))[2], 1e-4)
  end)

  it("starts it beside a house, not in it or on it, however wide the ground", function()
    local text = obj_box({ -900, -1, -900 }, { 900, 0, 900 }) .. obj_box({ -4, 0, -4 }, { 4, 3, 4 })
    for x = -20, 20, 4 do
      text = text .. obj_box({ x, 0, -20 }, { x + 1, 2, -19 }) .. obj_box({ x, 0, 19 }, { x + 1, 2, 20 })
    end
    local feet = rest(support.file("town.obj", text))
    assert.near(0, feet[2], 1e-3)
    assert.near(12, math.max(math.abs(feet[1]), math.abs(feet[3])), 7.7)
  end)

  it("is the same as people save it", function()
    local clean = SQUARE .. "f 1 2 3\nf 1 3 4\n"
    local expected = run(support.file("yard.obj", clean)).stdout
    for name, text in pairs {
      ["bom.obj"] = "\xEF\xBB\xBF" .. clean,
      ["crlf.obj"] = clean:gsub("\n", "\r\n"),
      ["indented.obj"] = clean:gsub("[^\n]+", "  %0 # a note\n"),
      ["no last newline.obj"] = clean:sub(1, -2),
      ["CAPITALS é 院.OBJ"] = clean,
      ["no materials.obj"] = "mtllib gone.mtl\nusemtl stone\n" .. clean,
      ["negative.obj"] = SQUARE .. "f -4 -3 -2\nf -4 -2 -1\n",
      ["lines.obj"] = clean .. "l 1 3\np 2\n",
      ["slivers.obj"] = clean .. "f 1 1 3\nf 2 2 2\n",
    } do
      assert.equal(expected, run(support.file(name, text)).stdout, name)
    end
  end)

  it("puts a glTF's nested, mirrored and instanced nodes in their places", function()
    local vertices = string.pack("<fffffffff", 0, 0, 0, 0, 0, 9, 9, 0, 0)
    local folder = support.folder {
      ["floor.bin"] = vertices,
      ["yard.gltf"] = [[{
        "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0, 2] }],
        "nodes": [{ "translation": [0, 1, 0], "children": [1] },
          { "translation": [0, 2, 0], "scale": [-1, 1, 1], "mesh": 0 }, { "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }], "images": [{ "uri": "gone.png" }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "uri": "floor.bin", "byteLength": 36 }]
      }]],
    }
    for x, height in pairs { [-2] = 3, [2] = 0 } do
      local frames = support.trace { duration = 1, level = folder .. "/yard.gltf", spawn = { x, 4, 2 } }
      assert.near_vector({ x, height, 2 }, game.feet(frames), 1e-4)
    end
  end)

  it("reads a glTF with a byte order mark, or whose buffer's name is percent-encoded as Blender writes it", function()
    local text = [[{
      "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
      "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
      "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
      "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "uri": "URI", "byteLength": 36 }]
    }]]
    for _, case in ipairs {
      { "", "my%20h%C3%B6fe/a%20b.bin", "my höfe/a b.bin" },
      { "", "100%25 é.bin", "100%25 é.bin" },
      { "\xEF\xBB\xBF", "floor.bin", "floor.bin" },
    } do
      local folder = support.folder {
        ["50%20/yard.gltf"] = case[1] .. text:gsub("URI", { URI = case[2] }),
        ["50%20/" .. case[3]] = string.pack("<fffffffff", 0, 2, 0, 0, 2, 9, 9, 2, 0),
      }
      assert.near(2, rest(folder .. "/50%20/yard.gltf")[2], 1e-4)
    end
  end)

  it("names the flag that mends it when it seems to be in centimetres or Z-up", function()
    local large = support.file("large.obj", obj_box({ -800, 100, -800 }, { 800, 400, 800 }, true))
    assert.contains("--scale 0.01", select(2, rest(large)))
    local feet, messages = rest(large, { "--scale", "0.01" })
    assert.same({ 1, "" }, { feet[2], messages })

    local sideways = support.file("sideways.obj", "v -5 -5 2\nv 5 -5 2\nv 5 5 2\nv -5 5 2\nf 1 2 3 4\n")
    assert.contains("--z-up", run(sideways).stderr)
    assert.near_vector({ 0, 2, 0 }, rest(sideways, { "--z-up" }), 1e-4)
  end)

  it("gives room to walk in each of the large levels", function()
    for _, name in ipairs { "dungeon.obj", "forest.obj", "nav_test.obj", "truck_town/town_model.gltf" } do
      local frames, result = support.trace {
        duration = 1,
        level = support.shared_level(name),
        { t = 0, move = { 0, 1 } },
      }
      assert.same({ "walk", "" }, { game.motions(frames), result.stderr }, name)
      assert.at_least(3, support.vector.distance(frames[1].subject, game.feet(frames)), name)
    end
  end)
end)

describe("a Lua level", function()
  it("sets the spawn and its yaw, which a take may override", function()
    local level = support.level { spawn = { at = { 1, 0, 2 }, yaw = 90 }, solids = { game.floor } }
    local frame = support.trace({ duration = 0, level = level })[1]
    assert.same({ { 1, 0, 2 }, { 90, 0 }, 90 }, { frame.subject, frame.look, frame.facing })
    frame = support.trace({ duration = 0, level = level, spawn = { 3, 0, 4 }, { t = 5, look = { 20, 0 } } })[1]
    assert.same({ { 3, 0, 4 }, { 20, 0 }, 20 }, { frame.subject, frame.look, frame.facing })
  end)

  it("gives each shape its full size about its centre", function()
    for shape, top in pairs { box = 3, cylinder = 3, sphere = 3, stairs = 2.5, ramp = 2 + 0.3 * (5 ^ 0.5 / 2 - 1) } do
      local solid = { [shape] = { 4, 2, 4 }, at = { 0, 2, 0 }, steps = shape == "stairs" and 4 or nil }
      local spawn = { 0, 4, shape == "stairs" and -0.5 or 0 }
      assert.near(top, game.feet(game.play { duration = 1, solids = { solid }, spawn = spawn })[2], 0.01, shape)
    end
  end)

  it("finds a mesh that is named as Windows allows, with backslashes and in another case", function()
    local folder = support.folder {
      ["Parts/Slab.obj"] = SQUARE .. "f 1 2 3 4\n",
      ["level.lua"] = [[return { solids = { { mesh = "parts\\SLAB.obj" } } }]],
    }
    assert.near(1, rest(folder .. "/level.lua")[2], 0.01)
  end)

  it("scales, turns and places a mesh from beside it", function()
    local folder = support.folder {
      ["parts/slab.obj"] = "v 0 1 0\nv 0 1 2\nv 2 1 2\nv 2 1 0\nf 1 2 3 4\n",
      ["level.lua"] = 'return { solids = { { mesh = "parts/slab.obj", scale = 3, yaw = 90, at = { 10, 1, 0 } } } }',
    }
    assert.near_vector({ 13, 4, -3 }, rest(folder .. "/level.lua"), 1e-4)
  end)

  it("may have a byte order mark and CRLF", function()
    assert.same({ 0, 0, 0 }, (rest(support.file("a.lua", "\xEF\xBB\xBFreturn {\r\nsolids = { " .. FLOOR .. " }\r\n}"))))
  end)

  it("warns of a spawn with nothing under it", function()
    local result = run(
      support.file("a.lua", "return {\nspawn = { at = { 50, 0, 0 } },\nsolids = { " .. FLOOR .. " } }")
    )
    assert.equal(0, result.status)
    assert.contains("a.lua:2: there is no floor under the spawn", result.stderr)
  end)

  it("warns of a take's spawn with no floor under it", function()
    local function messages(level, spawn)
      local take = support.take { duration = 0.1, level = level, spawn = spawn }
      return support.mooncam({ "run", take, "--trace", "-" }).stderr
    end
    local square = support.file("a.obj", SQUARE .. "f 1 2 3 4\nf 1 2\n")
    assert.equal("", messages(square, { 4, 1, 0 }))
    assert.contains("a.obj: there is no floor under the take's spawn", messages(square, { 6, 1, 0 }))
    assert.contains("a.lua: there is no floor under", messages(support.file("a.lua", "return {}"), { 0, 0, 0 }))
  end)

  it("reloads on save, and plays on through a broken save", function()
    local function floor_at(height)
      return (
        "return { spawn = { at = { 0, 0, 0 } }, solids = { { box = { 9, 1, 9 }, at = { 0, %g, 0 } } } }"
      ):format(height - 0.5)
    end
    local level = support.file("level.lua", floor_at(0))
    local job <close>, wait_for = watch(level)
    wait_for '"subject":[0,0,0]'
    support.write(level, floor_at(-1))
    wait_for '"subject":[0,-1,0]'
    support.write(level, "return {\n  solids = { { bax = 1 } } }")
    wait_for("level.lua:2: a solid has no key 'bax'", "stderr")
    support.write(level, floor_at(-2))
    wait_for '"subject":[0,-2,0]'
    local result = job:stop "INT"
    assert.equal(2, #support.events(support.from_json_lines(result.stdout), "reloaded"))
    assert.equal(1, select(2, result.stderr:gsub("bax", "")))
  end)

  local function with_trigger(ease)
    return ([[return { spawn = { at = { 0, 0, 0 } }, solids = { %s }, markers = {
      { name = "gate", at = { 5, 3, 5 } },
      { name = "porch", box = { 4, 4, 4 }, tags = { "camera_trigger" },
        data = { camera = "gate", time = 0.1, ease = %q } },
    } }]]):format(FLOOR, ease)
  end

  it("names a trigger with bad data, and uses it once that is mended", function()
    local level = support.file("level.lua", with_trigger "gentle")
    local job <close>, wait_for = watch(level)
    wait_for("porch", "stderr")
    support.write(level, (with_trigger("linear"):gsub("5, 3, 5", "6, 3, 6")))
    wait_for '"eye":[6,3,6]'
    local messages = job:stop("INT").stderr
    assert.is_nil(messages:find("placed.lua", 1, true), messages)
    assert.equal(1, select(2, messages:gsub("porch", "")))
  end)

  it("reloads the mod of a script that failed on the level as it was, and no other", function()
    local level = support.file("level.lua", ("return { solids = { %s } }"):format(FLOOR))
    local mod = support.mod {
      ["modes/gated.lua"] = [[
        local mooncam = require "mooncam"
        return mooncam.mode { update = function(_, cam) cam:place(mooncam.marker("gate").position) end }
      ]],
    }
    local job <close>, wait_for = watch(level, "--mod", mod, "--mode", "gated")
    wait_for("gated.lua:2", "stderr")
    support.write(level, (with_trigger("linear"):gsub("camera_trigger", "unused")))
    wait_for '"eye":[5,3,5]'
    assert.matches("reloaded [^\n]*gated.lua\n", job:stop("INT").stderr)
  end)

  local function on_mesh(name)
    return ("return { spawn = { at = { 0, 1, 0 } }, solids = { { mesh = %q } } }"):format(name)
  end

  local function square_at(height)
    return SQUARE:gsub(" 1 ", (" %d "):format(height)) .. "f 1 2 3 4\n"
  end

  it("reloads after one of its meshes has been renamed", function()
    local folder = support.folder { ["level.lua"] = on_mesh "old.obj", ["old.obj"] = square_at(1) }
    local _ <close>, wait_for = watch(folder .. "/level.lua")
    wait_for '"subject":[0,1,0]'
    support.remove(folder .. "/old.obj")
    support.write(folder .. "/new.obj", square_at(0))
    support.write(folder .. "/level.lua", on_mesh "new.obj")
    wait_for '"subject":[0,0,0]'
  end)

  it("reloads when a mesh that a broken save named is made, and then mended", function()
    local folder = support.folder { ["level.lua"] = on_mesh "old.obj", ["old.obj"] = square_at(1) }
    local _ <close>, wait_for = watch(folder .. "/level.lua")
    wait_for '"subject":[0,1,0]'
    support.write(folder .. "/level.lua", on_mesh "new.obj")
    wait_for("new.obj: cannot read the level", "stderr")
    support.write(folder .. "/new.obj", "v 0,5 0 0\n")
    wait_for("new.obj:1: a number has a decimal comma", "stderr")
    support.write(folder .. "/new.obj", square_at(0))
    wait_for '"subject":[0,0,0]'
  end)
end)

describe("a broken level", function()
  local function with(text)
    return "return {\n  solids = { " .. FLOOR .. " },\n  " .. text .. ",\n}"
  end
  local function solid(text)
    return "return { solids = {\n  " .. FLOOR .. ",\n  { " .. text .. " },\n} }"
  end

  for name, case in pairs {
    ["is an empty mesh"] = { "a.obj", "", "a.obj: ", "empty" },
    ["is not a mesh"] = { "a.glb", "hello, this is no model", "a.glb: ", "cannot read it as a mesh" },
    ["has a NaN vertex"] = { "a.obj", SQUARE .. "v nan 0 0\nf 1 2 5\n", "a.obj:5: ", "NaN" },
    ["has a vertex too large for a float"] = { "a.obj", SQUARE .. "v 1e99 0 0\nf 1 2 5\n", "a.obj:5: ", "infinite" },
    ["is an OBJ cut short in a face"] = { "a.obj", SQUARE .. "f 1 2 3\nf 1 3", "a.obj:6: ", "cut short" },
    ["has a decimal comma"] = { "a.obj", "v 0,5 0 0\n", "a.obj:1: ", "decimal comma" },
    ["names a vertex that is not there"] = { "a.obj", SQUARE .. "f 1 2 9\n", "a.obj:5: ", "only 4" },
    ["is a mesh in UTF-16"] = { "a.obj", "\xFF\xFE" .. SQUARE:gsub(".", "%0\0"), "a.obj:1: ", "UTF-16" },
    ["ends its lines with CR alone"] = { "a.obj", SQUARE:gsub("\n", "\r"), "a.obj:1: ", "carriage return" },
    ["is a glTF in UTF-16"] = { "a.gltf", "\xFF\xFE{\0}\0", "a.gltf:1: ", "UTF-16" },
    ["is a glTF that is not JSON"] = { "a.gltf", '{\n"asset": {},\n"scene": 0,5 }', "a.gltf:3: ", "not JSON" },
    ["is a GLB cut short"] = { "a.glb", string.pack("<c4I4I4", "glTF", 2, 900), "a.glb: ", "12 of its 900 bytes" },
    ["is an old GLB"] = { "a.glb", string.pack("<c4I4I4", "glTF", 1, 12), "a.glb: ", "export it as glTF 2.0" },
    ["has no floor"] = { "a.obj", "v 0 0 0\nv 0 9 0\nv 0 0 9\nf 1 2 3\n", "a.obj: ", "no floor" },
    ["has no solids"] = { "a.lua", "return { spawn = { at = { 0, 0, 0 } } }", "a.lua: ", "no floor" },
    ["is an empty script"] = { "a.lua", "", "a.lua:", "return" },
    ["has a syntax error"] = { "a.lua", "return {\n  solids = = {}\n}", "a.lua:2: ", "unexpected symbol" },
    ["never ends"] = { "a.lua", "\nwhile true do end", "a.lua:2: ", "an endless loop?" },
    ["misspells a key"] = { "a.lua", with "npc = {}", "a.lua:3: ", "did you mean 'npcs'" },
    ["has an NPC where a list is due"] = { "a.lua", with "npcs = { at = { 0, 0, 0 } }", "a.lua:3: ", "list" },
    ["has a path of one point"] = {
      "a.lua",
      with "markers = { { path = { { 0, 0, 0 } } } }",
      "a.lua:3: ",
      "2 or more",
    },
    ["has a solid with no shape"] = { "a.lua", solid "at = { 0, 0, 0 }", "a.lua:3: ", "exactly one of box" },
    ["has a negative size"] = { "a.lua", solid "box = { 1, -1, 1 }", "a.lua:3: ", "above 0" },
    ["has a size with a decimal comma"] = { "a.lua", solid "box = { 1, 0,5, 1 }", "a.lua:3: ", "decimal comma" },
    ["has a size that is NaN"] = { "a.lua", solid "box = { 1, 0 / 0, 1 }", "a.lua:", "finite" },
    ["has a tag where a list is due"] = { "a.lua", solid 'box = { 1, 1, 1 }, tags = "ice"', "a.lua:3: ", "list" },
    ["gives a ramp steps"] = { "a.lua", solid "ramp = { 1, 1, 1 }, steps = 3", "a.lua:3: ", "only for stairs" },
    ["gives a box a seed"] = { "a.lua", solid "box = { 1, 1, 1 }, seed = 3", "a.lua:3: ", "'seed' is only for a rock" },
    ["stands a box up"] = { "a.lua", solid "box = { 1, 1, 1 }, z_up = true", "a.lua:3: ", "'z_up' is only for a mesh" },
    ["closes a pose"] = { "a.lua", with "markers = { { closed = true } }", "a.lua:3: ", "'closed' is only for a path" },
    ["moves a path by `at`"] = {
      "a.lua",
      with "markers = { { path = { { 0, 0, 0 }, { 1, 0, 0 } }, at = { 0, 2, 0 } } }",
      "a.lua:3: ",
      "'at' is only for a pose or a volume",
    },
    ["names a missing mesh"] = { "a.lua", solid 'mesh = "gone.glb"', "a.lua:3: ", "gone.glb" },
  } do
    it("gets file, line and cause when it " .. name, function()
      local result = run(support.file(case[1], case[2]))
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.contains(case[3], result.stderr)
      assert.contains(case[4], result.stderr)
    end)
  end
end)

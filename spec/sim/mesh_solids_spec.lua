local scene = require "sim.scene"
local shapes = require "art.shapes"
local support = require "support"

local TALL = scene.boxes { { -1, 0, -1 }, { 1, 3, 1 } }
-- Two walls 2 m high with a gap at x = 0: apart, and joined by a sill whose corners they share.
local APART = scene.boxes({ { -2, 0, -1 }, { -1, 2, 1 } }, { { 1, 0, -1 }, { 2, 2, 1 } })
local JOINED =
  scene.boxes({ { -2, 0, -1 }, { -1, 2, 1 } }, { { 1, 0, -1 }, { 2, 2, 1 } }, { { -1, 0, -1 }, { 1, 0.5, 1 } })

local function assert_height(expected, nodes, x)
  local height, messages = scene.height_at(scene.file(nodes), x or 0, 0)
  assert.equal("", messages)
  assert.near(expected, height, 1e-3)
end

describe("a collision stand-in", function()
  for name, owner in pairs {
    ["Wall-colonly"] = "Wall",
    ["Wall_COLONLY"] = "Wall",
    ["Wall$convcolonly"] = "Wall",
    ["Wall-colonly.001"] = "Wall.001",
    ["Wall.002-colonly"] = "Wall.002",
    ["UCX_Wall"] = "Wall",
    ["UBX_Wall_00"] = "Wall",
    ["USP_Wall_01"] = "Wall_01",
    ["UCP_Wall_01_02.003"] = "Wall_01.003",
  } do
    it(("named %s collides in place of %s"):format(name, owner), function()
      assert_height(1, { { name = name, mesh = scene.block }, { name = owner, mesh = TALL } })
    end)
  end

  it("stands in for its parent, or else for the nearest mesh of its name, and for no other", function()
    local nodes = {
      { name = "Tree", mesh = TALL, { name = "Wall-colonly", mesh = scene.block } },
      { name = "Wall", mesh = TALL, translation = { 10, 0, 0 } },
      { name = "Wall", mesh = TALL, translation = { 20, 0, 0 } },
      { name = "UCX_Wall", mesh = scene.block, translation = { 20, 0, 0 } },
    }
    for x, height in pairs { [0] = 1, [10] = 3, [20] = 1 } do
      assert_height(height, nodes, x)
    end
  end)

  it("is made convex when its name asks, and by piece as Unreal does", function()
    for _, case in ipairs {
      { "A-colonly", JOINED, 0.5 },
      { "A-col", JOINED, 0.5 },
      { "A-convcol", JOINED, 2 },
      { "A-convcolonly", APART, 2 },
      { "UCX_A", JOINED, 2 },
      { "UCX_A", APART, 0 },
      { "UCX_A", shapes.part():sheet({ -2, 1, 2 }, { 4, 0, 0 }, { 0, 0, -4 }, 1), 1 },
    } do
      assert_height(case[3], { { name = case[1], mesh = case[2] } })
    end
  end)

  it("has the tags of its mesh, as a child has those of its parent", function()
    local passable = { tags = "passable" }
    assert_height(0, { { name = "A", mesh = TALL, extras = passable }, { name = "UCX_A", mesh = scene.block } })
    assert_height(0, { { name = "Group", extras = passable, { name = "Inner", { name = "A", mesh = TALL } } } })
  end)

  it("is left out with all else under a node named -noimp", function()
    assert_height(0, { { name = "Sketch-noimp", mesh = TALL, { name = "UCX_A", mesh = scene.block } } })
  end)
end)

describe("a repeated mesh", function()
  local function row(mesh, count, more)
    local nodes = {}
    for index = 1, count do
      nodes[index] = more and more(index) or {}
      nodes[index].mesh, nodes[index].translation = mesh, { 5 * (index - 1), 0, 0 }
    end
    return nodes
  end

  it("collides where each copy is, turned, scaled and mirrored", function()
    local shelf = scene.boxes { { 0.5, 0, -0.5 }, { 2, 1, 0.5 } }
    local scales = { { 1, 1, 1 }, { 1, 2, 1 }, { -1, 1, 1 } }
    local level = scene.file(row(shelf, 400, function(index)
      return { scale = scales[index % 3 + 1], rotation = scene.rotation(90 * index) }
    end))
    for _, case in ipairs { { 0, -1.5, 2 }, { 0, 1.5, 0 }, { 6.5, 0, 1 }, { 3.5, 0, 0 }, { 10, 1.5, 1 } } do
      assert.near(case[3], scene.height_at(level, case[1], case[2]), 1e-3)
    end
  end)

  -- 20,000 triangles, so that 2,000 copies are twice the limit of what a level may hold.
  local fine = shapes.part():sheet({ -2, 1, 2 }, { 4, 0, 0 }, { 0, 0, -4 }, 0.04)
  fine = { positions = fine.positions, indices = fine.indices }

  local function assert_held_once(level)
    local take = support.take { duration = 1, level = level, spawn = { 9995, 2, 0 } }
    assert.near(1, scene.height_at(level, 9995, 0), 1e-3)
    assert.equal(0, support.mooncam({ "score", take }).status)
  end

  it("is held once for all its nodes", function()
    assert_held_once(scene.file(row(fine, 2000, function(index)
      return { rotation = scene.rotation(index) }
    end)))
  end)

  it("is held once for all the solids of a Lua level", function()
    local mesh = scene.file { floor = false, { mesh = fine } }
    local solids = {}
    for index = 1, 2000 do
      solids[index] = { mesh = mesh, at = { 5 * (index - 1), 0, 0 } }
    end
    assert_held_once(support.level { solids = solids })
  end)

  it("is scored as one that is not repeated", function()
    local mod = support.mod {
      ["modes/blind.lua"] = [[
        local mooncam = require "mooncam"
        return mooncam.mode { guard = "lens", update = function(_, cam) cam:turn(0, 0) cam:boom(0, 0, 6) end }
      ]],
    }
    local function score(count)
      local level = scene.file(row(TALL, count, function()
        return { rotation = scene.rotation(30) }
      end))
      local take = support.take { duration = 4, level = level, spawn = { -3, 0, -3 }, { t = 0, move = { 1, 0 } } }
      local result = support.mooncam { "score", take, "--mod", mod, "--mode", "blind", "--json" }
      assert.equal("", result.stderr)
      return support.from_json(result.stdout)
    end
    local merged, shared = score(4), score(100)
    assert.at_least(20, merged.hidden_pct)
    assert.same({ merged.hidden_pct, 0 }, { shared.hidden_pct, shared.clipped })
  end)

  it("has the name and the tags of the node whose GPU instances it is", function()
    local file = scene.build {
      { name = "Tree", mesh = TALL },
      { name = "UCX_Tree", mesh = scene.block },
      { name = "Grass", mesh = scene.boxes { { 4, 0, -1 }, { 6, 2, 1 } }, extras = { tags = "passable" } },
    }
    local places = { attributes = { TRANSLATION = file:accessor { { 0, 0, 0 }, { 20, 0, 0 } } } }
    for index = 1, 3 do
      file.document.nodes[index].extensions = { EXT_mesh_gpu_instancing = places }
    end
    local level = support.file("level.glb", file:glb())
    for x, height in pairs { [0] = 1, [20] = 1, [25] = 0 } do
      assert.near(height, scene.height_at(level, x, 0), 1e-3)
    end
    assert.equal(0, scene.inspect(level).count)
  end)

  it("travels whole with the Lua solid that places it", function()
    local mesh = scene.file(row(scene.block, 100))
    local level = support.level { solids = { { mesh = mesh, travel = { by = { 0, 1, 0 }, time = 0.1, wait = 1.2 } } } }
    assert.near(2, scene.height_at(level, 300, 0), 1e-3)
  end)
end)

describe("a found spawn", function()
  it("has room for the camera behind it", function()
    -- Ribs at head height, which the player fits between and which do not shorten a walk.
    local nodes = { floor = false, { mesh = scene.boxes { { -12, -1, -12 }, { 12, 0, 12 } } } }
    for at = -7.5, 7.5, 1.5 do
      nodes[#nodes + 1] = { mesh = scene.boxes({ { at, 1.3, -7.5 }, { at + 0.1, 2.5, 7.5 } }) }
      nodes[#nodes + 1] = { mesh = scene.boxes({ { -7.5, 1.3, at }, { 7.5, 2.5, at + 0.1 } }) }
    end
    local _, frame = scene.inspect(nodes)
    -- Among the ribs there is 1.5 m at most. Beside them, the arm keeps a little short of its 3 m.
    assert.at_least(2.5, math.sqrt((frame.eye[1] - frame.subject[1]) ^ 2 + (frame.eye[3] - frame.subject[3]) ^ 2))
  end)

  it("stays in a room that is too small for that, rather than go on its roof", function()
    local boxes = { { { -1, -1, -1 }, { 1, 0, 1 } }, { { -1, 2.5, -1 }, { 1, 3, 1 } } }
    for _, side in ipairs { -1, 1 } do
      boxes[#boxes + 1] = { { side - 0.05, 0, -1 }, { side + 0.05, 2.5, 1 } }
      boxes[#boxes + 1] = { { -1, 0, side - 0.05 }, { 1, 2.5, side + 0.05 } }
    end
    local _, frame = scene.inspect { floor = false, { mesh = scene.boxes(table.unpack(boxes)) } }
    assert.near(0, frame.subject[2], 1e-3)
  end)
end)

describe("a level's side file", function()
  local function textured(height)
    local floor = scene.boxes { { -9, height - 1, -9 }, { 9, height, 9 } }
    floor.material = 0
    local file = scene.build { floor = false, { mesh = floor } }
    file:add("materials", { pbrMetallicRoughness = { baseColorTexture = file:texture { uri = "stone.png" } } })
    return file:gltf "level.bin"
  end

  local function watch(level)
    local take = support.take { duration = 600, level = level }
    local job = support.start { support.command, "run", take, "--realtime", "--trace", "-", "--fps", "20" }
    return job, function(text, count)
      support.wait_until(text, function()
        return select(2, (job:output() .. job:output "stderr"):gsub(text, "")) >= (count or 1)
      end, 10)
    end
  end

  it("reloads it when a buffer changes or is mended, and when a missing texture appears", function()
    local text, buffer = textured(0)
    local folder = support.folder { ["level.gltf"] = text, ["level.bin"] = buffer }
    local _ <close>, wait_for = watch(folder .. "/level.gltf")
    wait_for '"subject"'
    support.write(folder .. "/level.bin", (select(2, textured(-1))))
    wait_for '"subject":%[[^,]*,%-1,'
    support.write(folder .. "/stone.png", "not even a picture")
    wait_for("reloaded /", 2)
    support.write(folder .. "/level.bin", "cut")
    wait_for "level.gltf: "
    support.write(folder .. "/level.bin", (select(2, textured(-2))))
    wait_for '"subject":%[[^,]*,%-2,'
  end)

  it("reloads it when an OBJ's materials change", function()
    local obj = "mtllib a.mtl\nusemtl a\nv -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n"
    local folder = support.folder { ["a.obj"] = obj, ["a.mtl"] = "newmtl a\nKd 1 0 0\n" }
    local _ <close>, wait_for = watch(folder .. "/a.obj")
    wait_for '"subject"'
    support.write(folder .. "/a.mtl", "newmtl a\nKd 0 1 0\n")
    wait_for "reloaded /"
  end)

  it("is not opened by run or score when it is a texture #posix", function()
    local text, buffer = textured(0)
    local folder = support.folder { ["level.gltf"] = text, ["level.bin"] = buffer, ["stone.png"] = "x" }
    local take = support.take { duration = 0.1, level = folder .. "/level.gltf" }
    for _, command in ipairs { "run", "score" } do
      -- The leak checker cannot run under strace.
      local calls = support.run({
        "strace", "-E", "LSAN_OPTIONS=detect_leaks=0", "-e", "trace=open,openat", support.command, command, take,
      }).stderr
      assert.contains("level.bin", calls)
      assert.is_nil(calls:find("stone.png", 1, true))
    end
  end)
end)

describe("an FBX's declared unit", function()
  -- A square floor at a height of a tenth of its width, in raw numbers.
  local function floor(half, centimetres_in_unit)
    local text = ([[
; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UnitScaleFactor", "double", "Number", "",UNIT
  }
}
Objects: {
  Geometry: 1, "Geometry::Floor", "Mesh" {
    Vertices: *12 {
      a: -H,Y,-H,-H,Y,H,H,Y,H,H,Y,-H
    }
    PolygonVertexIndex: *4 {
      a: 0,1,2,-4
    }
  }
  Model: 2, "Model::Floor", "Mesh" {
    Version: 232
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
]]):gsub("%f[%w]%u+%f[%W]", { H = half, Y = half // 5, UNIT = centimetres_in_unit })
    return support.file("floor.fbx", text)
  end

  local function start_height(take, arguments)
    take.duration = 0
    local frames, result = support.trace(take, arguments)
    return frames[1].subject[2], result.stderr
  end

  it("applies unless a flag, a take or a Lua level gives a scale, even of 1", function()
    local level = floor(50, 10)
    assert.near(1, start_height { level = level }, 1e-4)
    assert.near(10, start_height({ level = level }, { "--scale", "1" }), 1e-4)
    assert.near(10, start_height { level = level, scale = 1 }, 1e-4)
    assert.near(1, start_height { level = { solids = { { mesh = level } } } }, 1e-4)
    assert.near(10, start_height { level = { solids = { { mesh = level, scale = 1 } } } }, 1e-4)
    assert.near(5, start_height { level = { solids = { { mesh = level, scale = 0.5 } } } }, 1e-4)
  end)

  it("is warned of in a Lua level when it changes the size, until the solid has a scale", function()
    local function messages(solid)
      return select(2, start_height { level = { solids = { solid } } })
    end
    assert.matches("floor.fbx: .* scaled by 0.1; .*'scale = 1'.*'scale = 0.1'", messages { mesh = floor(50, 10) })
    assert.equal("", messages { mesh = floor(50, 10), scale = 0.1 })
    assert.equal("", messages { mesh = floor(50, 100) })
  end)

  it("is kept apart from a scale of 1 in a take that is written", function()
    local level = floor(50, 10)
    for scale, arguments in pairs { [false] = {}, [1] = { "--scale", "1" } } do
      local folder = support.folder()
      local result = support.mooncam {
        "audit", level, "--walks", "1", "--keep-walks", "--output", folder, table.unpack(arguments),
      }
      local walk = assert(support.list(folder, "^walk")[1], result.stderr)
      assert.equal(scale, support.from_json(support.read(folder .. "/" .. walk):match "[^\n]*").scale or false)
    end
  end)

  it("gives way to the raw numbers, with a warning, when it leaves no room to stand", function()
    local height, messages = start_height { level = floor(10, 1) }
    assert.near(2, height, 1e-4)
    assert.contains("its raw numbers are used", messages)
  end)
end)

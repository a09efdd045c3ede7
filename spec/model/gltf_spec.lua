local models = require "model.models"
local support = require "support"

local function only_part(gltf, options)
  return models.load(gltf:save(), options).meshes[1].parts[1]
end

local function thrice(four)
  return table.move(four, 1, 4, 9, table.move(four, 1, 4, 5))
end

local function run(words)
  local result = support.run(words)
  assert(result.status == 0, result.stderr)
end

-- A 20 m square at y = 2, of 32 triangles.
local function grid_obj()
  local lines = { "vn 0 1 0" }
  for index = 0, 24 do
    lines[#lines + 1] = ("v %d 2 %d"):format(index // 5 * 5 - 10, index % 5 * 5 - 10)
    if index // 5 > 0 and index % 5 > 0 then
      lines[#lines + 1] = "f -7//1 -6//1 -1//1\nf -7//1 -1//1 -2//1"
    end
  end
  return support.file("grid.obj", table.concat(lines, "\n") .. "\n")
end

local function assert_is_grid(model)
  assert.near_vector({ -10, 2, -10, 10, 2, 10 }, models.bounds(model), 0.01)
  assert.near_vector({ 400, 0 }, models.areas(model), 0.2)
  assert.near_vector({ 0, 1, 0 }, { table.unpack(model.meshes[1].parts[1].normals, 1, 3) }, 0.02)
end

describe("a glTF's geometry", function()
  it("may be quantised and interleaved", function()
    local gltf = models.gltf()
    local view = gltf:view(string.pack("<hhhxxhhhxxhhh", -32768, 0, 0, 0, 32767, 0, 0, 0, -32767), 8)
    gltf.json.accessors[1] = { bufferView = view, componentType = 5122, type = "VEC3", count = 3, normalized = true }
    gltf.json.extensionsRequired = { "KHR_mesh_quantization" }
    assert.same({ -1, 0, 0, 0, 1, 0, 0, 0, -1 }, only_part(gltf).positions)
    gltf.json.accessors[1].normalized = nil
    assert.same({ -32768, 0, 0, 0, 32767, 0, 0, 0, -32767 }, only_part(gltf).positions)
  end)

  for _, flag in ipairs { "-kn", "-c", "-cc", "-cf" } do
    it("may be packed by gltfpack " .. flag, function()
      for _, name in ipairs { "/packed.glb", "/packed.gltf" } do
        local path = support.folder() .. name
        run { "gltfpack", "-i", grid_obj(), "-o", path, flag }
        assert_is_grid(models.load(path))
      end
    end)
  end

  it("may be compressed with Draco, and is refused when that is cut short", function()
    local packed = support.folder() .. "/grid.drc"
    run { "draco_encoder", "-i", grid_obj(), "-o", packed, "-qp", "14" }
    local gltf = models.gltf()
    gltf.json.accessors = { { componentType = 5126, type = "VEC3", count = 25 } }
    gltf.primitive.attributes.NORMAL = 0
    local draco = { bufferView = gltf:view(support.read(packed)), attributes = { POSITION = 0, NORMAL = 1 } }
    gltf.primitive.extensions = { KHR_draco_mesh_compression = draco }
    assert_is_grid(models.load(gltf:save()))
    gltf.json.bufferViews[2].byteLength = 30
    assert.contains("the Draco data of the mesh '' is damaged", models.try(gltf:save()).fault)
  end)

  it("takes a sparse accessor's values over its view's, or over zeros", function()
    local gltf = models.gltf()
    gltf.json.accessors[1].sparse = {
      count = 1,
      indices = { bufferView = gltf:view "\2", componentType = 5121 },
      values = { bufferView = gltf:view(string.pack("<fff", 7, 8, 9)) },
    }
    assert.same({ 0, 0, 0, 0, 0, 2, 7, 8, 9 }, only_part(gltf).positions)
    gltf.json.accessors[1].bufferView = nil
    assert.same({ 0, 0, 0, 0, 0, 0, 7, 8, 9 }, only_part(gltf).positions)
  end)

  it("has the morph weights of its node, or else of its mesh", function()
    local gltf = models.gltf()
    gltf.primitive.targets = { { POSITION = gltf:accessor("VEC3", "f", { 0, 4, 0, 0, 4, 0, 0, 4, 0 }) } }
    gltf.json.meshes[1].weights = { 0.25 }
    gltf.node.children = { gltf:add("nodes", { mesh = 0, weights = { 1 } }) }
    assert.same({ 0, 1, 0, 2, 4, 2 }, models.bounds(models.load(gltf:save())))
  end)

  it("has a node for each GPU instance, and holds their mesh once", function()
    local gltf = models.gltf()
    gltf.node.translation = { 0, 1, 0 }
    local attributes = {
      TRANSLATION = gltf:accessor("VEC3", "f", { 10, 0, 0, 100, 0, 0 }),
      ROTATION = gltf:accessor("VEC4", "b", { 0, 0, 0, 127, 0, 127, 0, 0 }, true),
      SCALE = gltf:accessor("VEC3", "f", { 1, 1, 1, 3, 3, 3 }),
    }
    gltf.node.extensions = { EXT_mesh_gpu_instancing = { attributes = attributes } }
    local model = models.load(gltf:save())
    assert.same({ 10, 1, -6, 100, 1, 2 }, models.bounds(model))
    assert.equal(1, #model.meshes)
  end)

  it("may be strips, fans and lines", function()
    for mode, expected in pairs {
      [1] = { lines = { 0, 1, 2, 3 } },
      [2] = { lines = { 0, 1, 1, 2, 2, 3, 3, 0 } },
      [3] = { lines = { 0, 1, 1, 2, 2, 3 } },
      [5] = { indices = { 0, 1, 2, 2, 1, 3 } },
      [6] = { indices = { 0, 1, 2, 0, 2, 3 } },
    } do
      local gltf = models.gltf()
      gltf.primitive.attributes.POSITION = gltf:accessor("VEC3", "B", { 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1 })
      gltf.primitive.mode = mode
      local part = only_part(gltf)
      assert.same(expected, { lines = part.lines, indices = part.indices })
    end
  end)

  it("may be in a data URI, or in a file that is named as on Windows", function()
    local gltf = models.gltf()
    local encoded = support.run({ "base64", "-w0", support.file("a.bin", gltf.bytes) }).stdout
    for _, uri in ipairs { "data:application/octet-stream;base64," .. encoded, "parts\\MY%20floor.bin" } do
      local folder = support.folder { ["a.gltf"] = gltf:text(uri), ["Parts/my floor.bin"] = gltf.bytes }
      assert.same({ 0, 0, 0, 2, 0, 2 }, models.bounds(models.load(folder .. "/a.gltf")))
    end
  end)

  it("names its side files even when one is missing", function()
    local gltf = models.gltf()
    gltf:add("images", { uri = "a%20b.png" })
    local folder = support.folder { ["a.gltf"] = gltf:text "gone.bin" }
    local result = models.try(folder .. "/a.gltf")
    assert.contains("gone.bin: cannot read the buffer", result.fault)
    assert.same({ folder .. "/gone.bin", folder .. "/a b.png" }, result.side_files)
  end)
end)

describe("a glTF's looks", function()
  it("are read from a material and its extensions", function()
    local gltf = models.gltf()
    gltf:add("images", { bufferView = gltf:view "PNG" })
    gltf:add("textures", { source = 0, sampler = gltf:add("samplers", { wrapT = 33648, magFilter = 9728 }) })
    local transform = { offset = { 10, 20 }, scale = { 2, 3 }, rotation = math.pi / 2, texCoord = 1 }
    local texture = { index = 0, extensions = { KHR_texture_transform = transform } }
    gltf.primitive.material = gltf:add("materials", {
      alphaMode = "MASK",
      alphaCutoff = 0.25,
      emissiveFactor = { 1, 0.5, 0 },
      extensions = {
        KHR_materials_pbrSpecularGlossiness = { diffuseFactor = { 0.5, 0, 1, 1 }, diffuseTexture = texture },
        KHR_materials_emissive_strength = { emissiveStrength = 4 },
        KHR_materials_unlit = { extras = 1 },
      },
    })
    gltf.primitive.attributes.TEXCOORD_1 = gltf:accessor("VEC2", "f", { 0, 0, 1, 0, 0, 1 })
    gltf.primitive.attributes.COLOR_0 = gltf:accessor("VEC3", "f", { 1, 0.5, 0, 0, 0, 0, 1, 1, 1 })
    local model = models.load(gltf:save())
    local material, part = model.materials[1], model.meshes[1].parts[1]
    assert.same({ { 0.5, 0, 1, 1 }, { 4, 2, 0 } }, { material.colour, material.emission })
    assert.same({ "cut_out", 0.25, true }, { material.alpha, material.cutoff, material.is_unlit })
    assert.same({ image = 0, wrap = { 0, 2 }, is_pixelated = true }, material.colour_texture)
    assert.equal("PNG", string.char(table.unpack(model.images[1].bytes)))
    assert.near_vector({ 10, 20, 10, 18, 13, 20 }, part.uvs, 1e-5)
    assert.same({ 255, 188, 0, 255 }, { table.unpack(part.colours, 1, 4) })

    model = models.load(gltf:save(), { wants = 0 })
    assert.same({}, { model.images[1].bytes, model.meshes[1].parts[1].uvs, model.meshes[1].parts[1].colours })
  end)

  it("may require extensions that are not read", function()
    local gltf = models.gltf()
    gltf.json.extensionsRequired =
      { "KHR_materials_sheen", "KHR_lights_punctual", "KHR_texture_basisu", "EXT_texture_webp" }
    assert.same({ 2, 0 }, models.areas(models.load(gltf:save())))
  end)
end)

describe("a glTF's nodes", function()
  it("have cameras, and extras over those of their meshes", function()
    local gltf = models.gltf()
    gltf.json.meshes[1].extras = { a = "mesh", b = "mesh" }
    gltf.node.extras = { b = "node" }
    local camera = gltf:add("cameras", { perspective = { yfov = math.rad(40) } })
    gltf.node.children = { gltf:add("nodes", { name = "caf\xE9", camera = camera }) }
    local model = models.load(gltf:save())
    assert.same({ a = "mesh", b = "node" }, models.node(model, "floor").properties)
    assert.near(40, models.node(model, "caf?").fov, 1e-4)
  end)

  it("are skinned by the four strongest joints, which need not be in the scene", function()
    local gltf = models.gltf()
    local joints = {}
    for index = 1, 5 do
      joints[index] = gltf:add("nodes", { name = "bone" .. index })
    end
    gltf.node.skin = gltf:add("skins", { joints = joints })
    for name, four in pairs {
      JOINTS_0 = { 0, 1, 2, 3 },
      WEIGHTS_0 = { 2, 1, 2, 2 },
      JOINTS_1 = { 4, 99, 0, 0 },
      WEIGHTS_1 = { 2, 0, 0, 0 },
    } do
      gltf.primitive.attributes[name] = gltf:accessor("VEC4", "B", thrice(four))
    end
    local model = models.load(gltf:save())
    local part = model.meshes[1].parts[1]
    assert.same({ 0, 4, 2, 3 }, { table.unpack(part.joints, 1, 4) })
    assert.same({ 0.25, 0.25, 0.25, 0.25 }, { table.unpack(part.weights, 1, 4) })
    local last = model.nodes[model.skins[1].joints[5] + 1]
    assert.same({ "bone5", true }, { last.name, last.is_joint })
  end)

  it("have clips that start at 0, with splines resampled", function()
    local gltf = models.gltf()
    -- x = t^3 over half a second, which a cubic follows exactly.
    local output = gltf:accessor("VEC3", "f", { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.75, 0, 0, 0.125, 0, 0, 0, 0, 0 })
    local input = gltf:accessor("SCALAR", "f", { 1, 1.5 })
    gltf:add("animations", {
      samplers = { { input = input, output = output, interpolation = "CUBICSPLINE" } },
      channels = { { sampler = 0, target = { node = 0, path = "translation" } } },
    })
    local clip = models.load(gltf:save()).clips[1]
    assert.same({ 0.5, 31 }, { clip.duration, #clip.channels[1].times })
    for key, time in ipairs(clip.channels[1].times) do
      assert.near(time ^ 3, clip.channels[1].values[4 * key - 3], 1e-6)
    end
  end)
end)

describe("a glTF 1.0", function()
  local function with_nodes(nodes)
    local text = [[{ "asset": { "version": "1.0" }, "scene": "s", "scenes": { "s": { "nodes": ["n0"] } },
      "nodes": { %s },
      "meshes": { "m": { "primitives": [{ "attributes": { "POSITION": "a" }, "mode": 4 }] } },
      "accessors": { "a": { "bufferView": "v", "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3" } },
      "bufferViews": { "v": { "buffer": "b", "byteOffset": 0, "byteLength": 36 } },
      "buffers": { "b": { "uri": "a.bin", "byteLength": 36 } } }]]
    return support.folder { ["a.gltf"] = text:format(nodes), ["a.bin"] = models.gltf().bytes } .. "/a.gltf"
  end

  it("opens, unless its nodes make a cycle", function()
    assert.same({ 2, 0 }, models.areas(models.load(with_nodes '"n0": { "meshes": ["m"] }')))
    assert.contains("nest more than 1024 deep", models.try(with_nodes '"n0": { "children": ["n0"] }').fault)
  end)
end)

describe("a glTF that bends the format", function()
  it("has a copy of a node, with its children, under each of its parents", function()
    local gltf = models.gltf()
    local shared = gltf:add("nodes", { children = { 0 } })
    gltf.json.scenes[1].nodes = {
      gltf:add("nodes", { children = { shared } }),
      gltf:add("nodes", { children = { shared }, translation = { 10, 0, 0 } }),
    }
    local model = models.load(gltf:save())
    assert.same({ 4, 0 }, models.areas(model))
    assert.same({ 0, 0, 0, 12, 0, 2 }, models.bounds(model))
    assert.equal(1, #model.meshes)
  end)

  it("may have null for a number", function()
    local gltf = models.gltf()
    local null = require("dkjson").null
    gltf.primitive.mode, gltf.json.accessors[1].byteOffset, gltf.json.bufferViews[1].byteStride = null, null, null
    assert.same({ 2, 0 }, models.areas(models.load(gltf:save())))
  end)

  for message, spoil in pairs {
    ["is not there is left out: 2 of 3"] = function(gltf)
      gltf.primitive.indices = gltf:accessor("SCALAR", "H", { 0, 1, 3, 0, 1, 2, 9, 1, 2 })
    end,
    ["has 3 vertices, but 1 of NORMAL, so normals are left out"] = function(gltf)
      gltf.primitive.attributes.NORMAL = gltf:accessor("VEC3", "f", { 0, 1, 0 })
    end,
    ["so vertex colours are left out"] = function(gltf)
      gltf.primitive.attributes.COLOR_0 = gltf:accessor("SCALAR", "f", { 0, 1, 0 })
    end,
    ["names textures[4], but there are only 0, so a texture is left out"] = function(gltf)
      gltf:add("materials", { emissiveTexture = { index = 4 } })
    end,
    ["so an image is left out"] = function(gltf)
      gltf:add("images", { bufferView = 9 })
    end,
    ["has the unknown mode 9"] = function(gltf)
      table.insert(gltf.json.meshes[1].primitives, { attributes = gltf.primitive.attributes, mode = 9 })
    end,
  } do
    it("keeps its shape, and warns: " .. message, function()
      local gltf = models.gltf()
      spoil(gltf)
      local model = models.load(gltf:save())
      assert.same({ 2, 0 }, models.areas(model))
      assert.equal(1, #model.warnings)
      assert.contains(message, model.warnings[1])
    end)
  end

  it("has its warnings printed under its name", function()
    local gltf = models.gltf()
    gltf.primitive.indices = gltf:accessor("SCALAR", "H", { 0, 1, 2, 0, 1, 3 })
    local _, result = support.trace { duration = 0, level = gltf:save() }
    assert.contains("model.glb: a face that names a vertex that is not there is left out", result.stderr)
  end)
end)

describe("a glTF that breaks the format, but that version 1.0 opens", function()
  it("opens with a warning, and takes a negative offset as 0", function()
    local gltf = models.gltf()
    gltf.node.translation = { 0, 3, 0 }
    gltf.json.bufferViews[1].byteOffset, gltf.json.accessors[1].byteOffset = -4, -1
    local frames, result = support.trace { duration = 1, level = gltf:save(), spawn = { 0.5, 4, 0.5 } }
    assert.near(3, frames[#frames].subject[2], 0.01)
    assert.contains("'byteOffset' is not a whole number", result.stderr)
  end)
end)

describe("a broken glTF", function()
  local function chain(gltf, length, copies)
    for index = 1, length do
      gltf.json.nodes[index].children = copies == 2 and { index, index } or { index }
      gltf:add("nodes", { mesh = 0 })
    end
  end

  for message, spoil in pairs {
    ["requires the glTF extension ACME_voxels"] = function(gltf)
      gltf.json.extensionsRequired = { "ACME_voxels" }
    end,
    ["nest more than 1024 deep"] = function(gltf)
      chain(gltf, 20000)
    end,
    ["more than one parent, and make over 20000 copies"] = function(gltf)
      chain(gltf, 40, 2)
    end,
    ["nodes[0] is its own ancestor"] = function(gltf)
      gltf.node.children = { 0 }
    end,
    ["names meshes[7], but there are only 1"] = function(gltf)
      gltf.node.mesh = 7
    end,
    ["accessors[0] does not fit"] = function(gltf)
      gltf.json.accessors[1].byteOffset = 4
    end,
    ["'byteLength' must be a whole number"] = function(gltf)
      gltf.json.bufferViews[1].byteLength = -4
    end,
    ["buffers[0] is cut short"] = function(gltf)
      gltf.json.bufferViews[1].byteLength = 40
    end,
    ["each face names a vertex that is not there"] = function(gltf)
      gltf.primitive.indices = gltf:accessor("SCALAR", "H", { 0, 1, 3 })
    end,
    ["has 3 vertices, but 1 of POSITION"] = function(gltf)
      gltf.primitive.targets = { { POSITION = gltf:accessor("VEC3", "f", { 0, 1, 0 }) } }
      gltf.node.weights = { 1 }
    end,
    ["vertex 0 of the mesh '' is NaN"] = function(gltf)
      gltf.bytes = string.pack("<f", 0 / 0) .. gltf.bytes:sub(5)
    end,
    ["the transform of the node 'floor' is NaN or infinite"] = function(gltf)
      gltf.node.scale = { 1e39, 1, 1 }
    end,
    ["would unpack to over 1024 times"] = function(gltf)
      gltf.json.accessors[1] = { componentType = 5126, type = "VEC3", count = 50000000 }
    end,
    ["meshopt data of bufferViews[0] is damaged"] = function(gltf)
      local packed = { buffer = 0, byteLength = 36, byteStride = 12, count = 3, mode = "ATTRIBUTES" }
      gltf.json.bufferViews[1].extensions = { EXT_meshopt_compression = packed }
    end,
    ["names a joint that its skin lacks"] = function(gltf)
      local ones = gltf:accessor("VEC4", "B", thrice { 1, 1, 1, 1 })
      gltf.primitive.attributes.JOINTS_0, gltf.primitive.attributes.WEIGHTS_0 = ones, ones
      gltf.node.skin = gltf:add("skins", { joints = { 0 } })
    end,
  } do
    it("is refused with: " .. message, function()
      local gltf = models.gltf()
      spoil(gltf)
      assert.contains(message, models.try(gltf:save()).fault)
    end)
  end
end)

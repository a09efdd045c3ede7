local models = require "model.models"
local support = require "support"

local SLOPE = models.fbx_geometry(2, { { 0, 0, 0 }, { 100, 0, 0 }, { 0, 200, 300 } })
  .. models.fbx_model(1, "a", "Mesh")
local INCHES_Z_UP = { UnitScaleFactor = 2.54, UpAxis = 2, FrontAxis = 1, FrontAxisSign = -1 }

local function bounds(settings, options)
  return models.bounds(models.load(models.fbx(SLOPE, { { 1, 0 }, { 2, 1 } }, settings), options))
end

describe("an FBX", function()
  it("is in the unit and axes that it declares", function()
    assert.near_vector({ 0, 0, 0, 1, 2, 3 }, bounds { UnitScaleFactor = 1 }, 1e-5)
    assert.near_vector({ 0, 0, -5.08, 2.54, 7.62, 0 }, bounds(INCHES_Z_UP), 1e-5)
    assert.near_vector({ 0, 0, -2, 1, 3, 0 }, bounds { UnitScaleFactor = 1, UpAxis = 2 }, 1e-5)
  end)

  it("is in its raw numbers once a scale or an up axis is given", function()
    assert.near_vector({ 0, 0, 0, 100, 200, 300 }, bounds(INCHES_Z_UP, { scale = 1 }), 1e-5)
    assert.near_vector({ 0, 0, -200, 100, 300, 0 }, bounds(INCHES_Z_UP, { z_up = true }), 1e-5)
    assert.near_vector({ 0, 0, -2, 1, 3, 0 }, bounds(INCHES_Z_UP, { scale = 0.01, z_up = true }), 1e-5)
  end)

  it("has user properties, and cameras that look along their -Z", function()
    local camera = models.fbx_model(
      1,
      "gate",
      "Camera",
      'P: "tags", "KString", "", "U", "a,b"\nP: "time", "double", "Number", "U",0.1\nP: "InheritType", "enum", "", "",1'
    ) .. [[NodeAttribute: 2, "NodeAttribute::", "Camera" {
      Properties70: {
        P: "FieldOfView", "FieldOfView", "", "A",90
        P: "AspectWidth", "double", "Number", "",200
        P: "AspectHeight", "double", "Number", "",100
      }
    }
    ]]
    local node = models.node(models.load(models.fbx(camera, { { 1, 0 }, { 2, 1 } })), "gate")
    assert.same({ tags = "a,b", time = 0.1 }, node.properties)
    assert.near(math.deg(2 * math.atan(0.5)), node.fov, 1e-3)
    assert.near_vector({ -1, 0, 0 }, { table.unpack(node.world, 9, 11) }, 1e-6) -- an FBX camera looks along +X
  end)

  it("has embedded textures", function()
    local looks = [[Material: 3, "Material::stone", "" {
      ShadingModel: "phong"
    }
    Texture: 4, "Texture::", "" {
      RelativeFilename: "stone.png"
    }
    Video: 5, "Video::", "Clip" {
      RelativeFilename: "stone.png"
      Content: , "UE5H"
    }
    ]]
    local links = { { 1, 0 }, { 2, 1 }, { 3, 1 }, { 4, 3, "DiffuseColor" }, { 5, 4 } }
    local layer = [[LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement: {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
    Vertices]]
    local model = models.load(models.fbx(SLOPE:gsub("Vertices", layer) .. looks, links))
    local image = model.images[model.materials[1].colour_texture.image + 1]
    assert.same({ "PNG", {} }, { string.char(table.unpack(image.bytes)), model.side_files })
  end)

  it("has skins and clips", function()
    local rig = models.fbx_model(3, "hip", "LimbNode")
      .. [[Deformer: 4, "Deformer::", "Skin" {
    }
    Deformer: 5, "SubDeformer::", "Cluster" {
      Indexes: *3 { a: 0,1,2 }
      Weights: *3 { a: 1,1,0.5 }
      Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,-7,0,1 }
      TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,7,0,1 }
    }
    AnimationStack: 6, "AnimStack::walk", "" {
    }
    AnimationLayer: 7, "AnimLayer::", "" {
    }
    AnimationCurveNode: 8, "AnimCurveNode::T", "" {
    }
    AnimationCurve: 9, "AnimCurve::", "" {
      KeyTime: *2 { a: 0,92372316000 }
      KeyValueFloat: *2 { a: 0,5 }
    }
    ]]
    local links = { { 1, 0 }, { 2, 1 }, { 3, 0 }, { 4, 2 }, { 5, 4 }, { 3, 5 }, { 7, 6 }, { 8, 7 } }
    table.move({ { 8, 3, "Lcl Translation" }, { 9, 8, "d|Y" } }, 1, 2, #links + 1, links)
    local model = models.load(models.fbx(SLOPE .. rig:gsub(" }", "\n}"), links))
    local skin, clip = model.skins[models.node(model, "a").skin + 1], model.clips[1]
    assert.same({ "hip", -7 }, { model.nodes[skin.joints[1] + 1].name, skin.inverse_binds[14] })
    assert.same({ 1, 0, 0, 0 }, { table.unpack(model.meshes[1].parts[1].weights, 9, 12) })
    assert.same({ "walk", 2, skin.joints[1] }, { clip.name, clip.duration, clip.channels[1].node })
    assert.same({ 0, 0, 0, 0, 0, 5, 0, 0 }, clip.channels[1].values)
  end)

  it("is refused, as text or binary, when its nodes make a long chain or multiply", function()
    for message, shape in pairs { ["nest more than 1024 deep"] = { 20000, 1 }, ["more than one parent"] = { 40, 2 } } do
      local objects, links, records = {}, {}, { "Kaydara FBX Binary  \0" }
      for id = 1, shape[1] do
        objects[id] = models.fbx_model(id, "n", "Null")
        records[#records + 1] = "\5ModelL" .. string.pack("<i8", id)
        for _ = 1, shape[2] do
          links[#links + 1] = { id, id - 1 }
          records[#records + 1] = string.pack("<s1c1s4c1i8c1i8", "C", "S", "OO", "L", id, "L", id - 1)
        end
      end
      assert.contains(message, models.try(models.fbx(table.concat(objects), links)).fault)
      assert.contains(message, models.try(support.file("a.fbx", table.concat(records))).fault)
    end
  end)
end)

describe("another format that assimp knows", function()
  it("opens", function()
    local text = "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 2\nvertex 2 0 0\nendloop\n"
    assert.same({ 2, 0 }, models.areas(models.load(support.file("a.stl", text .. "endfacet\nendsolid a\n"))))
  end)
end)

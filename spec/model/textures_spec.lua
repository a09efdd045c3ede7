local models = require "model.models"
local support = require "support"

local OBJ = "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 0 1\nusemtl a\nf 1 2 3\n"

describe("a texture's file", function()
  for written, found in pairs {
    ['"my wall.png"'] = "my wall.png",
    ["my%20wall.png"] = "my wall.png",
    ["file:///C:/art/my%20wall.png"] = "my wall.png",
    ["C:\\art\\my wall.png"] = "my wall.png",
    ["C:\\art\\maps\\stone.png"] = "Maps/STONE.PNG",
    ["//Maps/STONE.PNG"] = "Maps/STONE.PNG", -- as Blender writes a relative path
    ["elsewhere/stone.png"] = "stone.png",
    ["elsewhere/lost.png"] = "elsewhere/lost.png",
  } do
    it(("that an MTL or a glTF names as %s is %s"):format(written, found), function()
      local gltf = models.gltf()
      gltf:add("images", { uri = written })
      local folder = support.folder {
        ["m.obj"] = OBJ,
        ["m.mtl"] = "newmtl a\nmap_Kd " .. written,
        ["m.glb"] = gltf:glb(),
        ["my wall.png"] = "",
        ["stone.png"] = "",
        ["Maps/STONE.PNG"] = "",
      }
      for _, file in ipairs { "/m.obj", "/m.glb" } do
        assert.equal(folder .. "/" .. found, models.load(folder .. file).images[1].path)
      end
    end)
  end
end)

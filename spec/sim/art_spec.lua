local support = require "support"

describe("the sample art", function()
  it("is what its script makes", function()
    local folder = support.folder { ["levels/old"] = "", ["characters/old"] = "" }
    local result = support.run { "lua5.4", support.root .. "/samples/art/make.lua", folder }
    assert(result.status == 0, result.stderr)
    for _, name in ipairs { "/levels/cloister.glb", "/characters/ranger.glb" } do
      local is_same = support.read(folder .. name) == support.read(support.root .. "/samples" .. name)
      assert.is_true(is_same, name .. " is stale: run lua5.4 samples/art/make.lua")
    end
  end)
end)

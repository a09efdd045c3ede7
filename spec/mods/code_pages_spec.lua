-- Zips whose names are in the code page of the machine that made them.
local Rig = require "support.rig"
local kit = require "mods.kit"
local support = require "support"

local function fov_of(entries)
  local rig <close> = Rig { mods = { support.file("example.zip", kit.zip(entries)) }, mode = "wide" }
  assert.equal("", rig:log())
  return rig:step(0).fov, rig:scripts()
end

describe("a zip that is not in UTF-8", function()
  for page, folder in pairs {
    ["Shift-JIS, ending in a backslash's byte"] = "\x8B\x40\x94\x5C",
    ["Shift-JIS, with four of them"] = "\x83\x5C\x95\x5C\x8F\x5C\x97\x5Cx",
    ["Shift-JIS, with one before a dot"] = "\x95\x5C.v2",
    ["Shift-JIS, with one before two dots"] = "\x95\x5C..",
    Big5 = "\xA6\xA8\xA5\x5C",
    GBK = "\xD5\x5C",
    ["EUC-KR"] = "\xB8\xF0\xB5\xE5",
    CP437 = "caf\x82",
    CP866 = "\xAC\xAE\xA4\xEB",
  } do
    it("loads from a folder named in " .. page, function()
      for _, slash in ipairs { "/", "\\" } do
        local function path(...)
          return table.concat({ folder, ... }, slash)
        end
        local fov = fov_of {
          { path "" },
          { path "mod.lua", "return {}" },
          { path("modes", "wide.lua"), kit.mode "require 'fov'" },
          { path("scripts", "lib", "fov.lua"), "return 77" },
        }
        assert.near(77, fov, 1e-4)
      end
    end)
  end

  it("keeps a script whose own name has a backslash's byte", function()
    for _, slash in ipairs { "/", "\\" } do
      local wide = { "modes/wide.lua", kit.mode(77) }
      local _, without = fov_of { wide }
      local _, with = fov_of { wide, { "modes" .. slash .. "\x95\x5C.lua", kit.mode(60) } }
      assert.equal(#without + 1, #with)
    end
  end)

  it("keeps a folder of libraries that ends in an accent", function()
    local mode = { "modes\\wide.lua", kit.mode "require 'café.fov'" }
    local entries = { mode, { "scripts\\lib\\caf\x82\\fov.lua", "return 77" } }
    assert.near(77, fov_of(entries), 1e-4)
  end)
end)

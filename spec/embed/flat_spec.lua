local kit = require "embed.kit"
local libraries = require "embed.libraries"
local support = require "support"

describe("The flat calls", function()
  it("carry each kind of value to a script and back, and keep none of the host's strings", function()
    local mod = support.file("echo.lua", [[
local mooncam = require "mooncam"
return mooncam.rule { params = { size = { default = 4 } }, on = { told = function(self, _, event, frame)
  local facts, got = frame.facts, {}
  for _, name in ipairs { "a", "b", "c", "d" } do
    got[#got + 1] = facts[name]
    got[#got + 1] = event[name]
  end
  got.size = self.params.size
  mooncam.emit("heard", { got = got })
end } }]])
    assert.equal([[
got 5 9 0 0 -
- 1 1 0 0 -
- 1 0 0 0 -
- 2 1.5 0 0 -
- 2 0 0 0 -
- 3 0 0 0 fact
- 3 0 0 0 field
- 4 1.5 2 3 -
- 4 0 5 6 -
size 2 7 0 0 -
got 5 4 0 0 -
- 1 1 0 0 -
- 3 0 0 0 fact
- 4 1.5 2 3 -
size 2 4 0 0 -
]], (kit.must { libraries.compile(libraries.system(), "spec/embed/flat.c"), mod }))
  end)
end)

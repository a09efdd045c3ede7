local support = require "support"

local folder = support.root .. "/runtime/bindings/csharp"

describe("The generated C#", function()
  for name, text in pairs(dofile(folder .. "/sources.lua")(folder)) do
    it("has not drifted from the headers in " .. name, function()
      assert.is_true(text == support.read(folder .. "/src/" .. name), "run runtime/bindings/csharp/generate")
    end)
  end
end)

local support = require "support"

describe("The npm package's low layer", function()
  it("is what the headers give: lua5.4 runtime/bindings/js/generate.lua > runtime/bindings/js/src/abi.js", function()
    local folder = support.root .. "/runtime/bindings/js"
    local made = support.run { "lua5.4", folder .. "/generate.lua" }
    assert.equal(0, made.status, made.stderr)
    assert.is_true(made.stdout == support.read(folder .. "/src/abi.js"))
  end)
end)

local support = require "support"

describe("the manual's page on testing has an example that", function()
  local page = support.read(support.root .. "/docs/testing.md")
  for example in page:gmatch "```lua\n(.-)```" do
    assert(load(example, "=docs/testing.md", "t", setmetatable({ it = it, assert = assert }, { __index = _G })))()
  end
end)

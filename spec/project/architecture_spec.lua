local kit = require "embed.kit"
local support = require "support"

describe("The page on architecture", function()
  local page = support.read(support.root .. "/docs/architecture.md")

  it("names only types that exist", function()
    local defined = kit.must { "grep", "-rhE", "^(}|typedef struct [A-Za-z]+) [A-Z]", support.root .. "/runtime" }
    local named = 0
    for name in page:gmatch "`(%u%l%w*)`" do
      assert(defined:find(" " .. name .. ";", 1, true), "there is no type " .. name)
      named = named + 1
    end
    assert.at_least(30, named)
  end)

  it("has a stage that compiles", function()
    local source = support.file("stage.c", page:match "```c\n(.-)```")
    local runtime = support.root .. "/runtime"
    kit.must {
      "gcc", "-std=c17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-DCGLM_ALL_UNALIGNED", "-I" .. runtime,
      "-I" .. runtime .. "/include", "-c", source, "-o", source .. ".o",
    }
    assert.contains("limit_speed_stage", kit.must { "nm", "--defined-only", source .. ".o" })
  end)
end)

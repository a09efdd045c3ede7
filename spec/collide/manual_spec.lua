local support = require "support"

describe("The manual's collision example", function()
  it("prints the fraction that its comment gives", function()
    local example = support.read(support.root .. "/docs/collision.md"):match "```c\n(.-)```"
    local source, program = support.scratch .. "/collision.c", support.scratch .. "/collision"
    support.write(source, example)
    local compiled = support.run {
      "gcc", "-Wall", "-Werror", "-I" .. support.root .. "/runtime/include", source, "-o", program,
      "-L" .. support.build, "-Wl,-rpath," .. support.build, "-lmooncam",
      support.sanitized and "-fsanitize=address,undefined" or nil,
    }
    assert.equal(0, compiled.status, compiled.stderr)
    assert.contains("/* 0.60 */", example)
    assert.equal("0.60\n", support.run({ program }).stdout)
  end)
end)

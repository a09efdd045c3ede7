local game = require "sim.game"
local support = require "support"

local function example(page, language)
  return assert(support.read(support.root .. "/docs/" .. page):match("```" .. language .. "\n(.-)```"))
end

describe("the manual's", function()
  it("take runs, then sprints and turns left", function()
    local frames = support.trace(support.file("take.jsonl", example("takes.md", "json")), { "--fps", "10" })
    assert.near_vector({
      -6.5 * math.sin(math.rad(67.5)),
      0,
      -6.5 * math.cos(math.rad(67.5)),
    }, game.velocity(frames, 2.9, 3.1), 0.05)
    assert.near_vector({ -3.6, 0, 0 }, game.velocity(frames, 5, 6), 0.001)
  end)

  it("command line writes a trace", function()
    local line = example("takes.md", "sh"):gsub("^mooncam", '"$0"')
    local result = support.run { "sh", "-c", line, support.command }
    assert.equal(0, result.status, result.stderr)
    assert.equal("odyssey", support.from_json(result.stdout:match "[^\n]+").mode)
  end)

  it("level has stairs to a lift, which a placed camera watches", function()
    local level = support.file("level.lua", example("levels.md", "lua"))
    local frames = support.trace {
      duration = 5,
      level = level,
      { t = 0, move = { 0, 1 } },
      { t = 1.95, move = { 0, 0 } },
    }
    assert.near_vector({ 0, 4.8, -7 }, game.feet(frames), 0.1)
    assert.near_vector({ -8, 4, -8 }, frames[#frames].eye, 0.001)
  end)

  it("planet has an underside to walk on", function()
    local level = support.file("level.lua", example("gravity.md", "lua"))
    local frames = support.trace({ duration = 9, level = level, { t = 0, move = { 0, 1 } } }, { "--fps", "1" })
    assert.near_vector({ 0, -10, 0 }, game.feet(frames), 0.6)
  end)

  it("climber is part of a sample that prints what its comment says", function()
    local sample = support.read(support.root .. "/samples/embed/climb.c")
    assert.contains(example("climbing.md", "c"), (sample:gsub("\n +", "\n")))
    local source = support.file("climb.c", sample)
    local compiled = support.run {
      "gcc", "-Wall", "-Werror", "-I" .. support.root .. "/runtime/include", source, "-o", source .. ".out",
      "-L" .. support.build, "-Wl,-rpath," .. support.build, "-lmooncam",
      support.sanitized and "-fsanitize=address,undefined" or nil,
    }
    assert.equal(0, compiled.status, compiled.stderr)
    assert.contains("/* 2.90 -0.70 */", support.read(source))
    assert.equal("2.90 -0.70\n", support.run({ source .. ".out" }).stdout)
  end)
end)

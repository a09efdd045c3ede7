local support = require "support"

describe("a Lua level of 100,000 solids", function()
  local function assert_plays(level)
    if support.sanitized then
      support.skip "skipped: the sanitizers are too slow for a level's time budget"
    end
    local folder = support.folder {
      ["level.lua"] = level,
      ["take.jsonl"] = '{"mooncam_take":1,"duration":0.05,"level":"level.lua"}\n',
    }
    local result = support.run { support.command, "run", folder .. "/take.jsonl" }
    assert.matches("^played %d+ frames", result.stderr)
    assert.equal(0, result.status)
  end

  it("loads when it is written out", function()
    local lines = { "return { spawn = { at = { 0, 1, 0 } }, solids = {" }
    local solid = "{ box = { 1, 1, 1 }, at = { %.2f, 0.5, %.2f },\n yaw = %d, colour = 0x%06X, name = 'crate %d' },"
    for index = 0, 99999 do
      lines[#lines + 1] = solid:format(index % 316 * 3.01, index // 316 * 3.01, index % 360, index, index)
    end
    assert_plays(table.concat(lines, "\n") .. "} }")
  end)

  it("loads when it is built by loops", function()
    assert_plays [[
      local solids = {}
      local function add(x, z)
        local height = 0
        for octave = 1, 8 do height = height + math.sin(x * octave) * math.sin(z * octave) / 2 ^ octave end
        solids[#solids + 1] = { box = { 1, 1, 1 }, at = { x, height, z }, yaw = math.random(9), tags = { "no_climb" } }
      end
      for index = 0, 99999 do add(index % 316 * 3, index // 316 * 3) end
      return { spawn = { at = { 0, 0.5, 0 } }, solids = solids }
    ]]
  end)
end)

-- The benchmark is run here for its output alone. No time is judged.
local json = require "dkjson"
local support = require "support"

local function bench(...)
  return support.run({ support.build .. "/mooncam_bench", "--quick", ... }, { timeout = 240 })
end

local function rows_of(result)
  assert.equal(0, result.status, result.stderr)
  local rows = {}
  for line in result.stdout:gmatch "[^\n]+" do
    rows[#rows + 1] = assert(json.decode(line))
  end
  return rows
end

local function write_level(name, text)
  local path = support.scratch .. "/" .. name
  support.write(path, text)
  return path
end

describe("The benchmark", function()
  it("prints a line of JSON with a time for every case", function()
    local arguments, unseen = { "--json" }, {}
    for name in bench("--case", "list").stdout:gmatch "[^\n]+" do
      -- The viewer has specs of its own, and its GL driver leaks under the sanitizer.
      if not name:find "^viewer" or not support.sanitized then
        table.move({ "--case", name }, 1, 2, #arguments + 1, arguments)
        unseen[name] = true
      end
    end
    assert.is_true(unseen.sphere and unseen.capsule and unseen.fan and unseen.build and unseen.frame)
    for _, row in ipairs(rows_of(bench(table.unpack(arguments)))) do
      assert.at_least(1, row.ours_ns)
      assert.is_string(row.level)
      unseen[row.case] = nil
    end
    assert.same({}, unseen)
  end)

  it("aims booms in all directions from 1.6 m above the floor", function()
    local level = write_level('a "floor".lua', "return { solids = { { box = { 2000, 0.01, 2000 } } } }")
    local row = rows_of(bench("--json", "--case", "sphere", level))[1]
    assert.equal('a "floor".lua', row.level)
    -- A direction's height is spread evenly from -1 to 1, and the sphere has 1.62 - 0.14 m to fall.
    assert.near(100 * (1 - 1.48 / 3) / 2, row.hit_pct, 4)
  end)

  it("runs for five seconds at 3.6 m/s on an open floor, or follows a take", function()
    local level = write_level("yard.lua", "return { solids = { { box = { 100, 1, 100 }, at = { 0, -0.5, 0 } } } }")
    local take = write_level("stroll.jsonl", [[{"mooncam_take":1,"duration":2,"level":"yard.lua"}
{"t":0,"at":[0,0,0]}
{"t":2,"at":[3,0,4]}
]])
    local rows = rows_of(bench("--json", "--case", "frame", level, take))
    assert.near_vector({ 18, 5 }, { rows[1].walk_metres, rows[2].walk_metres }, 0.1)
  end)

  it("refuses a case, an option or a level that it cannot use", function()
    local wall = write_level("wall.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    for words, arguments in pairs {
      ["no case 'spere'"] = { "--case", "spere" },
      ["no option '--jsn'"] = { "--jsn" },
      ["missing.obj"] = { "missing.obj" },
      ["no floor"] = { wall },
    } do
      local result = bench(table.unpack(arguments))
      assert.equal(2, result.status)
      assert.contains(words, result.stderr)
    end
  end)
end)

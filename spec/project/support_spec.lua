local support = require "support"

describe("the specs' helpers", function()
  it("pass every word to a program as it is", function()
    local word = [[it's "$(two) `words`" \ ; *]] .. "\né"
    assert.equal(word, support.run({ "printf", "%s", word }).stdout)
  end)

  it("give a program its folder, variables and input, and report its status", function()
    local folder = support.folder { ["a b/c.txt"] = "file " }
    local script = 'cat c.txt -; printf %s "$GIVEN${HOME-}" >&2; exit 3'
    local options = { cwd = folder .. "/a b", env = { GIVEN = "it's", HOME = false }, stdin = "input" }
    assert.same({ status = 3, stdout = "file input", stderr = "it's" }, support.run({ "sh", "-c", script }, options))
  end)

  it("fail a program that outruns its time", function()
    assert.error_matches(function()
      support.run({ "sleep", 30 }, { timeout = 0.05 })
    end, "ran for more than")
  end)

  it("read from a program in the background, and stop it", function()
    local job <close> = support.start { "sh", "-c", "echo ready; exec sleep 30" }
    support.wait_until("it is ready", function()
      return job:output() == "ready\n"
    end)
    assert.equal(128 + 9, job:stop("KILL").status)
  end)

  it("write data that Lua reads back equal", function()
    local level = { spawn = { at = { 0.1, -2, 1e-9 } }, solids = { { tags = { 'a "b"\n' }, moves = false } } }
    assert.same(level, dofile(support.level(level)))
  end)

  it("write a take as a header and lines", function()
    local lines = support.from_json_lines(support.read(support.take { duration = 2, { t = 1, move = { 0, 1 } } }))
    assert.same({ { mooncam_take = 1, duration = 2 }, { t = 1, move = { 0, 1 } } }, lines)
  end)

  it("read one JSON value, with whole numbers as integers and null as nil, and refuse anything else", function()
    local value = support.from_json '{"a":[1,2.0,"\\u00e9\\u0000",false],"b":null}'
    assert.same({ a = { 1, 2, "é\0", false } }, value)
    assert.same({ "integer", "float" }, { math.type(value.a[1]), math.type(value.a[2]) })
    for _, text in ipairs { "", "{} {}", "[nan]", "[1,]" } do
      assert.is_false(pcall(support.from_json, text), text)
    end
  end)

  it("draw a sample that depends on its seed alone, or with --long take every item", function()
    local items, seen = { "a", "b", "c", "d" }, {}
    for number = 1, 20 do
      local seed = "seed " .. number
      local drawn = support.sample(items, 2, seed)
      assert.same(drawn, support.sample(items, 2, seed))
      assert.equal(support.long and 4 or 2, #drawn)
      assert.are_not.equal(drawn[1], drawn[2])
      for _, item in ipairs(drawn) do
        seen[item] = true
      end
    end
    assert.same({ a = true, b = true, c = true, d = true }, seen)
  end)

  it("find nothing near NaN, and measure angles the short way", function()
    assert.near_vector({ 0, 0, 0 }, { 0.3, 0.4, 0 }, 0.501)
    assert.not_near_vector({ 0, 0, 0 }, { 0.3, 0.4, 0 }, 0.499)
    assert.not_near_vector({ 0, 0, 0 }, { 0 / 0, 0, 0 }, 1)
    assert.not_at_most(1, 0 / 0)
    assert.near_angle(179, -179, 2)
    assert.not_near_angle(179, -179, 1.9)
  end)

  it("turn vectors left for yaw and up for pitch", function()
    assert.near_vector({ -1, 0, 0 }, support.vector.rotate({ 0, 0, -1 }, { 90, 0, 0 }), 1e-12)
    assert.near_vector({ 0, 1, 0 }, support.vector.rotate({ 0, 0, -1 }, { 30, 90, 0 }), 1e-12)
    assert.near_vector({ 0, 1, 0 }, support.vector.rotate({ 1, 0, 0 }, { 0, 0, 90 }), 1e-12)
  end)
end)

-- Plain data: read from a file, and written to one.
local sandbox = require "native.sandbox"
local support = require "support"

local function parse(text)
  local outcome = sandbox.parse(text)
  assert.is_nil(outcome.error)
  return outcome
end

describe("plain data", function()
  it("holds booleans, numbers, strings, vec3s, lists and fields", function()
    local text = [[
      local vec3 = require("mooncam").vec3
      return { 1, "two", on = false, at = vec3(1, 2, 3), inner = { { 0.5 }, {} } }]]
    local expected = { 1, "two", on = false, at = { x = 1, y = 2, z = 3 }, inner = { { 0.5 }, {} } }
    assert.same(expected, parse(text).value)
  end)

  it("may be built by code", function()
    assert.same({ 1, 4, 9 }, parse("local t = {} for i = 1, 3 do t[i] = i * i end return t").value)
  end)

  it("knows the line of each entry", function()
    local text = [=[
      -- { a comment
      return {
        name = "x",

        list =
        {
          1,
          2, 3,
        },
        long = [[
        }]],
        last = true }]=]
    local expected = { line = 2, name = 3, list = { 7, 8, 8, line = 6 }, long = 10, last = 12 }
    assert.same(expected, parse(text).lines)
    assert.same(expected, parse("\xEF\xBB\xBF" .. text:gsub("\n", "\r\n")).lines)
  end)

  for _, case in ipairs {
    { "a function", "return {\n a = {\n  b = print } }", "test.lua:3: in what the file returns, 'a.b' is a function" },
    { "a NaN", "return { 1,\n0 / 0 }", "test.lua:2: in what the file returns, '[2]' is not a finite number" },
    { "an infinity", "return { far = math.huge }", "'far' is not a finite number" },
    { "a vec3 that is not finite", "return { require('mooncam').vec3(1, 0, 0) / 0 }", "is a vec3 that is not finite" },
    { "a list with a gap", "return { 1, nil, 3 }", "is a list with a gap in it" },
    { "a key that is no string", "return { [true] = 1 }", "neither a string nor a place in a list" },
    { "a zero byte", "return { name = 'a\\0b' }", "'name' holds a zero byte" },
    { "a table that holds itself", "local t = {} t.t = t return t", "nests more than 32 tables deep, or holds itself" },
    { "a table that doubles at each depth", "local t = {} for _ = 1, 30 do t = { t, t } end return t", "budget" },
    { "a require of anything else", "return require 'io'", "a data file cannot require 'io'" },
    { "an endless loop", "while true do end", "budget" },
  } do
    it("refuses " .. case[1], function()
      local outcome = sandbox.parse(case[2])
      assert.contains(case[3], outcome.error)
      assert.equal(0, outcome.leaked)
    end)
  end

  it("nests 32 tables deep and no deeper", function()
    local function nested(depth)
      return sandbox.parse("return " .. ("{"):rep(depth) .. ("}"):rep(depth))
    end
    assert.is_nil(nested(32).error)
    assert.contains("more than 32 tables deep", nested(33).error)
  end)

  it("names the same one of several faults in every run", function()
    for _ = 1, 20 do
      assert.contains("'alpha'", sandbox.parse("return { gamma = print, alpha = print, beta = print }").error)
    end
  end)

  it("is read without running a metamethod", function()
    local text = "return setmetatable({ 1 }, { __index = error, __len = error, __pairs = error })"
    assert.same({ 1 }, parse(text).value)
  end)

  it("is written as Lua that reads back equal, whatever its keys and strings", function()
    local random = support.random(11)
    local words = { "end", "a b", "", "1", "]]", '"\\', "\n\r\t\1", "镜头", "\xFF", "--", "%s", "nil", "ok_1" }
    local function pick()
      return words[math.floor(random(1, #words + 1))]
    end
    local function source(depth)
      local roll = random()
      if depth == 0 or (depth < 4 and roll < 0.3) then
        local parts = {}
        for index = 1, math.floor(random(0, 7)) do
          parts[index] = (random() < 0.5 and ("[%q] = "):format(pick()) or "") .. source(depth + 1)
        end
        return "{" .. table.concat(parts, ",") .. "}"
      elseif roll < 0.7 then
        return ("%a"):format(random(-1, 1) * 10 ^ math.floor(random(-30, 30)))
      end
      return roll < 0.8 and tostring(roll < 0.75) or ("%q"):format(pick())
    end
    for _ = 1, 200 do
      local text = "return " .. source(0)
      local written = parse(text).text
      assert.same(load(text)(), load(written)())
      assert.equal(written, parse(written).text)
    end
  end)

  it("is written with numbers as short as they were typed", function()
    assert.contains("0.1, 2, -35.25", parse("return { 0.1, 2.0, -35.25 }").text)
  end)

  it("fails cleanly, and leaks nothing, whichever allocation the host refuses", function()
    for allocations = 0, math.huge do
      local outcome = sandbox.parse("return { name = 'x', { 1, 2 } }", { allocations = allocations })
      assert.equal(0, outcome.leaked)
      if not outcome.error then
        assert.at_least(3, allocations)
        break
      end
      assert.is_true(outcome.out_of_memory, outcome.error)
    end
  end)
end)

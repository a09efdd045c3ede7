-- The sandbox has its own patterns and table functions, so that their work is counted. Lua's own are the reference.
local sandbox = require "native.sandbox"
local support = require "support"

local PRELUDE = [[
local function show(ok, ...)
  if not ok then return "error" end
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = tostring(parts[i]) end
  return table.concat(parts, "|")
end
local function all(text, pattern, start)
  local found = {}
  for a, b in text:gmatch(pattern, start) do found[#found + 1] = tostring(a) .. "," .. tostring(b) end
  return table.concat(found, ";")
end
local function after(change, ...)
  local list = { 5, 3, 8, 1 }
  local result = change(list, ...)
  return result ~= list and result, table.unpack(list, 0, 8)
end
]]

local function assert_same_as_lua(calls)
  local text = PRELUDE .. "return {\nshow(pcall(" .. table.concat(calls, ")),\nshow(pcall(") .. ")) }"
  local outcome = sandbox.run(text, { instructions = 1e8 })
  assert.is_nil(outcome.error)
  local expected = assert(load(text))()
  for index, call in ipairs(calls) do
    assert.equal(expected[index], outcome.value[index], call)
  end
end

describe("the sandbox's standard library", function()
  it("matches 8,000 random patterns as Lua does, malformed ones too", function()
    local random = support.random(6)
    local function several(parts, most)
      local chosen = {}
      for index = 1, math.floor(random(0, most + 1)) do
        chosen[index] = parts[math.floor(random(1, #parts + 1))]
      end
      return table.concat(chosen)
    end
    local letters = { "a", "a", "b", "B", "1", " ", "(", ")", ".", "-", "]" }
    local items = {}
    local syntax = "a b . %a %d %s %W %u %. [ab] [^a] [a-c1] []] [%d-] * + - ? ( ) () (a) (.-) ^ $ %1 %b() %f[%a] % ["
    for item in syntax:gmatch "%S+" do
      items[#items + 1] = item
    end
    local replacements = { '"<%0>"', '"%1%%"', '"%2"', "string.upper", "{ a = 1, b = false }", '"x", 1' }
    for _ = 1, 10 do
      local calls = {}
      for index = 1, 200 do
        local subject = ("%q, %q"):format(several(letters, 10), several(items, 5))
        local start = math.floor(random(-4, 6))
        calls[#calls + 1] = ("string.find, %s, %d, %s"):format(subject, start, index % 5 == 0)
        calls[#calls + 1] = ("string.match, %s, %d"):format(subject, start)
        calls[#calls + 1] = ("all, %s, %d"):format(subject, start)
        calls[#calls + 1] = ("string.gsub, %s, %s"):format(subject, replacements[index % #replacements + 1])
      end
      assert_same_as_lua(calls)
    end
  end)

  it("inserts, removes, moves, joins and unpacks as Lua does, in range and out", function()
    local calls = { "after, table.insert, 9", "after, table.remove", "after, table.sort", "table.remove, {}" }
    for a = -1, 6 do
      calls[#calls + 1] = ("after, table.insert, %d, 9"):format(a)
      calls[#calls + 1] = ("after, table.remove, %d"):format(a)
      for b = -1, 6 do
        calls[#calls + 1] = ("after, table.move, %d, 3, %d"):format(a, b)
        calls[#calls + 1] = ("table.concat, { 1, 2.5, 'c', 4 }, ', ', %d, %d"):format(a, b)
        calls[#calls + 1] = ("table.unpack, { 1, 2, 3 }, %d, %d"):format(a, b)
      end
    end
    assert_same_as_lua(calls)
  end)

  it("formats, repeats and catches as Lua does", function()
    assert_same_as_lua {
      [[string.format, "%5.2f|%-4d|%q|%s|%x|%%", 1.005, 7, "a\n", true, 255]],
      [[string.format, "%d", 1.5]],
      [[string.rep, "ab", 3, "-"]],
      [[string.rep, "ab", -1]],
      [[pcall, error, 5]],
      [[xpcall, error, function(e) return e + 1 end, 5]],
      [[xpcall, math.max, print, 1, 4, 2]],
      [[function() return tostring(setmetatable({}, { __tostring = function() return "mine" end })) end]],
    }
  end)
end)

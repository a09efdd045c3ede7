-- What the sandbox stops, and what it keeps from scripts.
local sandbox = require "native.sandbox"

local BUDGET = "stopped at the budget of 1000000 instructions"
local MEMORY = "stopped at the limit of 32 MiB of memory for one mod"
local STRING = "a string may be no longer than 256 KiB"

local function value_of(text, options)
  local outcome = sandbox.run(text, options)
  assert.is_nil(outcome.error)
  return outcome.value
end

local function error_of(text, options)
  local outcome = sandbox.run(text, options)
  assert.equal(0, outcome.leaked)
  assert.matches("^test%.lua:%d+: ", outcome.error)
  return outcome.error
end

describe("the sandbox", function()
  local FOREVER = "local function forever() while true do end end\n"
  local FILL = "local function fill() local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(100000) .. i end end\n"
  local HUGE = "local huge = setmetatable({}, { __len = function() return 1e15 // 1 end })\n"
  for _, case in ipairs {
    { "an endless loop", "while true do end", BUDGET },
    { "an endless goto", "::again:: goto again", BUDGET },
    { "endless tail calls", "local function f() return f() end f()", BUDGET },
    { "endless recursion", "local function f() return 1 + f() end f()", "32 MiB of memory" },
    { "recursion through C", "local function f() return (('a'):gsub('a', f)) end f()", "stack overflow" },
    { "a loop that retries under pcall", FOREVER .. "while true do pcall(forever) end", BUDGET },
    { "a loop whose pcall is returned", FOREVER .. "return pcall(forever)", BUDGET },
    { "a loop in an xpcall handler", FOREVER .. "xpcall(error, forever)", BUDGET },
    { "a loop in both an xpcall and its handler", FOREVER .. "while true do xpcall(forever, forever) end", BUDGET },
    { "a loop in __close", FOREVER .. "local x <close> = setmetatable({}, { __close = forever }) forever()", BUDGET },
    { "a loop in an error's __tostring", FOREVER .. "error(setmetatable({}, { __tostring = forever }))", BUDGET },
    { "a loop in __index", FOREVER .. "return setmetatable({}, { __index = forever }).x", BUDGET },
    { "a loop in a sort's order", FOREVER .. "table.sort({ 1, 2 }, forever)", BUDGET },
    { "a __gc that loops", FOREVER .. "setmetatable({}, { __gc = forever })", "__gc is not available" },
    { "a __gc of false, to be filled in later", "setmetatable({}, { __gc = false })", "__gc is not available" },
    { "a backtracking find", "(('a'):rep(60)):find(('a*'):rep(30) .. 'b')", BUDGET },
    { "a backtracking match", "(('a'):rep(60)):match(('a-'):rep(30) .. 'b')", BUDGET },
    { "a backtracking gsub", "(('a'):rep(60)):gsub(('a?'):rep(60) .. 'b', '')", BUDGET },
    { "a backtracking gmatch", "for _ in (('a'):rep(60)):gmatch(('.*'):rep(30) .. 'b') do end", BUDGET },
    { "an empty string repeated 1e15 times", "return (''):rep(1e15)", "string.rep repeats no more than" },
    { "a huge table.move", "table.move({}, 1, 1e15, 2)", "more than the budget" },
    { "a huge table.unpack", "table.unpack({}, 1, 1e5)", "no more than 4096 values" },
    { "an insert under a huge __len", HUGE .. "table.insert(huge, 1, 0)", "more than the budget" },
    { "a remove under a huge __len", HUGE .. "table.remove(huge, 1)", "more than the budget" },
    { "a sort under a huge __len", HUGE .. "table.sort(huge)", "more than the budget" },
    { "a concat under a huge __len", HUGE .. "table.concat(huge)", "more than the budget" },
    { "a string that doubles", "local s = 'x' while true do s = s .. s end", STRING },
    { "a megabyte from rep", "return ('abcd'):rep(250000)", STRING },
    { "a megabyte from gsub", "return (('a'):rep(1000)):gsub('a', ('b'):rep(1000))", STRING },
    { "a megabyte from concat", "local s = ('a'):rep(250000) return table.concat { s, s, s, s }", STRING },
    { "a gigabyte from pack", "return string.pack('c1000000000', '')", "a nil value (field 'pack')" },
  } do
    it("stops " .. case[1], function()
      assert.contains(case[3], error_of(case[2]))
    end)
  end

  it("keeps __gc from being set by a later edit of the metatable", function()
    assert.is_true(value_of(FOREVER .. [[
      local metatable = {}
      setmetatable({}, metatable)
      metatable.__gc = forever
      for _ = 1, 50000 do local _ = {} end
      return true]]))
  end)

  it("stops a script at its memory cap, and never holds much more", function()
    local outcome = sandbox.run(FILL .. "fill()", { instructions = 1e9 })
    assert.contains("test.lua:1: " .. MEMORY, outcome.error)
    assert.at_most(34 << 20, outcome.peak)
    assert.is_false(outcome.out_of_memory)
  end)

  it("fails a call that caught its memory error", function()
    assert.contains(MEMORY, error_of(FILL .. "return (pcall(fill))", { instructions = 1e9 }))
  end)

  it("does not count garbage against the cap", function()
    local text = "for i = 1, 200 do local _ = ('x'):rep(100000) .. i end return true"
    assert.is_true(value_of(text, { memory = 1 << 20, instructions = 1e9 }))
  end)

  it("stops by the clock what is slow within the instruction budget", function()
    local text = "local a, b = ('x'):rep(250000), ('x'):rep(250000) while a <= b do end"
    assert.contains("stopped at the time budget of 40 ms", error_of(text, { instructions = 4e9, seconds = 0.04 }))
  end)

  it("gives each call a fresh budget, also after one that was stopped", function()
    assert.equal(3, value_of("if ... == 0 then while true do end end for _ = 1, 6e5 do end return 3", { calls = 4 }))
  end)

  it("names the line of the loop that it stops", function()
    assert.matches("^test%.lua:3: ", error_of "local x = 1\n\nwhile true do x = x + 1 end\n")
  end)

  for name in ("io os debug package load loadfile dofile coroutine collectgarbage"):gmatch "%S+" do
    it("has no " .. name, function()
      assert.contains(("'%s' is not available in the sandbox"):format(name), error_of("return " .. name))
      assert.is_true(value_of(("return rawget(_G, %q) == nil"):format(name)))
    end)
  end

  it("has no string.dump, by either way to it", function()
    assert.is_true(value_of "return rawget(string, 'dump') == nil")
    assert.contains("dump", error_of "return ('').dump(function() end)")
  end)

  it("loads text only", function()
    assert.contains("only source text is loaded", error_of(string.dump(load "return 1")))
  end)

  it("keeps an edit of the string library within its own state", function()
    sandbox.run "string.upper = function() return 'spoilt' end"
    sandbox.run "getmetatable('').__index.upper = function() return 'spoilt' end"
    assert.equal("A", value_of "return ('a'):upper()")
  end)

  it("keeps a userdata's metatable out of reach", function()
    assert.equal("vec3", value_of "return getmetatable(vec3())")
  end)

  it("limits print, says so once, and lets it go on later", function()
    local burst = sandbox.run("for i = 1, 1000 do print('line', i) end").log
    assert.equal("test.lua:1: line\t1", burst[1])
    assert.equal(41, #burst)
    assert.contains("print is limited to 10 lines a second", burst[41])
    assert.near(40 + 1 + 10 * 10, #sandbox.run("print 'again'", { calls = 600 }).log, 2)
  end)

  it("prints a user's text as text", function()
    assert.same({ "test.lua:1: %s%n%d" }, sandbox.run("print '%s%n%d'").log)
  end)

  it("fails cleanly, and leaks nothing, whichever allocation the host refuses", function()
    local text = "local t = {} for i = 1, 100 do t[i] = { ('x'):rep(i * 10), vec3(i, 0, 0) } end return #t"
    for allocations = 0, math.huge do
      local outcome = sandbox.run(text, { allocations = allocations })
      assert.equal(0, outcome.leaked)
      if not outcome.error then
        assert.at_least(3, allocations)
        break
      end
      assert.is_true(outcome.out_of_memory, outcome.error)
    end
  end)

  it("stops asking the host for memory once a script is warm", function()
    local text = "local sum = vec3() for i = 1, 20 do sum = sum + vec3(i, 0, 0) end"
    assert.equal(0, sandbox.run(text, { calls = 4000 }).late_allocations)
  end)
end)

describe("a script's run", function()
  it("meets keys in a fixed order, by pairs and by next", function()
    local keys = "local t = { zebra = 1, [true] = 1, apple = 1, [2.5] = 1, [10] = 1, Mango = 1, [-1] = 1, [false] = 1 }"
    for _, walk in ipairs { "pairs(t)", "next, t" } do
      local text = ("%s local seen = {} for k in %s do seen[#seen + 1] = k end return seen"):format(keys, walk)
      assert.same({ -1, 10, 2.5, "Mango", "apple", "zebra", false, true }, value_of(text))
    end
  end)

  it("meets tables used as keys from the oldest", function()
    assert.same({ 1, 2, 3, 4, 5, 6, 7, 8 }, value_of [[
      local set, seen = {}, {}
      for i = 1, 8 do set[{}] = i end
      for _, i in pairs(set) do seen[#seen + 1] = i end
      return seen]])
  end)

  it("may clear keys as it walks", function()
    assert.same({ "a", "c" }, value_of [[
      local t, seen = { a = 1, b = 2, c = 3 }, {}
      for key in pairs(t) do seen[#seen + 1], t[key], t.b = key, nil, nil end
      return seen]])
  end)

  it("draws the same random numbers from the same seed, and others from another", function()
    local text = "return { math.random(), math.random(1000000), math.random(-5, 5) }"
    assert.same(value_of(text, { seed = 7 }), value_of(text, { seed = 7 }))
    assert.not_same(value_of(text, { seed = 7 }), value_of(text, { seed = 8 }))
    assert.same(value_of(text, { seed = 7 }), value_of("math.randomseed() " .. text, { seed = 7 }))
  end)

  it("rolls a fair die", function()
    local counts = value_of [[
      local counts = { 0, 0, 0, 0, 0, 0 }
      for _ = 1, 60000 do local face = math.random(6) counts[face] = counts[face] + 1 end
      return counts]]
    for face = 1, 6 do
      assert.near(10000, counts[face], 4 * math.sqrt(60000 * 5 / 36))
    end
  end)

  it("sees no address", function()
    local text = "return { tostring({}), tostring(function() end), ('%s'):format({}) }"
    assert.same(value_of(text), value_of(text))
    assert.matches("^table: #%d+$", value_of(text)[1])
    assert.contains("addresses differ", error_of "return ('%p'):format({})")
  end)

  it("cannot see the collector through a weak table", function()
    assert.equal(1, value_of [[
      local weak = setmetatable({ {} }, { __mode = "v" })
      for _ = 1, 100000 do local _ = {} end
      return #weak]])
  end)

  it("sorts equal items in the order given", function()
    assert.equal("bdface", value_of [[
      local items, rank = { "a", "b", "c", "d", "e", "f" }, { a = 2, b = 1, c = 2, d = 1, e = 2, f = 1 }
      table.sort(items, function(x, y) return rank[x] < rank[y] end)
      return table.concat(items)]])
  end)
end)

describe("a script's error", function()
  for _, case in ipairs {
    { "a syntax error", "local a = 1\nlocal b = = 2", "test.lua:2: unexpected symbol" },
    { "a misspelt global", "\nreturn mth.pi", "test.lua:2: there is no global 'mth' (did you mean 'math'?)" },
    { "a misspelt local", "local speed = 1\nreturn sped", "2: there is no global 'sped' (did you mean 'speed'?)" },
    { "a global made in a function", "local function f()\ncount = 1 end f()", "test.lua:2: a function cannot make" },
    { "a forgotten self", "return self.params", "function(self, ...)" },
    { "a forgotten require", "return mooncam.mode {}", 'local mooncam = require "mooncam"' },
    { "an error with no place", "\n\nerror('plain', 0)", "test.lua:3: plain" },
    { "an error that is a table", "\nerror {}", "test.lua:2: error was given a table value" },
    { "a line after CRLF", "local a\r\nlocal b\r\nerror 'here'", "test.lua:3: here" },
    { "a line after a byte order mark", "\xEF\xBB\xBFlocal a\nerror 'here'", "test.lua:2: here" },
    { "a path with backslashes", [[return "art\knight.glb"]], "(in a path, write / for each backslash)" },
    { "UTF-16 with its mark", "\xFF\xFEr\0e\0", "test.lua:1: the file is saved as UTF-16; save it as UTF-8" },
    { "UTF-16 without its mark", "\0r\0e", "test.lua:1: the file is saved as UTF-16; save it as UTF-8" },
    { "code nested too deeply", "return " .. ("("):rep(5000) .. "1" .. (")"):rep(5000), "test.lua:1: " },
  } do
    it("gives the place and cause of " .. case[1], function()
      assert.contains(case[3], error_of(case[2]))
    end)
  end

  it("keeps a long path whole", function()
    local path = ("a long folder/"):rep(12) .. "镜头.lua"
    for _, text in ipairs { "\nreturn nil + 1", "\nerror 'no'", "\nreturn = 1", "\nwhile true do end" } do
      assert.equal(path .. ":2: ", sandbox.run(text, { path = path }).error:sub(1, #path + 4))
    end
  end)
end)

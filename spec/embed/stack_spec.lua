-- The library on a real thread that has 128 KiB of stack.
local libraries = require "embed.libraries"
local mods = require "mods.kit"
local recursions = require "embed.recursions"
local support = require "support"

-- The manual leaves the host the other 16 KiB, for its own frames and its callbacks.
local MOST_BYTES = 112 * 1024

local LONG_PATTERN = "string.match(('a'):rep(190), ('a?'):rep(190))"

local function rule(body)
  return { ["scripts/rules/deep.lua"] = mods.rule(body) }
end

-- Libraries that each require the next, and the text of the last.
local function chain(length, last)
  local files = rule "require 'n1'"
  for index = 1, length do
    files[("scripts/lib/n%d.lua"):format(index)] = index < length and ("require 'n%d'"):format(index + 1) or last
  end
  return files
end

for _, lua in ipairs { "system", "private" } do
  describe(("With the %s Lua, a stack of 128 KiB"):format(lua), function()
    local program

    -- Gives the log.
    local function play(what, files, data)
      program = program or libraries.compile(libraries[lua](), "spec/embed/small_stack.c")
      local result = support.run { program, support.mod(files), data }
      assert.equal(0, result.status, what)
      assert.at_most(MOST_BYTES, tonumber(result.stdout:match "used (%d+)\n$"), what)
      return result.stdout
    end

    it("outlasts every endless recursion through C, in a script and in data", function()
      for name, step in pairs(recursions.steps) do
        local chunk = recursions.chunk(step)
        local log = play(name, rule(chunk), chunk)
        assert.matches("deep%.lua:%d+: [^\n]*stack overflow", log, nil, nil, name)
        assert.matches("failed: data%.lua:%d+: [^\n]*stack overflow", log, nil, nil, name)
      end
    end)

    it("outlasts recursion in which no Lua runs", function()
      for _, body in ipairs {
        "local t = setmetatable({}, { __lt = math.max }) local _ = t < t",
        "tostring(setmetatable({}, { __tostring = tostring }))",
        "local _ = #setmetatable({}, { __len = table.concat })",
        "local t = {} for i = 1, 300 do t[i] = pcall end assert(select(-2, pcall(table.unpack(t))))",
      } do
        assert.matches("deep%.lua:%d+: [^\n]*stack overflow", play(body, rule(body)))
      end
    end)

    it("has room for the costliest calls at every depth on the way down", function()
      for _, call in ipairs {
        LONG_PATTERN,
        "local t = {} t[1] = t pcall(mooncam.emit, 'deep', t)",
        "pcall(function() return mooncam.vec3(1, 2, 3).lenght end) pcall(function() return misspelt end)",
        "mooncam.sweep(mooncam.vec3(0, 0, -1), mooncam.vec3(0, 0, 9), 0.2)",
        "print(('%99.99f'):format(1e308))",
      } do
        local log = play(call, rule(recursions.chunk(call .. " " .. recursions.steps.gsub)))
        assert.contains("stack overflow", log)
      end
    end)

    it("has room for iterators that nest below any depth of gsub", function()
      for depth = 2, 32, 3 do
        local log = play(depth, rule(([[
          local function by_for(n)
            local t = {} t[1] = t
            if n > 190 then mooncam.emit("deep", t) end
            for _ in function() by_for(n + 1) end do end
          end
          local function by_gsub(n)
            if n > %d then by_for(n) end
            string.gsub("a", "a", function() by_gsub(n + 1) end)
          end
          by_gsub(0)]]):format(depth)))
        assert.matches("deep%.lua:%d+: ", log)
      end
    end)

    it("outlasts source that nests too deeply, alone or at the end of a chain of libraries", function()
      for name, source in pairs(recursions.nested(300)) do
        assert.matches("n1%.lua:1: .*failed: data%.lua:1: ", play(name, chain(1, source), source))
        assert.matches("n30%.lua:1: ", play(name, chain(30, source)))
      end
    end)

    it("runs what is deep but ordinary", function()
      for name, step in pairs(recursions.steps) do
        local depth = name:find "gsub" and 20 or 30
        if name ~= "an error handler" then
          local chunk = recursions.chunk(step, depth, "reached = true")
          assert.contains(": true\n", play(name, rule(("local reached %s print(reached)"):format(chunk))))
        end
      end
      for name, source in pairs(recursions.nested(50)) do
        assert.contains("compiled", play(name, chain(1, source .. " print 'compiled'")))
      end
      assert.contains("bottom", play("require", chain(31, LONG_PATTERN .. " print 'bottom'")))
      local nested = "return " .. ("{"):rep(32) .. ("}"):rep(32)
      local in_lua = "local function f(n) return n > 0 and 1 + f(n - 1) or 0 end print(f(10000))"
      local log = play("plain Lua and data", rule(in_lua), nested)
      assert.contains("10000", log)
      assert.not_contains("failed", log)
    end)

    it("reads the deepest folders and the longest line of parents", function()
      local files = { ["scripts/lib/" .. ("a/"):rep(14) .. "z.lua"] = "print 'found'" }
      for index = 1, 40 do
        files[("modes/m%d.lua"):format(index)] = mods.script("mode", ("extends = 'm%d'"):format(index + 1))
      end
      files["modes/m41.lua"] = mods.mode(60)
      assert.contains("found", play("folders and parents", files))
    end)
  end)
end

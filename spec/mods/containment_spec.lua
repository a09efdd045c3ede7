-- A stranger's mod that goes wrong in the middle of play. sandbox_spec.lua has the sandbox by itself.
local Rig = require "support.rig"
local kit = require "mods.kit"
local support = require "support"

local WAYS = {
  { "raises an error", "error 'broken'", "broken" },
  { "loops under pcall", "while true do pcall(function() while true do end end) end", "stopped at the budget" },
  { "overflows the stack", "local function f() return 1 + f() end f()", "32 MiB of memory" },
  { "fills its memory", "local t, s = {}, ('x'):rep(1e3):rep(200) for i = 1, 1e9 do t[i] = s .. i end", "32 MiB" },
  { "reaches for os", "os.exit(3)", "'os' is not available" },
}

local function count_errors(rig, seconds)
  local messages, views = {}, {}
  for index = 1, seconds * 60 do
    views[index] = rig:step(1 / 60)
    for _, event in ipairs(rig:events()) do
      messages[#messages + 1] = event.type == "script_error" and event.message or nil
    end
  end
  return messages, views
end

local function after_a_second(fault)
  return ("if frame.time > 1 then %s end"):format(fault)
end

describe("a mode that fails in the middle of play", function()
  for _, way in ipairs(WAYS) do
    it(("is reported once when it %s, and the camera blends to a mode that works"):format(way[1]), function()
      local stock <close> = Rig()
      local files = { ["modes/wide.lua"] = kit.mode(120, after_a_second(way[2])) }
      local rig <close> = Rig { files = files, mode = "wide", allow_errors = true }
      local messages, views = count_errors(rig, 4)
      assert.equal(1, #messages)
      assert.contains("wide.lua:3: ", messages[1])
      assert.contains(way[3], messages[1])
      assert.equal(1, select(2, rig:log():gsub("error: ", "")))
      for index = 2, #views do
        assert.is_false(views[index].cut)
        assert.near(views[index - 1].fov, views[index].fov, 15)
      end
      assert.equal(kit.DEFAULT_MODE, rig.view.mode)
      assert.near_vector(stock:run(4).eye, rig.view.eye, 1e-3)
    end)
  end

  it("gives way to the script that it had replaced", function()
    local stock <close> = Rig()
    local files = { ["modes/third_person.lua"] = kit.mode(120, after_a_second "error 'broken'") }
    local rig <close> = Rig { files = files, allow_errors = true }
    assert.equal(1, #count_errors(rig, 4))
    assert.near(stock:run(4).fov, rig.view.fov, 1e-3)
  end)
end)

describe("another mod", function()
  local RESTLESS = kit.mode("50 + calls % 7 + math.random()", "calls = calls + 1", nil, "local calls = 0")

  local function play(stranger)
    local mods = { support.mod({ ["modes/restless.lua"] = RESTLESS }, "bystander"), stranger }
    local rig <close> = Rig { mods = mods, mode = "restless", seed = 5, allow_errors = true }
    return count_errors(rig, 2)
  end

  for _, way in ipairs(WAYS) do
    it(("never notices a rule or a layer that %s"):format(way[1]), function()
      local fields = ("update = function(self, _, frame) math.random() %s end"):format(after_a_second(way[2]))
      local _, alone = play(nil)
      for _, kind in ipairs { "rule", "layer" } do
        local messages, views = play(support.mod { [("scripts/%ss/bad.lua"):format(kind)] = kit.script(kind, fields) })
        assert.equal(1, #messages)
        assert.same(alone, views)
      end
    end)
  end

  it("never notices one that draws and reseeds random numbers", function()
    local gambler = support.mod { ["scripts/rules/r.lua"] = kit.rule "math.randomseed(1) math.random()" }
    assert.same(select(2, play(nil)), select(2, play(gambler)))
  end)
end)

describe("the limits on a running script", function()
  local function error_of(body, runtime)
    local files = { ["scripts/rules/r.lua"] = kit.rule(body) }
    local rig <close> = Rig { files = files, runtime = runtime, allow_errors = true }
    rig:floor()
    return count_errors(rig, 1 / 30)[1]
  end

  it("count a sweep as 100 instructions", function()
    local sweeps = "for _ = 1, %d do mooncam.sweep(frame.subject.pivot, mooncam.vec3(0, -5, 0), 0.1) end"
    assert.is_nil(error_of(sweeps:format(5000)))
    assert.contains("stopped at the budget", error_of(sweeps:format(10001)))
  end)

  it("can be changed by the host", function()
    local loop, hoard = "for _ = 1, 2e6 do end", "local t = {} for i = 1, 2e5 do t[i] = i end"
    assert.contains("budget of 1000000 instructions", error_of(loop))
    assert.is_nil(error_of(loop, { max_instructions = 3000000 }))
    assert.is_nil(error_of(hoard))
    assert.contains("limit of 2 MiB of memory", error_of(hoard, { max_mod_memory = 2 << 20 }))
  end)

  it("stop by the clock a call that the instruction budget would let run", function()
    local limits = { max_instructions = 4000000000, max_call_seconds = 0.04 }
    assert.contains("r.lua:3: stopped at the time budget of 40 ms", error_of("while true do end", limits))
  end)

  it("hold a script that prints in every frame to ten lines a second", function()
    local rig <close> = Rig { files = { ["scripts/rules/r.lua"] = kit.rule "for _ = 1, 100 do print 'spam' end" } }
    rig:run(10)
    assert.at_most(40 + 10 * 10, select(2, rig:log():gsub("spam", "")))
  end)

  it("show in each mod's own memory and time", function()
    local heavy = kit.rule("", nil, "local t = {} for i = 1, 1 << 17 do t[i] = i end kept = t")
    local rig <close> = Rig { files = { ["scripts/rules/r.lua"] = heavy:gsub("\n\nend", "\nlocal _ = kept\nend") } }
    rig:set_profiling(true)
    rig:run(0.1)
    local mod = rig:mods()[2]
    assert.near(16 << 17, mod.memory, 200000)
    assert.is_true(mod.seconds > 0)
  end)
end)

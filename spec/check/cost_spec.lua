-- What mooncam check makes of a slow script. Its clock is clock.c, which a script reads every 250 instructions.
local kit = require "mods.kit"
local support = require "support"

local function lasting(milliseconds)
  return ("for _ = 1, %d do end"):format(math.floor(milliseconds * 2500))
end

local function check(rule, stall)
  local env = { LD_PRELOAD = support.preload "clock", MOONCAM_TICK = 100, MOONCAM_STALL = stall }
  return support.mooncam({ "check", support.mod { ["scripts/rules/a.lua"] = rule } }, { env = env })
end

describe("mooncam check, on a clock of the spec's", function()
  it("finds a script that costs too much", function()
    local result = check(kit.rule(lasting(0.9)))
    assert.equal(1, result.status)
    assert.contains("rules/a.lua: it costs too much: 1.0 ms in each frame, where the limit is 0.5", result.stderr)
    assert.contains(", 1 fault\n", result.stdout)
  end)

  it("finds a script that the time budget stops", function()
    local result = check(kit.script("rule", "", lasting(42)))
    assert.contains("rules/a.lua:1: stopped at the time budget of 40 ms", result.stderr)
  end)

  it("does not stop a script for the machine's stalls, even those billed to its thread", function()
    local result = check(kit.script("rule", "", lasting(10)), 47)
    assert.equal(0, result.status, result.stderr)
  end)
end)

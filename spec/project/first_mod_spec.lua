-- What the commands say about the slips of a first mod.
local kit = require "mods.kit"
local support = require "support"

local function check(files)
  return support.mooncam({ "check", support.mod(files) }, { timeout = 240 })
end

describe("mooncam check, on a first mod,", function()
  it("passes the sound scripts beside one that does not load", function()
    local result = check {
      ["modes/bad.lua"] = "return = 1",
      ["modes/good.lua"] = kit.mode(50),
      ["scripts/rules/asks.lua"] = kit.rule 'director:request "bad"',
      ["scripts/rules/idle.lua"] = kit.rule "",
    }
    local verdicts = {}
    for verdict, name in ("\n" .. result.stdout):gmatch "\n(%a+) +%a+ +(%a+)" do
      verdicts[name] = verdict
    end
    assert.same({ bad = "FAIL", good = "ok", asks = "ok", idle = "ok" }, verdicts)
    assert.matches("4 scripts, 1 fault\n$", result.stdout)
    assert.equal(1, result.status)
  end)

  it("adds no advice to an error that says how to mend it", function()
    local result = check { ["modes/a.lua"] = kit.mode(50, "cam:lagg(10)") }
    assert.matches("^[^\n]*a%.lua:3: [^\n]*did you mean 'lag'[^\n]*\n$", result.stderr)
  end)

  it("advises on a value that is nil", function()
    local result = check { ["modes/a.lua"] = kit.mode "self.state.fov + 1" }
    assert.contains("To mend: on that line, look for a value that may be nil", result.stderr)
  end)
end)

describe("mooncam new", function()
  local function new(name)
    return support.mooncam({ "new", name }, { cwd = support.folder() }).stdout
  end

  it("refuses the name of a stock mode that others extend", function()
    for _, name in ipairs { "third_person", "follow", "spring_arm", "top_down" } do
      local folder = support.folder()
      local result = support.mooncam({ "new", name }, { cwd = folder })
      assert.equal(2, result.status)
      assert.contains("extends '" .. name .. "', so a new mode of that name would break it", result.stderr)
      assert.same({}, support.list(folder))
    end
  end)

  it("says when the name is that of a stock mode, and only then", function()
    assert.contains("replaces the stock 'chase', which stays as 'base:chase'", new "chase")
    assert.is_nil((new "drone"):find "replaces")
  end)
end)

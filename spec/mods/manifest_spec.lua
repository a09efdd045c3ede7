-- mod.lua, and the load order that follows from it.
local Rig = require "support.rig"
local kit = require "mods.kit"
local support = require "support"

local manifest = kit.manifest

-- The loaded mods after base, every mod by name, and the log.
local function load_all(...)
  local rig <close> = Rig { mods = { ... }, allow_errors = true }
  rig:step(0)
  local names, mods = kit.order(rig)
  return table.concat(names, " ", 2), mods, rig:log()
end

describe("a mod.lua", function()
  it("gives the mod's name and version", function()
    local text = 'return { name = "x", version = "1.0.0", api = 1, description = "", author = "", license = "MIT" }'
    local _, mods = load_all(support.mod { ["mod.lua"] = text })
    assert.same({ "1.0.0", true }, { mods.x.version, mods.x.loaded })
  end)

  it("declares actions, which the host sees while the mod is loaded", function()
    local actions = { zoom = { key = "Z", button = "y", help = "Look closer" }, wave = {} }
    local rig <close> = Rig { mods = { manifest("x", { actions = actions }) } }
    local function listed()
      local found = {}
      for _, action in ipairs(rig:actions()) do
        found[#found + 1] = action.mod == "x" and { action.name, action.key, action.button, action.help } or nil
      end
      return found
    end
    assert.same({ { "wave", "", "", "" }, { "zoom", "Z", "y", "Look closer" } }, listed())
    rig:enable_mod("x", false)
    assert.same({}, listed())
  end)

  for _, case in ipairs {
    { 'depend = { "y" }', "a mod.lua has no key 'depend' (did you mean 'depends'?)" },
    { "version = 1.2", "'version' must be a string in quotes, not a number" },
    { 'version = "one"', "'one' is not a version" },
    { 'version = "1,2"', "'1,2' is not a version" },
    { 'api = "1"', "'api' must be a whole number" },
    { 'api = 2, novelty = true, name = "x"', "mod 'x' needs api 2, but 'base' has api 1" },
    { 'name = "a:b"', "a mod's name may hold none of" },
    { 'name = ""', "a mod's name must be 1 to 120 bytes long" },
    { 'depends = "y"', "'depends' must be a list" },
    { 'optional = { y = "1.0" }', "'optional' must be a list of strings" },
    { 'conflicts = { "y => 1" }', 'cannot read "y => 1"' },
    { 'depends = { ">= 1" }', 'cannot read ">= 1"' },
    { 'actions = { "zoom" }', "each action is a table under its name" },
    { 'actions = { zoom = { kye = "Z" } }', "an action has no key 'kye' (did you mean 'key'?)" },
    { "name = = 1", "unexpected symbol" },
    { "name = io.read()", "'io' is not available" },
  } do
    it(("with %s keeps its mod out, with the line and the cause"):format(case[1]), function()
      local folder = support.mod { ["mod.lua"] = ("return {\n  url = '',\n  %s,\n}"):format(case[1]) }
      local order, _, log = load_all(folder, manifest "other")
      assert.equal("other", order)
      assert.contains(("error: %s/mod.lua:3: %s"):format(folder, case[2]), log)
    end)
  end

  it("that is empty or never ends keeps its mod out", function()
    assert.contains("mod.lua:1: a mod.lua must return a table", select(3, load_all(support.mod { ["mod.lua"] = "" })))
    assert.contains("mod.lua:1: stopped at", select(3, load_all(support.mod { ["mod.lua"] = "while true do end" })))
  end)
end)

describe("a version bound", function()
  for _, case in ipairs {
    { "1.2.0", ">= 1.2", true },
    { "1.10.0", ">= 1.9", true },
    { "1.1.9", ">=1.2", false },
    { "1.2", "> 1.2.0", false },
    { "2", "<= 2.0.0", true },
    { "1.9.9", ">= 1.2, < 2", true },
    { "2.0.0", ">= 1.2 < 2", false },
    { "1.2.3+build.5", "== 1.2.3", true },
    { "1.2.3", "~= 1.2.3", false },
    { "2.0.0-beta", ">= 2", false },
    { "2.0.0-beta.11", "> 2.0.0-beta.2", true },
    { "2.0.0-beta.2", "> 2.0.0-beta, < 2.0.0-rc.1", true },
  } do
    it(("'%s' %s %s"):format(case[2], case[3] and "admits" or "refuses", case[1]), function()
      local x = manifest("x", { depends = { "my y " .. case[2] } })
      local order = load_all(manifest("my y", { version = case[1] }), x)
      assert.equal(case[3] and "my y x" or "my y", order)
    end)
  end
end)

describe("the load order", function()
  it("is the order of adding", function()
    assert.equal("c a b", (load_all(manifest "c", manifest "a", manifest "b")))
  end)

  it("pulls what a mod depends on, or may use, ahead of it", function()
    local a = manifest("a", { depends = { "c", "base >= 1" }, optional = { "e", "absent" } })
    local order, _, log = load_all(a, manifest "b", manifest("c", { depends = { "d" } }), manifest "d", manifest "e")
    assert.same({ "d c e a b", "" }, { order, log })
  end)

  it("lets an optional dependency go sooner than close a cycle", function()
    assert.equal("a b", (load_all(manifest("b", { depends = { "a" } }), manifest("a", { optional = { "b" } }))))
  end)

  it("leaves out a mod whose dependency is missing, and those that need it, naming both each time", function()
    local x, z = manifest("x", { depends = { "lenses" } }), manifest("z", { depends = { "x" } })
    local order, mods = load_all(z, x, manifest "lens")
    assert.equal("lens", order)
    local cause = "it needs 'lenses', which is missing (did you mean 'lens'?)"
    assert.equal(x .. "/mod.lua:1: mod 'x' is left out: " .. cause, mods.x.error)
    assert.contains("mod 'z' is left out: it needs 'x', which is left out", mods.z.error)
  end)

  it("leaves out a mod whose dependency, optional or not, has the wrong version", function()
    for _, key in ipairs { "depends", "optional" } do
      local order, mods = load_all(manifest("x", { [key] = { "y >= 1.2" } }), manifest("y", { version = "1.1.0" }))
      assert.equal("y", order)
      assert.contains("mod 'x' is left out: it needs 'y' >= 1.2, but that is version 1.1.0", mods.x.error)
    end
  end)

  it("leaves out every mod of a cycle, and spells the cycle out", function()
    local order, mods = load_all(
      manifest("a", { depends = { "b" } }),
      manifest("b", { depends = { "fine", "c" } }),
      manifest("c", { depends = { "a" } }),
      manifest("selfish", { depends = { "selfish" } }),
      manifest "fine"
    )
    assert.equal("fine", order)
    assert.contains("cycle: 'b' needs 'c', which needs 'a', which needs 'b'", mods.b.error)
    assert.contains("cycle: 'selfish' needs 'selfish'", mods.selfish.error)
  end)

  it("leaves out the mod that declares a conflict, or the later of two that both do", function()
    local x, y = manifest("x", { conflicts = { "y" } }), manifest("y", { version = "2.0.0" })
    local order, mods = load_all(x, y)
    assert.equal("y", order)
    assert.contains("mod 'x' is left out: it conflicts with 'y' 2.0.0", mods.x.error)
    assert.equal("x", (load_all(x, manifest("y", { conflicts = { "x" } }))))
  end)

  it("sees no conflict with another version, or with a mod that is itself left out", function()
    local x = manifest("x", { conflicts = { "y < 2" } })
    assert.equal("x y", (load_all(x, manifest("y", { version = "2.0.0" }))))
    assert.equal("x", (load_all(manifest("y", { depends = { "absent" } }), x)))
  end)

  it("takes the later of two mods with one name, but never in place of base", function()
    local old, new = manifest("x", { version = "1.0.0" }), manifest("x", { version = "2.0.0" })
    local order, mods, log = load_all(old, new, manifest "base")
    assert.same({ "x", "2.0.0" }, { order, mods.x.version })
    assert.contains(("%s: mod 'x' is left out: %s has the same name"):format(old, new), log)
    assert.contains("that is the name of the stock scripts", log)
  end)

  it("puts every dependency first, for random mods added in a random order", function()
    local random = support.random(3)
    for _ = 1, 10 do
      local paths, needs = {}, {}
      for index = 1, 12 do
        local fields = { depends = {}, optional = {} }
        for earlier = 1, index - 1 do
          if random() < 0.25 then
            table.insert(random() < 0.5 and fields.depends or fields.optional, "m" .. earlier)
            needs[#needs + 1] = { earlier, index }
          end
        end
        table.insert(paths, math.floor(random(1, index + 1)), manifest("m" .. index, fields))
      end
      local order = load_all(table.unpack(paths)) .. " "
      assert.equal(12, select(2, order:gsub("m", "")))
      for _, pair in ipairs(needs) do
        assert.is_true(order:find(("m%d "):format(pair[1])) < order:find(("m%d "):format(pair[2])), order)
      end
    end
  end)
end)

describe("turning a mod off", function()
  it("takes those that need it along, until it is on again", function()
    local rig <close> = Rig { mods = { manifest "y", manifest("x", { depends = { "y" } }) } }
    rig:enable_mod("y", false)
    local order, mods = kit.order(rig)
    assert.same({ "base" }, order)
    assert.same({ false, true }, { mods.y.enabled, mods.x.enabled })
    assert.is_nil(mods.y.error)
    assert.contains("it needs 'y', which is turned off", mods.x.error)
    rig:enable_mod("y", true)
    assert.same({ "base", "y", "x" }, (kit.order(rig)))
  end)

  it("is refused for base and for a name that no mod has", function()
    local rig <close> = Rig { mods = { manifest "lenses" } }
    assert.same({ nil, "the mod 'base' cannot be turned off", "argument" }, { rig.runtime:enable_mod("base", false) })
    local message = "there is no mod 'lensse' (did you mean 'lenses'?)"
    assert.same({ nil, message, "not_found" }, { rig.runtime:enable_mod("lensse", false) })
    assert.same({ nil, message, "not_found" }, { rig.runtime:reload_mod "lensse" })
  end)
end)

describe("the mod base", function()
  it("has the version of the library and of the package", function()
    local rig <close> = Rig()
    local version = rig:mods()[1].version
    assert.equal(version, support.mooncam({ "--version" }).stdout:match "%d+%.%d+%.%d+")
    assert.equal(version, support.read(support.root .. "/CMakeLists.txt"):match "project%(mooncam VERSION (%S+)")
  end)
end)

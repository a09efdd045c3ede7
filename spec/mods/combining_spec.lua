-- Several mods at once.
local Rig = require "support.rig"
local kit = require "mods.kit"
local support = require "support"

local function mode_mod(name, mode, text)
  return support.mod({ [("modes/%s.lua"):format(mode)] = text }, name)
end

local function rule_mod(name, body)
  return support.mod({ [("scripts/rules/%s.lua"):format(name)] = kit.rule(body) }, name)
end

local function view_of(mods, mode, set)
  local rig <close> = Rig { mods = mods, mode = mode, set = set }
  assert.equal("", rig:log())
  return rig:run(0.1)
end

describe("a later mod's script", function()
  local first, second

  before_each(function()
    first, second = mode_mod("first", "wide", kit.mode(70)), mode_mod("second", "wide", kit.mode(80))
  end)

  it("replaces an earlier one of its name, which stays reachable as MOD:NAME", function()
    assert.near(80, view_of({ first, second }, "wide").fov, 1e-4)
    assert.near(70, view_of({ second, first }, "wide").fov, 1e-4)
    assert.near(70, view_of({ first, second }, "first:wide").fov, 1e-4)
    local rig <close> = Rig { mods = { first, second } }
    assert.equal("second", kit.find_script(rig, "first", "wide").replaced_by)
  end)

  it("is what `extends` means, even in an earlier mod, unless that names the mod", function()
    local child = mode_mod("child", "child", kit.script("mode", 'extends = "wide"'))
    local loyal = mode_mod("loyal", "child", kit.script("mode", 'extends = "first:wide"'))
    assert.near(80, view_of({ child, first, second }, "child").fov, 1e-4)
    assert.near(70, view_of({ loyal, first, second }, "child").fov, 1e-4)
  end)

  it("replaces a rule, which then does not run", function()
    local eager = support.mod({ ["scripts/rules/r.lua"] = kit.rule "director:request('wide', 1)" }, "eager")
    local calm = support.mod({ ["scripts/rules/r.lua"] = kit.rule "" }, "calm")
    assert.equal("wide", view_of({ first, calm, eager }).mode)
    assert.equal(kit.DEFAULT_MODE, view_of({ first, eager, calm }).mode)
  end)

  it("wins a tie between requests, and loses to a higher priority", function()
    local tele = mode_mod("tele", "tele", kit.mode(20))
    local a, b = rule_mod("a", "director:request('wide', 5)"), rule_mod("b", "director:request('tele', 5)")
    assert.equal("tele", view_of({ first, tele, a, b }).mode)
    assert.equal("wide", view_of({ first, tele, b, a }).mode)
    assert.equal("wide", view_of({ first, tele, rule_mod("c", "director:request('wide', 6)"), b }).mode)
  end)
end)

describe("three mods that each change third_person", function()
  local ORDERS = { { 1, 2, 3 }, { 1, 3, 2 }, { 2, 1, 3 }, { 2, 3, 1 }, { 3, 1, 2 }, { 3, 2, 1 } }

  local function extending(name, params)
    local fields = ('extends = "third_person", params = { %s }'):format(params)
    return mode_mod(name, "third_person", kit.script("mode", fields))
  end

  local function adjusting(name, back, fov)
    local body = "director:adjust('third_person.back', { %s }) director:adjust('third_person.fov', { %s })"
    return rule_mod(name, body:format(back, fov))
  end

  -- The subject stands at the origin and looks along -Z, so the eye's x is `right` and its z is `back`.
  local function assert_in_any_order(mods, right, back, fov)
    for _, order in ipairs(ORDERS) do
      local view = view_of { mods[order[1]], mods[order[2]], mods[order[3]] }
      assert.near_vector({ right, back, fov }, { view.eye[1], view.eye[3], view.fov }, 1e-3, table.concat(order))
    end
  end

  it("work together in any order when each extends it", function()
    local mods = { extending("a", "right = -1"), extending("b", "back = 5"), extending("c", "fov = 40") }
    assert_in_any_order(mods, -1, 5, 40)
  end)

  it("work together in any order when one extends it and two adjust it", function()
    assert_in_any_order({
      extending("a", "right = 1, back = 3, fov = 40"),
      adjusting("b", "mul = 2", "add = 5"),
      adjusting("c", "mul = 0.75", "add = 7"),
    }, 1, 4.5, 52)
  end)

  it("give one result in any order when a factor and a sum meet on one param", function()
    local base = extending("a", "right = 0, back = 2, fov = 40")
    local factor = rule_mod("b", "director:adjust('third_person.back', { mul = 2 })")
    local sum = rule_mod("c", "director:adjust('third_person.back', { add = 1 })")
    assert_in_any_order({ base, factor, sum }, 0, 5, 40)
  end)

  it("reach a mode of a fourth that extends it", function()
    local child = mode_mod("child", "mine", kit.script("mode", 'extends = "third_person"'))
    local wider = rule_mod("c", "director:adjust('third_person.fov', { add = 7 })")
    local view = view_of({ child, extending("a", "back = 5"), extending("b", "fov = 40"), wider }, "mine")
    assert.near_vector({ 5, 47 }, { view.eye[3], view.fov }, 1e-3)
  end)
end)

describe("require", function()
  local function library_mod(name, fov, manifest)
    return support.mod({ ["scripts/lib/fov.lua"] = "return " .. fov, ["mod.lua"] = manifest }, name)
  end

  local function user(manifest, more)
    local files = more or {}
    files["modes/wide.lua"], files["mod.lua"] = kit.mode("fov", nil, nil, "local fov = require 'fov'"), manifest
    return support.mod(files, "user")
  end

  it("looks in the file's own mod, then in its dependencies", function()
    local mods = { library_mod("a", 61), library_mod("b", 62) }
    mods[3] = user({ depends = { "a" } }, { ["scripts/lib/fov.lua"] = "return 63" })
    assert.near(63, view_of(mods, "wide").fov, 1e-4)
    mods[3] = user { depends = { "a" } }
    assert.near(61, view_of(mods, "wide").fov, 1e-4)
    mods[3] = user { optional = { "b" } }
    assert.near(62, view_of(mods, "wide").fov, 1e-4)
  end)

  it("gives an inherited script its own mod's library", function()
    local child = support.mod({
      ["modes/child.lua"] = kit.script("mode", 'extends = "wide"'),
      ["scripts/lib/fov.lua"] = "return 99",
    }, "child")
    assert.near(63, view_of({ user(nil, { ["scripts/lib/fov.lua"] = "return 63" }), child }, "child").fov, 1e-4)
  end)

  it("does not reach a mod that is no dependency, and says what to add", function()
    local rig <close> = Rig { mods = { library_mod("a", 61), user() } }
    assert.contains("the library 'fov' is in the mod 'a'; add that to `depends`", rig:log())
  end)

  it("takes no path", function()
    local outside = support.file("outside.lua", "return 50")
    for _, name in ipairs { outside, outside:sub(1, -5), "../../modes/wide", "..modes.wide", "io" } do
      local rig <close> = Rig { files = { ["modes/wide.lua"] = kit.mode(50, nil, nil, ("require %q"):format(name)) } }
      assert.contains(("wide.lua:1: there is no library '%s'"):format(name), rig:log())
    end
  end)

  it("shares source between mods, and never values", function()
    local shared = support.mod({ ["scripts/lib/box.lua"] = "return { fov = 60 }" }, "shared")
    local spoil = "require('box').fov = 10 math.pi = 0 string.rep = nil getmetatable('').__index = {}"
    local manifest = { depends = { "shared" } }
    local spoiler = support.mod({ ["mod.lua"] = manifest, ["scripts/rules/r.lua"] = kit.rule(spoil) }, "a")
    local fov = "require('box').fov + math.pi + #('x'):rep(2)"
    local victim = support.mod({ ["mod.lua"] = manifest, ["modes/wide.lua"] = kit.mode(fov) }, "b")
    assert.near(62 + math.pi, view_of({ shared, spoiler, victim }, "wide").fov, 1e-4)
  end)
end)

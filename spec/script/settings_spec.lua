local Rig = require "support.rig"
local kit = require "script.kit"
local support = require "support"

local function params_of(rig, script)
  local params = {}
  for _, param in ipairs(rig:params(script)) do
    params[param.name] = param
  end
  return params
end

local function defaults_of(rig, script)
  local defaults = {}
  for name, param in pairs(params_of(rig, script)) do
    defaults[name] = param.default_value
  end
  return defaults
end

describe("A mod's copy of a stock settings script", function()
  for _, file in ipairs(support.list(support.root .. "/scripts/settings", "%.lua$")) do
    local name = file:match "(.*)%.lua"
    it(("takes the stock value of each param that it lacks, in %s"):format(name), function()
      local stock <close> = Rig {}
      local files = { ["scripts/settings/" .. file] = kit.script("settings", "params = { mine = 3 }") }
      local rig <close> = Rig { files = files }
      rig:step(0)
      local expected = defaults_of(stock, "settings/" .. name)
      expected.mine = 3
      assert.same(expected, defaults_of(rig, "settings/" .. name))
    end)
  end

  it("keeps its own values, even outside the stock ranges", function()
    local files = { ["scripts/settings/camera.lua"] = kit.script("settings", "params = { pivot_height = 40 }") }
    local rig <close> = Rig { mode = "spring_arm", files = files }
    assert.near_vector({ 0, 40, 3 }, rig:step(0).eye, 1e-4)
    assert.near(0.1, rig.view.near_plane, 1e-6)
  end)

  it("takes the stock feelers when it has none", function()
    local files = { ["scripts/settings/feel.lua"] = kit.script("settings", "params = { push_out = 0.02 }") }
    local stock <close> = Rig { mode = "third_person" }
    local rig <close> = Rig { mode = "third_person", files = files }
    for _, each in ipairs { stock, rig } do
      each:box({ 0, 2, 2 }, { 10, 4, 1 })
    end
    assert.same(stock:step(0), rig:step(0))
    assert.at_most(1.5, rig.view.eye[3])
  end)

  it("is filled in too when it is a lone file, or in a game's own folder of `base`", function()
    local lone = support.folder() .. "/camera.lua"
    support.write(lone, kit.script("settings", "params = { pivot_height = 2 }"))
    local base = support.mod {
      ["scripts/mod.lua"] = support.read(support.root .. "/scripts/mod.lua"),
      ["modes/plain.lua"] = kit.mode "",
      ["scripts/settings/camera.lua"] = support.read(lone),
    }
    for _, options in ipairs { { mode = "spring_arm", mods = { lone } }, { runtime = { base_path = base } } } do
      local rig <close> = Rig(options)
      assert.near(2, rig:step(0).eye[2], 1e-4)
      assert.near(50.5, rig.view.fov, 1e-4)
    end
  end)

  it("is refused, with the line, when it gives a stock param another type", function()
    local message = kit.error { ["scripts/settings/camera.lua"] = kit.script("settings", "params = {\nfov = true }") }
    assert.equal("scripts/settings/camera.lua:4: 'params.fov' must be a number, as in the stock script", message)
  end)
end)

describe("A param", function()
  it("is advanced only if it or its parent says so", function()
    local rig <close> = Rig { files = {
      ["modes/parent.lua"] = kit.mode("", [[params = {
        plain = 1, first = { default = 1, advanced = true }, second = { default = 1, advanced = true } }]]),
      ["modes/child.lua"] = kit.script("mode", [[
        extends = "parent", params = { first = 2, second = { advanced = false } }]]),
    } }
    local parent, child = params_of(rig, "parent"), params_of(rig, "child")
    assert.same({ false, true, true }, { parent.plain.advanced, parent.first.advanced, parent.second.advanced })
    assert.same({ false, true, false }, { child.plain.advanced, child.first.advanced, child.second.advanced })
  end)
end)

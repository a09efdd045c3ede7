-- mcam_share_tuning, between a tool's runtime and a game's that have one mod.
local Rig = require "support.rig"
local kit = require "mods.kit"
local lfs = require "lfs"
local support = require "support"
local system = require "system"

local OWN = "-- Mine.\nreturn { wide = { fov = 75 } } -- as agreed\n"

local function make_mod(tuning)
  local mode = kit.mode("self.params.fov", nil, "params = { fov = { default = 70 } }")
  return support.mod({ ["modes/wide.lua"] = mode, ["tuning.lua"] = tuning }, "lens")
end

local function open(mod, runtime)
  local rig = Rig { mods = { mod }, mode = "wide", runtime = runtime }
  rig:step(1 / 60)
  return rig
end

local function share(tool, fov)
  tool:tune_param("wide.fov", fov)
  tool:share_tuning "lens"
end

describe("shared tuning", function()
  for _, case in ipairs { { "with", OWN, 75 }, { "without", nil, 70 } } do
    it(("reaches a game %s a tuning.lua, and a revert takes it back"):format(case[1]), function()
      local mod = make_mod(case[2])
      local before = support.list(mod)
      local tool <close> = open(mod)
      local game <close> = open(mod)
      share(tool, 90)
      kit.play_until_fov(game, 90)
      assert.equal(case[2], case[2] and support.read(mod .. "/tuning.lua"))
      tool:revert_tuning()
      tool:share_tuning "lens"
      kit.play_until_fov(game, case[3])
      assert.same(before, support.list(mod))
      assert.is_false(support.exists(mod .. "/.tuning.shared"))
    end)
  end

  it("stays after a save, which keeps the user's comments", function()
    local mod = make_mod(OWN)
    local tool <close> = open(mod)
    local game <close> = open(mod)
    share(tool, 90)
    kit.play_until_fov(game, 90)
    tool:save_tuning "lens"
    tool:share_tuning "lens"
    kit.play_for(game, 0.1)
    assert.near(90, game.view.fov, 1e-4)
    assert.contains("-- as agreed", support.read(mod .. "/tuning.lua"))
    assert.is_false(support.exists(mod .. "/.tuning.shared"))
  end)

  it("ends by itself when the tool is gone", function()
    local mod = make_mod(OWN)
    local tool <close> = open(mod)
    share(tool, 90)
    local game <close> = open(mod)
    assert.near(90, game.view.fov, 1e-4)
    kit.play_until_fov(game, 75)
    local later <close> = open(mod)
    assert.near(75, later.view.fov, 1e-4)
    assert.is_table(lfs.attributes(mod .. "/.tuning.shared"))
  end)

  it("is not taken by a runtime that does not reload, nor by one that shares", function()
    local mod = make_mod(OWN)
    local tool <close> = open(mod)
    share(tool, 90)
    local shipped <close> = open(mod, { reload = false })
    local other <close> = open(mod)
    other:share_tuning "lens"
    assert.near(75, shipped.view.fov, 1e-4)
    kit.play_until_fov(other, 75)
  end)

  it("moves the view along with a drag that never rests, with no cut and no jump", function()
    local mod = make_mod()
    local tool <close> = open(mod)
    local game <close> = open(mod)
    for step = 1, 40 do
      local before = game.view.fov
      share(tool, 70 + step)
      system.sleep(0.01)
      local view = game:step(1 / 60)
      assert.is_false(view.cut)
      assert.at_most(1.5, math.abs(view.fov - before))
    end
    -- Each frame takes 1 - (11 / 12)^2 of what is left, so the view trails by 5.3 steps.
    assert.near(110 - 5.3, game.view.fov, 1.5)
  end)
end)

-- Links that lead round in a circle must not stop saves from being noticed. These run on the real clock.
local Rig = require "support.rig"
local kit = require "mods.kit"
local lfs = require "lfs"
local support = require "support"

local function link(target, path)
  support.make_folder(path:match "^(.*)/")
  assert(lfs.link(target, path, true))
end

local function save_and_see(rig, folder, fov)
  support.write(folder .. "/modes/follow.lua", kit.mode(fov))
  kit.play_until_fov(rig, fov)
end

describe("a save is taken", function()
  for what, links in pairs {
    ["to its own folder"] = { again = "." },
    ["to the mod's root"] = { root = "../.." },
    ["through two folders"] = { ["a/b"] = "../b", ["b/a"] = "../a" },
  } do
    it("while a mod has a link " .. what .. ", and after it has gone", function()
      local folder = support.mod { ["modes/follow.lua"] = kit.mode(60) }
      for path, target in pairs(links) do
        link(target, folder .. "/scripts/lib/" .. path)
      end
      local rig <close> = Rig { mods = { folder }, allow_errors = true }
      assert.contains("this link leads back to a folder that holds it", rig:log())
      save_and_see(rig, folder, 61)
      support.remove(folder .. "/scripts")
      save_and_see(rig, folder, 62)
      assert.is_nil(rig:mods()[2].error)
    end)
  end

  -- Mending the loop changes nothing in the folder that is watched.
  it("from a mod in the mods folder that was a link into a loop", function()
    local mods, target = support.folder(), support.folder() .. "/target"
    link("target", target)
    link(target, mods .. "/linked")
    local rig <close> = Rig()
    rig:add_mods_folder(mods)
    kit.play_for(rig, 0.1)
    support.remove(target)
    save_and_see(rig, target, 61)
  end)

  it("from a mod's folder that was a link into a loop", function()
    local folder = support.mod { ["mod.lua"] = "return {}" }
    link("target", folder .. "/work/target")
    link("work/target", folder .. "/modes")
    local rig <close> = Rig { mods = { folder } }
    kit.play_for(rig, 0.1)
    support.remove(folder .. "/work/target")
    support.make_folder(folder .. "/work/target")
    save_and_see(rig, folder, 61)
  end)
end)

local Rig = require "support.rig"
local kit = require "script.kit"
local support = require "support"

local function lens(fov)
  return kit.mode("cam:lens(self.params.fov)", ("params = { fov = { default = %s, min = 10, max = 90 } }"):format(fov))
end

local function with_tuning(tuning, set)
  return Rig { mode = "lens", files = { ["modes/lens.lua"] = lens(50), ["tuning.lua"] = tuning }, set = set }
end

describe("a tuned value", function()
  local sixty = { lens = { fov = { value = 60, default = 50 } } }

  it("beats the default, and gives way to what the host sets", function()
    local tuned <close> = with_tuning(sixty)
    assert.equal(60, tuned:step(0).fov)
    local set <close> = with_tuning(sixty, { ["lens.fov"] = 70 })
    assert.equal(70, set:step(0).fov)
  end)

  it("reaches a mode that inherits the param, but not one with its own default", function()
    local rig <close> = with_tuning { third_person = { fov = 70 } }
    for mode, fov in pairs { death = 70, follow = 70, aim = 43 } do
      rig:set_default_mode(mode)
      assert.equal(fov, rig:step(0, { cut = true }).fov, mode)
    end
  end)

  it("is dropped, with one warning, when its default is edited", function()
    local rig <close> = with_tuning(sixty)
    rig:step(0)
    support.write(rig.mod .. "/modes/lens.lua", lens(40))
    for _ = 1, 2 do
      rig:add_mod(rig.mod)
      rig:run(0.5)
    end
    assert.equal(40, rig.view.fov)
    local _, count = rig:log():gsub("tuning.lua:1: the tuned value of lens.fov is dropped: its default has changed", "")
    assert.equal(1, count)
  end)

  it("is saved with its default, beside the values for scripts that are not loaded", function()
    local rig <close> = with_tuning { elsewhere = { speed = 3 } }
    rig:tune_param("lens.fov", 65)
    rig:tune_param("feel.prediction", false)
    rig:save_tuning "example"
    assert.same({
      elsewhere = { speed = { value = 3 } },
      lens = { fov = { value = 65, default = 50 } },
      ["settings/feel"] = { prediction = { value = false, default = true } },
    }, dofile(rig.mod .. "/tuning.lua"))
    local later <close> = Rig { mode = "lens", mods = { rig.mod } }
    assert.equal(65, later:step(0).fov)
  end)

  it("goes back to what was saved on a revert, and leaves the file when put back to its default", function()
    local rig <close> = with_tuning(sixty)
    rig:tune_param("lens.fov", 80)
    assert.equal(80, rig:step(0).fov)
    rig:revert_tuning()
    assert.equal(60, rig:step(0).fov)
    rig:tune_param("lens.fov", nil)
    assert.equal(50, rig:step(0).fov)
    rig:save_tuning "example"
    assert.same({}, dofile(rig.mod .. "/tuning.lua"))
  end)

  it("is not saved over a file that has an error in it", function()
    local rig <close> = with_tuning "return { lens = "
    rig:tune_param("lens.fov", 65)
    local saved, message = rig.runtime:save_tuning "example"
    assert.is_nil(saved)
    assert.contains("tuning.lua:1:", message)
    assert.equal("return { lens = ", support.read(rig.mod .. "/tuning.lua"))
  end)

  for name, files in pairs { edited = { ["tuning.lua"] = sixty }, made = {} } do
    it(("is not saved over a file that was %s since the mod was read"):format(name), function()
      files["modes/lens.lua"] = lens(50)
      local rig <close> = Rig { files = files, runtime = { reload = false } }
      local path, edit = rig.mod .. "/tuning.lua", "return { aim = { fov = 30 } }"
      rig:tune_param("lens.fov", 65)
      support.write(path, edit)
      local saved, message = rig.runtime:save_tuning "example"
      assert.is_nil(saved)
      assert.contains("tuning.lua: it has changed since it was read", message)
      assert.equal(edit, support.read(path))

      rig:reload_mod "example"
      for fov = 66, 68 do
        rig:save_tuning "example"
        local tuned = { fov = { value = fov - 1, default = 50 } }
        assert.same({ aim = { fov = { value = 30 } }, lens = tuned }, dofile(path))
        rig:tune_param("lens.fov", fov)
      end
    end)
  end

  it("is refused when it is of the wrong name, type or range", function()
    local rig <close> = with_tuning {}
    assert.contains("(did you mean 'fov'?)", select(2, rig.runtime:tune_param("lens.fvo", 1)))
    assert.contains("must be a number (got a string)", select(2, rig.runtime:tune_param("lens.fov", "wide")))
    assert.contains("must be from 10 to 90 (got 100)", select(2, rig.runtime:tune_param("lens.fov", 100)))
  end)
end)

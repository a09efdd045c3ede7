local Rig = require "support.rig"
local kit = require "script.kit"

-- The warnings of a few frames, with `before(rig)` called ahead of each.
local function warnings(rig, before)
  rig:run(0.1, 60, before and function()
    return before(rig)
  end)
  local found = {}
  for line in rig:log():gmatch "[^\n]+" do
    found[#found + 1] = line:match "^warning: (.*)"
  end
  return found
end

local function assert_one(expected, found)
  assert.equal(1, #found, table.concat(found, "\n"))
  assert.contains(expected, found[1])
end

local function with_rule(text)
  return Rig { files = { ["mod.lua"] = { actions = { talk = { key = "T" } } }, ["scripts/rules/r.lua"] = text } }
end

describe("A misspelt action", function()
  for _, field in ipairs { "pressed", "held" } do
    it(("in frame.%s gets one warning with its line and the nearest name"):format(field), function()
      local rig <close> = with_rule(kit.rule(("local _ = frame.%s.tlak"):format(field)))
      assert_one("r.lua:3: no mod declares the action 'tlak' (did you mean 'talk'?)", warnings(rig))
    end)
  end

  it("in `when` gets one", function()
    local rig <close> = with_rule(kit.rule("", "when = { action = 'tlak' }"))
    assert_one("r.lua:4: no mod declares the action 'tlak' (did you mean 'talk'?)", warnings(rig))
  end)

  for name, hint in pairs { lockon = " (did you mean 'lock_on'?)", zzz = "" } do
    it(("from the host, such as '%s', gets one"):format(name), function()
      local rig <close> = Rig()
      local found = warnings(rig, function()
        rig:set_action(name, true)
        rig:set_action(name, false)
      end)
      assert.same({ ("the game pressed the action '%s', which no mod declares%s"):format(name, hint) }, found)
    end)
  end

  it("is not one that is declared, or that the game and a script agree on", function()
    local rig <close> = with_rule(kit.rule("local _ = frame.pressed.talk, frame.held.grapple"))
    rig:step(0)
    assert.same({}, warnings(rig, function()
      rig:set_action("talk", true)
      rig:set_action("grapple", true)
    end))
  end)
end)

describe("A motion", function()
  local function warned_of(motion, rig)
    local own <close> = rig or Rig()
    local frame = 0
    return warnings(own, function()
      frame = frame + 1
      return { motion = frame % 2 == 0 and motion or "walk" }
    end)
  end

  for motion, meant in pairs { Climb = "climb", climbing = "climb", mantel = "mantle", FALL = "fall" } do
    it(("such as '%s' gets one warning with the stock name"):format(motion), function()
      assert_one(("'%s' is no stock one (did you mean '%s'?)"):format(motion, meant), warned_of(motion))
    end)
  end

  it("of the game's own gets none", function()
    for _, motion in ipairs { "swim", "roll", "fly", "crawl", "wall", "climb_down" } do
      assert.same({}, warned_of(motion))
    end
  end)

  it("that is misspelt in `when` gets one", function()
    local rig <close> = with_rule(kit.rule("", "when = { motion = 'Climb' }"))
    assert_one("r.lua:4: 'Climb' is no stock motion (did you mean 'climb'?)", warnings(rig))
  end)
end)

describe("A level's trigger", function()
  local function with_trigger(data, name, camera_data)
    local rig = Rig { mode = "third_person" }
    rig:create_marker { kind = "pose", name = "gate", position = { 5, 3, 5 }, data = camera_data }
    local trigger = { kind = "volume", name = name, position = { 1, 0, 0 }, half_size = { 4, 4, 4 }, data = data }
    trigger.tags = { "camera_trigger" }
    rig:create_marker(trigger)
    return rig
  end

  it("that names no marker gets one warning with the nearest name", function()
    local rig <close> = with_trigger({ camera = "gaet" }, "porch")
    assert_one("marker 'porch' names the camera 'gaet', which is no marker (did you mean 'gate'?)", warnings(rig))
  end)

  it("that has no camera is named by its place", function()
    for _, data in ipairs { {}, { camera = {} }, { camera = true } } do
      local rig <close> = with_trigger(data)
      assert_one("marker at (1, 0, 0) needs `camera = NAME`", warnings(rig))
    end
  end)

  for key, value in pairs { ease = "smooth", time = -1, freeze = 3 } do
    it(("with a bad %s is named, and works with the usual blend"):format(key), function()
      local data = { camera = "gate", time = 0.2 }
      data[key] = value
      local rig <close> = with_trigger(data, "porch")
      assert_one(("marker 'porch' for 'gate' gets the usual blend, since its '%s' must"):format(key), warnings(rig))
      assert.near_vector({ 5, 3, 5 }, rig:run(1).eye, 1e-4)
    end)
  end

  it("whose camera has a bad fov names that camera, and works", function()
    local rig <close> = with_trigger({ camera = "gate" }, nil, { fov = "wide" })
    assert_one("marker 'gate' must have a number as its `fov`", warnings(rig))
    assert.near_vector({ 5, 3, 5 }, rig:run(1).eye, 1e-4)
  end)
end)

local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

-- A rig in whose last frame a shot of four seconds began.
local function shooting(more, prepare)
  local body = ('shots = { { mode = "dolly", time = 4, blend = 0, %s } }'):format(more)
  local rig = Rig { files = { ["scripts/sequences/s.lua"] = kit.script("sequence", body) } }
  rig:floor()
  rig:create_marker { kind = "path", name = "track", points = { { 0, 2, 30 }, { 20, 2, 30 } } }
  rig:create_marker { kind = "pose", name = "tower", position = { 10, 12, 20 } }
  rig:pawn({ 10, 0, 20 }, "guard")
  if prepare then
    prepare(rig)
  end
  rig:play_sequence "s"
  rig:step(0)
  return rig
end

describe("dolly", function()
  it("travels its path in the shot's time, easing at both ends, with the target in the middle and in focus", function()
    local rig <close> = shooting 'args = { path = "track", target = "guard" }'
    for _, x in ipairs { 3.125, 10, 16.875 } do
      local view = rig:step(1)
      assert.near_vector({ x, 2, 30 }, view.eye, 1e-3)
      local right, up, depth = vector.project({ 10, 1.45, 20 }, view.eye, view.rotation, view)
      assert.near_vector({ 0, 0, depth }, { right, up, rig:channel("focus", 0) }, 1e-3)
    end
  end)

  it("runs backward over a part of it, and looks at a marker", function()
    local rig <close> = shooting 'args = { path = "track", target = "tower" }, keys = { from = 0.75, to = 0.25 }'
    assert.near(15, rig.view.eye[1], 1e-3)
    assert.near_vector({ 0, 45, 0 }, rig:step(2).rotation, 1e-2)
  end)

  it("looks along the path with no target", function()
    local rig <close> = shooting 'args = { path = "track" }'
    assert.near_vector({ 1, 0, 0 }, rig:step(1).forward, 1e-3)
  end)

  it("warns of a path that goes through a wall", function()
    local rig <close> = shooting 'args = { path = "track" }'
    rig:run(1)
    assert.is_nil(rig:log():find "solid")
    rig:box({ 10, 2, 30 }, { 0.2, 4, 4 })
    rig:run(2)
    assert.contains("path 'track' takes a dolly through something solid", rig:log())
  end)

  it("pushes in from the front with no path, or from a side that has room", function()
    for _, has_wall in ipairs { false, true } do
      local rig <close> = shooting('args = { target = "guard" }', function(rig)
        return has_wall and rig:box({ 10, 5, 18.5 }, { 60, 10, 1 })
      end)
      assert.equal(has_wall, rig.view.eye[3] > 20)
      assert.near(6, vector.distance(rig.view.eye, { 10, 1.45, 20 }), 0.1)
      assert.near(3, vector.distance(rig:run(3.95, 20).eye, { 10, 1.45, 20 }), 0.1)
    end
  end)
end)

describe("a focal length", function()
  it("gives the largest picture that fits on the sensor", function()
    local small = "sensor_width = 24, sensor_height = 18"
    for _, case in ipairs { { 1.5, "", 24 }, { 2, "", 18 }, { 0.5, "", 24 }, { 2, small, 12 } } do
      local rig <close> = kit.trial(("cam:lens(nil, { focal_length = 50, %s })"):format(case[2]))
      assert.near(2 * math.deg(math.atan(case[3] / 100)), rig:step(0, { aspect = case[1] }).fov, 1e-3)
    end
  end)

  it("can be keyed in a shot", function()
    local rig <close> = shooting "keys = { focal_length = { { 0, 20 }, { 4, 80 } } }"
    assert.near(2 * math.deg(math.atan(24 / 100)), rig:step(2, { aspect = 1.5 }).fov, 1e-3)
  end)
end)

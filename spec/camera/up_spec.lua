local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

local function turned_by(quat, direction)
  local axis = { quat[1], quat[2], quat[3] }
  local twice = vector.scale(vector.cross(axis, direction), 2)
  return vector.add(vector.along(direction, twice, quat[4]), vector.cross(axis, twice))
end

describe("a camera that is given an up", function()
  it("stands the subject along it, and gives the view in the world", function()
    local rig <close> = kit.trial "cam:boom(0, 0, 4)"
    local view = rig:step(0, { up = { 5, 0, 0 }, position = { 10, 20, 30 } })
    assert.near_vector({ 11.7, 20, 34 }, view.eye, 1e-4)
    assert.near_vector({ 1, 0, 0 }, view.up, 1e-5)
    assert.near_vector({ 1, 0, 0 }, turned_by(view.space, { 0, 1, 0 }), 1e-5)
    assert.near_vector({ 1, 0, 0 }, rig:step(0.1).up, 1e-5)
  end)

  it("shows scripts a level walk while the subject laps a planet, and comes round to where it began", function()
    local rig <close> = kit.trial [[
      assert(math.abs(frame.subject.position.y - 10) < 0.01 and math.abs(frame.subject.velocity.y) < 0.01)
      cam:lag(10) cam:boom(0, 0, 4)]]
    local function at(time)
      local angle = time * math.pi / 2
      local up = { 0, math.cos(angle), -math.sin(angle) }
      return { up = up, position = vector.scale(up, 10), velocity = { 0, 5 * math.pi * up[3], -5 * math.pi * up[2] } }
    end
    rig:step(0, at(0))
    local first = rig:run(4, 60, at)
    local last, views = rig:run(4, 60, at)
    assert.near_vector(first.eye, last.eye, 2e-3)
    for index = 3, #views do
      local step = vector.distance(views[index].eye, views[index - 1].eye)
      assert.near(vector.distance(views[1].eye, views[2].eye), step, 1e-3)
    end
  end)

  for _, up in ipairs { { 0, 0, 1 }, { 0, -1, 0 } } do
    it(("spreads a sudden change to %d, %d, %d at `up_rate`, unless it cuts"):format(table.unpack(up)), function()
      local rig <close> = kit.trial "cam:boom(0, 0, 4)"
      local before = rig:step(0)
      rig.subject.up = up
      for _, view in ipairs(select(2, rig:run(0.7))) do
        assert.at_least(math.cos(math.rad(270 / 60 + 0.01)), vector.dot(before.up, view.up))
        before = view
      end
      assert.near_vector(up, before.up, 1e-4)
      assert.near_vector({ 1, 0, 0 }, rig:step(0, { up = { 1, 0, 0 }, cut = true }).up, 1e-4)
    end)
  end

  it("keeps out of walls that stay in the world", function()
    local rig <close> = kit.trial "cam:boom(0, 0, 4) cam:retract()"
    rig:box({ 0, 0, 2.5 }, { 20, 20, 1 })
    local eye = rig:step(0, { up = { -1, 0, 0 } }).eye
    assert.near(-1.7, eye[1], 0.2)
    assert.near(1.85, eye[3], 0.1)
  end)

  it("has a gliding eye come in smoothly along a floor that a change of up swings it into", function()
    for _, fps in ipairs { 60, 144, 240, 360 } do
      local rig <close> = kit.trial "cam:turn(0, -10) cam:boom(0, 0, 6) cam:glide()"
      rig:floor()
      rig:run(0.2, fps)
      local _, views = rig:run(0.6, fps, function(time)
        local angle = math.rad(math.min(240 * (time - 0.2), 70))
        return { up = { 0, math.cos(angle), math.sin(angle) } }
      end)
      -- The clear part of the arm shortens by up to 80 m/s.
      assert.at_most(80 / fps, kit.longest_step(views), fps .. " fps")
    end
  end)

  it("refuses one that is not finite", function()
    local rig <close> = Rig()
    assert.contains("up must be finite", select(2, rig.runtime:update_camera(rig.camera, { up = { 0, 0 / 0, 0 } })))
  end)
end)

describe("the view's orientation", function()
  for name, axes in pairs {
    own = { right = { 1, 0, 0 }, up = { 0, 1, 0 }, forward = { 0, 0, -1 } },
    ["left-handed Z-up"] = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 } },
    ["left-handed Y-up"] = { right = { 1, 0, 0 }, up = { 0, 1, 0 }, forward = { 0, 0, 1 } },
  } do
    it(("turns %s axes onto the view's"):format(name), function()
      local rig <close> = kit.trial("cam:turn(200 * frame.time, 130 * frame.time, 70 * frame.time)", {
        runtime = { axes = axes },
      })
      for _, view in ipairs(select(2, rig:run(3, 10))) do
        for _, axis in ipairs { "right", "up", "forward" } do
          assert.near_vector(view[axis], turned_by(view.orientation, axes[axis]), 1e-4)
        end
      end
    end)
  end
end)

describe("a subject on something that turns", function()
  local function yaw_after(mode, set)
    local rig <close> = Rig { mode = mode, set = set }
    rig:step(0)
    rig.subject.carried_yaw = 1.5
    return rig:run(1).rotation[1]
  end

  it("carries the look with it in first_person, unless that is turned off", function()
    assert.near(90, yaw_after "first_person", 1e-3)
    assert.equal(0, yaw_after("first_person", { ["first_person.carried"] = false }))
  end)

  it("leaves the look alone in third_person", function()
    assert.equal(0, yaw_after "third_person")
  end)
end)

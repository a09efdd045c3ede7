local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector
local MUZZLE = { 0.25, 1.4, -0.5 }

-- A subject that faces a wall `distance` ahead.
local function facing_wall(distance, options)
  options = options or {}
  options.set = { ["camera.aim_range"] = 100 }
  local rig = Rig(options)
  rig:floor()
  rig:box({ 0, 0, -distance - 0.5 }, { 400, 400, 1 })
  rig:run(3, 30)
  return rig
end

-- The furthest that the point strays from where it is now, and that the reticle strays from the screen's middle.
local function straying(rig, seconds, fps)
  local first, point, reticle = rig:find_aim(MUZZLE).point, 0, 0
  for _ = 1, seconds * (fps or 60) do
    local view, aim = rig:step(1 / (fps or 60)), rig:find_aim(MUZZLE)
    local x, y = vector.project(aim.point, view.eye, view.rotation, view)
    assert.near_vector({ x, y }, { aim.screen_x, aim.screen_y }, 1e-3)
    point = math.max(point, vector.distance(aim.point, first))
    reticle = math.max(reticle, math.abs(x), math.abs(y))
  end
  return point, reticle
end

describe("mcam_find_aim", function()
  it("gives the point in the middle of the view, and what it is on", function()
    local rig <close> = facing_wall(12, { mode = "third_person" })
    local aim = rig:find_aim(MUZZLE)
    assert.near_vector({ 0.6, 1.6, -12 }, aim.point, 1e-3)
    assert.near_vector({ 0, 0, 1 }, aim.target.normal, 1e-4)
    assert.is_false(aim.obstacle.hit)
  end)

  it("gives the end of the range where there is nothing", function()
    local rig <close> = facing_wall(150, { mode = "third_person" })
    assert.near_vector({ 0.6, 1.6, -100 }, rig:find_aim(MUZZLE).point, 1e-3)
    assert.is_false(rig:find_aim(MUZZLE).target.hit)
  end)

  it("passes through the subject, what is behind it and what only blocks cameras, but not foliage", function()
    local rig <close> = facing_wall(12, { mode = "first_person" })
    rig.subject.actor = rig:pawn { 0, 0, 0 }
    rig:box({ 0, 2, -3 }, { 9, 9, 0.2 }, { tags = { "camera_only" } })
    rig:box({ 0, 2, -8 }, { 9, 9, 0.2 }, { tags = { "ignore_camera" } })
    rig:box({ 0, 2, 1 }, { 9, 9, 0.2 }, { tags = { "ignore_camera" } })
    for _, mode in ipairs { "first_person", "third_person" } do
      rig:set_default_mode(mode)
      rig:step(0, { cut = true })
      assert.near(-7.9, rig:find_aim(MUZZLE).point[3], 1e-3)
    end
  end)

  it("names cover that the view sees over and the weapon does not", function()
    local rig <close> = facing_wall(12, { mode = "third_person" })
    local cover = rig:box({ 0, 0.75, -2 }, { 4, 1.5, 0.2 })
    rig:step(0)
    local aim = rig:find_aim(MUZZLE)
    assert.near(-12, aim.point[3], 1e-3)
    assert.same(cover, aim.obstacle.body)
    assert.near(-1.9, aim.obstacle.point[3], 1e-3)
  end)

  it("has no line from a muzzle that pokes through a wall", function()
    local rig <close> = facing_wall(12, { mode = "third_person" })
    rig:box({ 0, 0.75, -0.4 }, { 4, 1.5, 0.02 })
    rig:step(0)
    assert.near(-0.39, rig:find_aim(MUZZLE).obstacle.point[3], 1e-3)
  end)

  it("has a line to a character that the weapon meets on another side", function()
    local rig <close> = facing_wall(12, { mode = "third_person" })
    local actor = rig:pawn { 0.38, 0.4, -2 }
    rig:step(0)
    local aim = rig:find_aim { -0.6, 1.4, -0.5 }
    assert.same(actor, aim.target.actor)
    assert.is_false(aim.obstacle.hit)
  end)

  it("works in the host's axes and units, and on a wall", function()
    local axes = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 }, units_per_metre = 100 }
    local rig <close> = Rig { mode = "first_person", runtime = { axes = axes }, set = { ["camera.aim_range"] = 50 } }
    rig:box({ 1050, 0, 0 }, { 100, 4000, 4000 })
    rig:step(0, { up = { 0, 1, 0 } })
    local aim = rig:find_aim { 30, 140, 0 }
    assert.near_vector({ 1000, rig.view.eye[2], 0 }, aim.point, 0.1)
    assert.at_least(150, aim.point[2])
    assert.near_vector(aim.point, aim.target.point, 0.1)
  end)

  it("says what to set while aiming is off", function()
    local rig <close> = Rig()
    rig:step(0)
    local found, message = rig.runtime:find_aim(rig.camera, MUZZLE)
    assert.is_nil(found)
    assert.contains("camera.aim_range", message)
  end)
end)

describe("the point under the reticle", function()
  for _, mode in ipairs { "follow", "third_person", "combat", "first_person", "spring_arm", "odyssey" } do
    for _, case in ipairs { { 4, 60, 0 }, { 25, 30, 20 }, { 60, 240, -1 }, { 12, 60, -15 } } do
      it(("holds still from %s to aim and back, %d m off at %d fps"):format(mode, case[1], case[2]), function()
        local rig <close> = facing_wall(case[1], { mode = mode, yaw = 15, pitch = case[3] })
        for _, aims in ipairs { true, false } do
          rig:set_fact("aim", aims)
          local point, reticle = straying(rig, 2, case[2])
          assert.at_most(0.01, point)
          assert.at_most(0.002, reticle)
          assert.near(aims and 1 or 0, rig:mode_share "aim", 1e-6)
        end
      end)
    end
  end

  it("holds still through a swap of shoulders, eased or at once", function()
    local rig <close> = facing_wall(8, { mods = { "samples/mods/shoulder_swap" }, pitch = -3 })
    rig:set_action("swap_shoulder", true)
    assert.at_most(0.01, (straying(rig, 1)))
    assert.at_most(-0.5, rig.view.eye[1])
    rig:set_param("third_person.right", -0.6)
    assert.at_most(0.01, (straying(rig, 1)))
    assert.at_least(0.5, rig.view.eye[1])
  end)

  it("holds still through a shake, while the reticle moves with the picture", function()
    local rig <close> = facing_wall(20)
    rig:start_shake { name = "explosion" }
    local point, reticle = straying(rig, 1)
    assert.at_most(1e-3, point)
    assert.at_least(0.01, reticle)
  end)

  it("goes with the player's look and steps during a blend, as it does without one", function()
    local points = {}
    for _, aims in ipairs { false, true } do
      local rig <close> = facing_wall(20)
      rig:set_fact("aim", aims)
      rig.subject.velocity = { 3, 0, 0 }
      rig:run(0.5, 60, function()
        return { look_yaw = 0.3, look_pitch = 0.1 }
      end)
      points[aims] = rig:find_aim(MUZZLE).point
    end
    assert.near_vector(points[false], points[true], 0.06)
  end)

  it("is not held, and the look is left alone, on the way to a camera that the player does not turn", function()
    for _, mode in ipairs { "top_down", "placed", "rail" } do
      local rig <close> = facing_wall(20)
      rig:create_marker { kind = "pose", name = "fixed", position = { 2, 3, 6 } }
      rig:create_marker { kind = "path", name = "rail", tags = { "rail" }, points = { { -9, 2, 6 }, { 9, 2, 6 } } }
      rig:request_mode { mode = mode }
      assert.near(0, rig:run(1.5).look_pitch, 1e-4, mode)
    end
  end)

  it("makes no jump where a mode turns out to ignore the look", function()
    local files = { ["modes/fixed.lua"] = kit.mode "cam:turn(5, 0) cam:boom(-0.6, 0, 3)" }
    local rig <close> = facing_wall(10, { files = files })
    rig:request_mode { mode = "fixed" }
    local last, views = rig:run(1.5)
    assert.near(5, last.rotation[1], 1e-3)
    for index = 2, #views do
      assert.near(views[index - 1].rotation[1], views[index].rotation[1], 3) -- 12 degrees are owed
    end
  end)
end)

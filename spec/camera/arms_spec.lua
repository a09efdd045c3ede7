-- The spring arm, lag, and the sliding arm.
local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

-- From the eye to a corner of the default near plane, which is more than an arm's 0.12.
local REACH = 0.139

local function without_lag(mode, set)
  set = set or {}
  set[mode .. ".lag"], set[mode .. ".turn_lag"] = set[mode .. ".lag"] or { 0, 0, 0 }, 0
  return Rig { mode = mode, set = set }
end

describe("spring_arm", function()
  it("is 3 m straight behind the pivot, with a fov of 50.5", function()
    local rig <close> = Rig { mode = "spring_arm", yaw = 90 }
    assert.near_vector({ 3, 1.7, 0 }, rig:step(0).eye, 1e-5)
    assert.equal(50.5, rig.view.fov)
  end)

  it("has an offset in the world at its pivot, and one in the view at its eye", function()
    local set = { ["spring_arm.pivot_offset"] = { 0, -0.2, 0.1 }, ["spring_arm.eye_offset"] = { 0.5, 0.3, 1 } }
    local rig <close> = Rig { mode = "spring_arm", yaw = 90, set = set }
    assert.near_vector({ 4, 1.8, -0.4 }, rig:step(0).eye, 1e-5)
  end)

  it("stops a sphere of 0.12 at the hit, with no easing in or out", function()
    local rig <close> = Rig { mode = "spring_arm", set = { ["camera.near_plane"] = 0.05 } }
    rig:step(0)
    local wall = kit.sheet(rig, 3, 2, { position = { 0, 0, 0 } })
    assert.near_vector({ 0, 1.7, 1.88 }, rig:step(1 / 240).eye, 1e-4)
    rig:destroy_body(wall)
    assert.near_vector({ 0, 1.7, 3 }, rig:step(1 / 240).eye, 1e-5)
  end)

  it("sweeps from the pivot without its lag", function()
    local rig <close> = Rig { mode = "spring_arm" }
    rig.subject.velocity = { 5, 0, 0 }
    rig:run(2)
    kit.sheet(rig, 3, 1.5 + REACH)
    rig:step(1 / 60)
    assert.near_vector({ -0.25, 1.7, 1.5 }, kit.offset(rig), 0.002)
  end)
end)

describe("position lag", function()
  local function trail(rig)
    return vector.sub({ 0, 1.7, 3 }, kit.offset(rig))
  end

  for _, fps in ipairs { 15, 30, 60, 144, 240 } do
    it(("trails 5 m/s by 0.500 m at %d fps, and gets there as the exact solution does"):format(fps), function()
      local rig <close> = Rig { mode = "spring_arm" }
      rig:step(0)
      rig.subject.velocity = { 5, 0, 0 }
      rig:run(1 / 3, fps)
      assert.near_vector({ 0.5 * (1 - math.exp(-10 / 3)), 0, 0 }, trail(rig), 1e-4)
      rig:run(2, fps)
      assert.near_vector({ 0.5, 0, 0 }, trail(rig), 1e-4)
    end)
  end

  it("trails 5 m/s by 0.500 m with uneven frames", function()
    local rig <close> = Rig { mode = "spring_arm" }
    local random = support.random(1)
    rig.subject.velocity = { 3, 0, -4 }
    rig:run(2)
    for _ = 1, 100 do
      rig:step(random(0, 0.4) ^ 2)
      assert.near_vector({ 0.3, 0, -0.4 }, trail(rig), 1e-4)
    end
  end)

  it("can differ by axis, and a speed of 0 or less snaps", function()
    local rig <close> = kit.trial "cam:lag(mooncam.vec3(5, 0, -1)) cam:boom(0, 0, 3)"
    rig.subject.velocity = { 5, 5, 5 }
    rig:run(3)
    assert.near_vector({ 1, 0, 0 }, trail(rig), 1e-4)
  end)

  it("can be held to a greatest distance", function()
    local rig <close> = Rig { mode = "spring_arm", set = { ["spring_arm.max_lag"] = 0.25 } }
    rig.subject.velocity = { 3, 0, -4 }
    rig:run(1)
    assert.near_vector({ 0.15, 0, -0.2 }, trail(rig), 1e-4)
  end)
end)

describe("rotation lag", function()
  for _, fps in ipairs { 15, 30, 60, 144, 240 } do
    it(("trails 120 degrees a second by 12, through 180 and at %d fps"):format(fps), function()
      local rig <close> = Rig { mode = "spring_arm" }
      rig:step(0)
      local view = rig:run(2, fps, function(_, dt)
        return { look_yaw = 120 * dt }
      end)
      assert.near_angle(240 - 12, view.rotation[1], 0.01)
      assert.near_vector({ 0, 1.7, 0 }, vector.along(view.eye, view.forward, 3), 1e-4)
    end)
  end

  it("is spherical, and keeps the horizon level", function()
    local rig <close> = Rig { mode = "spring_arm", pitch = 60 }
    rig:step(0)
    rig:step(0, { look_yaw = 90 })
    local _, views = rig:run(1, 30)
    for _, view in ipairs(views) do
      assert.near(0, view.rotation[3], 1e-4)
    end
    -- Both ends are turned about the upright, so the short way between them is too.
    assert.near_vector({ 90 * (1 - math.exp(-1)), 60, 0 }, views[3].rotation, 0.05)
  end)
end)

describe("odyssey", function()
  it("is spring_arm in the open", function()
    local spring <close> = Rig { mode = "spring_arm" }
    local slide <close> = Rig { mode = "odyssey" }
    spring.subject.velocity, slide.subject.velocity = { 3, 1, 0 }, { 3, 1, 0 }
    for _ = 1, 60 do
      local look = { look_yaw = 3, look_pitch = -0.5 }
      assert.near_vector(spring:step(1 / 60, look).eye, slide:step(1 / 60, look).eye, 1e-5)
    end
  end)

  it("slides along a wall, to where the arm's line meets it, shoulder offset included", function()
    for _, shoulder in ipairs { 0, 0.6 } do
      local rig <close> = without_lag("odyssey", { ["odyssey.eye_offset"] = { shoulder, 0, 0 } })
      kit.sheet(rig, 1, 1)
      rig:step(0)
      local view = rig:run(1, 60, function()
        return { look_yaw = 1 }
      end)
      local arm = vector.rotate({ shoulder, 0, 3 }, { 60 })
      assert.near_vector(vector.along({ 0, 1.7, 0 }, arm, (1 - REACH) / arm[1]), view.eye, 0.003)
    end
  end)

  -- The subject steps aside, so that a wall which ran beside the arm is between the eye and where it is wanted.
  local function step_past_wall(rounds, length, middle)
    local rig <close> = without_lag("odyssey", { ["slide.rounds"] = rounds })
    rig:box({ 1, 1.5, middle }, { 0.1, 3, length })
    rig:box({ 2, 1.5, 1 }, { 0.2, 3, 0.2 })
    rig:step(0)
    return rig:step(1 / 60, { position = { 2, 0, 0 } }).eye
  end

  it("comes in front when the surface that it meets faces away from the pivot", function()
    assert.near_vector({ 2, 1.7, 0.9 - REACH }, step_past_wall(8, 2, 3), 0.003)
    assert.near_vector({ 2, 1.7, 3 }, step_past_wall(8, 2, 1), 1e-5, "with no wall in its way it stays behind the post")
  end)

  it("comes in front when it runs out of rounds, of which there are 1 to 25", function()
    local function eye_after_turn(rounds)
      local rig <close> = without_lag("odyssey", { ["slide.rounds"] = rounds })
      kit.sheet(rig, 1, 1.5)
      rig:box({ 0.6, 1.5, 0.6 }, { 0.1, 3, 0.1 })
      rig:step(0)
      assert.is_nil(rig.runtime:set_param(rig.camera, "slide.rounds", 0))
      assert.is_nil(rig.runtime:set_param(rig.camera, "slide.rounds", 26))
      return rig:step(1 / 60, { look_yaw = 45 }).eye[1]
    end
    assert.near(1.5 - REACH, eye_after_turn(8), 0.003)
    assert.near(0.55 - REACH / math.sqrt(2), eye_after_turn(1), 0.003)
  end)

  it("falls back on the pivot when the arm runs along the surface that it meets", function()
    local rig <close> = without_lag "odyssey"
    rig:box({ 1, 1.5, 3 }, { 0.1, 3, 2 })
    rig:step(0)
    assert.near_vector({ 1, 1.7, 2 - REACH }, rig:step(1 / 60, { position = { 1, 0, 0 } }).eye, 0.003)
  end)

  it("starts from the pivot after a teleport", function()
    local rig <close> = Rig { mode = "odyssey" }
    rig:box({ 50, 1.5, 1.1 }, { 0.2, 3, 0.2 })
    rig:step(0)
    local jump = { position = { 50, 0, 0 }, teleported = true }
    assert.near_vector({ 50, 1.7, 1 - REACH }, rig:step(1 / 60, jump).eye, 0.003)
  end)

  it("lengthens by easing, the same at any frame rate", function()
    for _, fps in ipairs { 30, 240 } do
      local rig <close> = Rig { mode = "odyssey" }
      local wall = kit.sheet(rig, 3, 1)
      local short = rig:step(0).eye[3]
      rig:destroy_body(wall)
      assert.near(3 - (3 - short) / math.exp(1), rig:run(0.2, fps).eye[3], 1e-4)
    end
  end)

  it("lets the subject stay hidden, unless there is a longest time, after which it comes in front", function()
    for longest, expected in pairs { [0] = 3, [0.5] = 1 - REACH } do
      local rig <close> = Rig { mode = "odyssey", set = { ["slide.longest_hidden"] = longest } }
      rig:step(0)
      rig:box({ 0, 1.5, 1.1 }, { 2, 3, 0.2 })
      assert.near(3, rig:run(0.45).eye[3], 1e-5)
      assert.near(expected, rig:run(0.1).eye[3], 0.003)
      assert.near(expected, rig:run(5).eye[3], 0.003)
    end
  end)
end)

-- Faults that users of other cameras report, each tried on every stock mode that it can apply to.
local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

local STEADY = { ["head_bob.enabled"] = false }
local FOLLOWING = kit.stock_modes "lens"

local function turning(degrees_a_second)
  return function(_, dt)
    return { look_yaw = degrees_a_second * dt }
  end
end

local function assert_finite(view)
  assert.at_most(1e6, vector.length(view.eye) + vector.length(view.rotation) + view.fov + view.near_plane)
end

local function assert_lens_before(view, axis, wall)
  assert.at_most(wall, view.eye[axis])
  for _, corner in ipairs(kit.near_corners(view)) do
    assert.at_most(wall, corner[axis])
  end
end

for _, mode in ipairs(FOLLOWING) do
  describe("`" .. mode .. "`", function()
    it("holds a running subject still on screen at 144 fps, over a simulation at 60 Hz", function()
      local take = { duration = 7, { t = 0, move = { 0, 1 } } }
      local frames = support.trace(take, { "--fps", 144, "--mode", mode, "--set", "head_bob.enabled=false" })
      assert.at_least(20, vector.length(frames[#frames].subject))
      for index = #frames - 144, #frames do
        local now, before = frames[index], frames[index - 1]
        assert.near_vector(vector.sub(before.eye, before.subject), vector.sub(now.eye, now.subject), 2e-4)
        assert.near_vector(before.rot, now.rot, 2e-3)
      end
    end)

    it("keeps a constant lag through frames of 8 and 33 ms in turn", function()
      local rig <close> = Rig { mode = mode, set = STEADY }
      rig.subject.velocity = { 0, 0, -5 }
      rig:run(10, 30)
      local settled = kit.offset(rig)
      for index = 1, 60 do
        rig:step(index % 2 == 0 and 0.008 or 0.033)
        assert.near_vector(settled, kit.offset(rig), 1e-3)
      end
    end)

    it("keeps all four near corners out of a wall that it grazes with a wide lens", function()
      local rig <close> = Rig { mode = mode, set = { [mode .. ".fov"] = 110 }, position = { -1, 0, 0 } }
      kit.sheet(rig, 1, 0.3)
      rig.subject.aspect = 32 / 9
      rig:run(5, 60, function(time, dt)
        for _, corner in ipairs(rig.view and kit.near_corners(rig.view) or {}) do
          assert.at_least(0, (corner[1] - 0.3) * (rig.view.eye[1] - 0.3))
        end
        return { position = { math.min(time - 1, 0), 0, -2 * time }, look_yaw = 90 * dt }
      end)
    end)

    it("starts settled 100 m from the origin, and a reload there moves nothing", function()
      local rig <close> = Rig { mode = mode, position = { 100, 0, 100 }, yaw = 40 }
      local first = rig:step(1 / 60)
      assert.is_true(first.cut)
      assert.near_vector(first.eye, rig:run(1).eye, 1e-4)
      rig:reload_mod "base"
      rig:run(0.5, 60, function()
        assert.near_vector(first.eye, rig.view.eye, 1e-4)
      end)
    end)

    it("keeps its pose relative to a moving subject that teleports 100 m", function()
      local stays <close> = Rig { mode = mode, set = STEADY }
      local jumps <close> = Rig { mode = mode, set = STEADY }
      for _, rig in ipairs { stays, jumps } do
        rig.subject.velocity = { 3, 0, -2 }
        rig:run(1, 60, turning(30))
      end
      stays:step(1 / 60)
      local far = vector.add(stays.subject.position, { 100, 5, 0 })
      assert.is_true(jumps:step(1 / 60, { position = far, teleported = true }).cut)
      for _ = 1, 30 do
        assert.near_vector(kit.offset(stays), kit.offset(jumps), 1e-3)
        stays:step(1 / 60)
        assert.is_false(jumps:step(1 / 60).cut)
      end
    end)

    it("notices nothing when the origin shifts in the middle of a blend", function()
      local stays <close> = Rig { mode = "spring_arm" }
      local shifts <close> = Rig { mode = "spring_arm" }
      for _, rig in ipairs { stays, shifts } do
        kit.sheet(rig, 3, 2.2)
        rig.subject.velocity = { 3, 0, 0 }
        rig:run(0.5)
        rig:request_mode { mode = mode, blend_in = 0.6, ease = "linear" }
        rig:run(0.3)
      end
      shifts:shift_origin { 100, 10, -50 }
      shifts.subject.position = vector.add(shifts.subject.position, { 100, 10, -50 })
      for _ = 1, 60 do
        assert.equal(stays:step(1 / 60).cut, shifts:step(1 / 60).cut)
        assert.near_vector(kit.offset(stays), kit.offset(shifts), 2e-3)
      end
    end)

    it("uses this frame's subject, not the last one's", function()
      local rig <close> = Rig { mode = mode }
      rig:run(0.2)
      local before = rig.view.eye
      local view = rig:step(1 / 30, { position = { 3, 0, 0 }, velocity = { 90, 0, 0 } })
      assert.near_vector({ 3, 1.7, 0 }, view.pivot, 1e-5)
      assert.at_least(0.01, view.eye[1] - before[1])
    end)
  end)
end

for _, mode in ipairs(kit.stock_modes(true)) do
  describe("`" .. mode .. "` beside a wall", function()
    it("changes its length in every drawn frame as it orbits into the wall, at 144 fps", function()
      local floor, wall = { box = { 40, 1, 40 }, at = { 0, -0.5, 0 } }, { box = { 40, 20, 1 }, at = { 0, 10, 1.2 } }
      local level = { spawn = { at = { 0, 0, 0 } }, solids = { floor, wall } }
      local take = { duration = 2, level = level, { t = 0, look = { -120, 0 } }, { t = 2, look = { -50, 0 } } }
      local frames, touching = support.trace(take, { "--fps", 144, "--mode", mode }), 0
      for index = 2, #frames do
        local now, before = frames[index], frames[index - 1]
        if before.eye[3] > 0.4 then
          assert.are_not.equal(vector.distance(before.eye, { 0, 1.7, 0 }), vector.distance(now.eye, { 0, 1.7, 0 }))
          touching = touching + 1
        end
      end
      local has_no_arm = vector.distance(frames[1].eye, { 0, 1.7, 0 }) < 0.1
      assert.is_true(has_no_arm or touching >= 20, touching)
    end)

    it("is never on the far side when it orbits a pivot 5 cm from the wall", function()
      for _, pitch in ipairs { -70, 0, 50 } do
        local rig <close> = Rig { mode = mode, pitch = pitch, yaw = 90 }
        kit.sheet(rig, 1, 0.05)
        for _, view in ipairs(select(2, rig:run(3, 60, turning(120)))) do
          assert_lens_before(view, 1, 0.05)
        end
      end
    end)

    it("stays in the room when the wall is closer than its shoulder offset", function()
      local rig <close> = Rig { mode = mode }
      kit.sheet(rig, 1, 0.3)
      rig.subject.velocity = { 0, 0, -3 }
      for _, view in ipairs(select(2, rig:run(2))) do
        assert_lens_before(view, 1, 0.3)
      end
    end)

    it("stays in the room while the subject backs into the wall at a sprint", function()
      local rig <close> = Rig { mode = mode }
      kit.sheet(rig, 3, 6.8)
      rig.subject.velocity = { 0, 0, 6.5 }
      for _, view in ipairs(select(2, rig:run(1, 20))) do
        assert_lens_before(view, 3, 6.8)
      end
    end)
  end)
end

for _, mode in ipairs(kit.stock_modes()) do
  it("`" .. mode .. "` does not drift in 100 frames of no time, and is sane after one of 5 s", function()
    local rig <close> = Rig { mode = mode }
    rig:floor()
    rig:box({ 0, 20, 12 }, { 80, 40, 20 })
    rig.subject.velocity = { 2, 0, 0.2 }
    rig:start_shake { name = "explosion" }
    local paused = rig:run(0.5, 60, turning(40))
    for _ = 1, 100 do
      local view = rig:step(0)
      assert.near_vector(paused.eye, view.eye, 1e-4)
      assert.near_vector(paused.rotation, view.rotation, 1e-3)
    end
    local view = rig:step(5, { look_yaw = -30 })
    assert_finite(view)
    if vector.length(kit.offset(rig)) < 7 then
      assert_lens_before(view, 3, 2)
    end
  end)
end

describe("a camera", function()
  it("in `odyssey` does not jump as 20 cm posts pass between eye and subject, where `spring_arm` does", function()
    local function longest_step(mode)
      local rig <close> = Rig { mode = mode }
      for x = 3, 15, 1.5 do
        rig:box({ x, 1.5, 1.5 }, { 0.2, 3, 0.2 })
      end
      rig.subject.velocity = { 3.6, 0, 0 }
      return kit.longest_step(select(2, rig:run(5)))
    end
    assert.near(3.6 / 60, longest_step "odyssey", 1e-4)
    assert.at_least(1, longest_step "spring_arm")
  end)

  it("travels 2 degrees in a blend from a yaw of 179 to one of -179", function()
    local rig <close> = kit.trial("cam:turn(179)", { files = { ["modes/other.lua"] = kit.mode "cam:turn(-179)" } })
    local last, travel = rig:step(0).rotation[1], 0
    rig:request_mode { mode = "other" }
    for _, view in ipairs(select(2, rig:run(1))) do
      last, travel = view.rotation[1], travel + math.abs(vector.turn_between(last, view.rotation[1]))
    end
    assert.near(2, travel, 1e-3)
    assert.near(-179, last, 1e-4)
  end)

  for _, mode in ipairs(kit.stock_modes()) do
    it("in `" .. mode .. "` goes the short way as the look passes 180", function()
      local rig <close> = Rig { mode = mode, yaw = 179 }
      local last = rig:step(0)
      for _, view in ipairs(select(2, rig:run(1, 60, turning(2)))) do
        assert.near_angle(last.rotation[1], view.rotation[1], 0.1)
        assert.near_vector(last.eye, view.eye, 0.01)
        last = view
      end
    end)

    it("makes no jump when `" .. mode .. "` and two others take turns every 0.1 s", function()
      local rig <close> = Rig { mode = "third_person" }
      rig.subject.velocity = { 0, 0, -2 }
      rig:run(0.5)
      for turn = 0, 17 do
        local before = rig.view
        rig:request_mode { mode = ({ mode, "death", "spring_arm" })[turn % 3 + 1] }
        local after = rig:step(0)
        assert.near_vector(before.eye, after.eye, 1e-3)
        assert.near_vector(before.forward, after.forward, 1e-3)
        assert.near(before.fov, after.fov, 1e-2)
        local _, views = rig:run(0.1, 500)
        assert.at_most(0.25, kit.longest_step(views))
      end
    end)
  end

  local function assert_continuous(rig, seconds, before)
    local last = rig:step(0, before and before(0))
    for _, view in ipairs(select(2, rig:run(seconds, 240, before))) do
      assert_finite(view)
      assert.near_vector(last.forward, view.forward, 0.12)
      assert.near_vector(last.up, view.up, 0.12)
      last = view
    end
    return last
  end

  it("turns smoothly after a target that passes overhead or underfoot", function()
    for _, target in ipairs { "0, 2, frame.time - 2", "0.001, -2, frame.time - 2" } do
      local rig <close> = kit.trial("cam:place { 0, 0, 0 } cam:look_at { " .. target .. " }")
      assert.near_angle(180, assert_continuous(rig, 5).rotation[1], 0.1)
    end
  end)

  it("keeps its rotation when told to look at the eye itself", function()
    local rig <close> = kit.trial "cam:look_at(cam.eye + mooncam.vec3(1, 0.5, 0) * math.max(1 - frame.time, 0))"
    assert.near_vector(vector.unit { 1, 0.5, 0 }, assert_continuous(rig, 2).forward, 0.01)
  end)

  it("in `placed` and `rail` turns smoothly as the subject passes straight below", function()
    for _, mode in ipairs { "placed", "rail" } do
      local rig <close> = Rig { mode = mode, position = { 0, 0, 4 }, set = { ["rail.lead"] = 0 } }
      rig:create_marker { kind = "pose", position = { 0, 5, 0 }, data = { track = true } }
      rig:create_marker { kind = "path", tags = { "rail" }, points = { { -5, 5, 0 }, { 5, 5, 0 } } }
      rig.subject.velocity = { 0, 0, -2 }
      assert.near_angle(0, assert_continuous(rig, 4).rotation[1], 0.1)
    end
  end)

  it("in `lock_on` turns smoothly after a target that passes overhead, or through the subject", function()
    for _, height in ipairs { 3, 0 } do
      local rig <close> = Rig { mode = "lock_on" }
      local target = rig:create_actor { tags = { "target" }, position = { 0, height, -5 } }
      rig:request_mode { mode = "lock_on", args = {} }
      local view = assert_continuous(rig, 5, function(time)
        rig:move_actor(target, { 0, height, 2 * time - 5 }, { 0, 0, 2 }, { 0, 0, 0 })
      end)
      assert.near_angle(180, view.rotation[1], 1)
    end
  end)

  it("gives a fight between two mods to the higher priority, then the later mod, and shows who asked", function()
    local function fight(first, second)
      local rig <close> = Rig {
        mods = {
          support.mod({ ["scripts/rules/z.lua"] = kit.rule(('director:request("aim", %d)'):format(first)) }, "early"),
          support.mod({ ["scripts/rules/a.lua"] = kit.rule(('director:request("orbit", %d)'):format(second)) }, "late"),
        },
      }
      local winner, askers = rig:run(0.1).mode, {}
      for _, request in ipairs(rig:requests()) do
        askers[request.by] = request.won
      end
      return { winner, askers["early:z"], askers["late:a"] }
    end
    assert.same({ "aim", true, false }, fight(6, 5))
    assert.same({ "orbit", false, true }, fight(5, 5))
  end)
end)

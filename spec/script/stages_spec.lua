local kit = require "script.kit"
local support = require "support"

local function project(view, point)
  local x, y = support.vector.project(point, view.eye, view.rotation, view)
  return x, y
end

describe("a mode's stages", function()
  it("start on the pivot along the look, and can be read back in between", function()
    local rig <close> = kit.trial([[
      local before = cam.eye
      cam:boom(1, 2, 3)
      mooncam.emit("pose", { before = before, after = cam.eye, pivot = cam.pivot, forward = cam.forward })
    ]], { yaw = 90 })
    rig:step(0)
    local pose = kit.events(rig, "pose")[1]
    assert.near_vector({ 0, 1.7, 0 }, pose.before, 1e-5)
    assert.near_vector({ 3, 3.7, -1 }, pose.after, 1e-5)
    assert.near_vector({ 0, 1.7, 0 }, pose.pivot, 1e-5)
    assert.near_vector({ -1, 0, 0 }, pose.forward, 1e-5)
  end)

  it("read one curve of vectors at the pitch", function()
    local more = "params = { offset = { { -40, { 0, 0, 2 } }, { 40, { 2, 0, 4 } } } }"
    local rig <close> = kit.trial("cam:boom(self.params.offset)", { more = more })
    assert.near_vector({ 1, 1.7, 3 }, rig:step(0).eye, 1e-5)
  end)

  it("cap the horizontal fov on a wide screen alone", function()
    local rig <close> = kit.trial "cam:lens(60, { max_horizontal = 90, near = 0.05 })"
    assert.near(60, rig:step(0, { aspect = 1 }).fov, 1e-4)
    local view = rig:step(0, { aspect = 4 })
    assert.near(2 * math.deg(math.atan(1 / 4)), view.fov, 1e-3)
    assert.near(0.05, view.near_plane, 1e-6)
  end)

  for _, options in ipairs { "turn = false", "turn = true" } do
    it("put a point in the middle of an off-centre zone with " .. options, function()
      local rig <close> = kit.trial(("cam:compose({ 3, 0, -8 }, { x = 0.4, y = -0.3, %s })"):format(options))
      assert.near_vector({ 0.4, -0.3 }, { project(rig:step(0), { 3, 0, -8 }) }, 1e-3)
    end)
  end

  it("keep still within the dead zone, and never let the target past the soft one", function()
    local rig <close> = kit.trial [[
      cam:lens(nil, { orthographic = 9 })
      cam:boom(0, 0, 10)
      cam:compose(frame.subject, { dead_x = 0.25, soft_x = 0.5, speed = 0.5 })
    ]]
    rig:step(0)
    rig.subject.velocity = { 2, 0, 0 }
    -- The view is 16 m wide, so the dead zone reaches 2 m.
    assert.near(0, rig:run(0.95).eye[1], 1e-4)
    rig.subject.velocity = { 20, 0, 0 }
    assert.near(0.5, (project(rig:run(2), rig.subject.position)), 1e-3)
  end)

  it("do not turn while the target is in an off-centre dead zone, however steeply they look down", function()
    for _, height in ipairs { 2, 15, 40 } do
      local rig <close> = kit.trial(([[
        cam:place { 0, %d, 8 }
        cam:compose(frame.subject, { turn = true, x = 0.05, dead_x = 0.4, dead_y = 0.4, speed = 4 })
      ]]):format(height))
      local first = rig:step(0)
      rig.subject.velocity = { 1, 0, -0.5 }
      assert.near_vector(first.rotation, rig:run(2).rotation, 0.02)
    end
  end)

  it("turn no faster than `max_rate` to a target that jumps", function()
    for _, fps in ipairs { 20, 200 } do
      local rig <close> = kit.trial [[
        cam:compose(frame.time == 0 and { 0, 1.7, -5 } or { 5, 1.7, 5 }, { turn = true, max_rate = 100 })
      ]]
      rig:step(0)
      assert.near(-50, rig:run(0.5, fps).rotation[1], 0.01)
      assert.near(-135, rig:run(1, fps).rotation[1], 0.01)
    end
  end)

  it("draw the dead and soft zones where they are in the final view", function()
    local rig <close> = kit.trial [[
      cam:boom(0, 0, 10)
      cam:compose(frame.subject, { x = 0.1, dead_x = 0.2, dead_y = 0.1, soft_x = 0.6, soft_y = 0.5 })
      cam:turn(30, 10, 5)
    ]]
    rig:set_debug(1)
    local view, corners = rig:step(0), {}
    for _, shape in ipairs(rig:debug_shapes()) do
      if shape.kind == "line" then
        corners[#corners + 1] = ("%.2f %.2f"):format(project(view, shape.from))
      end
    end
    assert.same({
      "-0.50 -0.50", "0.70 -0.50", "0.70 0.50", "-0.50 0.50", "-0.10 -0.10", "0.30 -0.10", "0.30 0.10", "-0.10 0.10",
    }, corners)
  end)

  it("draw back until a whole group is in the zone", function()
    local rig <close> = kit.trial "cam:compose({ { -9, 0, 0 }, { 9, 0, 0 }, { 0, 2, -4 } }, { soft_x = 0.8 })"
    local view = rig:step(0)
    assert.near(-0.8, (project(view, { -9, 0, 0 })), 1e-3)
    assert.near(0.8, (project(view, { 9, 0, 0 })), 1e-3)
  end)

  it("confine the eye to a turned volume, less its margin", function()
    local rig <close> = kit.trial "cam:place { 50, 1, 0 } cam:confine(mooncam.marker 'pen', 0.5)"
    rig:create_marker { kind = "volume", name = "pen", half_size = { 1, 5, 4 }, rotation = { 90, 0, 0 } }
    assert.near_vector({ 3.5, 1, 0 }, rig:step(0).eye, 1e-4)
  end)

  it("ride a path by distance, and go round a loop again", function()
    local rig <close> = kit.trial "local path = mooncam.marker 'way' cam:ride(path, 2.5 + frame.time * path.length)"
    local way = rig:create_marker { kind = "path", name = "way", points = { { 0, 1, 0 }, { 10, 1, 0 } } }
    assert.near_vector({ 2.5, 1, 0 }, rig:step(0).eye, 1e-3)
    assert.near_vector({ 10, 1, 0 }, rig:step(1).eye, 1e-3)
    rig:destroy_marker(way)
    rig:create_marker { kind = "path", name = "way", closed = true, points = { { 0, 1, 0 }, { 9, 1, 0 }, { 0, 1, 9 } } }
    assert.near_vector(rig:step(0).eye, rig:step(1).eye, 1e-3)
  end)

  it("follow another actor, whose own body is no obstacle to the arm", function()
    local rig <close> = kit.trial "cam:place(mooncam.actor 'friend') cam:boom(0, 0, 2) cam:feel()"
    rig:pawn({ 20, 0, 0 }, "friend")
    assert.near_vector({ 20, 1.7, 2 }, rig:step(0).eye, 1e-4)
  end)

  it("keep a named slot when the calls before it come and go, and restart one that went unused", function()
    local rig <close> = kit.trial [[
      if frame.facts.extra then mooncam.smooth(100, 1) end
      local unnamed = not frame.facts.skip and mooncam.smooth(frame.facts.target or 0, 1) or 0
      cam:place { mooncam.smooth(frame.facts.target or 0, 1, "named"), unnamed, 0 }
    ]]
    rig:step(0)
    rig:set_fact("target", 1)
    rig:step(0)
    rig:set_fact("skip", true)
    rig:step(0.5)
    rig:set_fact("skip", false)
    rig:set_fact("extra", true)
    assert.near_vector({ 1 - math.exp(-1), 1, 0 }, rig:step(0.5).eye, 1e-5)
  end)

  it("blend their channels with the modes, and send the game events", function()
    local blend = "blend = { time = 1, ease = 'linear' }"
    local files = { ["modes/other.lua"] = kit.mode("cam:channel('focus', 10)", blend) }
    local rig <close> = kit.trial("cam:channel('focus', 2) mooncam.emit('seen', { at = cam.eye })", { files = files })
    rig:step(0)
    assert.near_vector({ 0, 1.7, 0 }, kit.events(rig, "seen")[1].at, 1e-5)
    rig:request_mode { mode = "other" }
    rig:step(0)
    rig:step(0.25)
    assert.near(4, rig:channel("focus", 0), 1e-5)
    assert.equal(7, rig:channel("vignette", 7))
  end)
end)

describe("smoothing gives the same at 20 and at 240 frames a second:", function()
  for expression, expected in pairs {
    ["mooncam.smooth(3 * frame.time, 2)"] = 3 - 1.5 * (1 - math.exp(-2)),
    ["mooncam.smooth_angle(170 + 40 * frame.time, 2)"] = 210 - 20 * (1 - math.exp(-2)) - 360,
    ["mooncam.smooth_point({ 3 * frame.time, 0, 0 }, 2).x"] = 3 - 1.5 * (1 - math.exp(-2)),
    -- Critically damped at 1 radian a second, behind a ramp: t - 2 + (2 + t) exp(-t).
    ["mooncam.spring(frame.time, 0.5 / math.pi)"] = -1 + 3 * math.exp(-1),
    ["mooncam.tween(frame.time > 0.4999 and 8 or 0, 1)"] = 4,
  } do
    it(expression, function()
      for _, fps in ipairs { 20, 240 } do
        local rig <close> = kit.trial(("cam:channel('x', %s)"):format(expression))
        rig:step(0)
        rig:run(1, fps)
        assert.near(expected, rig:channel("x", 0), 1e-3)
      end
    end)
  end
end)

describe("the module's arithmetic:", function()
  for expression, expected in pairs {
    ["mooncam.clamp(5, 0, 2)"] = 2,
    ["mooncam.lerp(2, 4, 1.5)"] = 5,
    ["mooncam.remap(3, 2, 6, 10, 0)"] = 7.5,
    ["mooncam.remap(9, 2, 6, 10, 0)"] = 0,
    ["mooncam.wrap(-180)"] = 180,
    ["mooncam.approach(0, 1, 2, 0.5)"] = 1 - math.exp(-1),
    ["mooncam.ease('out', 0.25)"] = 0.68359,
    ["mooncam.direction(90).x"] = -1,
    ["mooncam.direction(0, 30).y"] = 0.5,
    ["(1 - mooncam.curve { { 0, 1 }, { 2, 3 } } * 2)(1)"] = -3,
    ["select(3, cam:project { 0, 1.7, -4 })"] = 4,
  } do
    it(expression, function()
      assert.near(expected, kit.value(expression), 1e-5)
    end)
  end

  it("prints its values readably", function()
    assert.equal("curve { { 0, 1 }, { 2, 3.5 } }", kit.value "tostring(mooncam.curve { { 0, 1 }, { 2, 3.5 } })")
    assert.equal("actor 'red'", kit.value("tostring(mooncam.actor 'red')", function(rig)
      rig:pawn({ 0, 0, 0 }, "red")
    end))
  end)
end)

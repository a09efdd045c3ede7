local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector
local CHEST = { 0, 1.2, 0 }

-- Modes a, b and so on, each of which runs its own code, and blends in as `blend` says.
local function rig_of(codes, blend, guard)
  local files = {}
  for index, code in ipairs(codes) do
    local own_guard = type(guard) == "table" and guard[index] or guard or "true"
    local fields = ("blend = { %s }, guard = %s"):format(blend or 'time = 1, ease = "linear"', own_guard)
    files[("modes/%s.lua"):format(string.char(96 + index))] = kit.mode(code, fields)
  end
  return Rig { mode = "a", files = files }
end

local function boomed(yaw, pitch, back, more)
  return ("cam:turn(%s, %s) cam:boom(0, 0, %s) %s"):format(yaw, pitch, back, more or "")
end

local function watching(x, y, z)
  return ("cam:place { %s, %s, %s } cam:look_at(frame.subject.pivot)"):format(x, y, z)
end

-- The views from the frame before a mode is asked for.
local function blend_to(rig, mode, seconds, fps, before)
  local first = rig.view or rig:step(0)
  rig:request_mode { mode = mode }
  local _, views = rig:run(seconds or 1.2, fps, before)
  table.insert(views, 1, first)
  return views
end

-- How far toward the screen's edge a point is: over 1 is off it.
local function reach(view, point)
  local x, y, depth = vector.project(point or CHEST, view.eye, view.rotation, view)
  return depth > 0 and math.max(math.abs(x), math.abs(y)) or math.huge
end

local function worst(views, measure)
  local most = -math.huge
  for index, view in ipairs(views) do
    most = math.max(most, measure(view, views[math.max(index - 1, 1)]))
  end
  return most
end

local function worst_reach(views)
  return worst(views, function(view)
    return reach(view)
  end)
end

local function turn_between(a, b)
  local trace = 0
  for _, axis in ipairs { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } do
    trace = trace + vector.dot(vector.rotate(axis, a.rotation), vector.rotate(axis, b.rotation))
  end
  return math.deg(math.acos(math.max(-1, math.min(1, (trace - 1) / 2))))
end

local function cuts(views)
  local count = 0
  for index = 2, #views do
    count = count + (views[index].cut and 1 or 0)
  end
  return count
end

describe("a blend between views of the subject", function()
  it("goes round to the front at the subject's distance, and level", function()
    local rig <close> = rig_of { boomed(20, -10, 4), boomed(-165, -10, 4) }
    for _, view in ipairs(blend_to(rig, "b")) do
      assert.near(4, vector.distance(view.eye, { 0, 1.7, 0 }), 1e-3)
      assert.near(0, vector.project(CHEST, view.eye, view.rotation, view), 1e-3)
      assert.near(0, view.rotation[3], 1e-4)
    end
  end)

  it("stays straight where that shows the subject", function()
    local rig <close> = rig_of { boomed(0, -10, 4), boomed(60, -25, 7) }
    local views = blend_to(rig, "b", 1.5)
    for index = 2, 62 do
      assert.near_vector(vector.mix(views[1].eye, views[#views].eye, (index - 2) / 60), views[index].eye, 1e-4)
      assert.near_vector({ index - 2, -10 - (index - 2) / 4, 0 }, views[index].rotation, 1e-3)
    end
  end)

  it("blends a steep view that leans a little angle by angle", function()
    local rig <close> = rig_of { boomed(0, -10, 4), "cam:turn(60, -80, 10) cam:boom(0, 0, 6)" }
    assert.near_vector({ 30, -45, 5 }, blend_to(rig, "b")[32].rotation, 1e-3)
  end)

  it("stays straight where one end looks elsewhere", function()
    local rig <close> = rig_of { boomed(0, 0, 4), "cam:place { 0, 1.7, -8 } cam:turn(0, 0)" }
    assert.near_vector({ 0, 1.7, -2 }, blend_to(rig, "b")[32].eye, 1e-4)
  end)

  it("keeps the head in view where one end is too close to show the chest", function()
    local rig <close> = rig_of { boomed(0, 0, 0.7), boomed(175, 0, 5) }
    assert.at_most(1, worst(blend_to(rig, "b"), function(view)
      return reach(view, { 0, 1.7, 0 })
    end))
  end)

  it("shows it in every frame, whatever the ends, the lenses and the screen", function()
    math.randomseed(19)
    local function between(low, high)
      return low + (high - low) * math.random()
    end
    local function any_view()
      local lens = math.random(5) == 1 and ("nil, { orthographic = %f }"):format(between(4, 20)) or between(15, 100)
      local aside = ("cam:turn(cam.yaw + %f, cam.pitch + %f)"):format(between(-25, 25), between(-9, 9))
      return boomed(between(-180, 180), between(-80, 40), between(1.5, 30), ("cam:lens(%s) %s"):format(lens, aside))
    end
    local tried = 0
    for _ = 1, 150 do
      local ease = ({ "linear", "out", "in_out", "smoothstep" })[math.random(4)]
      local rig <close> = rig_of({ any_view(), any_view() }, ('time = 1, ease = "%s"'):format(ease))
      rig.subject.aspect = between(0.5, 2.4)
      local views = blend_to(rig, "b")
      if reach(views[1]) < 0.95 and reach(views[#views]) < 0.95 then
        tried = tried + 1
        assert.at_most(1, worst_reach(views))
      end
    end
    assert.at_least(50, tried)
  end)

  it("shows a subject that runs while the look swings one end round", function()
    local rig <close> = rig_of({ "cam:boom(0, 0, 4)", watching(3, 3, 9) }, 'time = 2, ease = "smoothstep"')
    rig.subject.velocity = { 2, 0, -1 }
    rig:step(0)
    rig:request_mode { mode = "b" }
    local last = rig.view
    for _ = 1, 130 do
      local view = rig:step(1 / 60, { look_yaw = 2 })
      assert.at_most(1, reach(view, vector.add(rig.subject.position, CHEST)))
      assert.at_most(0.5, vector.distance(view.eye, last.eye))
      last = view
    end
  end)

  it("shows it, with no jump, however often it is interrupted", function()
    math.randomseed(7)
    local rig <close> = rig_of { boomed(0, -10, 4), boomed(170, -5, 3), boomed(-80, -70, 9), boomed(30, 0, 2) }
    rig:box({ 4, 2, 1 }, { 0.5, 8, 0.5 })
    for _ = 1, 40 do
      local views = blend_to(rig, string.char(96 + math.random(4)), 0.05 * math.random(12), 240)
      assert.at_most(1, worst_reach(views))
      assert.at_most(0.25, kit.longest_step(views))
      assert.at_most(2.5, worst(views, turn_between))
    end
  end)

  it("takes the same way at any frame rate", function()
    local eyes = {}
    for _, fps in ipairs { 30, 240 } do
      local rig <close> = rig_of { boomed(0, -10, 4), boomed(170, -30, 6) }
      rig:box({ 4.6, 2, 0.5 }, { 0.6, 12, 0.6 })
      rig:step(0)
      rig:request_mode { mode = "b" }
      rig:step(0)
      eyes[fps] = rig:run(0.6, fps).eye
    end
    assert.near_vector(eyes[30], eyes[240], 1e-3)
  end)

  it("comes in along the walls of a corridor", function()
    local rig <close> = rig_of { boomed(0, -5, 4), boomed(178, -5, 4) }
    rig:box({ 1.4, 2, 0 }, { 0.4, 8, 40 })
    rig:box({ -1.4, 2, 0 }, { 0.4, 8, 40 })
    rig:box({ 0, 2.8, 0 }, { 4, 0.4, 40 })
    local views = blend_to(rig, "b", 1.2, 240)
    assert.at_most(1, worst_reach(views))
    assert.at_most(1.2, worst(views, function(view)
      return math.abs(view.eye[1])
    end))
    assert.at_most(0.3, kit.longest_step(views))
  end)

  it("holds between every two stock modes that show it", function()
    local tried = 0
    for _, from in ipairs(kit.stock_modes()) do
      for _, to in ipairs(kit.stock_modes()) do
        local rig <close> = Rig { mode = from, yaw = 150, pitch = -10 }
        rig:floor()
        rig:run(0.2, 30)
        local views = blend_to(rig, to, 1.1, 30)
        if reach(views[1]) < 0.95 and reach(views[#views]) < 0.95 then
          tried = tried + 1
          assert.at_most(1, worst_reach(views), from .. " to " .. to)
        end
      end
    end
    assert.at_least(150, tried)
  end)
end)

describe("a blend's path", function()
  local ends = { boomed(0, 0, 4), boomed(120, -60, 8) }
  local function halfway(path)
    local rig <close> = rig_of(ends, ('time = 1, ease = "linear", path = "%s"'):format(path))
    local view = blend_to(rig, "b")[32]
    return vector.sub(view.eye, { 0, 1.7, 0 }), view
  end
  local far = vector.rotate({ 0, 0, 8 }, { 120, -60, 0 })

  it("is a line when straight", function()
    assert.near_vector(vector.mix({ 0, 0, 4 }, far, 0.5), (halfway "straight"), 1e-3)
  end)

  it("blends bearing, radius and height when cylindrical, and keeps the aim", function()
    local offset, view = halfway "cylindrical"
    assert.near_vector(vector.rotate({ 0, far[2] / 2, 4 }, { 60, 0, 0 }), offset, 1e-3)
    assert.at_most(0.15, reach(view))
  end)

  it("blends bearing, elevation and distance when spherical", function()
    assert.near_vector(vector.rotate({ 0, 0, 6 }, { 60, -30, 0 }), (halfway "spherical"), 0.07)
  end)

  it("may lose the subject when it is asked to be straight", function()
    local rig <close> = rig_of({ boomed(0, -10, 4), boomed(175, -10, 4) }, 'path = "straight"')
    assert.at_least(2, worst_reach(blend_to(rig, "b")))
  end)

  it("is refused when misspelt", function()
    local files = { ["modes/a.lua"] = kit.mode("", 'blend = { path = "sperical" }') }
    assert.contains("did you mean 'spherical'", kit.error(files))
  end)
end)

describe("a blend between perspective and orthographic", function()
  local function height(view)
    local _, _, depth = vector.project(CHEST, view.eye, view.rotation, view)
    return view.orthographic > 0 and view.orthographic or 2 * depth * math.tan(math.rad(view.fov / 2))
  end

  for _, case in ipairs { { 20, 6 }, { 150, 9 }, { 3, 14 } } do
    local flat = boomed(30, -35, case[1], ("cam:lens(nil, { orthographic = %d })"):format(case[2]))
    it(("changes the subject's size evenly, there and back, from %d m away"):format(case[1]), function()
      local rig <close> = rig_of { boomed(0, -10, 4), flat }
      for _, mode in ipairs { "b", "a" } do
        local views = blend_to(rig, mode)
        for index = 2, 62 do
          local first, last = height(views[1]), height(views[#views])
          local even = first + (last - first) * (index - 2) / 60
          assert.near(even, height(views[index]), (index == 2 or index == 62) and 1e-3 or 0.1 * even)
        end
      end
    end)
  end

  it("makes no jump in size when it breaks into another blend", function()
    local function flat(yaw, size)
      return boomed(yaw, -40, 15, ("cam:lens(nil, { orthographic = %d })"):format(size))
    end
    local rig <close> = rig_of { boomed(0, -10, 4), boomed(40, -10, 9, "cam:lens(20)"), flat(0, 8), flat(70, 12) }
    for _, step in ipairs { { "b", 0.5 }, { "c", 1.5 }, { "d", 0.5 }, { "a", 0.3 }, { "c", 0.4 }, { "b", 1.2 } } do
      -- The heights are from 4 m to 12 m, which a blend takes 60 frames over.
      assert.at_most(8 / 60 + 0.01, worst(blend_to(rig, step[1], step[2]), function(view, last)
        return math.abs(height(view) - height(last))
      end))
    end
  end)
end)

describe("a blend with something in its way", function()
  local ends = { watching(-5, 2, 6), watching(5, 2, 6) }

  for _, guard in ipairs { "true", '"lens"' } do
    for _, pillar in ipairs { { 0, 0.4 }, { -3.5, 0.8 }, { 3.8, 0.6 }, { 1, 2.5 } } do
      it(("goes round a pillar %.1f m wide at %.1f, with the guard %s"):format(pillar[2], pillar[1], guard), function()
        local rig <close> = rig_of(ends, nil, guard)
        rig:box({ pillar[1], 10, 6 }, { pillar[2], 40, pillar[2] })
        local views = blend_to(rig, "b")
        assert.equal(0, cuts(views))
        assert.at_most(0.35, kit.longest_step(views))
        assert.at_most(0.4, worst_reach(views))
        for _, view in ipairs(views) do
          local gap = math.max(math.abs(view.eye[1] - pillar[1]), math.abs(view.eye[3] - 6)) - pillar[2] / 2
          assert.at_least(0.15, gap)
          assert.at_most(6.001, view.eye[3]) -- the side from which the subject is seen
          assert.near(0, view.rotation[3], 0.01)
        end
      end)
    end
  end

  it("goes round one that appears after it began", function()
    local rig <close> = rig_of(ends, nil, '"lens"')
    local views = blend_to(rig, "b", 0.3)
    rig:box({ 2.5, 10, 6 }, { 0.8, 40, 0.8 })
    rig:run(1, 60, function()
      views[#views + 1] = rig.view
    end)
    assert.equal(0, cuts(views))
    assert.at_most(0.3, kit.longest_step(views))
  end)

  it("goes round one that its moving end brings into the way", function()
    for x = -2, 2, 0.5 do
      local rig <close> = rig_of({ watching(-8, 3, 0), "cam:boom(0, 0, 3)" }, 'time = 2, ease = "linear"', '"lens"')
      rig:box({ -3, 10, x - 2 }, { 0.5, 40, 0.5 })
      rig.subject.velocity = { 0, 0, -4 }
      assert.equal(0, cuts(blend_to(rig, "b", 2.1)), x)
    end
  end)

  it("keeps the subject in view, with no snap, where the guard holds the eye back after the blend", function()
    local rig <close> = rig_of { watching(0, 2, 3), watching(14, 2, 9) }
    kit.sheet(rig, 3, 4)
    local views = blend_to(rig, "b", 1.5)
    assert.at_most(4, views[#views].eye[3])
    assert.at_most(1, worst_reach(views))
    assert.at_most(3, worst(views, turn_between))
  end)

  it("goes round without turning when it is not looking at the subject", function()
    local rig <close> = rig_of { "cam:place { -5, 2, 6 } cam:turn(180, 0)", "cam:place { 5, 2, 6 } cam:turn(180, 0)" }
    rig:box({ 0, 10, 6 }, { 1, 40, 1 })
    local views = blend_to(rig, "b")
    assert.at_most(0.25, kit.longest_step(views))
    assert.at_most(0.1, worst(views, turn_between))
  end)

  it("goes over a beam that reaches across", function()
    local rig <close> = rig_of(ends)
    rig:box({ 2, 1, 6 }, { 0.5, 2.6, 60 })
    local views = blend_to(rig, "b")
    assert.at_most(0.25, kit.longest_step(views))
    assert.at_least(2.5, views[44].eye[2])
  end)

  it("cuts once at a wall that has no way round", function()
    local rig <close> = rig_of({ watching(0, 2, 4), watching(0, 2, 12) }, nil, { "true", '"lens"' })
    kit.sheet(rig, 3, 8)
    assert.equal(1, cuts(blend_to(rig, "b")))
  end)

  it("passes through it when no end is guarded", function()
    local rig <close> = rig_of(ends, nil, "false")
    rig:box({ 0, 10, 6 }, { 1, 40, 1 })
    assert.near_vector({ 0, 2, 6 }, blend_to(rig, "b")[32].eye, 1e-4)
  end)
end)

describe("through the poles and upside down", function()
  -- A loop in the plane x = 0, in the angles that an engine would give: the pitch stays within 90.
  local LOOPING = [[
    local pitch = (%s * frame.time + 180) %% 360 - 180
    if math.abs(pitch) > 90 then cam:turn(180, 180 - pitch, 180) else cam:turn(0, pitch, 0) end ]]

  local function sideways(view)
    return math.abs(vector.rotate({ 1, 0, 0 }, view.rotation)[1] - 1)
  end

  for _, speed in ipairs { 1.5, 8 } do
    it(("cam:lag_turn(%s) follows a loop in its plane, a steady angle behind"):format(speed), function()
      local rig <close> = rig_of { LOOPING:format(90) .. ("cam:lag_turn(%s)"):format(speed) }
      local last, views = rig:run(8, 60)
      assert.at_most(1e-5, worst(views, sideways))
      assert.near(90 / speed, turn_between(last, { rotation = { 0, 0, 0 } }), 0.2)
    end)
  end

  it("cam:lag_turn follows a loop whose plane leans", function()
    local turn = "mooncam.rotation(25, 0, %d) * mooncam.rotation(0, 70 * frame.time, 0)"
    for _, lean in ipairs { 1, 10, 25, 45 } do
      local rig <close> = rig_of { ("cam:turn((%s):angles()) cam:lag_turn(6)"):format(turn:format(lean)) }
      local axis = vector.rotate({ 1, 0, 0 }, { 25, 0, lean })
      local _, views = rig:run(11, 60)
      assert.at_most(0.02, worst(views, function(view)
        return vector.distance(axis, vector.rotate({ 1, 0, 0 }, view.rotation))
      end))
    end
  end)

  it("a blend to a view that is over the top goes over the top, at an even rate", function()
    local rig <close> = rig_of({ "cam:turn(0, 10, 0)", "cam:turn(180, 20, 180)" }, nil, "false")
    local views = blend_to(rig, "b")
    assert.at_most(1e-5, worst(views, sideways))
    for index = 2, 62 do
      assert.near(150 * (index - 2) / 60, turn_between(views[1], views[index]), 0.1)
    end
  end)

  it("a blend stays in the plane while either end loops", function()
    for _, ends in ipairs { { LOOPING:format(100), "cam:turn(0, 0)" }, { "cam:turn(0, 0)", LOOPING:format(-100) } } do
      local rig <close> = rig_of(ends, 'time = 2, ease = "linear"', "false")
      local views = blend_to(rig, "b", 2.2)
      assert.at_most(1e-5, worst(views, sideways))
      assert.at_most(3.5, worst(views, turn_between))
    end
  end)

  it("a blend between one rotation in two sets of angles does not move", function()
    local rig <close> = rig_of({ "cam:turn(170, -90, 0)", "cam:turn(0, -90, 170)" }, nil, "false")
    local views = blend_to(rig, "b")
    assert.at_most(0.1, worst(views, function(view)
      return turn_between(view, views[1])
    end))
  end)
end)

local Rig = require "support.rig"
local api = require "native.api"
local kit = require "camera.markers_kit"
local support = require "support"

local vector = support.vector
local RIDE = "local way = mooncam.marker 'way' cam:ride(way, frame.time) "
local HEAD = RIDE .. "cam:turn((select(2, way:point(frame.time))):angles())"
local LINE = { { 0, 2, 5 }, { 10, 2, 5 }, { 20, 2, 5 }, { 40, 2, 5 } }

local function path(rig, points, data, closed)
  rig:create_marker { kind = "path", name = "way", tags = { "rail" }, points = points, data = data, closed = closed }
end

local function ring(radius, count, height)
  local points = {}
  for index = 1, count do
    local angle = (index - 1) / count * 2 * math.pi
    points[index] = { radius * math.cos(angle), height or 3, radius * math.sin(angle) }
  end
  return points
end

local function hairpin(half_width, length)
  local x = half_width
  return { { -x, 3, 0 }, { -x, 3, -length / 2 }, { -x, 3, -length }, { 0, 3, -length - x }, { x, 3, -length },
    { x, 3, -length / 2 }, { x, 3, 0 } }
end

describe("a path", function()
  it("is ridden at an even speed, however its points are spaced", function()
    local random = support.random(4)
    for _ = 1, 6 do
      local points, heading = { { 0, 0, 0 } }, 0
      for index = 2, 12 do
        heading = heading + random(-80, 80)
        points[index] = vector.add(points[index - 1], vector.rotate({ 0, 0, random(1, 3) ^ 2 }, { heading, 20, 0 }))
      end
      local rig <close> = kit.trial(RIDE)
      path(rig, points)
      local _, views = rig:run(11, 50)
      for index = 2, #views do
        assert.near(1, vector.distance(views[index - 1].eye, views[index].eye) * 50, 0.003)
      end
    end
  end)

  it("turns with no steps: its top rate of turn is the same at any frame rate", function()
    for _, points in ipairs { { { 0, 0, 0 }, { 3, 0, 0 }, { 3, 0, 5 } }, ring(1, 4), hairpin(1, 3) } do
      local rates = {}
      for index, fps in ipairs { 60, 240 } do
        local rig <close> = kit.trial(HEAD)
        path(rig, points, nil, #points == 4)
        rates[index] = select(2, kit.rates(select(2, rig:run(8, fps)), fps))
      end
      assert.near(1, rates[2] / rates[1], 0.05)
    end
  end)

  it("is a Catmull-Rom curve through its points", function()
    local square = { { 1, 0, 1 }, { -1, 0, 1 }, { -1, 0, -1 }, { 1, 0, -1 } }
    for eighths, expected in pairs { [1] = { 0, 0, 1.25 }, [2] = square[2], [-1] = { 1.25, 0, 0 } } do
      local rig <close> = kit.trial(RIDE .. ("cam:ride(way, way.length * %d / 8)"):format(eighths))
      path(rig, square, nil, true)
      assert.near_vector(expected, rig:step(0).eye, 1e-4)
    end
  end)

  it("may be straight-sided", function()
    local rig <close> = kit.trial(RIDE)
    path(rig, { { 0, 0, 0 }, { 3, 0, 0 }, { 3, 0, 0 }, { 3, 0, 4 } }, { straight = true }, true)
    local _, views = rig:run(13, 2)
    local places = { [2.5] = { 2.5, 0, 0 }, [4] = { 3, 0, 1 }, [9.5] = { 1.5, 0, 2 }, [13] = { 1, 0, 0 } }
    for time, expected in pairs(places) do
      assert.near_vector(expected, views[time * 2].eye, 1e-4)
    end
  end)

  it("gives the nearest place on the whole of it, or on one leg", function()
    local found = kit.value(
      "{ mooncam.marker('way'):nearest { 3, 0, -5 }, mooncam.marker('way'):nearest({ 3, 0, -5 }, 9) }",
      function(rig)
        path(rig, { { 0, 0, 0 }, { 0, 0, -20 }, { 4, 0, -20 }, { 4, 0, 0 } }, { straight = true })
      end)
    assert.near(39, found[1], 1e-4)
    assert.near(5, found[2], 1e-4)
  end)

  it("of no length is one place", function()
    for _, closed in ipairs { false, true } do
      local rig <close> = Rig { mode = "rail" }
      path(rig, { { 1, 2, 3 }, { 1, 2, 3 } }, { points = { { fov = 30 }, { fov = 30 } } }, closed)
      assert.same({ { 1, 2, 3 }, 30 }, { rig:run(0.1).eye, rig.view.fov })
    end
  end)
end)

describe("what a path's points carry", function()
  local function sampled(name, points, data, closed, seconds)
    local rig <close> = kit.trial(RIDE .. ("cam:place { way:value('%s', frame.time, 7), 0, 0 }"):format(name))
    path(rig, points, { straight = true, points = data }, closed)
    local values = {}
    for index, view in ipairs(select(2, rig:run(seconds, 10))) do
      values[index] = view.eye[1]
    end
    return values
  end

  it("passes through each value, or the default, smoothly and with no overshoot", function()
    local values = sampled("focus", LINE, { { focus = 1 }, { focus = 9 }, {}, { focus = -3 } }, false, 41)
    for index, expected in pairs { [100] = 9, [200] = 7, [400] = -3, [410] = -3 } do
      assert.near(expected, values[index], 1e-4)
    end
    for index = 2, 399 do
      assert.at_most(9, values[index])
      assert.near(0, values[index + 1] - 2 * values[index] + values[index - 1], 0.005)
    end
  end)

  it("rolls on through the seam of a loop", function()
    local square = { { 0, 0, 0 }, { 5, 0, 0 }, { 5, 0, 5 }, { 0, 0, 5 } }
    local rolls = { { roll = 0 }, { roll = 90 }, { roll = 180 }, { roll = 270 } }
    for index, roll in ipairs(sampled("roll", square, rolls, true, 30)) do
      assert.near_angle(index * 1.8, roll, 0.01)
    end
  end)

  it("sets rail's roll, fov and aim where the eye is, and a point with none tracks the subject", function()
    local rig <close> = Rig { mode = "rail", position = { 13, 0, 0 } }
    path(rig, LINE, { points = { {}, { roll = 15, fov = 70, aim = api.vector(0, 2, -5) } } })
    local view = rig:step(0)
    assert.near_vector({ 45, 0, 15 }, view.rotation, 1e-3)
    assert.near(70, view.fov, 1e-3)
    rig:shift_origin { 500, 0, -300 }
    assert.near_vector({ 45, 0, 15 }, rig:step(0.1, { position = { 513, 0, -300 } }).rotation, 1e-2)
    assert.near(70, rig:step(0, { position = { 523, 0, -300 } }).fov, 1e-3)
    view = rig:run(5)
    assert.near(45, view.fov, 1e-2)
    assert.near(0, kit.chest_reach(view, rig.subject.position), 1e-3)
  end)

  it("gives a warning that names the point when it is wrong, and rail goes on", function()
    local rig <close> = Rig { mode = "rail" }
    path(rig, LINE, { points = { {}, { fov = "wide", aim = 3 } } })
    assert.equal(45, rig:step(0).fov)
    local log = rig:log()
    assert.matches("point 2 of the level's path 'way' must have a number within 1e7 as its `fov`", log, 1, true)
    assert.is_nil(log:find "rails.lua")
    assert.matches("must have a place within 1e7 as its `aim`", log, 1, true)
  end)
end)

describe("rail", function()
  local function assert_calm(points, data, closed, route, most_cuts)
    for _, speed in ipairs { 2, 7 } do
      for _, fps in ipairs { 30, 144 } do
        local rig <close> = Rig { mode = "rail" }
        path(rig, points, data, closed)
        local views = kit.walk(rig, route, speed, fps)
        local top_speed, top_turn, cuts = kit.rates(views, fps)
        assert.at_most(math.max(10, 2 * speed) + 0.1, top_speed)
        assert.at_most(361, top_turn)
        assert.at_most(most_cuts, cuts)
        assert.near(0, kit.chest_reach(rig.view, route[#route]), 0.01)
      end
    end
  end

  it("keeps to its leg of a hairpin while the subject weaves across the middle", function()
    for _, width in ipairs { 2, 6, 15 } do
      local x = width / 6
      assert_calm(hairpin(width, 40), nil, false, { { -x, 0, -5 }, { x, 0, -8 }, { -x, 0, -11 }, { x, 0, -14 } }, 0)
    end
  end)

  it("cuts once to the other leg when the subject goes over to it", function()
    local rig <close> = Rig { mode = "rail" }
    path(rig, hairpin(8, 40))
    local speed, _, cuts = kit.rates(kit.walk(rig, { { -6, 0, -10 }, { 6, 0, -10 } }, 4, 60), 60)
    assert.same({ 1, true }, { cuts, speed < 1 })
    assert.near_vector({ 8, 3, -13 }, rig.view.eye, 0.01)
  end)

  it("is not flung when the subject crosses the middle of a ring, a corner or a crossing", function()
    assert_calm(ring(12, 8), nil, true, { { 8, 0, 0.2 }, { -8, 0, 0.2 }, { 0, 0, -0.1 }, { 0, 0, 9 } }, 2)
    assert_calm(ring(30, 5), nil, true, ring(1, 9, 0), 0)
    local corner = { { 0, 3, 20 }, { 0, 3, 0 }, { 20, 3, 0 } }
    assert_calm(corner, { straight = true }, false, { { 3, 0, 15 }, { 3, 0, 3 }, { 15, 0, 3 } }, 0)
    local eight = { { -20, 3, -10 }, { 20, 3, 10 }, { 20, 3, -10 }, { -20, 3, 10 } }
    assert_calm(eight, nil, true, { { -10, 0, -4 }, { 10, 0, 6 } }, 0)
  end)

  it("turns at a bounded rate when the subject passes under or through the eye", function()
    for _, height in ipairs { 1.2, 2, 6 } do
      assert_calm({ { 0, height, 0 }, { 1, height, 0 } }, nil, false, { { -8, 0, 0.01 }, { 8, 0, 0.01 } }, 0)
    end
  end)

  it("is settled on the nearest leg of the nearest rail in the frame of a teleport", function()
    local rig <close> = Rig { mode = "rail", position = { -1, 0, -10 } }
    path(rig, hairpin(8, 40))
    path(rig, { { 100, 2, 0 }, { 140, 2, 0 } })
    rig:run(0.2)
    for _, case in ipairs { { { 1, 0, -10 }, { 8, 3, -13 } }, { { 120, 0, 4 }, { 117, 2, 0 } } } do
      assert.near_vector(case[2], rig:step(1 / 60, { position = case[1], teleported = true }).eye, 0.01)
      assert.near(0, kit.chest_reach(rig.view, case[1]), 1e-3)
      assert.near_vector(case[2], rig:run(0.5).eye, 0.01)
    end
  end)

  it("gives the same views, turned, in a level that is turned", function()
    local function views_of(turn)
      local rig <close> = Rig { mode = "rail" }
      local points = hairpin(6, 20)
      for index, point in ipairs(points) do
        points[index] = vector.rotate(point, turn)
      end
      path(rig, points, { points = { {}, { roll = 20, aim = vector.rotate({ 0, 0, -30 }, turn) } } })
      return kit.walk(rig, { { -3, 0, 0 }, { -3, 0, -20 }, { 3, 0, -20 }, { 3, 0, 0 } }, 5, 30, turn)
    end
    local level = views_of { 0, 0, 0 }
    for _, turn in ipairs { { 0, 90, 0 }, { 50, 20, 137 } } do
      for index, view in ipairs(views_of(turn)) do
        assert.near_vector(vector.rotate(level[index].eye, turn), view.eye, 0.001)
        assert.near_vector(vector.rotate(level[index].up, turn), view.up, 0.001)
      end
    end
  end)
end)

describe("placed", function()
  local function trigger(rig, name, x)
    rig:create_marker { name = name, position = { x, 4, 8 }, data = { track = true } }
    rig:create_marker { kind = "volume", tags = { "camera_trigger" }, position = { x, 1, 0 }, half_size = { 5, 3, 5 },
      data = { camera = name } }
  end

  it("turns at a bounded rate when the subject passes under or through the eye", function()
    for _, height in ipairs { 1.2, 2, 6 } do
      for _, fps in ipairs { 30, 144 } do
        local rig <close> = Rig { mode = "placed" }
        rig:create_marker { position = { 0, height, 0 }, data = { track = true } }
        assert.at_most(361, (select(2, kit.rates(kit.walk(rig, { { -8, 0, 0.01 }, { 8, 0, 0.01 } }, 6, fps), fps))))
        assert.near(0, kit.chest_reach(rig.view), 0.01)
      end
    end
  end)

  it("keeps a running subject on a narrow screen", function()
    local rig <close> = Rig { mode = "placed" }
    rig.subject.aspect = 0.4
    rig:create_marker { position = { 0, 2, 3 }, data = { track = true } }
    for _, view in ipairs(kit.walk(rig, { { -8, 0, 0 }, { 8, 0, 0 }, { -8, 0, 0 } }, 7, 60)) do
      assert.at_most(0.8, kit.chest_reach(view))
    end
  end)

  it("cuts to the next nearest camera when its own is destroyed", function()
    local rig <close> = Rig { mode = "placed" }
    local first = rig:create_marker { position = { 0, 4, 8 } }
    rig:create_marker { position = { 20, 4, 8 } }
    assert.is_false(rig:run(0.2).cut)
    rig:destroy_marker(first)
    assert.same({ true, { 20, 4, 8 } }, { rig:step(1 / 60).cut, rig.view.eye })
  end)

  it("takes the nearest camera in the frame of a teleport", function()
    local rig <close> = Rig { mode = "placed" }
    rig:create_marker { position = { 0, 4, 8 } }
    rig:create_marker { position = { 90, 4, 8 } }
    rig:run(0.2)
    assert.near_vector({ 90, 4, 8 }, rig:step(1 / 60, { position = { 80, 0, 0 }, teleported = true }).eye, 1e-4)
  end)

  it("does not blend after a teleport into, between or out of triggers", function()
    local rig <close> = Rig { mode = "spring_arm" }
    trigger(rig, "near", 50)
    trigger(rig, "far", 200)
    local home = rig:run(0.2).eye
    for _, case in ipairs { { 50, { 50, 4, 8 } }, { 200, { 200, 4, 8 } }, { 0, home } } do
      assert.near_vector(case[2], rig:step(1 / 60, { position = { case[1], 0, 0 }, teleported = true }).eye, 1e-3)
      assert.near_vector(case[2], rig:run(0.3).eye, 1e-3)
    end
  end)

  it("ends a blend out that a teleport interrupts", function()
    local rig <close> = Rig { mode = "spring_arm", position = { 54.9, 0, 0 } }
    trigger(rig, "near", 50)
    rig:run(0.2)
    rig:step(0.1, { position = { 55.1, 0, 0 } })
    assert.at_least(0.5, rig:mode_share "placed")
    rig:step(1 / 60, { position = { -300, 0, 0 }, teleported = true })
    assert.at_most(5, vector.distance(rig.view.eye, rig.subject.position))
  end)
end)

describe("a camera that tracks from a marker or a rail", function()
  for _, mode in ipairs { "placed", "rail" } do
    it("holds the subject while up tumbles, in " .. mode, function()
      local rig <close> = Rig { mode = mode }
      rig:create_marker { position = { 9, 4, 8 }, data = { track = true } }
      path(rig, { { 9, 4, 8 }, { 10, 4, 8 } })
      for frame = 0, 60 do
        local up = vector.rotate({ 0, 1, 0 }, { 30, 0, math.min(frame, 12) * 15 })
        local view = rig:step(1 / 60, { up = up })
        assert.near_vector(vector.unit(vector.sub(vector.scale(up, 1.2), view.eye)), view.forward, 0.1)
      end
    end)
  end
end)

describe("a marker", function()
  it("shows its rotation and its data in the camera's own space", function()
    local rig <close> = kit.trial [[
      local marker = mooncam.marker "sign"
      mooncam.emit("seen", { wind = marker.data.wind.y, ahead = (marker.rotation * mooncam.vec3(0, 0, -1)).y })
    ]]
    rig:create_marker { name = "sign", rotation = { -90, 0, 0 }, data = { wind = api.vector(3, 0, 0) } }
    rig:step(0, { up = { 1, 0, 0 } })
    local seen = kit.events(rig, "seen")[1]
    assert.near(3, seen.wind, 1e-4)
    assert.near(1, seen.ahead, 1e-4)
  end)
end)

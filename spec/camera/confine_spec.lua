local Rig = require "support.rig"
local kit = require "camera.markers_kit"
local support = require "support"

local vector = support.vector
local ASPECTS = { 0.4, 9 / 16, 1, 16 / 9, 32 / 9 }
local FLAT = { ["top_down.orthographic"] = true, ["top_down.pitch"] = -90 }
local FLAT_HEIGHT = 2 * 14 * math.tan(math.rad(20))
local ELL = { { -20, -20 }, { 60, -20 }, { 60, 10 }, { 10, 10 }, { 10, 60 }, { -20, 60 } }

local function rectangle(left, right, low, high)
  return { { left, low }, { right, low }, { right, high }, { left, high } }
end

local function box(rig, left, right, back, front, data, turn)
  rig:create_marker {
    kind = "volume",
    tags = { "confine" },
    position = vector.rotate({ (left + right) / 2, 2, (back + front) / 2 }, turn or { 0, 0, 0 }),
    half_size = { (right - left) / 2, 6, (front - back) / 2 },
    rotation = turn,
    data = data,
  }
end

-- `place(u, v)` gives a corner in the level; by default it is on the floor.
local function polygon(rig, corners, place)
  local points = {}
  for index, corner in ipairs(corners) do
    points[index] = place and place(corner[1], corner[2]) or { corner[1], 0, corner[2] }
  end
  rig:create_marker { kind = "path", name = "room", tags = { "confine" }, points = points, closed = true,
    data = { extrude = 8 } }
end

local function rig_of(mode, set, aspect)
  local rig = Rig { mode = mode, set = set }
  rig.subject.aspect = aspect
  return rig
end

local function assert_in_view(views)
  for _, view in ipairs(views) do
    assert.at_most(1, kit.chest_reach(view))
  end
end

describe("a confined picture", function()
  for _, aspect in ipairs(ASPECTS) do
    it(("stops with its edges on the walls, at aspect %.2f"):format(aspect), function()
      for _, corner in ipairs { { 29, 0, 19 }, { -29, 0, -19 } } do
        local rig <close> = rig_of("top_down", FLAT, aspect)
        box(rig, -30, 30, -20, 20)
        local views = kit.walk(rig, { { 0, 0, 0 }, corner }, 6, 30)
        local sign = corner[1] / 29
        assert.near(sign * (30 - FLAT_HEIGHT * aspect / 2), rig.view.eye[1], 0.002)
        assert.near(sign * (20 - FLAT_HEIGHT / 2), rig.view.eye[3], 0.002)
        assert_in_view(views)
      end
    end)

    it(("keeps a slanted, turned perspective inside, at aspect %.2f"):format(aspect), function()
      local rig <close> = rig_of("top_down", { ["top_down.yaw"] = 20 }, aspect)
      box(rig, -60, 60, -40, 40)
      local nearest = -math.huge
      for _, view in ipairs(kit.walk(rig, { { 0, 0, 0 }, { 59, 0, 0 }, { 59, 0, -39 }, { -59, 0, 39 } }, 8, 20)) do
        local overhang = kit.overhang(view, rectangle(-60, 60, -40, 40))
        -- It may show what is outside only to keep the subject, who is then at the edge.
        assert.is_true(overhang < 0.002 or kit.chest_reach(view) > 0.6)
        assert.at_most(1, kit.chest_reach(view))
        nearest = overhang < 0.002 and math.max(nearest, overhang) or nearest
      end
      assert.near(0, nearest, 0.002)
    end)

    for _, is_flat in ipairs { false, true } do
      local lens = is_flat and "orthographic" or "perspective"
      it(("stays inside from the side, %s, at aspect %.2f"):format(lens, aspect), function()
        local rig <close> = rig_of("side_scroller", { ["side_scroller.orthographic"] = is_flat }, aspect)
        box(rig, -25, 25, -2, 2)
        local views = kit.walk(rig, { { 0, 0, 0 }, { 23.5, 0, 0 }, { -23.5, 0, 0 } }, 7, 30)
        for _, view in ipairs(views) do
          assert.at_most(0.002, kit.overhang(view, rectangle(-25, 25, -4, 8), 3))
        end
        assert.near(0, kit.overhang(rig.view, rectangle(-25, 25, -4, 8), 3), 0.002)
        assert_in_view(views)
      end)
    end
  end

  it("is centred on a room that is too small for it, along that axis alone", function()
    local rig <close> = rig_of("top_down", FLAT, 16 / 9)
    box(rig, 3, 11, -50, 50)
    for _, view in ipairs(kit.walk(rig, { { 4, 0, 0 }, { 10, 0, 5 }, { 4, 0, 49 } }, 5, 30)) do
      assert.near(7, view.eye[1], 0.002)
    end
    assert.near(50 - FLAT_HEIGHT / 2, rig.view.eye[3], 0.002)
  end)

  it("has a small room in the middle of the screen when the view is slanted", function()
    local rig <close> = Rig { mode = "top_down", position = { 3, 0, -2 } }
    box(rig, -4, 6, -3, 3)
    local view = rig:step(0)
    local left, far = vector.project({ -4, 0, -3 }, view.eye, view.rotation, view)
    assert.near(-left, (vector.project({ 6, 0, -3 }, view.eye, view.rotation, view)), 0.001)
    assert.near(-far, select(2, vector.project({ 6, 0, 3 }, view.eye, view.rotation, view)), 0.001)
  end)

  it("goes along the middle of a corridor that is too narrow and tapers, and is not drawn to its wide end", function()
    local rig <close> = rig_of("top_down", FLAT, 16 / 9)
    polygon(rig, { { -60, 1 }, { 60, -1 }, { 60, 7 }, { -60, 5 } })
    for _, view in ipairs(kit.walk(rig, { { 30, 0, 2 }, { -30, 0, 4 } }, 5, 30)) do
      assert.near(3, view.eye[3], 0.01)
      assert.near(view.feet[1], view.eye[1], 2)
    end
  end)

  it("follows a change of aspect in the same frame", function()
    local rig <close> = Rig { mode = "top_down", set = FLAT, position = { 19, 0, 0 } }
    box(rig, -20, 20, -20, 20)
    for _, aspect in ipairs { 1, 3, 0.5, 2 } do
      assert.near(20 - FLAT_HEIGHT * aspect / 2, rig:step(1 / 60, { aspect = aspect }).eye[1], 0.002)
    end
  end)

  local rooms = {
    ["a concave polygon"] = function(rig)
      polygon(rig, ELL)
    end,
    ["two boxes that overlap"] = function(rig)
      box(rig, -20, 60, -20, 10)
      box(rig, -20, 10, -20, 60)
    end,
    ["three boxes that touch"] = function(rig)
      box(rig, 10, 60, -20, 10)
      box(rig, -20, 10, 10, 60)
      box(rig, -20, 10, -20, 10)
    end,
  }
  for name, build in pairs(rooms) do
    it("goes round the corner of " .. name .. " with no jump, and rests inside it", function()
      for _, fps in ipairs { 30, 144 } do
        for _, lane in ipairs { -5, 4, 9 } do
          local rig <close> = rig_of("top_down", FLAT, 16 / 9)
          build(rig)
          local views = kit.walk(rig, { { 30, 0, lane }, { lane, 0, lane }, { lane, 0, 59 } }, 5, fps)
          local speed, _, cuts = kit.rates(views, fps)
          assert.at_most(20, speed)
          assert.equal(0, cuts)
          assert_in_view(views)
          assert.at_most(0.002, kit.overhang(views[1], ELL))
          assert.near(0, kit.overhang(rig.view, ELL), 0.002)
        end
      end
    end)
  end

  it("stays inside a polygon that stands upright", function()
    local hill = { { -20, -1 }, { 10, -1 }, { 40, 9 }, { 40, 30 }, { -20, 12 } }
    local rig <close> = rig_of("side_scroller", { ["side_scroller.orthographic"] = true }, 4 / 3)
    polygon(rig, hill, function(x, y)
      return { x, y, 0 }
    end)
    local views = kit.walk(rig, { { -19, 0, 0 }, { 5, 1, 0 }, { 38, 10, 0 } }, 5, 30)
    for _, view in ipairs(views) do
      assert.at_most(0.002, kit.overhang(view, hill, 3))
    end
    assert_in_view(views)
  end)

  it("never jumps or loses the subject, in random polygons at random speeds and aspects", function()
    local random = support.random(19)
    for trial = 1, support.long and 400 or 24 do
      local corners, route, size, count = {}, {}, random(6, 50), math.floor(random(3, 12))
      for index = 1, count do
        local angle, radius = (index + random(-0.2, 0.2)) / count * 2 * math.pi, size * random(0.4, 1)
        local share = index % 3 == 0 and 1.2 or random(0.3, 0.95)
        corners[index] = { radius * math.cos(angle), radius * math.sin(angle) }
        route[index] = index <= 5 and { share * corners[index][1], 0, share * corners[index][2] } or nil
      end
      local speed, fps = random(2, 9), trial % 2 == 0 and 30 or 120
      local set = { ["top_down.orthographic"] = random() < 0.5, ["top_down.yaw"] = random(-180, 180),
        ["top_down.pitch"] = random(-90, -35) }
      local rig <close> = rig_of("top_down", set, random(0.5, 2.4))
      polygon(rig, corners)
      local views = kit.walk(rig, route, speed, fps)
      -- The far corners of a slanted picture move faster than the subject, and push the view with them.
      assert.at_most(15 + 3 * speed, (kit.rates(views, fps)), "trial " .. trial)
      assert_in_view(views)
    end
  end)
end)

describe("rooms", function()
  it("that touch are one, so the view passes through as if there were no wall", function()
    local free <close> = rig_of("top_down", FLAT, 1)
    local rig <close> = rig_of("top_down", FLAT, 1)
    for left = -30, 24, 6 do
      box(rig, left, left + 6, -15, 15)
    end
    local route = { { -15, 0, 0 }, { 15, 0, 2 } }
    local expected = kit.walk(free, route, 6, 30)
    for index, view in ipairs(kit.walk(rig, route, 6, 30)) do
      assert.near_vector(expected[index].eye, view.eye, 1e-4)
    end
  end)

  local pairs_of_rooms = {
    ["have different names"] = { 0, { room = "hall" }, { room = "yard" } },
    ["have a wall between"] = { 0.4 },
    ["are far apart"] = { 9 },
  }
  for name, rooms in pairs(pairs_of_rooms) do
    for _, mode in ipairs { "top_down", "side_scroller" } do
      it(("that %s hand %s over at a bounded speed, alike at any frame rate"):format(name, mode), function()
        local midway = {}
        for _, fps in ipairs { 30, 240 } do
          local rig <close> = rig_of(mode, { [mode .. ".orthographic"] = true }, 16 / 9)
          box(rig, -30, -rooms[1], -15, 15, rooms[2])
          box(rig, 0, 40, -12, 20, rooms[3])
          local views = kit.walk(rig, { { -15, 0, 0 }, { 2, 0, 0 } }, 4, fps)
          local speed, _, cuts = kit.rates(views, fps)
          assert.at_most(12 + 1.5 * 4, speed) -- a view that is catching up outruns the subject
          assert.equal(0, cuts)
          assert_in_view(views)
          assert.near(rig.view.orthographic * 16 / 9 / 2, rig.view.eye[1], 0.002)
          midway[#midway + 1] = views[math.floor(4.5 * fps) + 1].eye
        end
        assert.near_vector(midway[1], midway[2], 0.5)
      end)
    end
  end

  it("do not fling the view when the subject dithers in the doorway", function()
    local rig <close> = rig_of("top_down", FLAT, 16 / 9)
    box(rig, -30, 0, -15, 15, { room = 1 })
    box(rig, 0, 30, -15, 15, { room = 2 })
    local route = {}
    for index = 1, 20 do
      route[index] = { (-1) ^ index * 0.1 * index, 0, 0 }
    end
    local views = kit.walk(rig, route, 5, 60)
    assert.at_most(12 + 5, (kit.rates(views, 60)))
    assert_in_view(views)
  end)

  it("may lie inside others, and then confine by themselves", function()
    local rig <close> = Rig { mode = "top_down", set = FLAT, position = { 12, 0, 1 } }
    box(rig, -50, 50, -50, 50)
    box(rig, 10, 16, 0, 4)
    local eye = rig:step(0).eye
    assert.near_vector({ 13, eye[2], 2 }, eye, 0.002)
  end)

  for _, mode in ipairs { "top_down", "side_scroller" } do
    for _, margin in ipairs { -1, 3 } do
      it(("are settled in the frame of a teleport, for %s with margin %d"):format(mode, margin), function()
        local function build(position)
          local rig = Rig { mode = mode, set = { [mode .. ".margin"] = margin }, position = position }
          box(rig, -20, 20, -20, 20)
          box(rig, 100, 130, -8, 8)
          return rig
        end
        local rig <close> = build { 19, 0, 0 }
        rig:run(0.5)
        for _, position in ipairs { { 101, 0, 7 }, { -70, 0, 0 }, { -19, 0, -19 }, { 19, 0, 5 } } do
          local fresh <close> = build(position)
          assert.near_vector(fresh:step(0).eye, rig:step(1 / 60, { position = position, teleported = true }).eye, 0.002)
          assert.near_vector(fresh.view.eye, rig:run(0.5).eye, 0.002)
        end
      end)

      it(("leave the subject on screen at any aspect, for %s with margin %d"):format(mode, margin), function()
        for _, aspect in ipairs { 0.25, 0.5, 1, 4 } do
          local rig <close> = rig_of(mode, { [mode .. ".margin"] = margin }, aspect)
          box(rig, -12, 12, -7, 7)
          local views = kit.walk(rig, { { 0, 0, 0 }, { 11.7, 0, 6.7 }, { -11.7, 0, -6.7 }, { -20, 0, 0 } }, 9, 30)
          assert_in_view(views)
          assert.at_most(12 + 9, (kit.rates(views, 30)))
        end
      end)
    end
  end

  it("hold the view's centre by a margin that is set", function()
    local rig <close> = rig_of("top_down", { ["top_down.margin"] = 2 }, 16 / 9)
    box(rig, -20, 20, -20, 20)
    kit.walk(rig, { { 0, 0, 0 }, { 19.7, 0, 0 } }, 5, 30)
    assert.near(18, rig.view.eye[1], 0.002)
  end)

  for _, mode in ipairs { "top_down", "side_scroller" } do
    it("hold it by a margin that was tuned for " .. mode .. " when the default was 3", function()
      local tuning = ("return { %s = { margin = { value = 2, default = 3 } } }"):format(mode)
      local rig <close> = Rig { mode = mode, files = { ["tuning.lua"] = tuning }, position = { 19, 0, 0 } }
      box(rig, -20, 20, -20, 20)
      assert.near(18, rig:step(0).eye[1], 0.002)
      assert.equal("", rig:log())
    end)
  end

  it("give the same views, turned, in a level that is turned", function()
    local function views_of(turn)
      local rig <close> = Rig { mode = "top_down" }
      polygon(rig, ELL, function(x, z)
        return vector.rotate({ x, 0, z }, turn)
      end)
      box(rig, 60, 90, -25, 15, { room = "yard" }, turn)
      return kit.walk(rig, { { 5, 0, 30 }, { 5, 0, 5 }, { 65, 0, 5 } }, 6, 30, turn)
    end
    local level = views_of { 0, 0, 0 }
    for _, turn in ipairs { { 0, 90, 0 }, { 0, 0, 137 }, { 0, -30, 0 } } do
      for index, view in ipairs(views_of(turn)) do
        assert.near_vector(vector.rotate(level[index].eye, turn), view.eye, 0.001)
      end
    end
  end)
end)

describe("cam:confine of the eye", function()
  for _, volume in ipairs { "mooncam.marker 'room'", "'confine'" } do
    it("takes it to the nearest place that is a margin inside a polygon, given " .. volume, function()
      local rig <close> = kit.trial(("cam:place(frame.facts.eye) cam:confine(%s, 1)"):format(volume))
      polygon(rig, ELL)
      local cases = {
        { { 0, 1, 50 }, { 0, 1, 50 } },
        { { 40, 1, 14 }, { 40, 1, 9 } },
        { { 14, 9, 40 }, { 9, 3, 40 } },
        { { 80, -9, -30 }, { 59, -3, -19 } },
      }
      for _, case in ipairs(cases) do
        rig:set_fact("eye", case[1])
        assert.near_vector(case[2], rig:step(0, { cut = true }).eye, 0.002)
      end
    end)
  end

  it("lets it into volumes that touch the subject's, and no others", function()
    local rig <close> = kit.trial "cam:place(frame.facts.eye) cam:confine 'confine'"
    box(rig, -5, 5, -5, 5)
    box(rig, 5, 15, -2, 2)
    box(rig, -15, -6, -5, 5)
    for _, case in ipairs { { { 12, 1, 4 }, { 12, 1, 2 } }, { { -9, 1, 0 }, { -5, 1, 0 } } } do
      rig:set_fact("eye", case[1])
      assert.near_vector(case[2], rig:step(0, { cut = true }).eye, 0.002)
    end
  end)

  it("does nothing with nil, or with a tag that no volume has", function()
    local rig <close> = kit.trial "cam:place { 50, 1, 0 } cam:confine(nil, 2) cam:confine('none', 2)"
    box(rig, -5, 5, -5, 5)
    assert.same({ 50, 1, 0 }, rig:step(0).eye)
  end)
end)

describe("a polygon", function()
  it("is a volume to scripts, whichever way round its points go", function()
    for _, sign in ipairs { 1, -1 } do
      local found = kit.value([[{
        mooncam.volume("confine").kind, mooncam.marker("room").size.y, mooncam.marker("room"):contains { 0, 3.9, 0 },
        mooncam.marker("room"):contains { 0, 4.1, 0 },
        mooncam.volume("confine", { ]] .. 15 * sign .. ", 0, 15 }) == nil }",
        function(rig)
          polygon(rig, ELL, function(x, z)
            return { sign * x, 0, z }
          end)
        end)
      assert.same({ "volume", 8, true, false, true }, found)
    end
  end)

  it("is given in the host's axes and unit", function()
    local axes = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 }, units_per_metre = 100 }
    local rig <close> = kit.trial("cam:place { 50, 50, 0 } cam:confine('confine', 1)", { runtime = { axes = axes } })
    local points = { { -500, -500, 0 }, { 500, -500, 0 }, { 500, 900, 0 }, { -500, 900, 0 } }
    rig:create_marker { kind = "path", tags = { "confine" }, points = points, closed = true, data = { extrude = 600 } }
    assert.near_vector({ 0, 800, 200 }, rig:step(0).eye, 0.2)
  end)

  it("takes the place of a room of too many tiles, as a warning says once", function()
    for side, warnings in pairs { [0] = 0, [7] = 0, [12] = 1 } do
      local rig <close> = kit.trial "cam:place { 0, 0, 0 } cam:confine('tile', 9)"
      for index = 0, side * side - 1 do
        local position = { index % side - 3, 0, index // side - 3 }
        rig:create_marker { kind = "volume", tags = { "tile" }, position = position, half_size = { 0.5, 20, 0.5 } }
      end
      rig:run(0.1)
      assert.equal(warnings, select(2, rig:log():gsub("trial.lua:3: the room has reached the limit of 64 volumes", "")))
    end
  end)

  it("stays a path when it is unsound, and the confiner says why once", function()
    local rig <close> = kit.trial "cam:place { 50, 0, 0 } cam:confine 'pen'"
    local corner = { { -2, 0, -2 }, { 5, 0, -2 }, { -2, 0, 5 } }
    rig:create_marker { kind = "path", name = "gap", tags = { "pen" }, points = corner, data = { extrude = 9 } }
    assert.near_vector({ 50, 0, 0 }, rig:run(0.1).eye, 1e-4)
    assert.equal(1, select(2, rig:log():gsub("trial.lua:3: the path 'gap' confines nothing: it is not closed", "")))
  end)

  it("may have edges in one line, at any slant", function()
    local comb = { { -3, -3 }, { 9, -3 }, { 9, 4 }, { 7, 4 }, { 7, 1 }, { 5, 1 }, { 5, 4 }, { 3, 4 }, { -3, 4 } }
    local random = support.random(11)
    for _ = 1, 30 do
      local rig <close> = kit.trial "assert(mooncam.marker('room').kind == 'volume') cam:place { 1, 2, 3 }"
      local turn = { random(-180, 180), random(-90, 90), random(-180, 180) }
      polygon(rig, comb, function(u, v)
        return vector.rotate({ u + 900, 0, v }, turn)
      end)
      assert.near_vector({ 1, 2, 3 }, rig:step(0).eye, 1e-4)
    end
  end)
end)

describe("a confiner's tag that nothing has", function()
  it("gets one warning when it is a slip of another, and none otherwise", function()
    local rig <close> = kit.trial "cam:confine 'confien' cam:confine 'conifers'"
    box(rig, -9, 9, -9, 9)
    rig:run(0.1)
    local log = rig:log()
    assert.contains("trial.lua:3: nothing has the tag 'confien' (did you mean 'confine'?)", log)
    assert.equal(1, select(2, log:gsub("nothing has", "")))
  end)
end)

describe("the manual's level", function()
  it("hands top_down over to its polygon, and turns rail by its points", function()
    local level = support.file("manual.lua", support.read(support.root .. "/docs/paths.md"):match "```lua\n(.-)```")
    local take = support.file("manual.jsonl", '{"mooncam_take":1,"duration":1,"spawn":[23,0,0]}\n')
    local flat = { "--set", "top_down.orthographic=true", "--mode", "top_down" }
    local frame = support.trace(take, { "--level", level, table.unpack(flat) })[1]
    assert.near(20 + FLAT_HEIGHT * frame.aspect / 2, frame.eye[1], 0.002)
    frame = support.trace(take, { "--level", level, "--mode", "rail", "--set", "rail.lead=0" })[1]
    assert.near(0, (vector.project({ 25, 2, -10 }, frame.eye, frame.rot, frame)), 0.001)
  end)
end)

describe("the debug view", function()
  it("draws the walls of a union, and none where its volumes meet", function()
    local rig <close> = Rig { mode = "top_down", set = { ["top_down.distance"] = 30 } }
    box(rig, -5, 5, -5, 5)
    box(rig, 5, 9, -2, 2)
    rig:set_debug(0xFFFF)
    rig:step(0)
    local length = 0
    for _, shape in ipairs(rig:debug_shapes()) do
      length = length + (shape.colour == 0xB39DDB and vector.distance(shape.from, shape.to) or 0)
    end
    assert.near(2 * (14 + 10), length, 0.001)
  end)
end)

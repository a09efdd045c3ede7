-- The library `group`, and the mode of that name.
local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

-- A camera 10 m up the z axis that looks at the origin with a lens of 90 degrees, unless `setup` says otherwise. It
-- frames the facts `members` and `options`.
local function framer(members, options, setup)
  local rig = kit.trial(([[
    cam:place { 0, 0, 10 }
    cam:turn(0, 0)
    cam:lens(90)
    %s
    require("group").frame(self.state, cam, frame, frame.facts.members or %s, frame.facts.options or %s)
  ]]):format(setup or "", members or "{}", options or "{}"), { more = "guard = false" })
  rig.subject.aspect = 1
  return rig
end

local function framed(members, options, setup)
  local rig <close> = framer(members, options, setup)
  return rig:step(0)
end

local function reach(view, point)
  local x, y, depth = vector.project(point, view.eye, view.rotation, view)
  return depth > 0 and math.max(math.abs(x), math.abs(y)) or math.huge
end

local PAIR = "{ { position = { 2, 0, 0 } }, { position = { 10, 0, 0 } } }"

describe("group.frame", function()
  it("moves across to the middle, and dollies until the group fills its share of the screen", function()
    local view = framed(PAIR, "{ move = 100, dolly = { -100, 100 }, fill = 0.5 }")
    assert.near_vector({ 6, 0, 8 }, view.eye, 1e-3)
    assert.near_vector({ 0, 0, 0 }, view.rotation, 1e-4)
  end)

  it("zooms from where it stands", function()
    local view = framed(PAIR, "{ zoom = { 10, 170 }, fill = 0.5 }")
    assert.near_vector({ 0, 0, 10 }, view.eye, 1e-4)
    assert.near(2 * math.deg(math.atan(2)), view.fov, 0.01)
  end)

  it("turns to halfway between the outermost", function()
    local view = framed(PAIR, "{ turn = 90 }")
    assert.near_vector({ 0, 0, 10 }, view.eye, 1e-4)
    assert.near_vector({ -(math.deg(math.atan(0.2)) + 45) / 2, 0, 0 }, view.rotation, 0.01)
    assert.near(90, view.fov, 1e-4)
  end)

  it("sizes an orthographic lens", function()
    local view = framed(PAIR, "{ move = 100, zoom = { 1, 100 }, fill = 0.5 }", "cam:lens(nil, { orthographic = 3 })")
    assert.near_vector({ 6, 0, 10 }, view.eye, 1e-3)
    assert.near(16, view.orthographic, 1e-3)
  end)

  it("goes on to the next means at each limit, and stops at the last", function()
    local view = framed(PAIR, "{ move = 2, dolly = { 0, 2 }, zoom = { 90, 170 }, fill = 0.5 }")
    assert.near_vector({ 2, 0, 12 }, view.eye, 1e-3)
    assert.near(2 * math.deg(math.atan(8 / 12 / 0.5)), view.fov, 0.01)
    view = framed(PAIR, "{ turn = 5, zoom = { 90, 95 }, fill = 0.5 }")
    assert.near(-5, view.rotation[1], 1e-3)
    assert.near(95, view.fov, 1e-3)
  end)

  it("takes math.huge for no limit", function()
    local options = "{ turn = all, move = all, dolly = { -all, all }, zoom = { 90, all }, max_speed = all }"
    local rig <close> = framer(PAIR, options, "local all = math.huge")
    rig:step(0)
    assert.near(0.8, reach(rig:run(0.1), { 10, 0, 0 }), 1e-3)
  end)

  it("keeps a member's whole radius in view", function()
    local view = framed("{ { position = { 0, 0, 0 }, radius = 3 } }", "{ dolly = { -100, 100 }, fill = 1 }")
    assert.near(3 / math.sin(math.rad(45)), view.eye[3], 1e-3)
  end)

  it("draws a lighter member toward the weighted middle, and leaves out one of no weight", function()
    local members = "{ { position = { 0, 0, 0 }, weight = 4 }, { position = { 10, 0, 0 }, weight = %g } }"
    -- The middle is at 2, and the second counts from a quarter of its way out from there.
    assert.near(4 / 2, framed(members:format(1), "{ move = 100 }").eye[1], 1e-3)
    assert.near(0, framed(members:format(0), "{ move = 100 }").eye[1], 1e-3)
  end)

  it("keeps the first member in view when its limits leave no room for all", function()
    local members = "{ { position = { 0, 0, 0 } }, { position = { 200, 0, 9 } } }"
    for _, options in ipairs { "{ move = 1000 }", "{ turn = 180, fill = 0.4 }", "{ turn = 20, move = 50 }" } do
      assert.at_most(0.801, reach(framed(members, options), { 0, 0, 0 }), options)
    end
  end)

  it("leaves the view alone with no members, and passes over those that are gone", function()
    local members = '{ { actor = mooncam.actor "gone", weight = 2 }, false }'
    local view = framed(members, "{ turn = 180, move = 9, dolly = { -9, 9 }, zoom = { 10, 120 } }")
    assert.near_vector({ 0, 0, 10 }, view.eye, 1e-4)
    assert.near(90, view.fov, 1e-3)
  end)

  it("fits any group on any screen, by each means, and no more loosely than it must", function()
    local random = support.random(5)
    for _, options in ipairs {
      "{ move = 1000, dolly = { -1000, 1000 } }", "{ dolly = { -1000, 1000 } }", "{ turn = 180, zoom = { 1, 170 } }",
      "{ turn = 10, move = 1, dolly = { 0, 3 }, zoom = { 1, 170 } }",
    } do
      local rig <close> = framer(nil, options, "cam:turn(8, -6, 20)")
      for _ = 1, 40 do
        local members = {}
        for index = 1, math.floor(random(3, 9)) do
          members[index] = { position = { random(-6, 6), random(-3, 3), random(-12, 0) } }
        end
        rig:set_fact("members", members)
        local view, widest, nearest = rig:step(0.01, { cut = true, aspect = 2 ^ random(-2, 2) }), 0, math.huge
        for _, member in ipairs(members) do
          widest = math.max(widest, reach(view, member.position))
          nearest = math.min(nearest, vector.dot(vector.sub(member.position, view.eye), view.forward))
        end
        assert.at_most(0.801, widest, options)
        assert(widest > 0.795 or math.abs(nearest - 0.3) < 0.001, options)
      end
    end
  end)

  it("takes up any change of members at a bounded rate, and alike at any frame rate", function()
    local changes = { { { 30, 0, -5 } }, { { -1, 0, 30 }, { 0, 40, 11 } }, {}, { { 0, 0, 10 } }, { { -9, -9, 0 } } }
    local options, ends = "{ turn = 180, move = 20, dolly = { -5, 20 }, zoom = { 20, 100 }, max_speed = 7 }", {}
    for _, fps in ipairs { 20, 60, 240 } do
      local rig <close> = framer(nil, options)
      local last = rig:step(0)
      for index, places in ipairs(changes) do
        local members = {}
        for place_index, place in ipairs(places) do
          members[place_index] = { position = place, radius = 1 }
        end
        rig:set_fact("members", members)
        for _, view in ipairs(select(2, rig:run(0.7, fps))) do
          assert.at_most(7.01, vector.distance(last.eye, view.eye) * fps)
          assert.at_most(180.1, math.deg(vector.distance(last.forward, view.forward)) * fps)
          assert.at_most(57.4, math.abs(view.fov - last.fov) * fps)
          last = view
        end
        ends[index] = ends[index] or last
        assert.near_vector(ends[index].eye, last.eye, 0.05)
        assert.near_vector(ends[index].forward, last.forward, 0.02)
      end
    end
  end)

  for _, lens in ipairs { "cam:lens(40)", "cam:lens(40, { orthographic = 6 })" } do
    it("keeps the first member in view while others come and go, after " .. lens, function()
      local random, first = support.random(23), { position = { 0, 0, 0 } }
      for _, options in ipairs {
        "{ move = 50, zoom = { 3, 110 } }", "{ turn = 180, zoom = { 5, 130 }, speed = 0 }", "{ turn = 60, move = 25 }",
        "{ turn = 180, dolly = { -5, 50 }, move = 3 }", "{ move = 50, dolly = { -6, 9 }, zoom = { 9, 99 }, speed = 2 }",
      } do
        for _, aspect in ipairs { 0.45, 1, 2.4 } do
          local rig <close> = framer(nil, options, lens)
          rig.subject.aspect = aspect
          for change = 0, 5 do
            local other = { position = { random(-20, 20), random(-9, 9), random(-15, 2) } }
            rig:set_fact("members", { first, change % 3 > 0 and other or nil })
            for _, view in ipairs(select(2, rig:run(random(1, 4), 15))) do
              assert.at_most(1, reach(view, first.position), options)
            end
          end
        end
      end
    end)
  end

  it("draws the box round the group", function()
    local rig <close> = framer("{ { position = { 2, 0, 0 }, radius = 1 }, { position = { 10, 4, -3 } } }")
    rig:set_debug(0xFFFF)
    rig:step(0)
    local length, count = 0, 0
    for _, shape in ipairs(rig:debug_shapes()) do
      if shape.colour == 0xB39DDB then
        length, count = length + vector.distance(shape.from, shape.to), count + 1
      end
    end
    assert.equal(12, count)
    assert.near(4 * (9 + 5 + 4), length, 1e-3)
  end)

  it("names the caller's line and the cause of a mistake", function()
    for arguments, cause in pairs {
      ["{}, { dolley = { 0, 1 } }"] = "has no option 'dolley'",
      ["{}"] = "a table of options",
      ["frame.subject, {}"] = "needs a list of members",
      ["{ actor = frame.subject }, {}"] = "needs a list of members",
      ["{ frame.subject, cam.eye }, {}"] = "member 2 must be the subject, an actor or",
      ["{ 'boss' }, {}"] = "member 1 must be the subject, an actor or",
      ["{ { position = 'here' } }, {}"] = "member 1 must be the subject, an actor or",
      ["{}, { dolly = 3 }"] = "dolly must be { least, most }",
      ["{}, { zoom = { 60, 30 } }"] = "zoom must be { least, most }",
      ["{}, { turn = true }"] = "turn must be a number of 0 or more",
      ["{ { pos = cam.eye } }, {}"] = "member 1 has the key 'pos'",
      ["{ frame.subject, { position = cam.eye, weight = 0 / 0 } }, {}"] = "member 2 needs a finite weight",
    } do
      local code = ('require("group").frame(self.state, cam, frame, %s)'):format(arguments)
      local message = kit.error({ ["modes/trial.lua"] = kit.mode(code) }, "trial")
      assert.contains("modes/trial.lua:3: group.frame", message)
      assert.contains(cause, message)
    end
    local message = kit.error({ ["modes/trial.lua"] = kit.mode 'require("group").frame(cam, frame, {}, {})' }, "trial")
    assert.contains("modes/trial.lua:3: group.frame's first three arguments", message)
  end)
end)

describe("the example in docs/groups.md", function()
  it("shows the subject and a large boss, and closes in on the subject once that has gone", function()
    local text = support.read(support.root .. "/docs/groups.md"):match "```lua\n(.-)```"
    local rig <close> = Rig { mode = "duel", files = { ["modes/duel.lua"] = text } }
    local boss = rig:create_actor { name = "boss", position = { 9, 0, -4 } }
    local view = rig:step(0)
    assert.at_most(0.8, math.max(reach(view, { 0, 1.7, 0 }), reach(view, { 11, 1, -4 })))
    rig:destroy_actor(boss)
    assert.near(5, rig:run(4).eye[3], 0.01)
  end)
end)

describe("the mode `group`", function()
  local function crowd(rig, places, tag)
    for _, feet in ipairs(places) do
      rig:create_actor { position = feet, tags = { tag or "pawn" } }
    end
  end

  it("shows everyone from head to foot within `fill`, at any aspect", function()
    local places = { { -8, 0, 2 }, { 6, 3, -5 }, { 1, 0, 9 } }
    for _, aspect in ipairs { 0.3, 9 / 16, 1, 32 / 9 } do
      local rig <close> = Rig { mode = "group", yaw = 25, set = { ["group.fill"] = 0.6 } }
      crowd(rig, places)
      local view, widest = rig:step(0, { aspect = aspect }), 0
      for _, feet in ipairs { { 0, 0, 0 }, table.unpack(places) } do
        widest = math.max(widest, reach(view, feet), reach(view, vector.add(feet, { 0, 1.8, 0 })))
      end
      assert.near(0.57, widest, 0.03)
      assert.near(45, view.fov, 1e-3)
    end
  end)

  it("heeds only those with args.tag that are within `range` and `fringe`, and stays `closest` away", function()
    local rig <close> = Rig { set = { ["group.range"] = 3, ["group.fringe"] = 1, ["group.closest"] = 9 } }
    crowd(rig, { { 2, 0, 0 } })
    crowd(rig, { { 4.1, 0, 0 } }, "team")
    rig:request_mode { mode = "group", args = { tag = "team" } }
    local view = rig:step(0)
    assert.near(0, view.eye[1], 1e-3)
    assert.near(9, vector.dot(vector.sub({ 0, 1.7, 0 }, view.eye), view.forward), 1e-3)
  end)

  it("keeps them in view while the player looks round", function()
    local rig <close> = Rig { mode = "group" }
    crowd(rig, { { -7, 0, 3 } })
    for _, view in ipairs(select(2, rig:run(3, 50, function(_, dt) return { look_yaw = 120 * dt } end))) do
      assert.at_most(1, math.max(reach(view, { -7, 1.2, 3 }), reach(view, { 0, 1.2, 0 })))
    end
  end)

  it("zooms out once it is `farthest` away", function()
    local rig <close> = Rig { mode = "group", set = { ["group.farthest"] = 12 } }
    crowd(rig, { { -8, 0, 0 }, { 8, 0, 0 } })
    local view = rig:step(0)
    assert.near(12, vector.dot(vector.sub({ 0, 1.7, 0 }, view.eye), view.forward), 1e-3)
    assert.near(0.73, reach(view, { 8, 1.5, 0 }), 0.02)
  end)

  it("stays within a call's instructions in a crowd of 4,096", function()
    local rig <close> = Rig { mode = "group" }
    for index = 1, 4096 do
      crowd(rig, { vector.rotate({ 9, 0, 0 }, { 137.5 * index }) })
    end
    assert.at_most(0.75, reach(rig:step(0), { 9, 1, 0 }))
  end)

  it("cuts when its arm has to jump in front of a wall", function()
    local rig <close> = Rig { mode = "group" }
    crowd(rig, { { -9, 0, 0 }, { 9, 0, 0 } })
    local last, cuts = rig:step(0), 0
    rig:box({ 0, 5, 4 }, { 30, 10, 0.5 })
    for _, view in ipairs(select(2, rig:run(2))) do
      cuts = cuts + (view.cut and 1 or 0)
      assert(view.cut or vector.distance(last.eye, view.eye) < 0.5)
      last = view
    end
    assert.equal(1, cuts)
    assert.at_most(3.75, last.eye[3])
  end)
end)

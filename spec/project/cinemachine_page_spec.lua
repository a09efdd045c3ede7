-- docs/from-cinemachine.md, and its examples in samples/cinemachine. Each has a spec here.
local Rig = require "support.rig"
local known_names = require "project.names"
local support = require "support"

local vector = support.vector
local page = support.read(support.root .. "/docs/from-cinemachine.md")

local FOLDER = support.root .. "/samples/cinemachine"

local examples, tried = {}, {}
for path in support.run({ "find", FOLDER, "-name", "*.lua", "-printf", "%P\n" }).stdout:gmatch "[^\n]+" do
  examples[path] = support.read(FOLDER .. "/" .. path)
end

-- A spec of some examples. Its body gets a camera over a floor, with those alone loaded and the first running if it is
-- a mode, before its first frame.
local function example(paths, behaviour, body)
  local files = {}
  for path in paths:gmatch "%S+" do
    files[path], tried[path] = assert(examples[path], path), true
  end
  it(paths:match "([%w_]+)%.lua" .. " " .. behaviour, function()
    local rig <close> = Rig { files = files, mode = paths:match "^modes/([%w_]+)" }
    rig:floor()
    body(rig)
  end)
end

local function on_screen(rig, point)
  return vector.project(point, rig.view.eye, rig.view.rotation, rig.view)
end

local function chest(rig)
  return vector.add(rig.subject.position, { 0, 1.2, 0 })
end

-- Runs for a time, and gives the events that scripts emitted, each with its `t`.
local function emitted(rig, seconds)
  local events = {}
  for _ = 1, seconds * 60 do
    rig:step(1 / 60)
    for _, event in ipairs(rig:events()) do
      event.t, events[#events + 1] = rig.time, event
    end
  end
  return events
end

describe("coming from Cinemachine, the mode", function()
  local CRANE = vector.add({ 0, 1.7, 0 }, vector.rotate({ 0, 0, 8 }, { 0, -20, 0 }))

  example("modes/crane.lua", "ignores the look, and closes 99% of a gap in its damping time", function(rig)
    rig:set_look(70, 30)
    assert.near_vector(CRANE, rig:step(0).eye, 1e-4)
    local x, y = on_screen(rig, chest(rig))
    assert.near_vector({ 0, -0.2 }, { x, y }, 1e-4)
    rig:step(1e-4, { position = { 1, 0, 0 } })
    assert.near(0.99, rig:run(0.5).eye[1], 1e-3)
  end)

  example("modes/crane.lua", "does not turn within its dead zone, and comes in front of a wall", function(rig)
    rig:step(0)
    rig.subject.velocity = { 2, 0, 0 }
    local view = rig:run(3)
    local trail = rig.subject.position[1] - view.eye[1]
    assert.near(2 * 0.5 / 4.6, trail, 1e-3)
    assert.near(0, view.rotation[1], 1e-3)
    rig.subject.velocity = { 12, 0, 0 }
    rig:run(3)
    assert.near(0.1, on_screen(rig, chest(rig)), 0.005)
    rig:box({ 80, 5, 4 }, { 60, 10, 1 })
    assert.at_most(3.5, rig:run(3).eye[3])
  end)

  example("modes/rings.lua", "has each ring's distance and lens at its pitch", function(rig)
    for _, ring in ipairs { { -60, 7, 45 }, { -15, 5, 45 }, { 20, 2.5, 60 } } do
      rig:set_look(30, ring[1])
      local view = rig:step(0, { cut = true })
      assert.near_vector(vector.add({ 0, 1.7, 0 }, vector.rotate({ 0, 0, ring[2] }, { 30, ring[1] })), view.eye, 1e-3)
      assert.near(ring[3], view.fov, 1e-4)
    end
  end)

  example("modes/mounted.lua", "trails a loop in its plane, and settles behind a subject that banks", function(rig)
    rig.subject.position = { 0, 50, 0 }
    rig:step(0)
    for _, view in ipairs(select(2, rig:run(4, 60, function(time)
      return { rotation = { 0, 90 * time, 0 } }
    end))) do
      assert.near(0, view.eye[1], 1e-3)
    end
    assert.near(-90 / 8, rig.view.rotation[2], 0.1)
    rig.subject.rotation = { 40, 10, 60 }
    assert.near_vector({ 40, 10, 60 }, rig:run(3).rotation, 1e-2)
    assert.near_vector(vector.add({ 0, 50, 0 }, vector.rotate({ 0, 2, 6 }, { 40, 10, 60 })), rig.view.eye, 1e-3)
  end)

  for _, aspect in ipairs { 1, 21 / 9 } do
    local behaviour = ("waits in its dead zone, and stops its picture at the room's edges at %.2f:1"):format(aspect)
    example("modes/flat.lua", behaviour, function(rig)
      rig:create_marker { kind = "volume", tags = { "confine" }, position = { 0, 9, 0 }, half_size = { 20, 10, 2 } }
      rig.subject.aspect = aspect
      assert.near(9, rig:step(0).orthographic, 1e-5)
      assert.near(-1 + 4.5, rig.view.eye[2], 1e-3)
      rig.subject.velocity = { 1, 0, 0 }
      assert.near(0, rig:run(0.8).eye[1], 1e-4)
      assert.near(20 - 4.5 * aspect, rig:run(18).eye[1], 1e-2)
    end)
  end

  example("modes/telephoto.lua", "shows 4 m at the subject, and focuses there", function(rig)
    for _, feet in ipairs { { 0, 0, 4 }, { 25, 0, -30 } } do
      local view = rig:step(1, { position = feet })
      assert.near_vector({ 0, 3, 12 }, view.eye, 1e-5)
      local x, y, depth = on_screen(rig, vector.along(chest(rig), view.up, 2))
      assert.near_vector({ 0, 1, rig:channel("focus", 0) }, { x, y, depth }, 1e-3)
    end
  end)

  example("modes/dolly_shot.lua", "rides at 2 m/s, with each point's roll, lens and aim", function(rig)
    local points = { { aim = { 0, 3, -9 } }, { aim = { 15, 3, -5 }, roll = 20, fov = 30 }, {} }
    local places = { { 0, 3, 5 }, { 5, 3, 5 }, { 20, 3, 5 } }
    rig:create_marker { name = "track", kind = "path", points = places, data = { points = points } }
    assert.near_vector({ 0, 0, 0 }, rig:step(0).rotation, 1e-3)
    assert.near(50, rig.view.fov, 1e-3)
    assert.near_vector({ 5, 3, 5 }, rig:run(2.5).eye, 1e-3)
    assert.near_vector({ -45, 0, 20 }, rig.view.rotation, 1e-2)
    assert.near(30, rig.view.fov, 1e-2)
    assert.near_vector({ 20, 3, 5 }, rig:run(9).eye, 1e-3)
    assert.near(0, on_screen(rig, chest(rig)), 1e-3)
  end)

  example("modes/boss_fight.lua", "dollies out and then zooms to fit a boss, unless it has no weight", function(rig)
    local boss = rig:create_actor { position = { 4, 0, 0 }, tags = { "boss" } }
    local function assert_filled(x)
      local most = 0
      for _, point in ipairs { { -0.3, 1, 0 }, { x + 2, 1, 0 }, { x, 1.5 + 2, 0 }, { x, 0.3 - 2, 0 } } do
        local across, up = on_screen(rig, point)
        most = math.max(most, math.abs(across), math.abs(up))
      end
      assert.near(0.78, most, 0.03)
    end
    assert.near(40, rig:run(3).fov, 1e-3)
    assert_filled(4)
    rig:move_actor(boss, { 16, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 })
    assert.near(12, rig:run(5).eye[3], 1e-3)
    assert.at_least(50, rig.view.fov)
    assert_filled(16)
    rig:set_fact("boss_weight", 0)
    assert.near_vector({ 0, 0.9, 5 }, rig:run(5).eye, 0.01)
    assert.near(40, rig.view.fov, 1e-3)
  end)
end)

describe("coming from Cinemachine, the rule", function()
  example("scripts/rules/states.lua", "goes round to top_down and cuts to chase, as a fact says", function(rig)
    local function chest_in_view(view)
      local to = vector.sub(chest(rig), view.eye)
      return { vector.dot(to, view.right), vector.dot(to, view.up), vector.dot(to, view.forward) }
    end
    local from = chest_in_view(rig:step(0))
    rig:set_fact("state", "building")
    rig:step(0)
    local part_way, share = chest_in_view(rig:run(0.5)), 3 * 0.25 ^ 2 - 2 * 0.25 ^ 3
    assert.near(share, rig:mode_share "top_down", 1e-4)
    assert.near_vector(vector.mix(from, chest_in_view(rig:run(2)), share), part_way, 1e-3)
    rig:set_fact("state", "driving")
    assert.is_true(rig:step(1 / 60).cut)
    assert.equal(1, rig:mode_share "chase")
  end)

  example("scripts/rules/clear_shot.lua", "cuts to a shot that is 2 m nearer, or that can see", function(rig)
    local WEST, EAST = { -10, 1.2, 0 }, { 10, 1.2, 0 }
    rig:create_marker { name = "west", kind = "pose", position = WEST, tags = { "shot" } }
    rig:create_marker { name = "east", kind = "pose", position = EAST, tags = { "shot" } }
    assert.near_vector(WEST, rig:step(0, { position = { -3, 0, 0 } }).eye, 1e-4)
    assert.near_vector(WEST, rig:step(1, { position = { 0.9, 0, 0 } }).eye, 1e-4)
    assert.near_vector(EAST, rig:step(1, { position = { 1.1, 0, 0 } }).eye, 1e-4)
    rig:box({ 6, 2, 0 }, { 1, 4, 4 })
    assert.near_vector(WEST, rig:step(1 / 60).eye, 1e-4)
    rig:box({ -6, 2, 0 }, { 1, 4, 4 })
    assert.equal("follow", rig:step(1 / 60).mode)
  end)

  example("scripts/sequences/arrival.lua", "cuts to one shot, blends to the next, and ends", function(rig)
    local GATE, TOWER = { 0, 2, 9 }, { 4, 8, 12 }
    rig:create_marker { name = "gate", kind = "pose", position = GATE }
    rig:create_marker { name = "tower", kind = "pose", position = TOWER }
    assert.equal("follow", rig:run(1).mode)
    rig:play_sequence "arrival"
    assert.near_vector(GATE, rig:step(0).eye, 1e-4)
    assert.near_vector(GATE, rig:run(1.9).eye, 1e-4)
    assert.at_least(0.1, vector.distance(TOWER, rig:run(0.3).eye))
    assert.near_vector(TOWER, rig:run(0.9).eye, 1e-4)
    local events = emitted(rig, 4)
    assert.same({ 1, "sequence_ended", "follow" }, { #events, events[1].type, rig.view.mode })
    assert.near(1 + 5, events[1].t, 0.02)
  end)

  example("scripts/rules/gunner.lua", "changes shoulders on one point, and finds what blocks the weapon", function(rig)
    local MUZZLE = { -0.3, 1.4, -0.5 }
    rig:box({ 0, 5, -20.5 }, { 40, 10, 1 })
    local point = { 0.6, rig:run(1).eye[2], -20 }
    assert.is_false(rig:find_aim(MUZZLE).obstacle.hit)
    rig:set_fact("left_side", true)
    for _ = 1, 60 do
      rig:step(1 / 60)
      assert.near_vector(point, rig:find_aim(MUZZLE).point, 0.01)
    end
    assert.at_most(-0.6, rig.view.eye[1])
    rig:box({ -0.3, 1.4, -1 }, { 0.1, 0.1, 0.1 })
    assert.is_true(rig:find_aim(MUZZLE).obstacle.hit)
  end)

  local UNSTEADY = "scripts/rules/unsteady.lua scripts/shakes/handheld.lua"

  example(UNSTEADY, "sways within its amplitudes while a fact holds", function(rig)
    rig:set_fact("tired", true)
    local most = { 0, 0, 0 }
    for _, view in ipairs(select(2, rig:run(20))) do
      for axis = 1, 3 do
        most[axis] = math.max(most[axis], math.abs(view.rotation[axis]))
      end
    end
    for axis, amplitude in ipairs { 2 * 1.2, 2 * 1, 2 * 0.2 } do
      assert.at_least(amplitude / 3, most[axis])
      assert.at_most(amplitude + 1e-4, most[axis])
    end
    rig:set_fact("tired", false)
    assert.near_vector({ 0, 0, 0 }, rig:run(0.5).rotation, 1e-4)
  end)

  it("unsteady feels a crash in full at 5 m, by half at 15 and not at 25", function()
    local function felt(distance)
      local rig <close> = Rig { files = examples, mode = "telephoto" }
      local still = rig:step(0)
      rig:send_event("crash", { position = vector.add(still.eye, { distance, 0, 0 }) })
      return rig:run(0.1).fov - still.fov
    end
    assert.at_least(0.05, math.abs(felt(5)))
    assert.near(felt(5) / 2, felt(15), 0.02 * math.abs(felt(5)))
    assert.near(0, felt(25), 1e-4)
  end)

  example("scripts/rules/announce.lua", "tells the game of a new mode, and of the end of its blend", function(rig)
    emitted(rig, 1)
    rig:request_mode { mode = "orbit", blend_in = 1.5 }
    local events = emitted(rig, 3)
    assert.equal(2, #events)
    for index, expected in ipairs { { "camera_activated", 1 }, { "blend_finished", 2.5 } } do
      assert.same({ expected[1], "orbit" }, { events[index].type, events[index].mode })
      assert.near(expected[2], events[index].t, 0.06)
    end
  end)
end)

describe("the page on coming from Cinemachine", function()
  it("has no example without a spec", function()
    for path in pairs(examples) do
      assert(tried[path], path)
    end
  end)

  it("shows one example as it is, and names no other that is missing", function()
    assert.contains(page:match "```lua\n(.-)```", examples["modes/crane.lua"])
    local names, count = {}, 0
    for path in pairs(examples) do
      names[path:match "([%w_]+)%.lua"] = true
    end
    for name in page:gmatch "| `([%w_]+)` |\n" do
      assert(names[name], name)
      count = count + 1
    end
    assert.at_least(#support.list(FOLDER .. "/modes"), count)
  end)

  it("has examples that pass the check together", function()
    local result = support.mooncam { "check", FOLDER }
    assert.equal(0, result.status, result.stderr)
  end)

  it("names only calls, fields and params that exist", function()
    local names, unknown, count = known_names(), {}, 0
    for name in page:gsub("```.-```", ""):gmatch "`(.-)`" do
      if name:find "^[%w_]+[.:][%w_.]+$" or name:find "^mcam_" then
        count = count + 1
        unknown[#unknown + 1] = not names[name] and name or nil
      end
    end
    assert.same({}, unknown)
    assert.at_least(40, count)
  end)
end)

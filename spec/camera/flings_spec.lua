-- Nothing flings the view, a teleport leaves nothing to settle, and a narrow screen still shows the subject. Every
-- stock mode is held to each.
local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

-- A jump in one frame shows as a speed that grows with the frame rate, so the highest is the strictest.
local FRAME_RATES = { 20, 144 }
local FASTEST_TURN = 400 -- degrees/s
local FASTEST_EYE = 30 -- m/s, beside the subject's own speed
local FASTEST_ZOOM = 90 -- degrees/s

-- The reference cameras keep their motion, whatever it is.
local REFERENCES = { third_person = true, spring_arm = true, odyssey = true }

-- These cut where others turn, though no more than this many times in a scene.
local MOST_CUTS = { close_up = 5, over_shoulder = 5, two_shot = 5 }

local function foe(rig, feet)
  return rig:create_actor { name = "foe", position = feet, tags = { "pawn", "enemy", "target" } }
end

local function put(rig, actor, feet, velocity)
  rig:move_actor(actor, feet, velocity or { 0, 0, 0 }, { 0, 0, 0 })
end

local function press(rig, action)
  rig:set_action(action, true)
  rig:set_action(action, false)
end

-- An actor that goes by at a steady velocity, and is at `nearest` after 1.5 s.
local function passing(nearest, velocity)
  return function(rig)
    local actor = foe(rig, vector.along(nearest, velocity, -1.5))
    return function(time)
      put(rig, actor, vector.along(nearest, velocity, time - 1.5), velocity)
    end
  end
end

-- Calls each of a list of functions in turn, one every 0.6 s.
local function in_turn(steps)
  local done = 0
  return function(time)
    if steps[done + 1] and time > 0.6 * (done + 1) then
      done = done + 1
      steps[done]()
    end
  end
end

-- Each sets a scene, and gives what to do before each frame.
local SCENES = {
  { "an actor flies straight overhead", passing({ 0, 4, 0 }, { 0, 0, 6 }) },
  { "one passes underfoot, a little to the side", passing({ 0.07, -5, 0 }, { -2, 0, 5 }) },
  { "one runs through the subject", passing({ 0, 0, 0 }, { 3, 0, 4 }) },
  { "one brushes past at 12 m/s", passing({ 0.6, 0, 0 }, { 0, 0, 12 }) },
  { "one crosses behind the eye", passing({ 0, 0, 5 }, { 4, 0, 0 }) },
  { "one teleports from side to side, behind, and out of range", function(rig)
    local actor, steps = foe(rig, { -6, 0, -3 }), {}
    for index, feet in ipairs { { 7, 0, -1 }, { 0.1, 0, 8 }, { -2, 6, -2 }, { 300, 0, 0 } } do
      steps[index] = function() put(rig, actor, feet) end
    end
    return in_turn(steps)
  end },
  { "actors appear and vanish", function(rig)
    local first, second = foe(rig, { 8, 0, -2 }), nil
    return in_turn {
      function() second = foe(rig, { -7, 0, 5 }) end,
      function() rig:destroy_actor(first) end,
      function() rig:set_actor_tags(second, {}) end,
      function() rig:destroy_actor(second) end,
    }
  end },
  { "one flickers in and out in every frame", function(rig)
    local actor, is_near = foe(rig, { 6, 0, 0 }), true
    return function()
      is_near = not is_near
      put(rig, actor, { is_near and 6 or -60, 0, 0 })
    end
  end },
  { "the player switches between targets on all sides", function(rig)
    for _, feet in ipairs { { 0, 0, -4 }, { 0.2, 0, 5 }, { -3, 4, 0 } } do
      foe(rig, feet)
    end
    local function switch() press(rig, "next_target") end
    return in_turn { switch, switch, switch, switch }
  end },
  { "the subject darts to and fro", function(rig)
    local steps = {}
    for index, velocity in ipairs { { 9, 0, 0 }, { -9, 0, 0.1 }, { 4, 0, 8 }, { -4, 0, 8 } } do
      steps[index] = function() rig.subject.velocity = velocity end
    end
    foe(rig, { 2, 0, 0 })
    return in_turn(steps)
  end },
}

local function assert_no_fling(rig, scene, fps)
  local before = scene(rig)
  local last, last_offset = rig:step(0), kit.offset(rig)
  local cuts_left, is_excused = MOST_CUTS[last.mode] or 0, false
  local function check(what, change, limit)
    if change * fps > limit and not is_excused or change ~= change then
      error(("%s is %.0f a second, at %.2f s and %d fps"):format(what, change * fps, rig.time, fps))
    end
  end
  for _ = 1, 3 * fps do
    before(rig.time + 1 / fps)
    local view, offset = rig:step(1 / fps), kit.offset(rig)
    cuts_left = cuts_left - (view.cut and 1 or 0)
    is_excused = view.cut and cuts_left >= 0
    check("the yaw", math.abs(vector.turn_between(last.rotation[1], view.rotation[1])), FASTEST_TURN)
    check("the turn", math.deg(vector.distance(last.forward, view.forward)), FASTEST_TURN)
    check("the eye's move", vector.distance(last_offset, offset), FASTEST_EYE + vector.length(rig.subject.velocity))
    check("the zoom", math.abs(view.fov - last.fov), FASTEST_ZOOM)
    last, last_offset = view, offset
  end
end

describe("the view moves at a bounded rate when", function()
  for _, scene in ipairs(SCENES) do
    for _, mode in ipairs(kit.stock_modes "lens") do
      it(("%s, in `%s`"):format(scene[1], mode), function()
        for _, fps in ipairs(FRAME_RATES) do
          local rig <close> = Rig { mode = mode, pitch = -10 }
          assert_no_fling(rig, scene[2], fps)
        end
      end)
    end
    it(scene[1] .. ", and the player has locked on", function()
      for _, fps in ipairs(FRAME_RATES) do
        local rig <close> = Rig { pitch = -10 }
        assert_no_fling(rig, function()
          local before = scene[2](rig)
          rig:step(0)
          press(rig, "lock_on")
          assert.equal("lock_on", rig:step(0).mode)
          return before
        end, fps)
      end
    end)
  end

  it("the player locks on, switches and lets go in haste", function()
    for _, fps in ipairs(FRAME_RATES) do
      for seed = 1, 4 do
        local rig <close> = Rig()
        local random, due = support.random(seed), 0
        assert_no_fling(rig, function()
          foe(rig, { -1, 0, 4 })
          foe(rig, { 5, 0, 1 })
          return function(time)
            if time > due then
              due = time + random(0.05, 0.45)
              press(rig, random() < 0.5 and "lock_on" or "next_target")
            end
          end
        end, fps)
      end
    end
  end)
end)

describe("a mode that is on an actor", function()
  local KILL_CAM = support.root .. "/samples/mods/kill_cam"

  for mode, arg in pairs { orbit = "actor", kill_cam = "victim" } do
    it(("cuts when that teleports, and only then, in `%s`"):format(mode), function()
      for _, fps in ipairs(FRAME_RATES) do
        local rig <close> = Rig { mods = { KILL_CAM } }
        local actor = foe(rig, { 5, 0, 0 })
        rig:request_mode { mode = mode, args = { [arg] = "foe" } }
        rig:step(0)
        for _ = 1, fps do
          put(rig, actor, { 5 + 20 * (rig.time + 1 / fps), 0, 0 }, { 20, 0, 0 })
          assert.is_false(rig:step(1 / fps).cut)
        end
        put(rig, actor, { 25, 0, -8 })
        local view = rig:step(1 / fps)
        assert.is_true(view.cut)
        assert.near(0, (vector.project({ 25, 1.2, -8 }, view.eye, view.rotation, view)), 1e-3)
      end
    end)
  end

  it("holds its view if that happens while it blends out", function()
    local rig <close> = Rig()
    local actor = foe(rig, { 5, 0, 0 })
    rig:request_mode { mode = "orbit", args = { actor = "foe" } }
    rig:step(0)
    rig:request_mode(nil)
    local before = rig:run(0.1, 1000)
    put(rig, actor, { 50, 0, 0 })
    assert.near_vector(before.eye, rig:step(0.001).eye, 0.1)
  end)
end)

-- Places 100 m apart, each with what is round it.
local PLACES = {
  open = function() end,
  ["a wall's foot"] = function(rig, x)
    rig:box({ x, 3, 1.3 }, { 20, 6, 1 })
  end,
  ["a low tunnel"] = function(rig, x)
    rig:box({ x, 2.7, 0 }, { 20, 1, 30 })
    rig:box({ x + 1.4, 1, 0 }, { 1, 4, 30 })
  end,
  ["a crowd"] = function(rig, x)
    for _, feet in ipairs { { -6, 0, -2 }, { -4, 0, 3 }, { 2, 0, -7 } } do
      foe(rig, vector.add(feet, { x, 0, 0 }))
    end
  end,
}

local function assert_stays(rig, first, fps)
  for _, seconds in ipairs { 0.1, 0.2, 1 } do
    local view = rig:run(seconds, fps)
    assert.near_vector(first.eye, view.eye, 0.05)
    assert.near_vector(first.forward, view.forward, 0.01)
    assert.near(first.fov, view.fov, 0.2)
  end
end

describe("the view is settled in the frame of a teleport", function()
  it("round a locked target, and out of its range", function()
    local rig <close> = Rig { pitch = -10 }
    foe(rig, { 0, 0, -5 })
    rig:step(0)
    press(rig, "lock_on")
    rig:run(1)
    local first = rig:step(1 / 60, { position = { 6, 0, -5 }, teleported = true })
    assert.near_angle(90, first.rotation[1], 0.01)
    assert_stays(rig, first, 60)
    first = rig:step(1 / 60, { position = { 6, 0, 100 }, teleported = true })
    assert.equal("follow", first.mode)
    assert_stays(rig, first, 60)
  end)

  it("to and from a wall that has `shoulder_swap` change sides", function()
    local rig <close> = Rig { mods = { support.root .. "/samples/mods/shoulder_swap" } }
    rig:box({ 101, 2, 0 }, { 0.4, 4, 20 })
    rig:run(1)
    for _, stop in ipairs { { 100, -0.6 }, { 0, 0.6 } } do
      local x, side = table.unpack(stop)
      local first = rig:step(1 / 60, { position = { x, 0, 0 }, teleported = true })
      assert.near(x + side, first.eye[1], 0.05)
      assert_stays(rig, first, 60)
    end
  end)

  for _, mode in ipairs(kit.stock_modes "lens") do
    for _, trip in ipairs {
      { "open", "a wall's foot" }, { "a wall's foot", "open" }, { "open", "a low tunnel" },
      { "a low tunnel", "a crowd" }, { "a crowd", "open" }, { "a crowd", "a wall's foot" },
    } do
      it(("from %s to %s, in `%s`"):format(trip[1], trip[2], mode), function()
        for _, fps in ipairs { 20, 90 } do
          local rig <close> = Rig { mode = mode, pitch = -10 }
          rig:floor()
          PLACES[trip[1]](rig, 0)
          PLACES[trip[2]](rig, 100)
          rig:run(1, 20)
          local first = rig:step(1 / fps, { position = { 100, 0, 0 }, teleported = true })
          assert_stays(rig, first, fps)
        end
      end)
    end
  end
end)

local RUNS = { { 0, 0, 0 }, { 6.5, 0, 0 }, { -6.5, 0, 0 }, { -4, 0, 5 }, { 4, 0, -5 }, { 0, 0, 0 } }

describe("a narrow screen shows the subject's chest", function()
  for _, mode in ipairs(kit.stock_modes "lens") do
    if not REFERENCES[mode] and mode ~= "first_person" then
      it(("at rest, running each way and among enemies, in `%s`"):format(mode), function()
        for index, aspect in ipairs { 1, 9 / 16, 9 / 21, 0.25 } do
          local rig <close> = Rig { mode = mode, pitch = -10 }
          rig.subject.aspect = aspect
          rig:floor()
          PLACES["a crowd"](rig, 0)
          for _, velocity in ipairs(RUNS) do
            rig.subject.velocity = velocity
            local fps = index % 2 == 0 and 30 or 90
            for _ = 1, 1.5 * fps do
              local view = rig:step(1 / fps)
              local chest = vector.add(rig.subject.position, { 0, 1.2, 0 })
              local x, y, depth = vector.project(chest, view.eye, view.rotation, view)
              assert(depth > 0 and math.abs(x) < 1 and math.abs(y) < 1,
                ("at %.2f s and an aspect of %.2f it is at %.2f, %.2f"):format(rig.time, aspect, x, y))
            end
          end
        end
      end)
    end
  end
end)

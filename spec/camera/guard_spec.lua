-- The guard's promise: the pyramid from the eye to the near plane touches nothing, a step crosses nothing or ends in
-- sight of the chest, and a cut starts in sight of the subject.
-- MOONCAM_SEEDS=N tries N levels of each kind for each case.
local Judge = require "camera.judge"
local Rig = require "support.rig"
local hard_mod = require "camera.hard_mod"
local kit = require "camera.kit"
local support = require "support"
local worlds = require "camera.worlds"

local vector = support.vector

local SEEDS = tonumber(os.getenv "MOONCAM_SEEDS") or (support.long and 2 or 1)
local GUARDED = kit.stock_modes(true)
local LENS_GUARDED = kit.stock_modes "lens"
local GUARDED_AND_ARMLESS = { "armless", table.unpack(GUARDED) }

local CASES = {
  { name = "a mode with no arm and a 6 m boom", mode = "armless" },
  { name = "a 0.8 m shake", mode = "third_person", shaken = true },
  { name = "blends every 0.4 s between the guarded modes", cycle = GUARDED_AND_ARMLESS },
  { name = "blends every 0.4 s between all the modes", cycle = kit.stock_modes(), has_lax_modes = true },
  { name = "a 32:9 screen", mode = "odyssey", aspect = 32 / 9 },
  { name = "20 fps", mode = "armless", fps = 20 },
  { name = "240 fps", mode = "armless", fps = 240, seconds = 3 },
  { name = "an eye in the floor", mode = "buried" },
  { name = "a 170 degree lens with a near plane of 0.5 m", mode = "fisheye", aspect = 32 / 9 },
  { name = "all at once", cycle = GUARDED_AND_ARMLESS, shaken = true, aspect = 32 / 9, fps = 20 },
  { name = "cuts and teleports with no arm", mode = "armless", cuts = true, seconds = 4 },
  { name = "cuts and teleports in blends and a shake", cycle = GUARDED_AND_ARMLESS, shaken = true, cuts = true },
  { name = "4 fps", mode = "armless", fps = 4, seconds = 40 },
}

-- A mod that takes the guard off every mode.
local function unguarding_mod()
  local files = { ["mod.lua"] = { name = "unguarded" } }
  for _, mode in ipairs { "armless", "fisheye", "buried", table.unpack(kit.stock_modes()) } do
    files["modes/" .. mode .. ".lua"] = kit.script("mode", ('extends = "%s", guard = false'):format(mode))
  end
  return support.mod(files, "unguarded")
end

local function start_rig(case, judge, more_mods)
  local rig = Rig { mode = case.mode, files = hard_mod, mods = more_mods }
  rig:set_fact("shaken", case.shaken)
  rig:set_fact("cycle", case.cycle)
  rig.subject.aspect, rig.bodies = case.aspect, {}
  for index, solid in ipairs(judge) do
    rig.bodies[index] = rig:create_body { shape = "mesh", mesh = rig:create_mesh { vertices = solid.vertices } }
  end
  return rig
end

local function move_solids(judge, time, rigs)
  for index, solid in ipairs(judge) do
    if solid.pose_at then
      solid.last_pose, solid.pose = solid.pose, solid.pose_at(time)
      local half = math.rad(solid.pose.yaw) / 2
      for _, rig in ipairs(rigs) do
        rig:move_body(rig.bodies[index], solid.pose.at, { 0, math.sin(half), 0, math.cos(half) })
      end
    end
  end
end

local function share_of(rig, modes)
  local sum = 0
  for _, mode in ipairs(modes) do
    sum = sum + rig:mode_share(mode)
  end
  return sum
end

-- A door has shut on the subject, so that no place may be in sight of its chest.
local function is_buried(rig)
  return #rig:overlap { centre = vector.add(rig.subject.position, { 0, 1.2, 0 }), radius = 0.03 } > 0
end

-- Gives the name of what is wrong with a frame, if anything. The stricter guard holds through a blend.
local function fault_in(case, judge, rig, last, is_cut)
  local view = rig.view
  local is_strict = not case.has_lax_modes or share_of(rig, GUARDED) > 0
  if view.near_plane < 0.02 then
    return "a near plane under 0.02"
  elseif view.cut and last and not is_cut and not case.has_lax_modes and not is_buried(rig) then
    return "a cut"
  elseif (is_strict or share_of(rig, LENS_GUARDED) > 0) and judge:clipped(view) then
    return "clipped"
  elseif is_strict and not view.cut and judge:tunnelled(last.eye, view.eye, rig.subject.position) then
    return "a tunnel"
  elseif is_strict and view.cut and not is_buried(rig) and judge:shut_away(view.eye, rig.subject.position) then
    return "a cut to an eye that is shut away"
  end
end

-- Where the scripts' own view was clear and the guard had been leaving it alone, the guard may nudge the eye by about
-- the size of the lens and no more. With room for the lens all round, it may not touch it.
local function meddling_in(judge, rig, wanted, last, last_wanted)
  if not last or vector.distance(last.eye, last_wanted.eye) > 0 or judge:crosses(last.eye, wanted.eye, true) then
    return nil
  end
  local moved = vector.distance(rig.view.eye, wanted.eye)
  local reach = vector.distance(wanted.eye, kit.near_corners(wanted)[1])
  local has_room = #rig:overlap { centre = wanted.eye, radius = reach + 0.003 } == 0
  local grazes = #rig:overlap {
    centre = vector.mix(last.eye, wanted.eye, 0.5),
    half_axis = vector.scale(vector.sub(wanted.eye, last.eye), 0.5),
    radius = 0.003,
  } > 0
  if grazes then
    return nil
  elseif has_room and (moved > 0 or rig.view.near_plane ~= wanted.near_plane or rig.view.fov ~= wanted.fov) then
    return ("a change to a view that had room, of %.3f m"):format(moved)
  elseif moved > 2 * reach and not judge:clipped(wanted) then
    return ("a jump of %.3f m from a view that was clear"):format(moved)
  end
end

-- Plays a case beside a twin that has no guard. Gives the faults, and how many of the twin's frames broke the promise.
local function play(case, judge, next_frame, seconds)
  local rig <close> = start_rig(case, judge)
  local twin <close> = start_rig(case, judge, { unguarding_mod() })
  local dt, faults, saved = 1 / (case.fps or 60), {}, 0
  for index = 0, seconds / dt - 1 do
    local last, last_wanted = rig.view, twin.view
    move_solids(judge, index * dt, { rig, twin })
    local frame = next_frame(rig, dt)
    frame.cut, frame.teleported = case.cuts and index % 10 == 3, case.cuts and index % 10 == 7
    local is_cut = frame.cut or frame.teleported
    rig:step(dt, frame)
    local wanted = twin:step(dt, frame)
    local fault = fault_in(case, judge, rig, last, is_cut)
    -- A guarded blend sets out round an obstacle before it gets there, so the twin's is no guide to it.
    local is_alike = not case.has_lax_modes and not is_cut and #rig:shares() == 1
    fault = fault or is_alike and meddling_in(judge, rig, wanted, last, last_wanted)
    faults[#faults + 1] = fault and #faults < 5 and ("frame %d: %s"):format(index, fault) or nil
    saved = saved + (saved < 10 and fault_in(case, judge, twin, last_wanted, is_cut) and 1 or 0)
  end
  return faults, saved
end

describe("the judge", function()
  local judge = Judge()
  judge:add(worlds.box({}, { 0, 0, -1 }, { 4, 4, 1 }))
  judge:add { { 10, 0, -0.05 }, { 10.001, 0, -0.05 }, { 10, 0.001, -0.05 } }
  local function clipped(eye, yaw)
    return judge:clipped { eye = eye, rotation = { yaw, 0, 0 }, fov = 90, aspect = 2, near_plane = 0.1 }
  end

  it("finds a face, a corner and a speck in the pyramid, and nothing a millimetre off", function()
    assert.same({ true, false }, { clipped({ 0, 0, -0.401 }, 0), clipped({ 0, 0, -0.399 }, 0) })
    assert.same({ true, false }, { clipped({ 0, 0, -0.301 }, 90), clipped({ 0, 0, -0.299 }, 90) })
    assert.same({ true, false }, { clipped({ 10.1, 0, 0 }, 0), clipped({ 10.103, 0, 0 }, 0) })
  end)

  it("calls a step through a wall a tunnel, unless it ends in sight of the chest", function()
    assert.is_true(judge:tunnelled({ 0, 0, 0 }, { 0, 0, -2 }, { 0, 0, 1 }))
    assert.is_false(judge:tunnelled({ 0, 0, -2 }, { 0, 0, 0 }, { 0, 0, 1 }))
    assert.is_false(judge:tunnelled({ 0, 0, -3 }, { 0, 0, -2 }, { 0, 0, 1 }))
  end)

  it("calls an eye shut away behind a wall or inside it, but not when it sees the head over one", function()
    assert.is_true(judge:shut_away({ 0, 0, -2 }, { 0, -1, 1 }))
    assert.is_true(judge:shut_away({ 0, 0, -1 }, { 0, -1, 1 }))
    assert.is_false(judge:shut_away({ 0, 2.1, -2 }, { 0, 0.5, 0 }))
  end)
end)

for number, case in ipairs(CASES) do
  describe("with " .. case.name .. ", the guard keeps its promise", function()
    it("in generated levels", function()
      local faults, saved = {}, 0
      for _, kind in ipairs(worlds.KINDS) do
        for seed = 1000 * number + 1, 1000 * number + SEEDS do
          local judge = Judge()
          local vertices, movers = worlds.level(kind, seed)
          judge:add(vertices)
          for _, mover in ipairs(movers) do
            judge:add(mover.vertices).pose_at = mover.pose
          end
          local found, count = play(case, judge, worlds.wanderer(seed), case.seconds or 10)
          faults[#faults + 1] = found[1] and ("%s %d: %s"):format(kind, seed, table.concat(found, "; "))
          saved = saved + count
        end
      end
      assert.equal("", table.concat(faults, "\n"))
      assert.at_least(1, saved, "the case does not need a guard")
    end)

    it("on a large level's walk", function()
      local walks = {}
      for _, path in ipairs(support.shared_walks()) do
        walks[#walks + 1] = support.read(path):find '^[^\n]*%.obj"' and path or nil
      end
      local next_frame, vertices = worlds.walk(walks[number % #walks + 1])
      local judge = Judge()
      judge:add(vertices)
      assert.same({}, (play(case, judge, next_frame, (case.seconds or 10) * (support.long and 3 or 1))))
    end)
  end)
end

describe("the guard", function()
  local ARMLESS = "cam:boom(0, 0, 3)"
  local REACH = 0.139

  it("moves the eye as little as it can, and leaves the rotation and lens alone", function()
    local rig <close> = kit.trial(ARMLESS)
    local free = rig:step(0)
    kit.sheet(rig, 1, 0.1)
    local view = rig:step(1 / 60)
    assert.near_vector({ 0.1 - REACH, 1.7, 3 }, view.eye, 0.002)
    assert.same({ free.rotation, free.fov, free.near_plane }, { view.rotation, view.fov, view.near_plane })
  end)

  it("pulls in the near plane in a slot too narrow for the lens, and lets it out again", function()
    local rig <close> = kit.trial(ARMLESS)
    local left = kit.sheet(rig, 1, -0.06)
    kit.sheet(rig, 1, 0.06)
    local view = rig:step(0)
    assert.near_vector({ 0, 1.7, 3 }, view.eye, 1e-3)
    assert.at_most(0.06, kit.near_corners(view)[2][1])
    assert.at_least(0.02, view.near_plane)
    rig:destroy_body(left)
    assert.near(0.1, rig:step(1 / 60).near_plane, 1e-6)
  end)

  it("narrows a lens only when that is too wide for the place at the least near plane", function()
    for half_width, keeps_fov in pairs { [1.5] = true, [0.35] = false } do
      local rig <close> = kit.trial(ARMLESS .. " cam:lens(170)")
      kit.sheet(rig, 1, -half_width)
      kit.sheet(rig, 1, half_width)
      local view = rig:step(0, { aspect = 32 / 9 })
      assert.equal(keeps_fov, view.fov == 170)
      assert.at_most(half_width, kit.near_corners(view)[2][1])
      assert.at_least(140, view.fov)
    end
  end)

  it("holds the eye at a wall that a boom backs into, with no jump", function()
    local rig <close> = kit.trial(ARMLESS)
    kit.sheet(rig, 3, 4)
    rig.subject.velocity = { 0, 0, 1 }
    local view, views = rig:run(3.5)
    assert.near(4 - REACH, view.eye[3], 0.003)
    assert.at_most(1 / 60 + 1e-4, kit.longest_step(views))
  end)

  for _, fps in ipairs { 20, 60 } do
    for _, speed in ipairs { 0.5, 3, 12 } do
      it(("lets a door that closes at %s m/s push the eye, at %d fps"):format(speed, fps), function()
        local rig <close> = kit.trial(ARMLESS)
        local door = rig:box({ 0, 2, 3.7 }, { 6, 4, 0.04 })
        rig:step(0)
        for frame = 1, 2.7 / speed * fps do
          local z = 3.7 - speed * frame / fps
          rig:move_body(door, { 0, 2, z })
          local view = rig:step(1 / fps)
          assert.near_vector({ 0, 1.7, math.min(z - 0.02 - REACH, 3) }, view.eye, 0.003)
          assert.is_false(view.cut)
        end
      end)
    end
  end

  for _, travel in ipairs { 1.6, 2, 10, 300 } do
    it(("lets a thin door that comes %g m in one frame push the eye"):format(travel), function()
      local rig <close> = kit.trial(ARMLESS)
      local door = rig:box({ 0, 2, 1.6 + travel }, { 6, 4, 0.04 })
      rig:run(0.1)
      -- As a game with a fixed step moves it.
      for step = 1, 7 do
        rig:move_body(door, { 0, 2, 1.6 + travel * (1 - step / 7) })
      end
      assert.near_vector({ 0, 1.7, 1.6 - 0.02 - REACH }, rig:step(1 / 4).eye, 0.003)
    end)
  end

  it("lets a door that is a small mesh, stretched and mirrored, push the eye in one frame", function()
    local rig <close> = kit.trial(ARMLESS)
    local mesh = rig:create_mesh { vertices = worlds.box({}, { 0, -0.05, 0 }, { 0.1, 0.1, 0.1 }) }
    local door = rig:create_body { shape = "mesh", mesh = mesh, position = { 0, 0, 9 }, scale = { 60, -40, 0.4 } }
    rig:run(0.1)
    rig:move_body(door, { 0, 0, 1.6 })
    assert.near_vector({ 0, 1.7, 1.6 - 0.02 - REACH }, rig:step(1 / 4).eye, 0.003)
  end)

  it("lets a door that swings past in one frame push the eye", function()
    local rig <close> = kit.trial(ARMLESS)
    local mesh = rig:create_mesh { vertices = worlds.box({}, { 3, 2, 0 }, { 6, 4, 0.04 }) }
    local function turned(yaw)
      return { 0, math.sin(math.rad(yaw / 2)), 0, math.cos(math.rad(yaw / 2)) }
    end
    local door = rig:create_body { shape = "mesh", mesh = mesh, position = { -3, 0, 2 }, rotation = turned(-80) }
    rig:run(0.1)
    rig:move_body(door, { -3, 0, 2 }, turned(0))
    assert.at_most(2 - 0.02 - REACH + 0.003, rig:step(1 / 4).eye[3])
  end)

  for _, count in ipairs { 17, 200, 5000 } do
    it(("notices a fast door among %d small solids that move near the eye"):format(count), function()
      local rig <close> = kit.trial(ARMLESS)
      local motes, door = {}, nil
      for index = 1, count do
        motes[index] = rig:box({ 0, 0, 0 }, { 0.01, 0.01, 0.01 })
        door = index == count // 2 and rig:box({ 0, 2, 3.2 }, { 6, 4, 0.04 }) or door
      end
      for frame = 0, 2 do
        for index, mote in ipairs(motes) do
          rig:move_body(mote, { 0.5 + index / count, 1.7 + frame / 100, 2.5 + index % 7 / 7 })
        end
        rig:move_body(door, { 0, 2, frame == 2 and 2.7 or 3.2 })
        rig:step(1 / 60)
      end
      assert.near_vector({ 0, 1.7, 2.7 - 0.02 - REACH }, rig.view.eye, 0.003)
    end)
  end

  it("notices a door for a camera that missed frames, across a shift of the origin, and for a snapshot", function()
    local rig <close> = kit.trial(ARMLESS)
    local door = rig:box({ 0, 2, 6 }, { 6, 4, 0.04 })
    local slow = assert(rig.runtime:create_camera { mode = "trial" })
    rig:step(0)
    assert(rig.runtime:copy_camera(rig.camera, slow))
    for frame = 1, 8 do
      rig:move_body(door, { 0, 2, 6 - frame / 2 })
      rig:step(1 / 60)
    end
    rig:shift_origin { 100, 0, 0 }
    local view = assert(rig.runtime:update_camera(slow, { dt = 8 / 60, position = { 100, 0, 0 } }))
    assert.near_vector({ 100, 1.7, 2 - 0.02 - REACH }, view.eye, 0.003)
  end)

  for name, frame in pairs { spawn = {}, teleport = { teleported = true }, cut = { cut = true } } do
    for thickness, where in pairs { [0.1] = "behind", [8] = "inside" } do
      it(("starts a %s in front of a wall that the eye is wanted %s, and at rest"):format(name, where), function()
        local rig <close> = kit.trial(ARMLESS)
        rig:box({ 0, 2, 1 + thickness / 2 }, { 20, 20, thickness })
        if name ~= "spawn" then
          rig:step(1 / 60, { position = { 100, 0, 0 } })
          rig.subject.position = { 0, 0, 0 }
        end
        assert.near_vector({ 0, 1.7, 1 - REACH }, rig:step(1 / 60, frame).eye, 0.003)
        assert.near_vector({ 0, 1.7, 1 - REACH }, rig:run(0.1).eye, 0.003)
      end)
    end
  end

  it("leaves an arm that looks over a low wall at the head as it is, on a cut", function()
    local rig <close> = Rig { mode = "spring_arm" }
    rig:box({ 0, 0.75, 0.5 }, { 20, 1.5, 0.1 })
    assert.near_vector({ 0, 1.7, 3 }, rig:step(0).eye, 1e-4)
  end)

  it("gets a crushed eye out of a wall even when the chest is buried too", function()
    local rig <close> = kit.trial(ARMLESS)
    local judge = Judge()
    rig:step(0)
    local vertices = worlds.box({}, { 0, 2, 0 }, { 0.02, 4, 20 })
    judge:add(vertices)
    rig:create_body { shape = "mesh", mesh = rig:create_mesh { vertices = vertices } }
    local cuts = 0
    for _, view in ipairs(select(2, rig:run(0.5))) do
      assert.is_false(judge:clipped(view))
      assert.near_vector({ 0, 1.7, 3 }, view.eye, 0.2)
      cuts = cuts + (view.cut and 1 or 0)
    end
    assert.at_most(1, cuts)
  end)

  it("is not moved by a door that shuts between eye and subject without touching the eye", function()
    local rig <close> = kit.trial(ARMLESS)
    local door = rig:box({ 4, 2, 2.7 }, { 4, 4, 0.04 })
    for frame = 0, 20 do
      rig:move_body(door, { 4 - frame / 5, 2, 2.7 })
      assert.near_vector({ 0, 1.7, 3 }, rig:step(1 / 20).eye, 1e-6)
    end
  end)

  it("takes no notice of pawns, camera-only volumes or what is tagged ignore_camera", function()
    for _, tag in ipairs { "pawn", "camera_only", "ignore_camera" } do
      local rig <close> = kit.trial(ARMLESS)
      kit.sheet(rig, 3, 3.01, { tags = { tag } })
      assert.near_vector({ 0, 1.7, 3 }, rig:step(0).eye, 1e-6)
    end
  end)

  -- Backs a boom with no arm a metre into a wall. `definition` is the rest of its mode.
  local function assert_guard_is(guard, definition)
    local rig <close> = kit.trial(ARMLESS, { more = definition })
    kit.sheet(rig, 3, 4)
    rig.subject.velocity = { 0, 0, 1 }
    local least = math.huge
    for _, view in ipairs(select(2, rig:run(2))) do
      least = math.min(least, math.abs(view.eye[3] - 4))
    end
    assert.near(guard and REACH or 0, least, 0.003)
    if guard == true then
      assert.near(4 - REACH, rig.view.eye[3], 0.003)
    else
      assert.near(5, rig.view.eye[3], 1e-4)
    end
  end

  it('gives a mode with guard = "lens" clearance alone, and one with guard = false nothing', function()
    assert_guard_is("lens", 'guard = "lens"')
    assert_guard_is(false, "guard = false")
  end)

  for _, mode in ipairs(kit.stock_modes()) do
    local guard = kit.promised_guard(mode)
    it(("is %s in `%s`, and so in a mode that extends it"):format(guard, mode), function()
      assert_guard_is(guard, ("extends = %q"):format(mode))
    end)
  end

  it("cuts once, and only once, where a wall leaves a blend no way through", function()
    for _, walled in ipairs { false, true } do
      local rig <close> = Rig { mode = "third_person" }
      rig:create_marker { kind = "pose", position = { 12, 3, 0 } }
      kit.sheet(rig, 1, walled and 5 or 50)
      rig:step(0)
      for _, request in ipairs { { mode = "placed" }, false } do
        rig:request_mode(request or nil)
        local cuts = 0
        for _, view in ipairs(select(2, rig:run(1.5))) do
          cuts = cuts + (view.cut and 1 or 0)
        end
        -- The way back through the wall ends in sight of the chest, so it needs no cut.
        assert.equal(walled and request and 1 or 0, cuts)
        assert.near(request and 12 or 0.6, rig.view.eye[1], 1e-3)
      end
    end
  end)
end)

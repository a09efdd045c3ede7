-- The shots that set themselves up, and the choice of the best view.
local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector
local SHOTS = { "over_shoulder", "close_up", "two_shot" }
local STILL = { 0, 0, 0 }

local function on_screen(view, feet, height)
  return vector.project(vector.add(feet, { 0, height, 0 }), view.eye, view.rotation, view)
end

local function cuts_in(views)
  local cuts = 0
  for _, view in ipairs(views) do
    cuts = cuts + (view.cut and 1 or 0)
  end
  return cuts
end

-- Ann and Bob, with the subject far away behind a wall. `options` are the rig's, with the shot's `args`.
local function stage(mode, ann, bob, options)
  options = options or {}
  options.position = { 0, 0, 60 }
  local rig = Rig(options)
  kit.sheet(rig, 3, 50)
  rig.ann = rig:create_actor { name = "ann", position = ann, tags = { "pawn" }, height = options.height }
  rig.bob = rig:create_actor { name = "bob", position = bob, tags = { "pawn" } }
  rig:request_mode { mode = mode, args = options.args or { target = "ann", other = "bob", side = "left" } }
  return rig
end

for _, mode in ipairs(SHOTS) do
  describe("`" .. mode .. "`", function()
    it("gives head room and looking room, and focuses, at any heights, distances and aspects", function()
      local random = support.random(5)
      for case = 1, 40 do
        local height, side = random(1.1, 2.6), case % 2 == 0 and "left" or "right"
        local bob = vector.rotate({ 0, 0, random(1, 7) }, { random(0, 360), random(-20, 20) })
        local args = { target = "ann", other = "bob", side = side }
        local rig <close> = stage(mode, STILL, bob, { height = height, args = args })
        local view = rig:step(0, { aspect = ({ 16 / 9, 2.39, 4 / 3, 9 / 16 })[case // 2 % 4 + 1] })
        local x, _, depth = on_screen(view, STILL, height * 16 / 18)
        assert.near(side == "left" and -0.4 or 0.4, x, 0.35)
        assert.near(depth, rig:channel("focus", 0), 1e-3)
        local crown = select(2, on_screen(view, STILL, height))
        assert.at_most(0.85, crown)
        assert.near(0, view.rotation[3], 1e-4)
        if mode ~= "close_up" then
          local bob_x, bob_y = on_screen(view, bob, 1.6)
          assert.near(side == "left" and 0.5 or -0.5, bob_x, 0.49)
          assert.near(0, bob_y, 0.9)
          crown = math.max(crown, (select(2, on_screen(view, bob, 1.8))))
        end
        assert.at_least(mode == "two_shot" and 0 or 0.65, crown) -- it centres two who are small
        assert.at_most(mode == "over_shoulder" and 1.2 or 0.95, crown) -- it may crop the near head
      end
    end)

    it("keeps the target's head, and room above it, between the bars of a sequence's letterbox", function()
      local random = support.random(11)
      for _ = 1, 12 do
        local height, bars = random(1.1, 2.6), random(0.1, 0.4)
        local text = ([[return require("mooncam").sequence { shots = { { time = 1, mode = %q, blend = 0,
          args = { target = "ann", other = "bob" }, keys = { letterbox = %f } } } }]]):format(mode, bars)
        local rig <close> = Rig { position = { 0, 0, 60 }, files = { ["scripts/sequences/s.lua"] = text } }
        rig:create_actor { name = "ann", position = STILL, height = height }
        rig:create_actor { name = "bob", position = vector.rotate({ 0, 0, random(1, 4) }, { random(0, 360), 0 }) }
        rig:play_sequence "s"
        local view = rig:step(0)
        assert.near(bars, rig:channel("letterbox", 0), 1e-5)
        assert.at_most(0.85 * (1 - bars), (select(2, on_screen(view, STILL, height))))
        assert.at_least(bars - 1, (select(2, on_screen(view, STILL, height * 15 / 18))))
      end
    end)

    it("holds quite still while they do, though a head nods", function()
      local rig <close> = stage(mode, STILL, { 1.5, 0, 0 })
      rig:box({ 1, 2, 1.2 }, { 3, 4, 0.2 })
      rig:set_actor_point(rig.ann, "head", { 0, 1.6, 0 })
      local first = rig:step(0)
      for _, view in ipairs(select(2, rig:run(6, 20, function(time)
        rig:set_actor_point(rig.ann, "head", { 0.02 * math.sin(5 * time), 1.6 + 0.02 * math.sin(3 * time), 0 })
      end))) do
        assert.near_vector(first.eye, view.eye, 1e-5)
        assert.near_vector(first.forward, view.forward, 1e-5)
      end
    end)

    it("follows two who walk with no cut, and the same at any frame rate", function()
      local eyes = {}
      for index, fps in ipairs { 20, 120 } do
        local rig <close> = stage(mode, STILL, { 1.5, 0, 0 })
        local x = on_screen(rig:step(0), STILL, 1.6)
        local view, views = rig:run(4, fps, function(time)
          rig:move_actor(rig.ann, { 0, 0, -1.4 * time }, { 0, 0, -1.4 }, STILL)
          rig:move_actor(rig.bob, { 1.5, 0, -1.4 * time }, { 0, 0, -1.4 }, STILL)
        end)
        assert.equal(0, cuts_in(views))
        assert.near(x, (on_screen(view, { 0, 0, -5.6 }, 1.6)), 0.3)
        eyes[index] = view.eye
      end
      assert.near_vector(eyes[1], eyes[2], 1e-3)
    end)

    it("cuts by 30 degrees or more, on the same side, when a door shuts in front of it", function()
      local rig <close> = stage(mode, STILL, { 1.5, 0, 0 })
      local head, before = { 0, 1.6, 0 }, rig:run(0.2)
      rig:box(vector.mix(head, before.eye, 0.6), { 0.3, 4, 0.3 })
      local view = rig:step(1 / 60)
      assert.is_true(view.cut)
      assert.is_false(rig:sweep({ centre = view.eye }, vector.sub(head, view.eye)).hit)
      local from, to = vector.unit(vector.sub(before.eye, head)), vector.unit(vector.sub(view.eye, head))
      assert.at_most(math.cos(math.rad(30)), vector.dot(from, to))
      assert.at_least(0, view.eye[3] * before.eye[3])
      assert.equal(0, cuts_in(select(2, rig:run(5, 20))))
    end)

    it("keeps to the side that the camera is on, unless that is a wall", function()
      for _, case in ipairs { { 1, false, 1 }, { -1, false, -1 }, { 1, true, -1 } } do
        local side, is_walled, expected = table.unpack(case)
        local rig <close> = Rig { mode = "spring_arm", yaw = 90 * side }
        rig:pawn({ 0, 0, -2 }, "ann")
        rig:step(0)
        if is_walled then
          rig:box({ 0.3, 2, 0 }, { 0.2, 9, 30 })
        end
        rig:request_mode { mode = mode, args = { target = "ann" }, blend_in = 0 }
        assert.at_least(0.1, expected * rig:step(1 / 60).eye[1])
      end
    end)

    it("cuts after a target that teleports, and holds its view of one that is gone", function()
      local rig <close> = stage(mode, STILL, { 1.5, 0, 0 })
      local x = on_screen(rig:run(0.2), STILL, 1.6)
      rig:move_actor(rig.ann, { 20, 0, 0 }, STILL, STILL)
      rig:move_actor(rig.bob, { 21.5, 0, 0 }, STILL, STILL)
      local view = rig:step(1 / 60)
      assert.is_true(view.cut)
      assert.near(x, (on_screen(view, { 20, 0, 0 }, 1.6)), 1e-3)
      rig:destroy_actor(rig.ann)
      assert.near_vector(view.eye, rig:run(1).eye, 1e-4)
    end)

    it("stays within a call's instructions where nothing works, in a crowd of 400", function()
      local rig <close> = stage(mode, STILL, { 1.5, 0, 0 }, { args = { target = "ann", other = "bob" } })
      for index = 0, 399 do
        rig:create_actor { position = { 0.7 * (index % 20) - 6.3, 0, 0.7 * (index // 20) - 6.6 }, tags = { "pawn" } }
      end
      assert.equal(mode, rig:run(1, 10).mode)
    end)

    it("does not score in full the places that cannot win, in a closet", function()
      local rig <close> = stage(mode, STILL, { 0, 0, -0.8 })
      for _, wall in ipairs { { 1, -0.5 }, { 1, 0.5 }, { 3, 0.5 }, { 3, -1.3 }, { 2, 2.1 } } do
        kit.sheet(rig, wall[1], wall[2])
      end
      assert.at_most(400, rig:step(0).sweeps) -- to score them all takes 500 to 800
    end)

    it("names a wrong actor or side, and films the subject", function()
      local rig <close> = stage(mode, STILL, { 1.5, 0, 0 }, { args = { target = "anne", side = "lefft" } })
      assert.near(0, (on_screen(rig:run(0.2), { 0, 0, 60 }, 1.6)), 0.7)
      local log = rig:log()
      assert.contains("did you mean 'ann'?", log)
      assert.contains("did you mean 'left'?", log)
    end)
  end)
end

describe("a shot", function()
  it("cuts to another by default", function()
    local rig <close> = stage("close_up", STILL, { 1.5, 0, 0 })
    rig:run(0.2)
    rig:request_mode { mode = "over_shoulder", args = { target = "bob", other = "ann" } }
    assert.is_true(rig:step(1 / 60).cut)
  end)

  it("in close-up shows the face of one who is far from the subject, and faces away", function()
    local rig <close> = stage("close_up", STILL, { 5, 0, 0 }, { args = { target = "ann" } })
    assert.at_most(-1, rig:run(0.2).eye[3])
  end)

  it("of the subject is toward the pawn that it faces, before a nearer one behind", function()
    local rig <close> = Rig { mode = "over_shoulder" }
    rig:pawn { 0, 0, -3 }
    rig:pawn { 0, 0, 1.5 }
    assert.at_most(-3, rig:run(0.2).eye[3])
  end)

  it("of two in a corridor 1.2 m wide looks along it, with no extreme lens or angle", function()
    local rig <close> = stage("two_shot", STILL, { 1.5, 0, 0 })
    for _, wall in ipairs { { 3, 0.6 }, { 3, -0.6 }, { 2, 0 }, { 2, 2.8 } } do
      kit.sheet(rig, wall[1], wall[2])
    end
    local view = rig:run(0.2)
    assert.at_most(70, view.fov)
    assert.near(0, view.rotation[2], 35)
  end)

  it("of two who are far apart has them in the middle of the picture", function()
    local rig <close> = stage("two_shot", STILL, { 15, 0, 0 })
    assert.near(0, select(2, on_screen(rig:run(0.2), STILL, 0.9)), 0.2)
  end)
end)

describe("the best shot's score", function()
  -- Of the subject, who faces -Z, from an eye level with its head.
  local function score(view, options, dress)
    local rig <close> = kit.trial(([[
      local best_shot = require "best_shot"
      local view, options = %s, %s
      view.eye, view.fov, view.aspect = mooncam.vec3(view.x or 0, 1.6, view.z), 90, 1
      options.bodies = best_shot.bodies(frame, frame.subject.position, 10)
      cam:channel("score", best_shot.score(view, { best_shot.figure(frame.subject, frame) }, options))
    ]]):format(support.to_lua(view), support.to_lua(options or {})))
    if dress then
      dress(rig)
    end
    rig:step(0)
    return rig:channel("score", -1)
  end

  it("is 1 for a face at the wanted size, and falls with the angle and with the size either way", function()
    assert.near(1, score({ z = -3 }, { fill = 0.3 }), 1e-4)
    assert.near(0.8, score { x = 3, z = 0 }, 1e-4)
    assert.near(0.6, score { z = 3 }, 1e-4)
    assert.near(0.5, score({ z = -12 }, { fill = 0.3 }), 1e-4)
    assert.near(0.5, score({ z = -3 }, { fill = 1.2 }), 1e-4)
  end)

  it("counts only what is on screen, and not behind a wall or a body", function()
    assert.near(1, score { z = -3, yaw = 180, pitch = 0 }, 1e-4)
    assert.equal(0, score { z = -3, yaw = 90, pitch = 0 })
    assert.equal(0, score({ z = -3 }, nil, function(rig) rig:pawn { 0, 0, -1 } end))
    assert.near(0.66, score({ z = -3 }, nil, function(rig) rig:box({ 0, 0.7, -0.5 }, { 4, 1.4, 0.1 }) end), 1e-4)
  end)
end)

describe("a trigger with several cameras", function()
  local function hall(cameras)
    local rig = Rig { position = { -8, 0, 0 } }
    for name, x in pairs { west = -8, east = 8 } do
      local data = { track = true }
      rig:create_marker { kind = "pose", name = name, tags = { "hall" }, position = { x, 3, 5 }, data = data }
    end
    local data = { cameras = cameras, time = 0 }
    rig:create_marker { kind = "volume", tags = { "camera_trigger" }, half_size = { 30, 9, 9 }, data = data }
    return rig
  end

  it("cuts once to the better as the subject crosses, by a tag or by names", function()
    for _, cameras in ipairs { "hall", { "east", "west" } } do
      local rig <close> = hall(cameras)
      assert.near(-8, rig:step(0).eye[1], 1e-4)
      rig.subject.velocity = { 2, 0, 0 }
      local view, views = rig:run(8, 30)
      assert.same({ 1, 8 }, { cuts_in(views), view.eye[1] })
    end
  end)

  it("says once that it chooses among only 200", function()
    for extra, warnings in pairs { [198] = 0, [199] = 1 } do
      local rig <close> = hall "hall"
      for index = 1, extra do
        rig:create_marker { kind = "pose", tags = { "hall" }, position = { index, 3, 90 } }
      end
      assert.near(-8, rig:run(0.05).eye[1], 1e-4)
      assert.equal(warnings, select(2, rig:log():gsub("over 200 cameras", "")))
    end
  end)

  it("does not dither over one who paces where they are equal", function()
    local rig <close> = hall "hall"
    rig:step(0, { position = STILL })
    assert.equal(0, cuts_in(select(2, rig:run(12, 20, function(time)
      return { position = { math.sin(time), 0, 0 }, rotation = { 100 * time, 0, 0 } }
    end))))
  end)

  it("keeps a camera for its least time, unless it is blind", function()
    local rig <close> = hall "hall"
    rig:step(0)
    rig:step(0.1, { position = { 8, 0, 0 } })
    assert.equal(-8, rig:run(1.8, 20).eye[1])
    assert.equal(8, rig:run(0.4, 20).eye[1])
    rig:box({ 8, 2, 3 }, { 2, 4, 0.2 })
    assert.equal(-8, rig:step(0.05).eye[1])
  end)

  it("keeps a held stick's way across the cut", function()
    local rig <close> = hall "hall"
    rig.subject.velocity, rig.subject.move_right = { 2, 0, 0 }, 1
    local _, views = rig:run(8, 30)
    for index = 2, #views do
      if views[index].cut then
        assert.near_angle(views[index - 1].move_yaw, views[#views].move_yaw, 1e-3)
      end
    end
    assert.equal(8, rig.view.eye[1])
  end)

  it("warns of a wrong name or tag", function()
    local named <close> = hall { "west", "eats" }
    assert.equal("placed", named:step(0).mode)
    assert.contains("did you mean 'east'?", named:log())
    local tagged <close> = hall "hal"
    assert.equal("follow", tagged:step(0).mode)
    assert.contains("a tag that some poses have", tagged:log())
  end)
end)

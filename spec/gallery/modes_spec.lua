local Rig = require "support.rig"
local kit = require "gallery.kit"
local support = require "support"

local vector = support.vector
local RED, GOLD = { 13, 1.2, 21 }, { 20, 1.2, 22 }

local function bob_of(frames)
  local low, high = math.huge, -math.huge
  for frame in kit.between(frames, 0.8, 1.9) do
    local height = frame.eye[2] - frame.subject[2]
    low, high = math.min(low, height), math.max(high, height)
  end
  return high - low
end

describe("first_person", function()
  it("looks out of the subject's head, which it fades away", function()
    for _, frame in ipairs(kit.play "first_person") do
      assert.near_vector(vector.add(frame.subject, { 0, 1.7, 0 }), frame.eye, 0.04)
      assert.equal(1, frame.fade)
    end
  end)

  it("bobs 2 cm each way at a run, unless that is turned off", function()
    assert.near(0.04, bob_of(kit.play "first_person"), 0.002)
    assert.near(0, bob_of(kit.play("first_person", "--set", "head_bob.enabled=false")), 1e-4)
  end)
end)

describe("lock_on", function()
  local frames = kit.play "lock_on"

  it("keeps the subject in view and the target near the middle while the subject circles", function()
    for frame in kit.between(frames, 1, 2.95) do
      assert.equal("lock_on", frame.mode)
      kit.assert_in_view(frame, RED, 0.4)
      kit.assert_in_view(frame, vector.add(frame.subject, { 0, 1.6, 0 }), 1)
    end
  end)

  it("switches target with a blend", function()
    assert.at_least(10, math.abs(vector.turn_between(kit.at(frames, 2.95).rot[1], kit.at(frames, 3.5).rot[1])))
    for frame, last in kit.between(frames, 0.4, 8) do
      assert.is_false(frame.cut)
      assert.near_angle(last.rot[1], frame.rot[1], 12)
    end
  end)

  it("hands the look back without a swing", function()
    assert.equal("follow", kit.at(frames, 8.1).mode)
    assert.near_angle(kit.at(frames, 8).rot[1], kit.at(frames, 10).rot[1], 1)
  end)

  for _, mode in ipairs { "follow", "lock_on" } do
    it("survives its target going away, with " .. mode .. " as the default mode", function()
      local rig <close> = Rig { mode = mode }
      local target = rig:pawn { -6, 0, 0 }
      rig:set_action("lock_on", true)
      assert.near_angle(90, rig:run(1).look_yaw, 0.01)
      rig:destroy_actor(target)
      local _, views = rig:run(1)
      for _, view in ipairs(views) do
        assert.near_angle(90, view.rotation[1], 0.01)
      end
      assert.equal(mode, rig.view.mode)
      assert.near_angle(120, rig:step(1 / 60, { look_yaw = 30 }).rotation[1], 0.01)
    end)
  end
end)

describe("chase", function()
  local frames = kit.play "chase"

  it("swings in behind the travel", function()
    assert.near_angle(60, frames[1].rot[1], 0.01)
    assert.near_angle(0, kit.at(frames, 3.9).rot[1], 1)
  end)

  it("looks back while the key is held, with a cut each way", function()
    assert.near_angle(180, kit.at(frames, 4.25).rot[1], 1)
    assert.same({ true, true }, { kit.at(frames, 4).cut, kit.at(frames, 4.5).cut })
  end)

  it("leaves the player's own look alone for a while", function()
    assert.near_angle(50, kit.at(frames, 6.4).rot[1], 1)
    assert.near_angle(0, kit.at(frames, 9).rot[1], 8)
  end)

  it("looks ahead and widens with speed", function()
    local rig <close> = Rig { mode = "chase", pitch = -12 }
    local still = rig:step(0)
    rig.subject.velocity = { 0, 0, -6.5 }
    local view = rig:run(4)
    assert.near(still.fov + 8, view.fov, 0.01)
    assert.near(still.eye[3] - 0.15 * 6.5, view.eye[3] - rig.subject.position[3], 0.01)
  end)
end)

describe("orbit", function()
  it("keeps the chest in the middle as the player looks, and turns by itself once left alone", function()
    local frames = kit.play "orbit"
    for _, frame in ipairs(frames) do
      kit.assert_in_view(frame, kit.chest(frame), 0.12)
    end
    assert.near_angle(-90, kit.at(frames, 8).rot[1], 0.01)
    assert.near_angle(-90 + 2 * 12, kit.at(frames, 10).rot[1], 0.01)
  end)
end)

describe("rail", function()
  it("keeps the subject in the middle as it travels the playground's rail", function()
    local frames = kit.play "rail"
    for _, frame in ipairs(frames) do
      kit.assert_in_view(frame, kit.chest(frame), 0.01)
    end
    assert.at_least(30, frames[1].eye[3] - frames[#frames].eye[3])
  end)

  it("rides the nearest rail, behind the subject by its lead and its lag", function()
    local rig <close> = Rig { mode = "rail" }
    for _, z in ipairs { 30, 5 } do
      rig:create_marker { kind = "path", tags = { "rail" }, points = { { -50, 2, z }, { 50, 2, z } } }
    end
    rig.subject.velocity = { 4, 0, 0 }
    assert.near_vector({ 20 - 3 - 4 / 4, 2, 5 }, rig:run(5).eye, 0.001)
  end)
end)

describe("group", function()
  it("keeps the subject and the others in view as it moves and looks about", function()
    for _, frame in ipairs(kit.play "group") do
      for _, point in ipairs { kit.chest(frame), RED, GOLD } do
        kit.assert_in_view(frame, point, 0.95)
      end
    end
  end)

  it("does not jump when one of them walks out of range", function()
    local rig <close> = Rig { mode = "group" }
    local leaver = rig:pawn { 2, 0, 0 }
    local _, views = rig:run(12, 60, function(time)
      rig:move_actor(leaver, { 2 + 1.5 * time, 0, 0 }, { 1.5, 0, 0 }, { 0, 0, 0 })
    end)
    for index = 2, #views do
      assert.at_most(0.15, vector.distance(views[index - 1].eye, views[index].eye))
    end
    assert.near(4, vector.distance(rig.view.eye, { 0, 1.7, 0 }), 0.3)
  end)
end)

describe("top_down", function()
  local frames = kit.play "top_down"

  it("stays still while the subject is in the dead zone, and keeps it on screen beyond", function()
    assert.near_vector(frames[1].eye, kit.at(frames, 1.9).eye, 1e-4)
    for _, frame in ipairs(frames) do
      kit.assert_in_view(frame, frame.subject, 1)
      kit.assert_in_view(frame, vector.add(frame.subject, { 0, 1.8, 0 }), 1)
    end
  end)

  it("keeps the middle of its view inside the arena by a margin that is set", function()
    local low, high = math.huge, -math.huge
    for _, frame in ipairs(kit.play("top_down", "--set", "top_down.margin=3")) do
      low, high = math.min(low, frame.subject[1]), math.max(high, frame.subject[1])
      assert.near(16, frame.eye[1], 5.001)
    end
    assert.at_least(13, high - low)
  end)

  it("looks ahead of the travel", function()
    local rig <close> = Rig { mode = "top_down", set = { ["top_down.dead_x"] = 0, ["top_down.speed"] = 0 } }
    rig.subject.velocity = { 3, 0, 0 }
    assert.near(3 * 0.4, rig:run(6).eye[1] - rig.subject.position[1], 0.001)
  end)

  it("can be orthographic, with the subject at the same size", function()
    local frame = kit.play("top_down", "--set", "top_down.orthographic=true")[1]
    assert.near(2 * 14 * math.tan(math.rad(20)), frame.orthographic, 1e-4)
  end)
end)

describe("side_scroller", function()
  it("follows along the lane, and does not rise with a jump", function()
    local frames = kit.play "side_scroller"
    for _, frame in ipairs(frames) do
      kit.assert_in_view(frame, kit.chest(frame), 0.8)
    end
    assert.at_least(15, frames[#frames].eye[1] - frames[1].eye[1])
    local rig <close> = Rig { mode = "side_scroller" }
    local level = rig:step(0).eye
    assert.near_vector(level, rig:step(0.4, { position = { 0, 1, 0 } }).eye, 0.1)
  end)
end)

describe("free", function()
  it("holds the subject in mid-jump while the eye flies, then lets the game go on", function()
    local frames = kit.play "free"
    local held = kit.at(frames, 1.35)
    assert.same({ "fall", 0 }, { held.motion, held.time_scale })
    assert.same(held.subject, kit.at(frames, 4.4).subject)
    assert.at_least(5, vector.distance(held.eye, kit.at(frames, 4.4).eye))
    assert.same({ "walk", 1 }, { frames[#frames].motion, frames[#frames].time_scale })
  end)
end)

describe("climb", function()
  it("takes over on a wall, with the subject in view and the view led upward", function()
    local climbing = 0
    for _, frame in ipairs(kit.play "climb") do
      if frame.motion == "climb" then
        climbing = climbing + 1
        assert.equal("climb", frame.mode)
        kit.assert_in_view(frame, kit.chest(frame), 0.9)
      end
    end
    assert.at_least(60, climbing)
    local rig <close> = Rig { mode = "climb" }
    local still = rig:step(0).eye[2]
    rig.subject.velocity = { 0, 1, 0 }
    assert.near(0.7, rig:run(5).eye[2] - 5 - still, 0.01)
  end)
end)

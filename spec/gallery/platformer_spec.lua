local Rig = require "support.rig"
local kit = require "gallery.kit"
local support = require "support"
local turned = require "sim.turned"

local vector = support.vector
local TILT, DIP, FASTEST = -15, 25, 160
local EYE_HEIGHT = 1.4 + 4.5 * math.sin(math.rad(15))

-- A camera that has had its first frame, over a floor with these boxes on it, each a centre and a size.
local function standing(boxes, options)
  options = options or {}
  options.mode, options.pitch = options.mode or "platformer", TILT
  local rig = Rig(options)
  rig:floor()
  for _, box in ipairs(boxes or {}) do
    rig:box(box[1], box[2])
  end
  rig:step(0)
  return rig
end

local function play(take, ...)
  return (support.trace(take, { "--mode", "platformer", ... }))
end

local function distance_of(view)
  return vector.distance(view.eye, view.pivot)
end

-- Its top is at y = 6, from z = -10 to 10.
local TOWER = { { 50, 3, 0 }, { 20, 6, 20 } }

describe("platformer, as the subject travels,", function()
  it("swings in behind, and settles to its tilt", function()
    for _, heading in ipairs { -110, -60, 20, 90 } do
      local rig <close> = standing()
      rig:set_look(0, 10)
      rig.subject.velocity = vector.rotate({ 0, 0, -3.6 }, { heading, 0, 0 })
      assert.near_vector({ heading, TILT, 0 }, rig:run(10).rotation, 0.1)
    end
  end)

  it("lets a stick that is held toward the camera run straight", function()
    for _, move in ipairs { { 0, -1 }, { 0.2, -1 }, { -0.7, -0.7 } } do
      local frames = play { duration = 10, { t = 0, look = { 30, TILT }, move = move } }
      assert.near_angle(30, frames[#frames].rot[1], 0.01)
      assert.at_least(34, vector.length(frames[#frames].subject))
    end
  end)

  it("lets a stick that is held forward run straight from a floor up a wall", function()
    local level = {
      spawn = { at = { 0, 0, 0 } },
      solids = { { box = { 30, 1, 30 }, at = { 0, -0.5, 0 } }, { box = { 30, 60, 1 }, at = { 0, 30, -5.5 } } },
      markers = {
        { box = { 9, 2.4, 60 }, at = { 0, 30, -4.4 }, pitch = 90, tags = { "gravity" }, data = { pull = "direction" } },
      },
    }
    for _, stick in ipairs { 0.4, 0.7, 1 } do
      local frames = play { duration = 4 / stick, level = level, { t = 0, look = { 0, TILT }, move = { 0, stick } } }
      assert.at_least(6, frames[#frames].subject[2])
      assert.near(0, frames[#frames].subject[1], 0.01)
    end
  end)

  it("turns nothing while the subject stands", function()
    local rig <close> = standing()
    rig:set_look(70, 20)
    assert.near_vector({ 70, 20, 0 }, rig:run(5).rotation, 1e-3)
  end)

  it("starts and stops a swing gently, and never passes its fastest turn", function()
    local rig <close> = standing()
    local yaw, rate, most = 0, 0, 0
    rig:run(6, 60, function(time)
      local now = vector.turn_between(yaw, rig.view.rotation[1]) * 60
      assert.near(rate, now, 2 * FASTEST * 8 / 60)
      yaw, rate, most = rig.view.rotation[1], now, math.max(most, math.abs(now))
      rig.subject.velocity = vector.rotate({ time < 3 and 30 or -30, 0, 0 }, { yaw, 0, 0 })
    end)
    assert.near(FASTEST, most, 0.1)
  end)
end)

describe("platformer, near walls,", function()
  it("goes round a corner before the wall hides the subject, where a fixed look loses most of its arm", function()
    local function shortest(mode)
      local rig <close> = standing({ { { 12, 3, 11 }, { 20, 6, 20 } } }, { mode = mode, position = { -2, 0, 0 } })
      rig:set_param("platformer.swing", 0)
      rig.subject.velocity = { 3.6, 0, 0 }
      local least = math.huge
      for _, view in ipairs(select(2, rig:run(4))) do
        local ray = { centre = view.eye, radius = 0 }
        assert.is_false(rig:sweep(ray, vector.sub(view.pivot, view.eye)).hit)
        least = math.min(least, distance_of(view))
      end
      return least
    end
    assert.at_least(2, shortest "platformer")
    assert.at_most(1.2, shortest "follow")
  end)

  it("does not bend a run along a wall or down a corridor", function()
    local left, right = { { -1.1, 3, 0 }, { 1, 6, 100 } }, { { 1.1, 3, 0 }, { 1, 6, 100 } }
    for _, walls in ipairs { { left }, { left, right } } do
      local rig <close> = standing(walls)
      rig.subject.velocity = { 0, 0, -3.6 }
      assert.near_angle(0, rig:run(4).rotation[1], 1e-3)
    end
  end)

  it("gets out of the way of a subject that backs into a wall or a corner", function()
    local wall, side = { { 0, 3, 6.85 }, { 40, 6, 1 } }, { { 0.85, 3, 0 }, { 1, 6, 40 } }
    for _, walls in ipairs { { wall }, { wall, side } } do
      local rig <close> = standing(walls)
      rig:run(6, 60, function(time)
        assert.at_least(0.6, distance_of(rig.view))
        return { position = { 0, 0, math.min(3 * time, 6) }, velocity = { 0, 0, time < 2 and 3 or 0 } }
      end)
      assert.at_least(1.2, distance_of(rig.view))
    end
  end)

  it("keeps the subject on screen when a wall close behind pushes the eye aside", function()
    local rig <close> = standing { { { 0, 3, 0.95 }, { 40, 6, 1 } } }
    rig.subject.aspect = 4 / 3
    rig:set_look(0, TILT)
    rig:step(1 / 60, { look_yaw = 20 })
    local view = rig:run(2)
    assert.near(20, view.look_yaw, 1e-3)
    assert.near(0, vector.project({ 0, 1.2, 0 }, view.eye, view.rotation, view), 0.8)
  end)

  it("keeps still in a closet, which has no way out", function()
    local walls = {}
    for index, side in ipairs { -1, 1 } do
      walls[index], walls[index + 2] = { { side, 3, 0 }, { 0.4, 6, 3 } }, { { 0, 3, side }, { 3, 6, 0.4 } }
    end
    local rig <close> = standing(walls)
    assert.near_angle(0, rig:run(2).rotation[1], 1e-3)
  end)
end)

describe("platformer, in a jump,", function()
  -- Jumps from y = 0 at 5.6 m/s, and stops at `landing` on the way down.
  local function jump(landing, motion)
    return function(time)
      local y = 5.6 * time - 8 * time ^ 2
      local has_landed = time > 0.35 and y <= landing
      local position = { 0, has_landed and landing or y, -math.min(3 * time, 1.5) }
      return { position = position, motion = has_landed and "walk" or motion }
    end
  end

  for _, motion in ipairs { "fall", "walk" } do
    it("holds its height, with a game that calls it " .. motion, function()
      local rig <close> = standing()
      for _, view in ipairs(select(2, rig:run(2, 60, jump(0, motion)))) do
        assert.near(EYE_HEIGHT, view.eye[2], 1e-3)
      end
    end)
  end

  it("rises to a higher landing only once the subject is on it", function()
    local rig <close> = standing { { { 0, 0.35, -11.45 }, { 20, 0.7, 20 } } }
    assert.near(EYE_HEIGHT, rig:run(0.5, 60, jump(0.7, "fall")).eye[2], 1e-3)
    assert.near(EYE_HEIGHT + 0.7, rig:run(3, 60, jump(0.7, "fall")).eye[2], 1e-3)
  end)

  it("follows with `jump` at 0", function()
    local rig <close> = standing(nil, { set = { ["platformer.jump_height"] = 0 } })
    assert.at_least(EYE_HEIGHT + 0.6, rig:run(0.5, 60, jump(0, "fall")).eye[2])
  end)

  it("notices nothing when the origin shifts", function()
    local rig <close> = standing()
    local arc = jump(0, "fall")
    rig:run(0.3, 60, arc)
    rig:shift_origin { 0, 40, 0 }
    for _, view in ipairs(select(2, rig:run(1, 60, function(time)
      return { position = vector.add(arc(time).position, { 0, 40, 0 }), motion = arc(time).motion }
    end))) do
      assert.near(EYE_HEIGHT + 40, view.eye[2], 1e-3)
    end
  end)

  it("catches up with a subject that stays in the air", function()
    local rig <close> = standing()
    local view = rig:run(5, 60, function(time)
      return { position = { 0, math.min(2 * time, 0.4), 0 } }
    end)
    assert.near(EYE_HEIGHT + 0.4, view.eye[2], 1e-3)
  end)

  it("keeps the whole subject in view through a high jump and a long fall", function()
    local ledge, floor = { box = { 9, 1, 9 }, at = { 0, 39.5, 0 } }, { box = { 99, 1, 99 }, at = { 0, -0.5, 0 } }
    local frames = play({
      duration = 6,
      level = { spawn = { at = { 0, 40, 0 } }, solids = { ledge, floor } },
      { t = 0, look = { 0, TILT }, move = { 0, 1 } },
      { t = 1.2, press = "jump" },
    }, "--set", "character.jump_height=4")
    for _, frame in ipairs(frames) do
      kit.assert_in_view(frame, frame.subject, 1)
      kit.assert_in_view(frame, vector.add(frame.subject, { 0, 1.6, 0 }), 1)
    end
    assert.near(0, frames[#frames].subject[2], 0.01)
  end)

  it("gets over the lip of a cliff that the subject steps off, with no pop", function()
    local cliff, floor = { box = { 40, 15, 10 }, at = { 0, 7.5, 0 } }, { box = { 99, 1, 99 }, at = { 0, -0.5, 0 } }
    local take = support.take {
      duration = 4,
      level = { spawn = { at = { 0, 15, 0 } }, solids = { cliff, floor } },
      { t = 0, look = { 0, TILT }, move = { 0, 1 } },
      { t = 1.55, move = { 0, 0 } },
    }
    local limits = { "--max", "pops_per_min=0", "--max", "lost_pct=0" }
    local result = support.mooncam { "score", take, "--mode", "platformer", table.unpack(limits) }
    assert.equal(0, result.status, result.stderr)
  end)

  it("holds its height over a planet, whose curve is no drop", function()
    local frames, highest = play(support.root .. "/samples/takes/planet.jsonl"), 0
    local function over_the_ground(frame, point)
      return vector.distance({ 0, -9, 21 }, frame.subject) - 9 + vector.dot(vector.sub(point, frame.subject), frame.up)
    end
    for frame in kit.between(frames, 5, 7) do
      highest = math.max(highest, over_the_ground(frame, frame.subject))
      assert.near(EYE_HEIGHT, over_the_ground(frame, frame.eye), 0.15)
      local forward = vector.rotate({ 0, 0, -1 }, frame.rot)
      assert.near(TILT, math.deg(math.asin(vector.dot(forward, frame.up))), 1.5)
    end
    assert.at_least(0.9, highest)
  end)
end)

describe("platformer, at a drop,", function()
  it("looks down over the edge, and up again on turning away, while the look keeps its pitch", function()
    local rig <close> = standing({ TOWER }, { position = { 50, 6, 0 } })
    rig.subject.velocity = { 0, 0, -3 }
    assert.near(TILT, rig:run(2).rotation[2], 1e-3)
    rig:run(1.3)
    rig.subject.velocity = { 0, 0, 0 }
    assert.near(TILT - DIP, rig:run(4).rotation[2], 0.1)
    assert.near(TILT, rig.view.look_pitch, 1e-3)
    rig:set_look(180, TILT)
    assert.near(TILT, rig:run(4).rotation[2], 0.1)
  end)

  it("takes no notice of a kerb, or of a drop behind a wall", function()
    local kerb <close> = standing({ { { 0, 0.2, 2 }, { 5, 0.4, 5 } } }, { position = { 0, 0.4, 0 } })
    local walled <close> = standing({ TOWER, { { 50, 8, -9.8 }, { 20, 4, 0.4 } } }, { position = { 50, 6, -9 } })
    assert.near(TILT, kerb:run(2).rotation[2], 1e-3)
    assert.near(TILT, walled:run(2).rotation[2], 1e-3)
  end)
end)

describe("platformer, when the player turns the look,", function()
  it("turns by just that from the first frame, even in the middle of a swing", function()
    local rig <close> = standing()
    rig.subject.velocity = { 4, 0, 0 }
    local before = rig:run(0.7).rotation
    assert.at_most(-15, before[1])
    for frame = 1, 30 do
      local view = rig:step(1 / 60, { look_yaw = 1, look_pitch = 0.5 })
      assert.near_vector({ before[1] + frame, before[2] + frame / 2, 0 }, view.rotation, 1e-3)
    end
  end)

  it("leaves it there until the subject has travelled for `patience`", function()
    local rig <close> = standing()
    local chosen = rig:step(1 / 60, { look_yaw = 40, look_pitch = 25 }).rotation
    assert.near_vector(chosen, rig:run(5).rotation, 1e-3)
    rig.subject.velocity = { 0, 0, -4 }
    assert.near_vector(chosen, rig:run(1.4).rotation, 1e-3)
    assert.near_vector({ 0, TILT, 0 }, rig:run(8).rotation, 0.1)
  end)
end)

describe("platformer, after a teleport,", function()
  local WALL = { { -50, 3, 0.9 }, { 20, 6, 1 } }
  local PLACES = { ["open ground"] = { 0, 0, 60 }, ["an edge"] = { 50, 6, -9.8 }, ["a wall"] = { -50, 0, 0 } }

  for name, place in pairs(PLACES) do
    it("is settled in that frame, from the middle of a jump and a swing to " .. name, function()
      local rig <close> = standing { TOWER, WALL }
      rig.subject.velocity = { 4, 2, 0 }
      rig:run(0.4)
      rig.subject.velocity = { 0, 0, 0 }
      local first = rig:step(1 / 60, { position = place, teleported = true })
      assert.near(name == "an edge" and TILT - DIP or TILT, first.rotation[2], 1e-3)
      assert.at_least(1.5, distance_of(first))
      for _, view in ipairs(select(2, rig:run(2))) do
        assert.near_vector(first.eye, view.eye, 2e-3)
        assert.near_vector(first.rotation, view.rotation, 1e-3)
      end
    end)
  end
end)

describe("platformer", function()
  it("turns alike at 30, 60, 144 and 240 fps, round a wall and at an edge", function()
    local solids = { { box = { 30, 1, 30 }, at = { 0, -0.5, 0 } }, { box = { 8, 4, 8 }, at = { 6, 2, 5 } } }
    local take = support.take {
      duration = 8,
      level = { spawn = { at = { -3, 0, 0 } }, solids = solids },
      { t = 0, at = { -3, 0, 0 }, look = { 0, 5 } },
      { t = 3.01, at = { 8, 0, 0 } },
      { t = 7.01, at = { 8, 0, -14.5 } },
    }
    local slow = play(take, "--fps", 30)
    assert.at_most(TILT - 10, slow[#slow].rot[2])
    for fps, tolerance in pairs { [60] = 0.01, [144] = 1, [240] = 0.01 } do
      local fast = play(take, "--fps", fps)
      for sixth = 0, 48 do
        assert.near_vector(slow[5 * sixth + 1].rot, fast[fps // 6 * sixth + 1].rot, tolerance)
        assert.near_vector(slow[5 * sixth + 1].eye, fast[fps // 6 * sixth + 1].eye, 0.1)
      end
    end
  end)

  it("steers alike in a level that is turned any way", function()
    local solids = { { box = { 30, 1, 30 }, at = { 0, -0.5, 0 } }, { box = { 8, 4, 8 }, at = { 6, 2, 5 } } }
    local take = {
      duration = 8,
      level = { spawn = { at = { -3, 0, 0 } }, solids = solids },
      { t = 0, look = { 0, 5 }, move = { 1, 0 } },
      { t = 1.01, press = "jump" },
      { t = 2.01, move = { 0, 1 } },
      { t = 4.81, move = { 0, 0 } },
    }
    local plain, random = play(take), support.random(7)
    for _ = 1, 4 do
      local rotation = turned.random(random)
      assert.at_most(0.001, turned.gaps(plain, play(turned.take(take, rotation)), rotation).eye)
    end
  end)

  it("shows the subject throughout its take, which has no look input", function()
    local frames = kit.play "platformer"
    for _, frame in ipairs(frames) do
      kit.assert_in_view(frame, kit.chest(frame), 0.8)
    end
    assert.near(frames[1].eye[2], kit.at(frames, 1).eye[2], 1e-3)
    assert.at_most(TILT - 15, kit.at(frames, 6).rot[2])
    assert.at_least(90, kit.at(frames, 10).rot[1])
  end)

  it("loses the subject in under 1% of rough play in the ruins with the look left alone", function()
    local folder = support.folder()
    local audit = { "audit", support.root .. "/samples/levels/ruins.lua", "--rough", "--walks", 2, "--keep-walks" }
    assert.equal(0, support.mooncam(audit, { cwd = folder }).status)
    local score = { "score", "--mode", "platformer", "--max", "lost_pct=1", "--max", "clipped=0", "--max", "tunnels=0" }
    for walk = 1, 2 do
      local path = ("%s/audit/walk-%03d.jsonl"):format(folder, walk)
      local text, dropped = support.read(path):gsub('[^\n]*"look"[^\n]*\n', "")
      assert.at_least(100, dropped)
      support.write(path, text)
      score[#score + 1] = path
    end
    local result = support.mooncam(score)
    assert.equal(0, result.status, result.stderr)
  end)
end)

local Rig = require "support.rig"
local support = require "support"

local vector = support.vector

local function passes(words)
  local result = support.mooncam(words, { timeout = 600 })
  assert.equal(0, result.status, result.stdout .. result.stderr)
end

local function limited(words, limits)
  for limit in limits:gmatch "%S+" do
    local figure, sign, value = limit:match "^(.-)([<>])=(.*)$"
    table.move({ sign == "<" and "--max" or "--min", figure .. "=" .. value }, 1, 2, #words + 1, words)
  end
  return words
end

-- The eye's greatest speed from the feet with the look undone, in metres a second.
local function fastest(views, feet, fps)
  local top, last = 0, nil
  for index, view in ipairs(views) do
    local to, now = vector.sub(view.eye, feet[index]), {}
    for axis, direction in ipairs { view.right, view.up, view.forward } do
      now[axis] = vector.dot(to, direction)
    end
    top, last = math.max(top, last and vector.distance(last, now) * fps or 0), now
  end
  return top
end

-- Runs at 60 fps, and gives the views and the eye's greatest speed.
local function watch(rig, seconds, before)
  local views, feet = { rig.view }, { rig.subject.position }
  for _ = 1, seconds * 60 do
    views[#views + 1] = rig:step(1 / 60, before and before(rig.time + 1 / 60) or nil)
    feet[#views] = rig.subject.position
  end
  return views, fastest(views, feet, 60)
end

local function assert_shown(view, point)
  local x, y, depth = vector.project(point, view.eye, view.rotation, view)
  assert(depth > 0 and math.abs(x) < 1 and math.abs(y) < 1, ("the point is at %.2f, %.2f on screen"):format(x, y))
end

describe("follow", function()
  it("is the default, and with no framing or smoothing gives third_person's view through turns and a crouch", function()
    local ours <close> = Rig { set = { ["follow.drop"] = 0, ["follow.smooth_height"] = false } }
    local theirs <close> = Rig { mode = "third_person" }
    for _, rig in ipairs { ours, theirs } do
      rig.subject.velocity = { 6, 0, -2 }
      rig:set_param("third_person.right", -1)
    end
    for frame = 0, 300 do
      local input = { look_yaw = 15 * math.sin(frame / 9), look_pitch = 5 * math.cos(frame / 14) }
      input.crouched = frame > 150
      input.height = input.crouched and 1.3 or 1.8
      assert.near_vector(theirs:step(1 / 60, input).eye, ours:step(1 / 60, input).eye, 1e-4)
    end
    assert.equal("follow", ours.view.mode)
  end)

  it("shows the whole figure at rest, tall or short, at the pitches of ordinary play", function()
    for _, height in ipairs { 1.8, 1.2 } do
      for pitch = -70, 5, 15 do
        local rig <close> = Rig { pitch = pitch, set = { ["camera.pivot_height"] = height - 0.1 } }
        rig:floor()
        local view = rig:step(0, { height = height })
        assert.near_vector({ 0, pitch, 0 }, view.rotation, 1e-4)
        assert_shown(view, { 0, 0, 0.15 })
        assert_shown(view, { 0, height, 0 })
      end
    end
  end)

  it("takes what is set on third_person, metre for metre", function()
    local plain <close> = Rig()
    local set <close> = Rig { set = { ["third_person.up"] = -0.6, ["third_person.right"] = -1 } }
    assert.near_vector({ -1.6, -0.5, 0 }, vector.sub(set:step(0).eye, plain:step(0).eye), 1e-5)
    set:set_param("third_person.fov", 70)
    set:set_param("third_person.back", 5)
    assert.near(70, set:run(1).fov, 1e-5)
    assert.near(5, set.view.eye[3], 1e-5)
  end)

  it("keeps what was tuned on its arm in 1.0, though the defaults have changed", function()
    local tuning = "return { foresee = { radius = { value = 0.5, default = 0.15 } } }"
    local rig <close> = Rig { files = { ["tuning.lua"] = tuning }, set = { ["follow.drop"] = 0 } }
    rig:box({ 0, 2, 3 }, { 30, 10, 1 })
    rig:step(0)
    assert.near(2.5 - 0.5, rig:run(2).eye[3], 0.01)
  end)

  it("turns the view in the very frame that the look does", function()
    local rig <close> = Rig()
    rig:floor()
    rig:step(0)
    assert.near_vector({ 70, -30, 0 }, rig:step(1 / 60, { look_yaw = 70, look_pitch = -30 }).rotation, 1e-4)
  end)

  it("steps round the subject as a wall comes close behind, and keeps it on screen", function()
    for _, room in ipairs { 0.55, 0.7, 1, 1.5 } do
      local rig <close> = Rig { position = { 0, 0, -3 }, pitch = -10 }
      rig:floor()
      rig:box({ 0, 2, room + 0.5 }, { 30, 4, 1 })
      rig:step(0)
      rig.subject.velocity = { 0, 0, 2 }
      rig:run(1.5)
      rig.subject.velocity = { 0, 0, 0 }
      local view = rig:run(2)
      assert.at_least(0.6, math.sqrt(view.eye[1] ^ 2 + view.eye[3] ^ 2))
      assert.at_least(room - 0.25, view.eye[3])
      assert.at_most(15.01, math.abs(view.rotation[1]))
      assert_shown(view, { 0, 1.6, 0 })
    end
  end)

  it("changes the arm's speed gradually as the subject backs toward a wall, at any frame rate", function()
    for _, fps in ipairs { 30, 60, 144 } do
      local rig <close> = Rig { position = { 0, 0, -6 } }
      rig:floor()
      rig:box({ 0, 2, 2 }, { 30, 4, 1 })
      rig.subject.velocity = { 0, 0, 2 }
      local places = { rig:step(0).eye[3] }
      for index = 2, 3 * fps do
        places[index] = rig:step(1 / fps).eye[3]
        if index > 2 then
          assert.at_most(20, math.abs(places[index] - 2 * places[index - 1] + places[index - 2]) * fps ^ 2)
        end
      end
    end
  end)

  it("comes in ahead of the lip as the subject runs off a roof", function()
    local roof = { box = { 10, 5, 10 }, at = { 0, 2.5, 0 } }
    local level = { spawn = { at = { 0, 5, -1 } }, solids = { roof, { box = { 60, 1, 60 }, at = { 0, -0.5, 0 } } } }
    local take = support.take { duration = 3, level = level, { t = 0, look = { 0, -10 }, move = { 0, 1 } } }
    passes(limited({ "score", take }, "pops_per_min<=0 hidden_pct<=0 lost_pct<=0 stutter_pct<=0"))
  end)

  it("keeps the arm short beside a wall for a player who flicks, and only for a while", function()
    local rig <close> = Rig()
    rig:floor()
    rig:box({ -1, 2, 0 }, { 1, 4, 30 })
    rig:step(0)
    local calm = rig:run(1).eye[3]
    rig:step(1 / 60, { look_yaw = 8 })
    rig:step(1 / 60, { look_yaw = -8 })
    assert.at_most(0.5 + 1, rig:run(3).eye[3])
    assert.near(calm, rig:run(25).eye[3], 0.01)
  end)

  it("comes in ahead of a wall that the look is turning into, with no lurch or cut", function()
    local rig <close> = Rig()
    rig:floor()
    rig:box({ 0.8, 2, 0 }, { 0.2, 4, 30 })
    rig:set_look(-80, -10)
    rig:step(0)
    local views, speed = watch(rig, 3, function()
      return { look_yaw = 2 }
    end)
    assert.at_most(6, speed)
    for index = 2, #views do
      assert.is_false(views[index].cut)
      assert.near(-10, views[index].rotation[2], 1e-3)
      assert.near_angle(views[index].look_yaw, views[index].rotation[1], 15.01)
    end
  end)

  it("holds still once a subject that has backed into a corner does", function()
    local rig <close> = Rig { yaw = 45, position = { -3, 0, -3 } }
    rig:floor()
    rig:box({ 0.41, 2, 0 }, { 0.2, 4, 30 })
    rig:box({ 0, 2, 0.41 }, { 30, 4, 0.2 })
    rig:step(0)
    rig.subject.velocity = { 2, 0, 2 }
    assert.at_most(6, select(2, watch(rig, 1.5)))
    rig.subject.velocity = { 0, 0, 0 }
    rig:run(4)
    assert.at_most(1e-3, select(2, watch(rig, 2)))
  end)

  it("lets posts and passers-by cross the arm without coming in for them", function()
    local rig <close> = Rig { position = { -8, 0, 0 } }
    rig:floor()
    rig:box({ 0, 2, 1.5 }, { 0.1, 4, 0.1 })
    rig:pawn { 8, 0, 1.5 }
    rig.subject.velocity = { 6.5, 0, 0 }
    rig:step(0)
    local views, speed = watch(rig, 4)
    assert.at_most(6, speed)
    for _, view in ipairs(views) do
      assert.at_least(2, view.eye[3])
    end
  end)

  it("keeps its distance as the subject runs up to someone, but comes in for one who stands in the way", function()
    local rig <close> = Rig { position = { 0, 0, 6 } }
    rig:floor()
    rig:pawn { 0.3, 0, 0 }
    rig.subject.velocity = { 0, 0, -3.6 }
    rig:step(0)
    assert.at_most(0.01, select(2, watch(rig, 1.5)))
    rig.subject.velocity = { 0, 0, 0 }
    rig:pawn { 0.3, 0, 2.6 }
    assert.at_most(2.6 - 0.3, rig:run(2).eye[3])
  end)

  it("is pushed by a closing door, and sees the subject again within a third of a second", function()
    local rig <close> = Rig()
    rig:floor()
    local door = rig:box({ 6, 2, 1.5 }, { 6, 4, 0.1 })
    rig:step(0)
    rig:run(2, 60, function(time)
      rig:move_body(door, { 6 - 3 * time, 2, 1.5 }, { 0, 0, 0, 1 })
    end)
    assert.at_most(1.45 - 0.14, rig.view.eye[3])
    assert.is_false(rig.view.cut)
  end)

  it("lends its foresight to another arm", function()
    local mode = [[return require("mooncam").mode {
      update = function(self, cam) cam:boom(0, 0, 3) %s cam:retract() end }]]
    local speeds = {}
    for index, stage in ipairs { "", "cam:foresee()" } do
      local files = { ["modes/mine.lua"] = mode:format(stage) }
      local rig <close> = Rig { mode = "mine", position = { -6, 0, 0 }, files = files }
      rig:box({ 5, 2, 2 }, { 10, 4, 1 })
      rig.subject.velocity = { 3, 0, 0 }
      rig:step(0)
      speeds[index] = select(2, watch(rig, 3))
    end
    assert.at_least(12, speeds[1])
    assert.at_most(8, speeds[2])
  end)
end)

describe("follow's figures", function()
  local clean = "clipped<=0 tunnels<=0 longest_hidden_s<=0.35 sweeps_per_frame<=30 tilted_pct<=2 "

  it("hold on a bot's rough play in the ruins", function()
    local ruins = support.root .. "/samples/levels/ruins.lua"
    local audit = { "audit", ruins, "--rough", "--walks", "8", "--output", support.folder() }
    passes(limited(audit, clean .. "roughness<=24 jolts_per_min<=5 stutter_pct<=0.5 lost_pct<=7 arm_pops_per_min<=2.5"))
  end)

  it("hold through the playground's jumps, crouches, stairs, lift, crowd and climbs", function()
    local words = { "score" }
    for name in ("bumps climb corners corridor gap hops lane lift posts terrace tunnel vault"):gmatch "%S+" do
      words[#words + 1] = ("%s/samples/takes/%s.jsonl"):format(support.root, name)
    end
    passes(limited(words, clean .. "pops_per_min<=0 hidden_pct<=0.4 stutter_pct<=0.2 lost_pct<=2.5"))
  end)

  it("hold on smooth walks through the large levels", function()
    passes(limited({ "score", table.unpack(support.shared_walks "%-%d") }, clean .. [[
      pops_per_min<=0.3 worst_pop_m<=1.5 hidden_pct<=0.4 stutter_pct<=0.2 lost_pct<=4 mean_distance>=2.3]]))
  end)

  it("hold in rough play on the large levels", function()
    local words = { "score" }
    for _, name in ipairs(support.list(support.shared_level "../rough", "%.jsonl$")) do
      words[#words + 1] = support.shared_level("../rough/" .. name)
    end
    passes(limited(words, clean .. [[
      roughness<=18 jolts_per_min<=4 stutter_pct<=0.2 lost_pct<=2.5 feet_pct>=55 hidden_pct<=0.3
      arm_pops_per_min<=1]]))
  end)

  it("are the same path at 30 and 240 frames a second, within 0.25 m for 99 frames in 100", function()
    local folder = support.folder()
    passes { "audit", support.root .. "/samples/levels/ruins.lua", "--walks", "1", "--keep-walks", "--output", folder }
    local slow = support.trace(folder .. "/walk-001.jsonl", { "--fps", "30" })
    local fast = support.trace(folder .. "/walk-001.jsonl", { "--fps", "240" })
    local gaps = {}
    for index, frame in ipairs(slow) do
      gaps[index] = vector.distance(frame.eye, fast[8 * index - 7].eye)
    end
    table.sort(gaps)
    assert.at_most(0.25, gaps[math.floor(0.99 * #gaps)])
  end)
end)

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

describe("follow", function()
  it("is the default, and in open space gives third_person's view through turns and a crouch", function()
    local ours <close> = Rig()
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

  it("comes in ahead of a wall that the look is turning into, with no lurch, turn of the view or cut", function()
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
      assert.near_vector({ views[index].look_yaw, -10, 0 }, views[index].rotation, 1e-3)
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
    assert.at_most(6, speeds[2])
  end)
end)

describe("follow's figures", function()
  local clean = "clipped<=0 tunnels<=0 longest_hidden_s<=0.35 sweeps_per_frame<=30 "

  it("hold on a bot's walks through the ruins", function()
    local ruins = support.root .. "/samples/levels/ruins.lua"
    local audit = { "audit", ruins, "--walks", "12", "--output", support.folder() }
    passes(limited(audit, clean .. "pops_per_min<=1.2 worst_pop_m<=1.5 lurches_per_min<=2 mean_distance>=2.2"))
  end)

  it("hold through the playground's jumps, crouches, stairs, lift, crowd and climbs", function()
    local words = { "score" }
    for name in ("bumps climb corners corridor gap hops lane lift posts terrace tunnel vault"):gmatch "%S+" do
      words[#words + 1] = ("%s/samples/takes/%s.jsonl"):format(support.root, name)
    end
    passes(limited(words, clean .. "pops_per_min<=0 hidden_pct<=0.4 offscreen_pct<=0.1"))
  end)

  it("meet their targets on the large levels", function()
    passes(limited({ "score", table.unpack(support.shared_walks "%-%d") }, clean .. [[
      pops_per_min<=0.3 worst_pop_m<=1.5 lurches_per_min<=0.6 hidden_pct<=0.4 offscreen_pct<=0.1 pumping<=0.9
      mean_distance>=2.3]]))
  end)

  it("are the same path at 30 and 240 frames a second, within 0.15 m for 99 frames in 100", function()
    local folder = support.folder()
    passes { "audit", support.root .. "/samples/levels/ruins.lua", "--walks", "1", "--keep-walks", "--output", folder }
    local slow = support.trace(folder .. "/walk-001.jsonl", { "--fps", "30" })
    local fast = support.trace(folder .. "/walk-001.jsonl", { "--fps", "240" })
    local gaps = {}
    for index, frame in ipairs(slow) do
      gaps[index] = vector.distance(frame.eye, fast[8 * index - 7].eye)
    end
    table.sort(gaps)
    assert.at_most(0.15, gaps[math.floor(0.99 * #gaps)])
  end)
end)

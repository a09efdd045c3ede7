-- The arm with feelers. Unless a spec says otherwise the wanted eye is at (0, 1, 3), level with the capsule's axis. The
-- safe point is then (0, 1, 0), the arm is 3 m long, and the eye's z over 3 is the fraction kept.
local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

local function level_arm(options)
  options = options or {}
  options.more = "guard = false"
  if options.feelers then
    local fields = 'extends = "feel", feelers = ' .. options.feelers
    options.files = { ["scripts/settings/feel.lua"] = kit.script("settings", fields) }
  end
  return kit.trial("cam:place { 0, 1, 0 } cam:boom(0, 0, 3) cam:feel()", options)
end

local function kept(rig, dt, fields)
  return rig:step(dt or 0, fields).eye[3] / 3
end

-- A ball that one feeler alone meets, 1 m along it.
local function block(rig, yaw, pitch, def)
  local radius = 0.02
  local along = 1 + radius + (yaw == 0 and pitch == 0 and 0.14 or 0)
  def = def or {}
  def.shape, def.radius, def.half_height = "capsule", radius, radius
  def.position = vector.add({ 0, 1, 0 }, vector.rotate({ 0, 0, along }, { yaw, -pitch }))
  return rig:create_body(def)
end

local HIT = (1 - 0.02) / 3
local function weighed(weight)
  return HIT + (1 - HIT) * (1 - weight)
end

describe("a feeler", function()
  it("that hits at 1 m of 3 m keeps 0.32667, and 0.495 at a weight of 0.75", function()
    for yaw, expected in pairs { [0] = 0.32667, [16] = 0.495 } do
      local rig <close> = level_arm()
      block(rig, yaw, 0)
      assert.near(expected, kept(rig), 1e-4)
    end
  end)

  local FAN = {
    { 0, 0, 1 },
    { 16, 0, 0.75 },
    { -16, 0, 0.75 },
    { 32, 0, 0.5 },
    { -32, 0, 0.5 },
    { 0, -20, 1 },
    { 0, 20, 0.5 },
  }
  for _, feeler in ipairs(FAN) do
    local yaw, pitch, weight = table.unpack(feeler)
    it(("turned by %d and raised by %d degrees weighs the world and pawns at %s"):format(yaw, pitch, weight), function()
      for _, tags in ipairs { {}, { "pawn" } } do
        local rig <close> = level_arm()
        block(rig, yaw, pitch, { tags = tags })
        assert.near(weighed(weight), kept(rig), 1e-4)
      end
    end)
  end

  it("that is not the first is a ray", function()
    local rig <close> = level_arm()
    block(rig, 18, 0)
    assert.near(1, kept(rig), 1e-6)
  end)

  it("weighs a pawn by its pawn weight, and passes through to the wall behind when that is 0", function()
    for weight, expected in pairs { [0.5] = weighed(0.5), [0] = (2.5 - 0.14 - 0.02) / 3 } do
      local rig <close> = level_arm { feelers = ("{ { radius = 0.14, world = 1, pawn = %s } }"):format(weight) }
      block(rig, 0, 0, { tags = { "pawn" } })
      kit.sheet(rig, 3, 2.5)
      assert.near(expected, kept(rig), 1e-4)
    end
  end)

  it("rests after a miss only when resting is on, for a time and not for frames", function()
    local function sweeps_in_a_second(resting, fps, blocked)
      local rig <close> = level_arm { set = { ["feel.resting"] = resting } }
      if blocked then
        block(rig, 32, 0)
      end
      rig:step(0)
      local sum = 0
      for _, view in ipairs(select(2, rig:run(1, fps))) do
        sum = sum + view.sweeps
      end
      return sum
    end
    local resters = 2 * 60 / 3 + 2 * 60 / 5 + 2 * 60 / 4
    assert.equal(7 * 60, sweeps_in_a_second(nil, 60))
    assert.equal(60 + resters, sweeps_in_a_second(true, 60))
    assert.equal(240 + resters, sweeps_in_a_second(true, 240))
    assert.equal(60 + resters - 12 + 60, sweeps_in_a_second(true, 60, true))
  end)

  it("runs alone with prediction off, and none runs with collision off", function()
    local alone <close> = level_arm { set = { ["feel.prediction"] = false } }
    block(alone, 16, 0)
    assert.same({ 1, 1 }, { kept(alone), alone.view.sweeps })
    block(alone, 0, 0)
    assert.near(HIT, kept(alone), 1e-4)
    local none <close> = level_arm { set = { ["feel.collision"] = false } }
    block(none, 0, 0)
    assert.same({ 1, 0 }, { kept(none), none.view.sweeps })
  end)
end)

describe("the fraction kept", function()
  for _, fps in ipairs { 20, 60, 240 } do
    it(("goes from 0.4 to 0.77927 in 0.15 s of open space, at %d fps"):format(fps), function()
      local rig <close> = level_arm()
      local wall = rig:box({ 0, 1, 1.2 + 0.16 + 0.05 }, { 0.1, 0.1, 0.1 })
      assert.near(0.4, kept(rig), 1e-4)
      rig:destroy_body(wall)
      assert.near(0.77927, rig:run(0.15, fps).eye[3] / 3, 1e-4)
    end)

    it(("eases in toward a side feeler's hit with a time constant of 0.1 s, at %d fps"):format(fps), function()
      local rig <close> = level_arm()
      rig:step(0)
      block(rig, 16, 0)
      assert.near(0.495 + 0.505 / math.exp(1), rig:run(0.1, fps).eye[3] / 3, 1e-4)
    end)
  end

  it("is never more than the first feeler allows", function()
    local rig <close> = level_arm()
    rig:step(0)
    block(rig, 0, 0)
    assert.near(HIT, kept(rig, 1e-4), 1e-4)
  end)

  it("is never less than 0", function()
    local rig <close> = level_arm()
    kit.sheet(rig, 3, 0.145)
    assert.near(0, kept(rig), 1e-6)
  end)

  it("starts at the least of all the feelers after a cut or a teleport", function()
    for _, fields in ipairs { { cut = true }, { teleported = true } } do
      local rig <close> = level_arm()
      rig:step(0)
      block(rig, 32, 0)
      block(rig, -16, 0)
      assert.near(0.495, kept(rig, 1 / 60, fields), 1e-4)
    end
  end)
end)

describe("the safe point", function()
  -- With the push-out longer than the arm, any hit leaves the eye on the safe point.
  local function safe_point(boom, fields, prepare)
    local rig <close> = kit.trial("cam:boom(" .. boom .. ") cam:feel()", { more = "guard = false" })
    kit.sheet(rig, 3, fields and fields.wall or 0.145)
    return rig:step(0, prepare and prepare(rig)).eye
  end

  it("is the nearest to the aim line within the capsule, shrunk by 0.14 and 0.02", function()
    assert.near_vector({ 0.14, 1, 0 }, safe_point "0.6, -0.7, 3", 1e-5)
    assert.near_vector({ 0.1, 1, 0 }, safe_point "0.1, -0.7, 3", 1e-5)
    -- Above the axis, whose top is at 1.5.
    assert.near_vector(vector.along({ 0, 1.5, 0 }, vector.unit { 0.6, 0.2, 0 }, 0.14), safe_point "0.6, 0, 3", 1e-5)
  end)

  it("is in another actor's capsule when the host names one, whose body is then no obstacle", function()
    assert.near_vector({ 0.6, 1.7, 0 }, safe_point("0.6, 0, 3", nil, function(rig)
      local car = rig:create_actor { position = { 0, 0, 0 }, radius = 1.2, height = 3 }
      rig:box({ 0, 1.5, 0 }, { 1.3, 3, 0.1 }, { actor = car })
      return { safe_actor = car }
    end), 1e-5)
  end)

  it("lets the shoulder offset survive with a wall behind", function()
    local rig <close> = Rig { mode = "third_person" }
    kit.sheet(rig, 3, 0.5)
    assert.at_least(0.14, rig:step(0).eye[1])
  end)
end)

describe("feelers pass through", function()
  local WALL = (2.5 - 0.14 - 0.02) / 3
  local cases = {
    ["the subject"] = function(rig, actor)
      rig.subject.actor = actor
    end,
    ["an actor that the host lists"] = function(rig, actor)
      rig:ignore_actor(actor, true)
    end,
    ["an actor that a script lists"] = function(rig)
      local rule = kit.rule 'director:ignore(mooncam.actor "friend")'
      rig:add_mod(support.mod({ ["scripts/rules/pass.lua"] = rule }, "more"))
    end,
  }
  for what, ignore in pairs(cases) do
    it(what .. ", and still see the wall behind", function()
      local rig <close> = level_arm()
      local actor = rig:create_actor { name = "friend" }
      block(rig, 0, 0, { actor = actor })
      kit.sheet(rig, 3, 2.5)
      assert.near(HIT, kept(rig), 1e-4)
      ignore(rig, actor)
      assert.near(WALL, rig:run(3).eye[3] / 3, 1e-4)
    end)
  end

  it("an actor no longer once the host takes it off the list", function()
    local rig <close> = level_arm()
    local actor = rig:create_actor {}
    block(rig, 0, 0, { actor = actor })
    rig:ignore_actor(actor, true)
    assert.equal(1, kept(rig))
    rig:ignore_actor(actor, false)
    assert.near(HIT, kept(rig), 1e-4)
  end)

  it("what is tagged ignore_camera, and still see the wall behind", function()
    local rig <close> = level_arm()
    kit.sheet(rig, 3, 1, { tags = { "ignore_camera" } })
    kit.sheet(rig, 3, 2.5)
    assert.near(WALL, kept(rig), 1e-4)
  end)

  it("a camera-only volume only where it is in front of the subject's facing, seen from above", function()
    for _, case in ipairs { { 0, HIT }, { 80, HIT }, { 100, WALL }, { 180, WALL } } do
      local rig <close> = level_arm()
      block(rig, 0, 0, { tags = { "camera_only" } })
      kit.sheet(rig, 3, 2.5)
      assert.near(case[2], kept(rig, 0, { rotation = { case[1], 70, 0 } }), 1e-4)
    end
  end)
end)

describe("a camera that is too close", function()
  it("says so on that very frame, below a fraction that is 0 by default", function()
    for _, case in ipairs { { false }, { false, 0.32 }, { true, 0.33 } } do
      local rig <close> = level_arm { set = { ["camera.too_close"] = case[2] } }
      assert.is_false(rig:step(0).too_close)
      local ball = block(rig, 0, 0)
      assert.equal(case[1], rig:step(1 / 60).too_close)
      rig:destroy_body(ball)
      assert.is_false(rig:step(1 / 60).too_close)
    end
  end)

  it("fades the subject smoothly from 0 to 1 as the eye comes near", function()
    local rig <close> = kit.trial "cam:place { 0, 1.4, 2 - frame.time }"
    local last = rig:step(0).fade
    assert.equal(0, last)
    for _, view in ipairs(select(2, rig:run(1.8, 100))) do
      assert.at_least(last, view.fade)
      assert.at_most(last + 0.05, view.fade)
      last = view.fade
    end
    assert.equal(1, last)
  end)
end)

describe("the debug view", function()
  it("shows each feeler and its hit, the thing hit, the aim line, the safe point and both eyes", function()
    local rig <close> = kit.trial "cam:place { 0, 1, 0 } cam:boom(0.6, 0, 3) cam:feel()"
    local wall = kit.sheet(rig, 3, 2)
    rig:step(0)
    assert.same({}, rig:debug_shapes())
    rig:set_debug(1)
    local view, safe = rig:step(0), { 0.14, 1, 0 }
    local function count(kind, from, body)
      local found = 0
      for _, shape in ipairs(rig:debug_shapes()) do
        local matches = shape.kind == kind and (from and vector.distance(from, shape.from) < 1e-4 or shape.body == body)
        found = found + (matches and 1 or 0)
      end
      return found
    end
    assert.equal(7 + 1, count("line", safe)) -- one more ray checks the way back to the capsule's axis
    assert.equal(7, count("sphere", nil, wall))
    assert.equal(1, count("line", { 0.6, 1, 3 }), "the aim line")
    for _, point in ipairs { safe, { 0.6, 1, 0 }, { 0.6, 1, 3 }, view.eye } do
      assert.equal(1, count("sphere", point))
    end
  end)
end)

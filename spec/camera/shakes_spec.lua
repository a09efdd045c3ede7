local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

local STEADY = "sample = function(self, t, out) out.up = 1 end, "

-- The eye is at the origin, so its y is the strength of a steady shake.
local function with_shake(fields, options)
  options = options or {}
  options.files = options.files or {}
  options.files["scripts/shakes/test.lua"] = 'local patterns = require "patterns"\n' .. kit.script("shake", fields)
  local rig = kit.trial("cam:place { 0, 0, 0 }", options)
  rig:step(0)
  return rig
end

local function start(rig, def)
  def = def or {}
  def.name = "test"
  local handle = rig:start_shake(def)
  rig:step(0)
  return handle
end

local function assert_heights(rig, steps)
  for _, step in ipairs(steps) do
    assert.near(step[2], rig:step(step[1]).eye[2], 1e-4)
  end
end

local function heights(rig, seconds)
  local list = {}
  for index, view in ipairs(select(2, rig:run(seconds, 200))) do
    list[index] = view.eye[2]
  end
  return list
end

describe("a shake", function()
  it("is a function of time onto seven channels", function()
    local expected = {
      right = { 2, 0, 0, 0, 0, 0, 50.5 },
      up = { 0, 2, 0, 0, 0, 0, 50.5 },
      back = { 0, 0, 2, 0, 0, 0, 50.5 },
      yaw = { 0, 0, 0, 2, 0, 0, 50.5 },
      pitch = { 0, 0, 0, 0, 2, 0, 50.5 },
      roll = { 0, 0, 0, 0, 0, 2, 50.5 },
      fov = { 0, 0, 0, 0, 0, 0, 52.5 },
    }
    for channel, numbers in pairs(expected) do
      local rig <close> = with_shake(("sample = function(self, t, out) out.%s = 4 * t end"):format(channel))
      start(rig)
      local view = rig:step(0.5)
      local eye, angles = view.eye, view.rotation
      assert.near_vector(numbers, { eye[1], eye[2], eye[3], angles[1], angles[2], angles[3], view.fov }, 1e-4)
      assert.same({ 0, 0 }, { view.look_yaw, view.look_pitch })
    end
  end)

  it("ramps in and out in straight lines, over 0.2 s each and inside its duration", function()
    local rig <close> = with_shake(STEADY .. "duration = 1")
    start(rig)
    assert_heights(rig, { { 0, 0 }, { 0.05, 0.25 }, { 0.15, 1 }, { 0.6, 1 }, { 0.15, 0.25 }, { 0.05, 0 }, { 9, 0 } })
  end)

  it("starts with a scale, and perhaps another duration", function()
    local rig <close> = with_shake(STEADY .. "duration = 1, blend_out = 1")
    start(rig, { scale = 3, duration = 4 })
    assert_heights(rig, { { 3, 3 }, { 0.5, 1.5 }, { 0.5, 0 } })
  end)

  it("with no duration runs until its handle stops it, at once or by ramping out", function()
    local rig <close> = with_shake(STEADY)
    local first, second = start(rig), start(rig, { scale = 2 })
    assert_heights(rig, { { 100, 3 } })
    rig:stop_shake(second, true)
    assert_heights(rig, { { 0, 1 } })
    rig:stop_shake(first, false)
    assert_heights(rig, { { 0, 1 }, { 0.05, 0.75 }, { 0.15, 0 } })
    local third = start(rig)
    rig:stop_shake(first, true)
    assert_heights(rig, { { 0.1, 0.5 } })
    rig:stop_shake(third, false)
    assert_heights(rig, { { 0, 0.5 }, { 0.2, 0 } })
  end)

  it("is stopped by a script that holds its handle", function()
    local rule = kit.rule(
      [[self.state.handle = self.state.handle or director:shake("test", { scale = 2 })
        if frame.facts.calm then director:stop_shake(self.state.handle) end]],
      "state = { handle = false }"
    )
    local rig <close> = with_shake(STEADY, { files = { ["scripts/rules/start.lua"] = rule } })
    assert_heights(rig, { { 1, 2 } })
    rig:set_fact("calm", true)
    assert_heights(rig, { { 0, 2 }, { 0.1, 1 }, { 0.1, 0 } })
  end)

  it("moves along the camera's axes, the world's or those of a given rotation", function()
    for space, eye in pairs { camera = { 0, 0, -1 }, world = { 1, 0, 0 }, rotation = { 0, 1, 0 } } do
      local rig <close> = with_shake("sample = function(self, t, out) out.right = 1 end", { yaw = 90 })
      start(rig, { space = space, rotation = { 0, 0, 90 } })
      assert.near_vector(eye, rig:step(1).eye, 1e-5)
    end
  end)

  it("turns about the camera's axes or the world's", function()
    local turned = {
      camera = vector.rotate(vector.rotate({ 0, 0, -1 }, { 30 }), { 0, -60 }),
      world = vector.rotate({ 0, 0, -1 }, { 30, -60 }),
    }
    for space, forward in pairs(turned) do
      local rig <close> = with_shake("sample = function(self, t, out) out.yaw = 30 end", { pitch = -60 })
      start(rig, { space = space })
      assert.near_vector(forward, rig:step(1).forward, 1e-5)
    end
  end)

  it("that is single restarts without a jump, and never doubles", function()
    for _, ramp in ipairs { 0, 0.2 } do
      local fields = "single = true, duration = 2, sample = function(self, t, out) out.up = math.min(t, 1) end,"
      local rig <close> = with_shake(fields .. "blend_in = " .. ramp)
      start(rig)
      for _, wait in ipairs { 1.2, 0.03, 0.5, 0.1 } do
        local before = rig:step(wait).eye[2]
        start(rig)
        assert.near(before, rig.view.eye[2], 1e-5)
      end
      assert_heights(rig, { { 0.5, 0.5 }, { 1.2, 1 }, { 0.3, 0 } })
    end
  end)

  it("comes from a pool of 32, so that starting more takes no memory", function()
    local rig <close> = with_shake(STEADY .. "duration = 1, blend_in = 0", { set = { ["camera.shake_ceiling"] = 32 } })
    local function burst()
      for _ = 1, 50 do
        start(rig)
      end
      assert_heights(rig, { { 0.5, 32 }, { 0.5, 0 } })
      return rig:memory().peak
    end
    for _ = 1, 20 do
      burst()
    end
    local peak = burst()
    for _ = 1, 40 do
      assert.at_most(1.1 * peak, burst())
    end
  end)

  it("is scaled by the master scale, down to nothing", function()
    local rig <close> = with_shake(STEADY)
    start(rig)
    rig:set_shake_scale(0.25)
    assert_heights(rig, { { 1, 0.25 } })
    rig:set_shake_scale(0)
    assert_heights(rig, { { 1, 0 } })
  end)

  for _, case in ipairs {
    { inner = 6, outer = 20, distance = 13, falloff = 1, strength = 0.5 },
    { inner = 6, outer = 20, distance = 13, falloff = 2, strength = 0.25 },
    { inner = 6, outer = 20, distance = 2, falloff = 2, strength = 1 },
    { inner = 6, outer = 20, distance = 21, falloff = 2, strength = 0 },
    { inner = 6, outer = 6, distance = 5.9, falloff = 1, strength = 1 },
    { inner = 6, outer = 3, distance = 5.9, falloff = 1, strength = 1 },
    { inner = 6, outer = 3, distance = 6.1, falloff = 1, strength = 0 },
  } do
    local name = "%s m from the camera, with inner %s, outer %s and falloff %s, is scaled by %s"
    it(name:format(case.distance, case.inner, case.outer, case.falloff, case.strength), function()
      local place = { case.distance, 0, 0 }
      local rig <close> = with_shake(STEADY, { position = place })
      start(rig, { placed = true, position = place, inner = case.inner, outer = case.outer, falloff = case.falloff })
      assert_heights(rig, { { 1, case.strength } })
    end)
  end
end)

describe("a pattern", function()
  it("of waves starts at zero phase, or at a random one that the seed repeats", function()
    local function wave(phase, seed)
      local fields = 'blend_in = 0, sample = patterns.wave { up = { amplitude = 2, frequency = 0.5, phase = "%s" } }'
      local rig <close> = with_shake(fields:format(phase), { seed = seed })
      start(rig)
      return { rig.view.eye[2], rig:step(0.5).eye[2] }
    end
    assert.near_vector({ 0, 2 }, wave("zero", 1), 1e-5)
    local random = wave("random", 1)
    assert.near(4, random[1] ^ 2 + random[2] ^ 2, 1e-4)
    assert.same(random, wave("random", 1))
    assert.are_not.same(random, wave("random", 2))
  end)

  for slip, message in pairs {
    ['phaze = "zero"'] = "the channel 'up' has no key 'phaze'",
    ['phase = "zeor"'] = 'the phase of the channel \'up\' must be "random" or "zero"',
  } do
    it("is refused with its line for " .. slip, function()
      local fields = ('sample = require("patterns").wave { up = { amplitude = 1, frequency = 1, %s } }'):format(slip)
      local files = { ["scripts/shakes/test.lua"] = kit.script("shake", fields) }
      assert.contains("scripts/shakes/test.lua:3: " .. message, kit.error(files))
    end)
  end

  it("of Perlin noise is smooth, swings both ways within its amplitude, and differs at each start", function()
    local rig <close> = with_shake [[blend_in = 0, blend_out = 0, duration = 10,
      sample = patterns.perlin { up = { amplitude = 2, frequency = 3 } }]]
    start(rig)
    local first = heights(rig, 9.9)
    for index = 2, #first do
      assert.near(first[index - 1], first[index], 0.15)
    end
    assert.near(1.5, math.max(table.unpack(first)), 0.5)
    assert.near(-1.5, math.min(table.unpack(first)), 0.5)
    rig:step(1)
    start(rig)
    assert.are_not.same(first, heights(rig, 9.9))
  end)

  it("of keys passes through them, and a sum adds its parts", function()
    local rig <close> = with_shake [[blend_in = 0, sample = patterns.sum {
      patterns.keyed { up = { { 0, 0 }, { 1, 3 }, { 2, -1 } } },
      patterns.wave { up = { amplitude = 0.5, frequency = 0.25, phase = "zero" } },
    }]]
    start(rig)
    assert_heights(rig, { { 1, 3.5 }, { 1, -1 }, { 1, -1.5 } })
  end)
end)

describe("the stock shake", function()
  local function greatest_turn(rig, seconds)
    local greatest = 0
    for _, view in ipairs(select(2, rig:run(seconds))) do
      greatest = math.max(greatest, vector.length(view.rotation))
    end
    return greatest
  end

  it("`sprint` runs while the subject both sprints and moves", function()
    local rig <close> = Rig { mode = "third_person" }
    for _, case in ipairs { { true, 0 }, { false, 6.5 }, { true, 6.5, shakes = true }, { true, 0 } } do
      rig:set_fact("sprint", case[1])
      rig.subject.velocity = { 0, 0, -case[2] }
      rig:run(0.25)
      assert.equal(case.shakes or false, greatest_turn(rig, 1) > 0.01)
    end
  end)

  it("`landing` plays at the landing place, with inner 6 and outer 20", function()
    local function felt(distance)
      local rig <close> = kit.trial "cam:place { 0, 0, 0 }"
      rig:step(0)
      rig:send_event("landed", { position = require("native.api").vector(distance, 0, 0), speed = 5 })
      return greatest_turn(rig, 1)
    end
    assert.at_least(0.1, felt(0))
    assert.near_vector({ felt(0), felt(0) / 2, 0 }, { felt(6), felt(13), felt(20) }, 1e-4)
  end)

  it("`explosion` plays on the event, and ends", function()
    local rig <close> = Rig { mode = "third_person" }
    rig:send_event("explosion", {})
    assert.at_least(0.5, greatest_turn(rig, 1.5))
    assert.equal(0, greatest_turn(rig, 0.5))
  end)
end)

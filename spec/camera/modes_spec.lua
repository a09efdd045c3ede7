-- The pivot, the offsets and the stock modes that are made of them.
local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

-- Right, up and back from the pivot.
local function boom_of(view)
  local offset = vector.sub(view.eye, view.pivot)
  return { vector.dot(offset, view.right), vector.dot(offset, view.up), -vector.dot(offset, view.forward) }
end

local function boom_at(rig, pitch)
  rig:set_look(30, pitch)
  return boom_of(rig:step(1 / 60))
end

describe("the pivot", function()
  it("is 1.70 above the feet, whatever the capsule's height", function()
    local rig <close> = Rig { position = { 4, 2, -3 } }
    for _, capsule in ipairs { {}, { height = 1.3 }, { height = 0.9, lift = 0.45 }, { height = 3 } } do
      assert.near_vector({ 4, 3.7, -3 }, rig:step(1 / 60, capsule).pivot, 1e-5)
    end
  end)

  it("sinks by 0.30 over 0.2 s of crouching, from wherever it is", function()
    local rig <close> = Rig()
    rig:step(0)
    local function hold(crouched, seconds)
      rig.subject.crouched = crouched
      local last = rig.view.pivot[2]
      assert.near(last, rig:step(0).pivot[2], 1e-5)
      for _, view in ipairs(select(2, rig:run(seconds, 200))) do
        assert.near(last, view.pivot[2], 0.02)
        last = view.pivot[2]
      end
      return last
    end
    assert.near(1.55, hold(true, 0.1), 1e-3)
    assert.near(1.625, hold(false, 0.1), 1e-3)
    assert.at_least(1.401, hold(true, 0.18))
    assert.near(1.4, hold(true, 0.02), 1e-5)
    assert.near(1.7, hold(false, 0.2), 1e-5)
  end)

  for _, mode in ipairs(kit.stock_modes(true)) do
    it("may be in a low ceiling, and `" .. mode .. "` stays under it", function()
      local rig <close> = Rig { mode = mode, pitch = -20 }
      rig:floor()
      rig:box({ 0, 1.6, 0 }, { 40, 0.5, 40 })
      rig.subject.crouched, rig.subject.height = true, 1.3
      rig:run(1, 60, function()
        assert.at_most(1.35 - 0.13, rig.view and rig.view.eye[2] or 0)
        return { look_yaw = 3 }
      end)
    end)
  end
end)

describe("an arm", function()
  for _, arm in ipairs { "feel", "retract", "slide" } do
    it("of no length sweeps nothing: " .. arm, function()
      local rig <close> = kit.trial("cam:" .. arm .. "()", { more = "guard = false" })
      local view = rig:run(0.1)
      assert.equal(0, view.sweeps)
      assert.near_vector({ 0, 1.7, 0 }, view.eye, 1e-6)
    end)

    it("keeps as far from a wall as the near plane's corner is from the eye: " .. arm, function()
      for _, lens in ipairs { { 50.5, 0.1, 16 / 9 }, { 90, 0.1, 16 / 9 }, { 50.5, 0.12, 32 / 9 } } do
        local fov, near, aspect = table.unpack(lens)
        local update = ("cam:boom(0, 0, 3) cam:lens(%s, { near = %s }) cam:%s()"):format(fov, near, arm)
        local rig <close> = kit.trial(update, { more = "guard = false" })
        kit.sheet(rig, 3, 2)
        local view = rig:step(0, { aspect = aspect })
        local reach = vector.distance(view.eye, kit.near_corners(view)[1])
        local gap = 2 - view.eye[3] - (arm == "feel" and 0.02 or 0)
        assert.at_least(reach, gap)
        assert.at_most(reach + 0.003, gap)
      end
    end)
  end
end)

describe("the offset", function()
  it("holds the pitch within 89 degrees of level, and comes straight back from there", function()
    local rig <close> = Rig { mode = "third_person" }
    assert.near(89, rig:step(0.1, { look_pitch = 500 }).rotation[2], 1e-4)
    assert.near(79, rig:step(0.1, { look_pitch = -10 }).rotation[2], 1e-4)
    assert.near(-89, rig:step(0.1, { look_pitch = -500 }).look_pitch, 1e-4)
  end)

  it("is turned by the view's rotation", function()
    local rig <close> = Rig { mode = "aim", yaw = 90, pitch = -30, position = { 1, 0, 0 } }
    assert.near_vector({ 1 + 1.5 * math.sqrt(0.75), 1.7 + 1.5 / 2, -0.6 }, rig:step(0).eye, 1e-5)
  end)

  it("passes through the keys of third_person, aim and death", function()
    local keys = {
      third_person = {
        fov = 50.5,
        up = { [-89] = 0.6, [0] = -0.1, [60] = -0.1 },
        back = { [-89] = 3.75, [-40] = 3.25, [89] = 2.5 },
      },
      aim = { fov = 43, up = { [-89] = 0, [40] = 0 }, back = { [-89] = 1.5, [40] = 1.5 } },
      death = { fov = 50.5, up = { [-89] = 0.6, [0] = -0.1 }, back = { [-89] = 6, [10] = 5, [40] = 2.5, [89] = 1.6 } },
    }
    for mode, expected in pairs(keys) do
      -- Without its framing, death is the same boom from lower down.
      local unframed = { ["death.body_radius"] = 0, ["death.max_pitch"] = 89 }
      local rig <close> = Rig { mode = mode, set = unframed }
      for axis, curve in pairs { [2] = expected.up, [3] = expected.back } do
        for pitch, metres in pairs(curve) do
          local boom = boom_at(rig, pitch)
          if mode == "death" then
            boom = vector.add(boom, vector.rotate({ 0, 1.7 - 0.48, 0 }, { 0, -pitch, 0 }))
          end
          assert.near(0.6, boom[1], 1e-5)
          -- The outer keys are at 90 degrees, one beyond where the look can go.
          assert.near(metres, boom[axis], math.abs(pitch) == 89 and 0.02 or 1e-5)
        end
      end
      assert.near(expected.fov, rig.view.fov, 1e-5)
    end
  end)

  it("follows a curve that is smooth, has no overshoot and is flat past its ends", function()
    local curve = "{ { -60, 1 }, { -50, 5 }, { 0, 5.2 }, { 30, 2 } }"
    local params = "params = { back = { default = " .. curve .. ' , over = "pitch" } }'
    local rig <close> = kit.trial("cam:boom(0, 0, self.params.back)", { more = params })
    local last, last_slope = 1, 0
    for step = -890, 890 do
      local back = boom_at(rig, step / 10)[3]
      local slope = (back - last) * 10
      assert.at_least(-1e-4, step <= 0 and slope or -slope)
      assert.near(last_slope, slope, 0.03)
      assert.at_most(5.2 + 1e-5, back)
      last, last_slope = back, slope
    end
    assert.near(1, boom_at(rig, -75)[3], 1e-5)
    assert.near(2, boom_at(rig, 50)[3], 1e-5)
  end)

  it("may be one curve of vectors", function()
    local keys = "{ { -40, mooncam.vec3(1, 2, 3) }, { 40, mooncam.vec3(0, 1, 6) } }"
    local rig <close> = kit.trial("cam:boom(mooncam.curve " .. keys .. ")")
    assert.near_vector({ 1, 2, 3 }, boom_at(rig, -40), 1e-5)
    assert.near_vector({ 0.5, 1.5, 4.5 }, boom_at(rig, 0), 1e-5)
  end)

  it("has no lag in third_person, and is not moved by turning the character", function()
    local rig <close> = Rig { mode = "third_person" }
    local still = boom_of(rig:step(0))
    rig.subject.velocity = { 6, 1, -2 }
    rig:run(1, 60, function(time)
      assert.near_vector(still, boom_of(rig.view), 1e-5)
      assert.near_angle(rig.view.look_yaw, rig.view.rotation[1], 1e-4)
      return { look_yaw = 2, rotation = { 700 * time, 0, 0 } }
    end)
    assert.near(120, rig.view.look_yaw, 1e-3)
  end)
end)

describe("the stock rules", function()
  it("put death over aim, and aim over the default", function()
    local rig <close> = Rig { mode = "spring_arm" }
    assert.equal("spring_arm", rig:step(0).mode)
    rig:set_fact("aim", true)
    assert.equal("aim", rig:step(0).mode)
    rig:set_fact("dead", true)
    assert.equal("death", rig:step(0).mode)
    rig:set_fact("dead", false)
    assert.equal("aim", rig:step(0).mode)
  end)

  it("blend in third_person over 0.5 s, aim over 0.22 s and death over 4 s, and tell the host how far", function()
    for mode, time in pairs { third_person = 0.5, aim = 0.22, death = 4 } do
      local rig <close> = Rig { mode = "spring_arm" }
      rig:step(0)
      rig:request_mode { mode = mode }
      rig:step(0)
      rig:step(time / 4)
      assert.near(0.68359, rig:mode_share(mode), 1e-5)
      rig:step(time * 3 / 4)
      assert.equal(1, rig:mode_share(mode))
    end
  end)

  it("cut on a respawn", function()
    local take = { duration = 3, { t = 0.5, press = "die" }, { t = 2, press = "respawn" } }
    local frames = support.trace(take, { "--fps", 10 })
    assert.same({ "death", false }, { frames[20].mode, frames[20].cut })
    assert.same({ frames[1].mode, true, false }, { frames[21].mode, frames[21].cut, frames[22].cut })
    assert.near_vector(frames[1].eye, frames[21].eye, 1e-4)
  end)
end)

local Rig = require "support.rig"
local kit = require "mods.kit"
local native = require "native.montage"
local support = require "support"

local vector = support.vector
local PATH = "scripts/montages/move.lua"
local X, Y, Z = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }
local HIPS, CHEST, ARM, HAND, LEG, OTHER_ARM = 1, 2, 3, 4, 5, 6
local SHARP = "blend_in = 0, blend_out = 0, "

-- Parents count from 0, as in C.
local SKELETON = {
  { name = "hips", parent = -1, position = { 0, 1, 0 } },
  { name = "chest", parent = 0, position = { 0, 0.5, 0 } },
  { name = "right_arm", parent = 1, position = { 0.2, 0, 0 } },
  { parent = 2, position = { 0, -0.5, 0 } },
  { name = "leg", parent = 0, position = { 0, -0.1, 0 } },
  { name = "left_arm", parent = 1, position = { -0.2, 0, 0 } },
}

local function about(axis, degrees)
  local sine = math.sin(math.rad(degrees) / 2)
  return { axis[1] * sine, axis[2] * sine, axis[3] * sine, math.cos(math.rad(degrees) / 2) }
end

local function multiply(a, b)
  local axis = vector.add(vector.add(vector.scale(b, a[4]), vector.scale(a, b[4])), vector.cross(a, b))
  return { axis[1], axis[2], axis[3], a[4] * b[4] - vector.dot(a, b) }
end

local function inverse(q)
  return { -q[1], -q[2], -q[3], q[4] }
end

local function turn(q, point)
  return { table.unpack(multiply(multiply(q, { point[1], point[2], point[3], 0 }), inverse(q)), 1, 3) }
end

local function assert_turned(expected, transform)
  local difference = multiply(inverse(expected), transform.rotation)
  assert.near(0, vector.length(difference), 1e-4, support.to_lua(transform.rotation))
end

-- A joint's transform in the body's frame.
local function placed(pose, index, skeleton)
  local parent = (skeleton or SKELETON)[index].parent + 1
  if parent == 0 then
    return pose[index]
  end
  local above = placed(pose, parent, skeleton)
  return {
    position = vector.add(above.position, turn(above.rotation, pose[index].position)),
    rotation = multiply(above.rotation, pose[index].rotation),
  }
end

local function rig_of(fields, options)
  options = options or {}
  options.files = { [PATH] = kit.script("montage", fields) }
  return Rig(options)
end

local function blend(rig, playback, pose, skeleton)
  playback.montage = playback.montage or "move"
  return assert(native.blend_montage(rig.runtime, playback, skeleton or SKELETON, pose))
end

local function chest_yaw(rig, time, weight)
  local rotation = blend(rig, { time = time, weight = weight })[CHEST].rotation
  return math.deg(2 * math.atan(rotation[2], rotation[4]))
end

describe("a montage", function()
  it("passes through its keys without overshooting them, and holds before the first and after the last", function()
    local rig <close> = rig_of(SHARP .. [[keys = {
      { 0.5, chest = { yaw = 10 } }, { 1, chest = { yaw = 50 } }, { 1.2, leg = {} }, { 3, chest = { yaw = 52 } },
    }]])
    for time, yaw in pairs { [0] = 10, [0.5] = 10, [1] = 50, [3] = 52, [9] = 52 } do
      assert.near(yaw, chest_yaw(rig, time), 1e-3)
    end
    for step = 1, 60 do
      assert.at_least(chest_yaw(rig, (step - 1) / 20) - 1e-4, chest_yaw(rig, step / 20))
    end
    assert.equal(3, native.get_montage(rig.runtime, "move").duration)
  end)

  it("swings a hanging arm forward by pitch and to the right by roll, and moves a joint from its rest", function()
    local rig <close> = rig_of(SHARP .. [[keys = {
      { 0, right_arm = { pitch = 90 }, hips = {} },
      { 1, right_arm = { roll = 90 }, hips = {} },
      { 2, right_arm = { pitch = 90, yaw = 90 }, hips = { right = 1, up = -0.5, ahead = 2 } },
    }]])
    assert.near_vector({ 0.2, 1.5, -0.5 }, placed(blend(rig, { time = 0 }), HAND).position, 1e-5)
    assert.near_vector({ 0.7, 1.5, 0 }, placed(blend(rig, { time = 1 }), HAND).position, 1e-5)
    assert.near_vector({ 0.7, 1, -2 }, placed(blend(rig, { time = 2 }), HAND).position, 1e-5)
  end)

  it("blends in and out inside its duration, under the playback's weight", function()
    local rig <close> = rig_of "duration = 2, blend_in = 0.4, blend_out = 1, keys = { { 0, chest = { yaw = 80 } } }"
    for time, yaw in pairs { [-1] = 0, [0] = 0, [0.2] = 40, [0.4] = 80, [1] = 80, [1.5] = 40, [2] = 0, [5] = 0 } do
      assert.near(yaw, chest_yaw(rig, time), 0.01, tostring(time))
    end
    assert.near(20, chest_yaw(rig, 0.7, 0.25), 0.01)
  end)

  for name, keys in pairs {
    ["that ends before its duration"] = "{ 0.5, chest = { yaw = 40 } }, { 1.5, chest = { yaw = -40 } }",
    ["that repeats its first key"] = [[{ 0, chest = {} }, { 0.5, chest = { yaw = 40 } }, { 1.5, chest = { yaw = -40 } },
      { 2, chest = {} }]],
  } do
    it(name .. " loops with no jump or halt at the seam", function()
      local rig <close> = rig_of("loop = true, duration = 2, keys = { " .. keys .. " }")
      assert.near(40, chest_yaw(rig, 6.5), 0.01)
      assert.near(-40, chest_yaw(rig, -0.5), 0.01)
      local before, after = chest_yaw(rig, 1.99), chest_yaw(rig, 2.01)
      assert.near(-before, after, 0.01)
      assert.at_least(0.5, after)
    end)
  end

  it("on the upper-body slot leaves the hips and legs as they were", function()
    local rig <close> = rig_of(SHARP .. [[keys = {
      { 0, hips = { yaw = 30, up = 1 }, leg = { pitch = 30 }, chest = { yaw = 30 }, right_arm = { pitch = 30 } },
    }]])
    local walking = { { rotation = about(Y, 10) }, [LEG] = { rotation = about(X, -20) } }
    local pose = blend(rig, { slot_joint = CHEST - 1 }, walking)
    assert_turned(about(Y, 10), pose[HIPS])
    assert.same({ 0, 1, 0 }, pose[HIPS].position)
    assert_turned(about(X, -20), pose[LEG])
    assert_turned(about(Y, 30), pose[CHEST])
    assert_turned(about(X, 30), pose[ARM])
  end)

  it("sways with the hips in the joint's space, and holds steady in the body's", function()
    local rig <close> = rig_of(SHARP .. "keys = { { 0, chest = { yaw = 30 } } }")
    local swaying = { { rotation = about(Y, -50) }, [ARM] = { rotation = about(X, 70) } }
    local function played(space, weight)
      return blend(rig, { slot_joint = CHEST - 1, space = space, weight = weight }, swaying)
    end
    assert_turned(about(Y, -20), placed(played "joint", CHEST))
    assert_turned(about(Y, 30), placed(played "body", CHEST))
    assert_turned(about(Y, -10), placed(played("body", 0.5), CHEST))
    assert_turned(about(X, 70), played("body")[ARM])
  end)

  it("that is additive adds to the pose, about the parent's axes or the body's", function()
    local rig <close> = rig_of(SHARP .. "additive = true, keys = { { 0, chest = { roll = 40, up = 0.2 } } }")
    local turned = { { rotation = about(Y, 90) }, { rotation = about(Z, 5), position = { 0, 0.6, 0 } } }
    local pose = blend(rig, { weight = 0.5 }, turned)
    assert_turned(about(Z, 25), pose[CHEST])
    assert.near_vector({ 0, 0.7, 0 }, pose[CHEST].position, 1e-5)
    local before = multiply(about(Y, 90), about(Z, 5))
    assert_turned(multiply(about(Z, 40), before), placed(blend(rig, { space = "body" }, turned), CHEST))
  end)

  it("weighs each joint by the nearest entry of its mask above it", function()
    local rig <close> = rig_of(SHARP .. [[mask = { chest = 0.5, left_arm = 1 }, keys = {
      { 0, leg = { yaw = 60 }, chest = { yaw = 60 }, right_arm = { yaw = 60 }, left_arm = { yaw = 60 } },
    }]])
    local pose = blend(rig, {})
    for joint, yaw in pairs { [LEG] = 0, [CHEST] = 30, [ARM] = 30, [OTHER_ARM] = 60 } do
      assert_turned(about(Y, yaw), pose[joint])
    end
  end)

  it("that mirrors another changes over its joints, its mask and its root, and leaves the other alone", function()
    local rig <close> = rig_of(SHARP .. [[mask = { right_arm = 1 }, keys = {
      { 0, root = {}, right_arm = { yaw = 10, pitch = 20, roll = 30 } }, { 1, root = { right = 1, up = 2, yaw = 45 } },
    }]])
    rig:add_mod(support.file("other.lua", kit.script("montage", 'extends = "move", mirror = true')))
    local own, other = blend(rig, {})[ARM].rotation, blend(rig, { montage = "other" })
    assert_turned(multiply(multiply(about(Y, 10), about(X, 20)), about(Z, 30)), { rotation = own })
    assert_turned({ own[1], -own[2], -own[3], own[4] }, other[OTHER_ARM])
    assert_turned(about(Y, 0), other[ARM])
    assert.same({ offset = { -1, 2, 0 }, yaw = -45 }, native.sample_root(rig.runtime, "other", 1))
  end)

  it("moves its root from where it starts, and turns it further than half round", function()
    local rig <close> = rig_of "keys = { { 0, root = { up = 1 } }, { 2, root = { up = 2, ahead = 3, yaw = 270 } } }"
    assert.same({ offset = { 0, 0, 0 }, yaw = 0 }, native.sample_root(rig.runtime, "move", -1))
    assert.near_vector({ 0, 0.5, -1.5 }, native.sample_root(rig.runtime, "move", 1).offset, 1e-5)
    assert.same({ offset = { 0, 1, -3 }, yaw = 270 }, native.sample_root(rig.runtime, "move", 7))
  end)

  it("puts the joints in the same places on a skeleton with other axes, handedness, unit and joint frames", function()
    local fields = SHARP .. [[keys = { { 0, root = {} }, { 1, root = { right = 1, up = 2, ahead = 3 },
      hips = { yaw = 20, up = -0.2 }, chest = { pitch = -30, roll = 10, ahead = 0.1 },
      right_arm = { yaw = 15, pitch = 70, roll = 40 },
    } }]]
    local axes = { right = Y, up = Z, forward = X, units_per_metre = 100 }
    local function to_host(point)
      return { -100 * point[3], 100 * point[1], 100 * point[2] }
    end
    local own <close> = rig_of(fields)
    local host <close> = rig_of(fields, { runtime = { axes = axes } })
    local random, frames, skeleton = support.random(3), { [0] = about(X, 0) }, {}
    for index, joint in ipairs(SKELETON) do
      frames[index] = multiply(about(X, random(0, 360)), about(Y, random(0, 360)))
      local back = inverse(frames[joint.parent + 1])
      skeleton[index] = {
        name = joint.name,
        parent = joint.parent,
        position = turn(back, to_host(joint.position)),
        rotation = multiply(back, frames[index]),
      }
    end
    for _, space in ipairs { "joint", "body" } do
      local playback = { time = 1, weight = 0.7, space = space }
      local expected = blend(own, playback, blend(own, { time = 0.5 }))
      local pose = blend(host, playback, blend(host, { time = 0.5 }, nil, skeleton), skeleton)
      for joint = 1, #SKELETON do
        assert.near_vector(to_host(placed(expected, joint).position), placed(pose, joint, skeleton).position, 0.01)
      end
    end
    assert.near_vector({ 300, 100, 200 }, native.sample_root(host.runtime, "move", 1).offset, 1e-3)
  end)

  it("refuses a bad skeleton, pose or playback, and says which", function()
    local rig <close> = rig_of "keys = { { 0, chest = {} } }"
    local function refusal(playback, skeleton, pose)
      playback.montage = playback.montage or "move"
      return (select(2, native.blend_montage(rig.runtime, playback, skeleton or SKELETON, pose)))
    end
    assert.contains("there is no montage 'mvoe' (did you mean 'move'?)", refusal { montage = "mvoe" })
    assert.contains("weight", refusal { weight = 0 / 0 })
    assert.contains("time", refusal { time = math.huge })
    assert.contains("slot_joint", refusal { slot_joint = #SKELETON })
    assert.contains("joint 1 must have an earlier joint", refusal({}, { { parent = -1 }, { parent = 1 } }))
    assert.contains("at rest", refusal({}, { { parent = -1, rotation = { 0, 0, 0, 0 } } }))
    assert.contains("joint 1", refusal({}, nil, { {}, { position = { 0 / 0, 0, 0 } } }))
  end)

  for _, case in ipairs {
    { "{ 1, chest = { yow = 1 } } },", "'keys[2].chest' has no key 'yow' (did you mean 'yaw'?)" },
    { "{ 1, chest = 30 } },", "'keys[2].chest' must be a table" },
    { "{ chest = {} } },", "'keys[2]' must be a time and then joints by name" },
    { "{ 0.5, chest = {} } },", "'keys[2]' must come later than the key before it" },
    { "{ 1, root = { pitch = 5 } } },", "'keys[2].root' can turn by yaw alone" },
    { "}, duration = 0.2,", "'duration' is 0.2, which ends before the last key, at 0.5" },
    { "}, mask = { chest = 2 },", "'mask.chest' must be from 0 to 1" },
    { "}, aditive = true,", "has no key 'aditive' (did you mean 'additive'?)" },
  } do
    it("saved with " .. case[1] .. " has its line named, and the last good version plays on", function()
      local rig <close> = rig_of(SHARP .. "keys = { { 0, chest = { yaw = 10 } } }")
      local function save(fields)
        support.write(rig.mod .. "/" .. PATH, kit.script("montage", SHARP .. fields))
        rig:reload_mod "example"
      end
      save("keys = {\n{ 0.5, chest = { yaw = 20 } },\n" .. case[1])
      assert.near(10, chest_yaw(rig, 0), 1e-3)
      local log = rig:log()
      assert.contains(PATH .. ":4: ", log)
      assert.contains(case[2], log)
      save "keys = { { 0, chest = { yaw = 30 } } }"
      assert.near(30, chest_yaw(rig, 0), 1e-3)
    end)
  end

  it("with no keys does not load", function()
    local rig <close> = rig_of "duration = 1"
    assert.contains("the montage 'move' does not load", select(2, native.get_montage(rig.runtime, "move")))
    assert.contains("needs `keys", rig:log())
  end)
end)

describe("the stock walk", function()
  it("has a second half that mirrors its first", function()
    local rig <close> = Rig()
    for _, time in ipairs { 0, 0.1, 0.33 } do
      local right = blend(rig, { montage = "figure_walk", time = time })[ARM].rotation
      local pose = blend(rig, { montage = "figure_walk", time = time + 0.5 })
      assert_turned({ right[1], -right[2], -right[3], right[4] }, pose[OTHER_ARM])
      assert.at_least(0.02, math.abs(right[1]))
    end
  end)
end)

describe("a montage that names a clip", function()
  it("gives the host that name and its mask, mirrored with it, and says whether the clip sets its length", function()
    local define = 'return require("mooncam").montage '
    local rig <close> = Rig {
      files = {
        ["scripts/montages/wave.lua"] = define .. '{ clip = "Wave", mask = { left_arm = 0.5 } }',
        ["scripts/montages/other.lua"] = define .. '{ extends = "wave", mirror = true, duration = 2 }',
      },
    }
    local wave, other = native.get_montage(rig.runtime, "wave"), native.get_montage(rig.runtime, "other")
    assert.same({ "Wave", { left_arm = 0.5 }, true }, { wave.clip, wave.mask, wave.timed_by_clip })
    assert.same({ "Wave", { right_arm = 0.5 }, false }, { other.clip, other.mask, other.timed_by_clip })
    assert.is_nil(native.get_montage(rig.runtime, "vault").clip)
  end)
end)

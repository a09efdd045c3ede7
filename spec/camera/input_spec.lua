-- Raw mouse and stick input, the pitch limits and the wheel.
local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

local function look_of(view)
  return { view.look_yaw, view.look_pitch }
end

local function assert_look(yaw, pitch, view)
  assert.near(yaw, view.look_yaw, 1e-3)
  assert.near(pitch, view.look_pitch, 1e-3)
end

local function hold(rig, seconds, fps, fields)
  return (rig:run(seconds, fps, function()
    return fields
  end))
end

local function rule(when, body)
  local text = 'return require "mooncam".rule { when = %s, update = function(self, director) %s end }'
  return { ["scripts/rules/own.lua"] = text:format(when, body) }
end

describe("the mouse", function()
  it("turns follow by 0.12 degrees a count, in the same frame", function()
    local rig <close> = Rig { mode = "follow" }
    assert_look(-12, 6, rig:step(0, { mouse_right = 100, mouse_up = 50 }))
    assert_look(-24, 0, rig:step(1 / 60, { mouse_right = 100, mouse_up = -50 }))
    assert.near(-24, rig.view.rotation[1], 1e-3)
  end)

  it("is scaled and inverted by the settings, while degrees beside it pass untouched", function()
    local set = { ["input.sensitivity"] = 0.5, ["input.invert_y"] = true }
    local rig <close> = Rig { mode = "follow", set = set }
    assert_look(-5 + 30, -5 + 20, rig:step(0, { mouse_right = 10, mouse_up = 10, look_yaw = 30, look_pitch = 20 }))
    rig:set_param("input.invert_x", true)
    assert_look(30, 15, rig:step(0, { mouse_right = 10 }))
  end)

  it("keeps its speed on screen through a narrow lens, and is no faster through a wide one", function()
    local narrower = math.tan(math.rad(20 / 2)) / math.tan(math.rad(50.5 / 2))
    for _, case in ipairs { { 20, 1, narrower }, { 20, 0.5, math.sqrt(narrower) }, { 20, 0, 1 }, { 90, 1, 1 } } do
      local set = { ["third_person.fov"] = case[1], ["input.fov_scaling"] = case[2] }
      local rig <close> = Rig { mode = "third_person", set = set }
      rig:step(0)
      assert_look(12 * case[3], 0, rig:step(0.1, { mouse_right = -100 }))
      assert_look(12 * case[3] + 10, 0, rig:step(0.1, { look_yaw = 10 }))
    end
  end)

  it("is slowed by a rule for as long as its mode shows", function()
    local files = rule('{ mode = "odyssey" }', 'director:adjust("input.sensitivity", { mul = 0.5 })')
    local rig <close> = Rig { files = files }
    for _, case in ipairs { { "odyssey", 6 }, { "third_person", 18 } } do
      rig:set_default_mode(case[1])
      rig:run(1)
      assert_look(case[2], 0, rig:step(0.1, { mouse_right = -100 }))
    end
  end)
end)

describe("the look stick", function()
  it("has a round dead zone, and a curve from its edge to full speed", function()
    -- A push of 0.59 is half way from the dead zone to the edge.
    for _, case in ipairs { { 0.12, 0.12, 0, 0 }, { 0.59, 0, -50, 0 }, { 0, -0.59, 0, -35 }, { -3, 4, 120, 112 } } do
      local rig <close> = Rig { mode = "follow" }
      assert_look(case[3] / 2, case[4] / 2, hold(rig, 0.5, 60, { stick_right = case[1], stick_up = case[2] }))
    end
  end)

  it("accelerates at its edge alike at any frame rate, and starts again once let go", function()
    local set = { ["input.stick_yaw_speed"] = 40, ["input.acceleration"] = 2, ["input.acceleration_time"] = 0.35 }
    local turn = 40 * (1 + 2 * (1 - 0.35 / 2))
    for _, fps in ipairs { 5, 30, 144, 240 } do
      local rig <close> = Rig { mode = "third_person", set = set }
      assert_look(turn, 0, hold(rig, 1, fps, { stick_right = -1 }))
      rig:step(1 / fps)
      assert_look(0, 0, hold(rig, 1, fps, { stick_right = 1 }))
    end
  end)

  it("goes by real time", function()
    local rig <close> = Rig { mode = "follow" }
    assert_look(20, 0, rig:step(0, { real_dt = 0.1, stick_right = -1 }))
  end)
end)

describe("mcam_resolve_look", function()
  it("gives the degrees that an update would have turned, and takes the raw input out", function()
    local options = { mode = "aim", set = { ["input.acceleration"] = 1, ["input.max_pitch"] = 40 } }
    local direct <close> = Rig(options)
    local early <close> = Rig(options)
    local pitch = 0
    for index = 1, 60 do
      local raw = { dt = 1 / 60, mouse_right = index, mouse_up = 2, stick_right = 0.6, stick_up = 0.8 }
      local frame = early:resolve_look(raw)
      assert.same({ 0, 0, 0, 0 }, { frame.mouse_right, frame.mouse_up, frame.stick_right, frame.stick_up })
      local degrees = { look_yaw = frame.look_yaw, look_pitch = frame.look_pitch }
      assert.same(look_of(direct:step(1 / 60, raw)), look_of(early:step(1 / 60, degrees)))
      pitch = pitch + frame.look_pitch
    end
    assert.near(40, pitch, 1e-6)
  end)

  it("refuses input that is not finite, as an update does, and changes nothing", function()
    local rig <close> = Rig { mode = "follow" }
    local before = rig:step(0)
    for _, field in ipairs { "mouse_right", "mouse_up", "stick_right", "stick_up", "wheel" } do
      for _, bad in ipairs { 0 / 0, math.huge, -math.huge } do
        for _, call in ipairs { "resolve_look", "update_camera" } do
          local result, message = rig.runtime[call](rig.runtime, rig.camera, { look_yaw = 5, [field] = bad })
          assert.is_nil(result)
          assert.contains("input must be finite", message)
        end
      end
    end
    assert.same(before.eye, rig:step(0).eye)
  end)
end)

describe("the pitch limits", function()
  local LIMITS = { ["input.min_pitch"] = -30, ["input.max_pitch"] = 45 }

  it("hold degrees, raw input and a look that is set, which come straight back from there", function()
    local rig <close> = Rig { mode = "follow", pitch = 80, set = LIMITS }
    assert_look(0, 35, rig:step(0, { look_pitch = -10 }))
    assert_look(0, -30, rig:step(0.1, { mouse_up = -5000 }))
    assert_look(0, -18, rig:step(0.1, { mouse_up = 100 }))
    assert_look(0, 45, rig:step(0.1, { look_pitch = 500 }))
    rig:set_look(0, -70)
    assert_look(0, -30, rig:step(0.1))
  end)

  it("are narrowed by a rule in the frame that it asks", function()
    local files = rule('{ fact = "low" }', 'director:adjust("input.max_pitch", { add = -69 })')
    local rig <close> = Rig { pitch = 60, files = files }
    assert_look(0, 60, rig:step(0))
    rig:set_fact("low", true)
    assert_look(0, 20, rig:step(0.1))
    assert_look(0, 20, rig:step(0.1, { look_pitch = 30 }))
  end)

  it("hold what a script steers, as far out as a rule has put them", function()
    local body = 'director:adjust("input.max_pitch", { add = 25 }) director:nudge(0, 10)'
    local rig <close> = Rig { files = rule("nil", body), set = LIMITS }
    assert_look(0, 70, rig:run(0.5))
  end)
end)

describe("the wheel", function()
  local function behind(view)
    return vector.dot(vector.sub(view.pivot, view.eye), view.forward)
  end

  local function zoomed(options, notches)
    local rig <close> = Rig(options)
    local before = rig:run(0.1)
    rig:step(0, { wheel = notches })
    return before, (rig:run(3))
  end

  for _, mode in ipairs { "follow", "third_person", "spring_arm", "odyssey", "orbit", "chase" } do
    it("changes the distance of " .. mode .. " by 12% a notch", function()
      for _, notches in ipairs { 3, -2.5 } do
        local before, after = zoomed({ mode = mode }, notches)
        assert.near(1.12 ^ -notches, behind(after) / behind(before), 2e-3)
      end
    end)
  end

  it("leaves aim and first_person as they are", function()
    for _, mode in ipairs { "aim", "first_person" } do
      local before, after = zoomed({ mode = mode }, -5)
      assert.near_vector(before.eye, after.eye, 1e-5)
    end
  end)

  it("widens an orthographic view", function()
    local before, after = zoomed({ mode = "top_down", set = { ["top_down.orthographic"] = true } }, -2)
    assert.near(1.12 ^ 2, after.orthographic / before.orthographic, 1e-4)
  end)

  it("reaches a user's boom within its limits: all of it inward, and its length outward", function()
    local function eye(body, notches)
      local text = 'return require "mooncam".mode { update = function(self, cam) ' .. body .. " end }"
      local _, after = zoomed({ mode = "own", files = { ["modes/own.lua"] = text } }, notches)
      return vector.sub(after.eye, after.pivot)
    end
    assert.near_vector({ 0.4, 0.8, 1.6 }, eye("cam:boom(1, 2, 4)", 100), 1e-4)
    assert.near_vector({ 1, 2, 10 }, eye("cam:boom(1, 2, 4)", -100), 1e-4)
    assert.near_vector({ 1, 2, 4 }, eye("cam:zoom(1) cam:boom(1, 2, 4)", 100), 1e-4)
    assert.near_vector({ 1, 2, -1 }, eye("cam:boom(1, 2, -1)", 100), 1e-4)
  end)

  it("comes straight back from a limit", function()
    local rig <close> = Rig { mode = "spring_arm", set = { ["input.max_zoom"] = 2 } }
    rig:step(0, { wheel = -50 })
    rig:step(0, { wheel = 1 })
    assert.near(6 / 1.12, behind(rig:run(2)), 1e-4)
  end)

  it("starts from rest, goes by real time, and is the same at any frame rate", function()
    for _, fps in ipairs { 10, 60, 240 } do
      local rig <close> = Rig { mode = "spring_arm" }
      rig:step(0)
      assert.near(3, behind(rig:step(1 / fps, { wheel = 4 })), 1e-5)
      local _, views = rig:run(0.2, fps, function(_, dt)
        return { dt = 0, real_dt = dt }
      end)
      -- A critically damped spring at 16/s.
      local done = 1 - (1 + 16 * 0.2) * math.exp(-16 * 0.2)
      assert.near(3 * 1.12 ^ (-4 * done), behind(rig.view), 1e-4)
      assert.at_most(8 / fps, kit.longest_step(views))
    end
  end)

  it("is played from a take, and lasts through a respawn", function()
    local take = { duration = 3, { t = 0.5, wheel = -1 }, { t = 0.5, wheel = -1 }, { t = 2.5, press = "respawn" } }
    local frames = support.trace(take, { "--mode", "spring_arm", "--fps", 10 })
    for frame, distance in pairs { [5] = 3, [24] = 3 * 1.12 ^ 2, [26] = 3 * 1.12 ^ 2 } do
      assert.near(distance, frames[frame].eye[3], 1e-3)
    end
    local result = support.mooncam { "run", support.take { duration = 1, { t = 0, wheel = "in" } } }
    assert.equal(2, result.status)
    assert.contains(":2: 'wheel' must be a number", result.stderr)
  end)
end)

describe("a capture of raw input", function()
  it("replays to the same views under other settings, with the zoom from before it began", function()
    local path = support.file "raw.jsonl"
    local set = { ["input.sensitivity"] = 0.3, ["input.invert_y"] = true, ["input.acceleration"] = 1 }
    local rig <close> = Rig { mode = "third_person", set = set }
    rig:floor()
    rig:step(0, { wheel = 2 })
    rig:run(2)
    assert(rig.runtime:capture(rig.camera, path))
    local _, views = rig:run(1, 60, function(time)
      return { mouse_right = 7, mouse_up = 1, stick_right = -1, wheel = math.abs(time - 2.5) < 0.02 and -1.5 or 0 }
    end)
    assert(rig.runtime:capture(rig.camera))
    local frames = support.trace(path)
    assert.equal(#views, #frames)
    for index, view in ipairs(views) do
      assert.near_vector(view.eye, frames[index].eye, 1e-4)
    end
  end)
end)

-- Each metric against a value worked by hand. The camera is a puppet that the take's facts move, with no guard, and the
-- subject stands at the origin. A take is 6 s at 10 fps: 61 frames, numbered from 0.
local support = require "support"

local PUPPET = [[
return require("mooncam").mode {
  guard = false,
  update = function(self, cam, frame)
    local facts = frame.facts
    cam:place(facts.eye)
    cam:turn(facts.yaw or 0, facts.pitch or 0, facts.roll or 0)
    cam:lens(90)
    if facts.cut then cam:cut() end
  end,
}]]

local FLOOR = { box = { 40, 1, 40 }, at = { 0, -0.5, 0 } }
local HOME = { 0, 1.7, 3 }

-- `moves` holds facts by frame.
local function take_of(moves, ...)
  local take = { duration = 6, level = { spawn = { at = { 0, 0, 0 } }, solids = { FLOOR, ... } } }
  take[1] = { t = 0, look = { 0, 0 }, facts = { eye = HOME } }
  for frame = 0, 60 do
    take[#take + 1] = moves[frame] and { t = frame / 10, facts = moves[frame] }
  end
  return support.take(take)
end

local function score(...)
  local puppet = support.file("puppet.lua", PUPPET)
  local result = support.mooncam { "score", "--json", "--fps", 10, "--mod", puppet, "--mode", "puppet", ... }
  assert.equal(0, result.status, result.stderr)
  return support.from_json(result.stdout)
end

-- The worst moments as text, such as "pop 3 2.2": the kind, the time and the size.
local function moments(...)
  local list = {}
  for index, moment in ipairs(score("--worst", 99, ...).worst) do
    list[index] = ("%s %.3g %.3g"):format(moment.trouble, moment.t, moment.size)
  end
  return list
end

-- From z = 1.9 to 2.1.
local function wall(height, tags)
  return { box = { 10, height, 0.2 }, at = { 0, height / 2, 2 }, tags = tags }
end

describe("a score", function()
  it("is zero in every metric but the distance and the feet for a still camera in the open", function()
    assert.same({
      clipped = 0,
      tunnels = 0,
      pops_per_min = 0,
      worst_pop_m = 0,
      lurches_per_min = 0,
      hidden_pct = 0,
      longest_hidden_s = 0,
      offscreen_pct = 0,
      pumping = 0,
      mean_distance = 3,
      sweeps_per_frame = 0,
      arm_pops_per_min = 0,
      roughness = 0,
      jolts_per_min = 0,
      stutter_pct = 0,
      lost_pct = 0,
      tilted_pct = 0,
      feet_pct = 100,
    }, score(take_of {}))
  end)

  it("counts a run of fast frames as one pop, and a pop as a lurch too", function()
    local metrics = score(take_of {
      [11] = { eye = { 0, 1.7, 5 } }, -- 20 m/s
      [12] = { eye = { 0, 1.7, 6.5 } }, -- 15 m/s
      [30] = { eye = { 0, 1.7, 7.3 } }, -- 8 m/s
      [40] = { eye = { 0, 1.7, 7.8 } }, -- 5 m/s
    })
    assert.equal(10, metrics.pops_per_min)
    assert.equal(20, metrics.lurches_per_min)
    assert.near(3.5, metrics.worst_pop_m, 1e-5)
    assert.near(4.8 / 6, metrics.pumping, 1e-5)
    assert.near((11 * 3 + 5 + 18 * 6.5 + 10 * 7.3 + 21 * 7.8) / 61, metrics.mean_distance, 1e-5)
  end)

  it("sees no movement in a camera that only follows the subject and the look", function()
    local take = support.take {
      duration = 3,
      { t = 0, at = { 0, 20, 0 }, look = { 0, -30 } },
      { t = 3, at = { 60, 20, 0 }, look = { 170, 40 } },
    }
    local result = support.mooncam { "score", take, "--json", "--mode", "aim" }
    local metrics = support.from_json(result.stdout)
    assert.near(0, metrics.pumping, 1e-3)
    assert.near(0, metrics.roughness, 0.05)
    assert.near(math.sqrt(0.6 ^ 2 + 1.5 ^ 2), metrics.mean_distance, 1e-5)
    assert.at_least(3, metrics.sweeps_per_frame)
  end)

  it("counts frames in which the near plane or only a corner of it touches a wall", function()
    -- At 90 degrees and 16:9 the near rectangle is 0.1 ahead, 0.178 to each side and 0.1 up.
    local metrics = score(take_of({
      [10] = { eye = { 0, 1.7, 2.21 } },
      [20] = { eye = { 0, 1.7, 2.19 } }, -- clipped
      [23] = { eye = { 0, 1.7, 2.28 }, yaw = 90 },
      [30] = { eye = { 0, 1.7, 2.27 } }, -- clipped
      [34] = { roll = 90 },
      [40] = { eye = { 0, 1.7, 2.11 }, yaw = 180, roll = 0 },
    }, wall(3)))
    assert.equal(3 + 4, metrics.clipped)
  end)

  it("counts a thing that is wholly inside the pyramid", function()
    assert.equal(61, score(take_of({}, { box = { 0.01, 0.01, 0.01 }, at = { 0, 1.7, 2.95 } })).clipped)
  end)

  it("counts a step through a wall as a tunnel only when it ends out of the chest's sight", function()
    local inside, outside = { eye = { 0, 1.7, 1.5 } }, { eye = HOME }
    assert.equal(2, score(take_of({ [5] = inside, [10] = outside, [20] = inside, [30] = outside }, wall(3))).tunnels)
  end)

  it("counts a moving wall that passes over a still eye as a tunnel", function()
    local mover = { box = { 10, 3, 0.02 }, at = { 0, 1.5, 4 }, travel = { by = { 0, 0, -2 }, time = 0.3, wait = 4 } }
    assert.equal(1, score(take_of({}, mover)).tunnels)
  end)

  it("holds a cut against neither tunnels, pops nor lurches", function()
    local moves = { [0] = { eye = { 0, 1.7, 1 } }, [10] = { eye = HOME, cut = true }, [11] = { cut = false } }
    local metrics = score(take_of(moves, wall(3)))
    assert.same({ 0, 0, 0, 0 }, { metrics.tunnels, metrics.pops_per_min, metrics.lurches_per_min, metrics.pumping })
  end)

  it("calls the subject hidden only when head, chest and hips all are", function()
    -- The line from 1.7 to the head passes over a wall of 1.6, and that from 1.0 does not.
    local low, high = { eye = { 0, 1, 3 } }, { eye = HOME }
    local metrics = score(take_of({ [10] = low, [15] = high, [30] = low, [42] = high }, wall(1.6)))
    assert.near(100 * (5 + 12) / 61, metrics.hidden_pct, 1e-5)
    assert.near(1.2, metrics.longest_hidden_s, 1e-5)
  end)

  it("is not troubled by what the camera may pass through", function()
    for _, tag in ipairs { "ignore_camera", "camera_only" } do
      local metrics = score(take_of({ [10] = { eye = { 0, 1.7, 2.15 } } }, wall(3, { tag })))
      assert.same({ 0, 0 }, { metrics.clipped, metrics.hidden_pct })
    end
  end)

  it("calls the subject off screen only when head, chest and hips all are", function()
    -- The view reaches 60.6 degrees to the side and 45 down; the head is 1.9 degrees down, and the hips 14.9.
    local metrics = score(take_of {
      [10] = { yaw = 60 },
      [20] = { yaw = 62 }, -- off
      [24] = { yaw = 180 }, -- off
      [26] = { yaw = 0, pitch = 42 },
      [40] = { pitch = 44 }, -- off
      [43] = { pitch = -59 },
    })
    assert.near(100 * (4 + 2 + 3) / 61, metrics.offscreen_pct, 1e-5)
    assert.equal(0, metrics.hidden_pct)
  end)

  it("adds takes up, and sees no step between one and the next", function()
    local metrics = score(take_of { [60] = { eye = { 0, 1.7, 9 } } }, take_of {})
    assert.equal(5, metrics.pops_per_min)
    assert.near(6, metrics.worst_pop_m, 1e-5)
    assert.near(6 / 12, metrics.pumping, 1e-5)
  end)

  it("takes roughness as the mean change of velocity in a second, leaving out cuts", function()
    -- 5 m/s for one frame is two pushes of 5 m/s in 0.1 s. Frames 2 to 60 have a push.
    local step = { eye = { 0.3, 1.7, 3.4 } }
    assert.near(2 * 50 / 59, score(take_of { [10] = step }).roughness, 1e-4)
    local cut = take_of { [10] = step, [30] = { eye = HOME, cut = true }, [31] = { cut = false } }
    assert.near(2 * 50 / 57, score(cut).roughness, 1e-4)
  end)

  it("counts the subject's movement as roughness only when the eye copies it", function()
    local take = support.take {
      duration = 6,
      { t = 0, at = { 0, 0, 0 }, look = { 30, -20 }, facts = { eye = HOME } },
      { t = 1, at = { 0, 0, 0 } },
      { t = 2, at = { 4, 0, 0 } },
    }
    assert.near(0, score(take).roughness, 1e-4)
    local result = support.mooncam { "score", take, "--json", "--fps", 10, "--mode", "aim" }
    assert.near(2 * 40 / 59, support.from_json(result.stdout).roughness, 1e-3)
  end)

  it("counts pushes up or down of over 2 m/s as jolts, and those within 0.1 s as one", function()
    local take = take_of {
      [10] = { eye = { 0, 1.95, 3 } }, -- 2.5 m/s, and back to 0 in the next frame
      [20] = { eye = { 0, 1.76, 3 } }, -- 1.9 m/s
      [30] = { eye = { 0.5, 1.76, 3 } }, -- level
      [40] = { eye = { 0.5, 1.46, 3 } }, -- 3 m/s
      [43] = { eye = { 0.5, 1.24, 3 } }, -- 2.2 m/s, 0.2 s after the last push
    }
    assert.equal(30, score(take).jolts_per_min)
    assert.same({ "jolt 4 3", "jolt 1 2.5", "jolt 4.3 2.2" }, moments(take))
  end)

  describe("at 60 fps", function()
    -- For 1 s. From frame 10 the eye backs off by `stride` in each of `on` frames, rests for as many, and so 5 times.
    local function shuffle(stride, on)
      local take = { duration = 1, { t = 0, look = { 0, 0 }, facts = { eye = HOME } } }
      for step = 0, 5 * on - 1 do
        local frame = 10 + 2 * on * (step // on) + step % on
        take[#take + 1] = { t = (frame - 0.5) / 60, facts = { eye = { 0, 1.7, 3 + stride * (step + 1) } } }
      end
      return support.take(take), "--fps", 60
    end

    it("counts pushes to and fro as stutter from the third reversal", function()
      -- The pushes are in frames 10 to 19, or in every other one from 10 to 28.
      assert.near(100 * 7 / 61, score(shuffle(0.009, 1)).stutter_pct, 1e-5)
      assert.near(100 * 7 / 61, score(shuffle(0.009, 2)).stutter_pct, 1e-5)
      assert.same({ "stutter 0.267 0.217" }, moments(shuffle(0.009, 2)))
    end)

    it("sees no stutter in pushes under 0.5 m/s, or over 35 ms apart", function()
      assert.equal(0, score(shuffle(0.008, 1)).stutter_pct)
      assert.equal(0, score(shuffle(0.05, 3)).stutter_pct)
    end)

    it("sees no stutter when only the subject shakes", function()
      local take = { duration = 1, { t = 0, look = { 0, 0 }, facts = { eye = HOME } } }
      for frame = 0, 60 do
        take[#take + 1] = { t = frame / 60, at = { 0.05 * (frame % 2), 0, 0 } }
      end
      assert.equal(0, score(support.take(take), "--fps", 60).stutter_pct)
      local rigid = support.mooncam { "score", support.take(take), "--json", "--mode", "aim" }
      assert.equal(0, support.from_json(rigid.stdout).stutter_pct)
    end)
  end)

  it("calls the subject lost with the eye within 0.5 m of its head, or when it is off screen", function()
    local metrics = score(take_of {
      [10] = { eye = { 0, 1.65, 0.49 } }, -- lost
      [15] = { eye = { 0, 1.65, 0.51 } },
      [30] = { yaw = 180 }, -- lost
      [33] = { yaw = 0 },
    })
    assert.near(100 * (5 + 3) / 61, metrics.lost_pct, 1e-5)
  end)

  it("finds the head 0.15 m under the top of the capsule, in proportion to the body", function()
    local function lost(eye, press, ...)
      return score(support.take { duration = 1, { t = 0, press = press, facts = { eye = eye } } }, ...).lost_pct
    end
    assert.equal(0, lost({ 0, 1.15, 0.49 }))
    assert.near(100 * 10 / 11, lost({ 0, 1.15, 0.49 }, "crouch"), 1e-5) -- from the first step
    assert.equal(100, lost({ 0, 3.3, 0.99 }, nil, "--set", "character.height=3.6"))
    assert.equal(0, lost({ 0, 3.3, 1.01 }, nil, "--set", "character.height=3.6"))
  end)

  it("calls the view tilted when it points over 20 degrees from the look", function()
    local metrics = score(take_of {
      [10] = { yaw = 19, roll = 40 },
      [20] = { yaw = 0, pitch = -21 }, -- tilted
      [24] = { yaw = 15, pitch = 15 }, -- tilted, by 21.1
      [27] = { yaw = 14, pitch = 14 }, -- by 19.7
    })
    assert.near(100 * (4 + 3) / 61, metrics.tilted_pct, 1e-5)
  end)

  it("counts frames with the feet on screen", function()
    -- They are 29.5 degrees down, and the view reaches 45.
    assert.near(100 * 40 / 61, score(take_of { [10] = { pitch = 15 }, [40] = { pitch = 16 } }).feet_pct, 1e-5)
  end)
end)

describe("a change of mode", function()
  -- A second puppet, which blends in over `time` seconds.
  local function other(name, time)
    local source = PUPPET:gsub("guard = false,", ("%%0 blend = { time = %g, ease = 'linear' },"):format(time))
    return "--mod", support.file(name .. ".lua", source)
  end

  it("excuses pops from the arm's count and the worst moments for 0.6 s", function()
    local take = support.take {
      duration = 6,
      { t = 0, look = { 0, 0 }, facts = { eye = HOME } },
      { t = 0.2, facts = { eye = { 0, 1.7, 4.5 } } },
      { t = 1, mode = "other" },
      { t = 1.6, facts = { eye = HOME } }, -- excused
      { t = 3, mode = "puppet" },
      { t = 3.7, facts = { eye = { 0, 1.7, 5 } } },
    }
    local metrics = score(take, other("other", 0.1))
    assert.same({ 30, 20 }, { metrics.pops_per_min, metrics.arm_pops_per_min })
    assert.same({ "pop 3.7 2", "pop 0.2 1.5" }, moments(take, other("other", 0.1)))
  end)

  it("is not among the worst moments, however long its blend", function()
    local far = support.file("far.lua", [[
      return require("mooncam").mode {
        guard = false,
        blend = { time = 2, ease = "linear" },
        update = function(self, cam, frame)
          cam:place(frame.facts.far)
          cam:turn(0, -20, 0)
        end,
      }]])
    local take = support.take {
      duration = 6,
      { t = 0, look = { 0, 0 }, facts = { eye = HOME, far = { 0, 11.7, 23 } } },
      { t = 1, mode = "far" },
    }
    local metrics = score(take, "--mod", far)
    assert.same({ 10, 20 }, { metrics.lurches_per_min, metrics.jolts_per_min })
    assert.same({}, moments(take, "--mod", far))
  end)

  it("to aim is no trouble while any of the head shows", function()
    -- The view reaches 60.6 degrees to the side. The head's radius is 2.9 degrees, from 3 m.
    local take = support.take {
      duration = 6,
      { t = 0, look = { 0, 0 }, facts = { eye = HOME }, mode = "aim" },
      { t = 1, facts = { yaw = 63 } },
      { t = 3, facts = { yaw = 64 } },
      { t = 3.5, facts = { yaw = 0 } },
    }
    local metrics = score(take, other("aim", 0))
    assert.near(100 * 25 / 61, metrics.offscreen_pct, 1e-5)
    assert.equal(0, metrics.lost_pct)
    assert.same({ "offscreen 3 0.5" }, moments(take, other("aim", 0)))
  end)

  it("to the stock aim and back lists nothing in the open", function()
    local take = support.take { duration = 4, { t = 1, press = "aim" }, { t = 2.5, release = "aim" } }
    assert.same({}, support.from_json(support.mooncam({ "score", take, "--json", "--worst", 9 }).stdout).worst)
  end)
end)

describe("the worst moments", function()
  it("come worst first, with their times and places", function()
    local take = take_of { [10] = { eye = { 0, 1.7, 4.5 } }, [20] = { eye = { 0, 1.7, 5.2 } }, [30] = { eye = HOME } }
    local worst = score(take, "--worst", 5).worst
    assert.same({ trouble = "pop", size = 2.2, t = 3, take = take, subject = { 0, 0, 0 }, eye = HOME }, worst[1])
    assert.same({ "pop", 1, "lurch", 2, 3 }, { worst[2].trouble, worst[2].t, worst[3].trouble, worst[3].t, #worst })
  end)

  it("give a pop upward once, and not as a jolt too", function()
    assert.same({ "pop 1 1.5" }, moments(take_of { [10] = { eye = { 0, 3.2, 3 } } }))
  end)

  it("give a spell out of sight once: as lost, or as off screen if it is that throughout", function()
    assert.same({ "lost 1 1.2", "offscreen 4 0.7", "lost 3 0.2" }, moments(take_of {
      [0] = { eye = { 0, 1.65, 0.6 } },
      [10] = { yaw = 180 },
      [15] = { eye = { 0, 1.65, 0.4 } },
      [18] = { yaw = 0 },
      [22] = { eye = { 0, 1.65, 0.6 } },
      [30] = { eye = { 0, 1.65, 0.4 } },
      [32] = { eye = { 0, 1.65, 0.6 } },
      [40] = { yaw = 180 },
      [47] = { yaw = 0 },
    }))
  end)
end)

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

-- From z = 1.9 to 2.1.
local function wall(height, tags)
  return { box = { 10, height, 0.2 }, at = { 0, height / 2, 2 }, tags = tags }
end

describe("a score", function()
  it("is zero in every metric but the distance for a still camera in the open", function()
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
    assert.near(math.sqrt(0.6 ^ 2 + 0.75 ^ 2), metrics.mean_distance, 1e-5)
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

  it("lists the worst moments first, with their times and places", function()
    local take = take_of { [10] = { eye = { 0, 1.7, 4.5 } }, [20] = { eye = { 0, 1.7, 5.2 } }, [30] = { eye = HOME } }
    local worst = score(take, "--worst", 5).worst
    assert.same({ trouble = "pop", size = 2.2, t = 3, take = take, subject = { 0, 0, 0 }, eye = HOME }, worst[1])
    assert.same({ "pop", 1, "lurch", 2, 3 }, { worst[2].trouble, worst[2].t, worst[3].trouble, worst[3].t, #worst })
  end)
end)

local Rig = require "support.rig"
local support = require "support"

local function lagging(options)
  local mode = 'return require("mooncam").mode { update = function(self, cam) cam:lag_height(%s) end }'
  return Rig { mode = "mine", files = { ["modes/mine.lua"] = mode:format(options or "") } }
end

describe("cam:lag_height", function()
  it("trails a steady rise by twice its speed over the spring's rate, at any frame rate, and nothing level", function()
    for _, fps in ipairs { 20, 60, 240 } do
      local rig <close> = lagging "{ frequency = 2 }"
      rig:step(0)
      rig.subject.velocity = { 3, 1, -2 }
      assert.near_vector({ 6, 2 + 1.7 - 2 / (4 * math.pi), -4 }, rig:run(2, fps).eye, 1e-4)
    end
  end)

  it("takes a step with no overshoot", function()
    local rig <close> = lagging()
    local last = rig:step(0).eye[2]
    rig.subject.position = { 0, 0.35, 0 }
    for _ = 1, 90 do
      local height = rig:step(1 / 60).eye[2]
      assert.at_least(last, height)
      assert.at_most(last + 2 / 60, height)
      last = height
    end
    assert.near(1.7 + 0.35, last, 1e-4)
  end)

  it("is never further behind than `max`, and picks up a fall's speed without a jerk", function()
    local rig <close> = lagging "{ max = 0.8 }"
    local heights = { rig:step(0).eye[2] }
    for frame = 2, 120 do
      rig.subject.velocity = { 0, -16 * (frame - 1) / 60, 0 }
      heights[frame] = rig:step(1 / 60).eye[2]
      assert.at_most(0.8 + 1e-4, heights[frame] - rig.subject.position[2] - 1.7)
      if frame > 2 then
        assert.at_most(1.5, math.abs(heights[frame] - 2 * heights[frame - 1] + heights[frame - 2]) * 60)
      end
    end
  end)

  it("starts settled, and is not stirred by a teleport or a pause", function()
    local rig <close> = lagging()
    assert.near(1.7, rig:step(0).eye[2], 1e-6)
    rig.subject.position = { 0, 50, 0 }
    assert.near(51.7, rig:step(1 / 60, { teleported = true }).eye[2], 1e-4)
    assert.near(51.7, rig:step(0).eye[2], 1e-4)
  end)
end)

describe("on stairs, a kerb, a jump and a crouch", function()
  local level = {
    spawn = { at = { 0, 0, 0 } },
    solids = {
      { box = { 40, 1, 60 }, at = { 0, -0.5, 0 } },
      { box = { 6, 0.3, 3 }, at = { 0, 0.15, -3 } },
      { stairs = { 4, 2, 3 }, steps = 8, at = { 0, 1, -9 } },
      { box = { 4, 2, 16 }, at = { 0, 1, -18.5 } },
    },
  }
  local play = {
    duration = 7, level = level, { t = 0, look = { 0, -10 }, move = { 0, 1 } }, { t = 4, press = "jump" },
    { t = 5.5, press = "crouch" }, { t = 6.2, release = "crouch" },
  }

  local function jolts(mode)
    local result = support.mooncam { "score", support.take(play), "--json", "--mode", mode }
    return support.from_json(result.stdout).jolts_per_min
  end

  for _, mode in ipairs { "follow", "first_person", "aim" } do
    it(mode .. " has no jolt, where third_person has many", function()
      assert.equal(0, jolts(mode))
      assert.at_least(30, jolts "third_person")
    end)
  end
end)

-- The two stages of follow's framing, in modes of their own.
local Rig = require "support.rig"
local support = require "support"

local vector = support.vector

local function rig_with(body)
  local text = 'return require "mooncam".mode { guard = false, update = function(self, cam) ' .. body .. " end }"
  return Rig { mode = "own", files = { ["modes/own.lua"] = text } }
end

describe("cam:show_feet", function()
  local function view_from(back, most)
    local rig <close> = rig_with(("cam:show_feet(%g, 60, %s) cam:boom(0, 0, %g) cam:lens(60)"):format(back, most, back))
    return rig:step(0)
  end

  it("lowers the eye until the feet are 0.55 of the way down the picture", function()
    assert.near(0.55 * math.tan(math.rad(30)) * 3, view_from(3, 1).eye[2], 1e-4)
  end)

  it("sinks no further than its share of the pivot's height, and not at all from far off", function()
    assert.near(1.7 * 0.9, view_from(3, 0.1).eye[2], 1e-4)
    assert.near(1.7 * 0.8, view_from(3, 'require "mooncam".curve { { 0, 0.2 }, { 30, 0 } }').eye[2], 1e-4)
    assert.near(1.7, view_from(10, 1).eye[2], 1e-4)
  end)
end)

describe("cam:keep_in_view", function()
  local function yaw_with(wall, most)
    local rig <close> = rig_with(("cam:boom(3, 0, 2) cam:lens(40) cam:retract() cam:keep_in_view(%g)"):format(most))
    rig:box({ 0, 2, wall + 0.5 }, { 20, 10, 1 })
    local view = rig:step(0)
    return math.deg(math.atan(-view.forward[1], -view.forward[3])), view
  end

  it("turns until the subject is 0.7 of the way to the picture's side, or by its most", function()
    local yaw, view = yaw_with(0.8, 90)
    local to = vector.scale(view.eye, -1)
    local edge = 0.7 * math.deg(math.atan(16 / 9 * math.tan(math.rad(20))))
    assert.near(math.deg(math.atan(-to[1], -to[3])) - edge, yaw, 0.01)
    assert.near(10, yaw_with(0.8, 10), 0.01)
  end)

  it("leaves a view alone while its arm has room", function()
    assert.near(0, yaw_with(5, 90), 1e-4)
  end)
end)

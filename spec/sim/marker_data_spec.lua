-- Warnings about the keys of a marker's data that paths and confiners read.
local support = require "support"

local SQUARE = "path = { { 0, 0, 0 }, { 8, 0, 0 }, { 8, 0, 8 }, { 0, 0, 8 } }, "
local RAIL, ROOM = "tags = { 'rail' }, " .. SQUARE, "tags = { 'confine' }, closed = true, "

-- What is printed on playing a level whose one marker starts on line 3.
local function warnings(marker)
  local level = support.file("yard.lua", ([[return { solids = { { box = { 40, 1, 40 }, at = { 0, -0.5, 0 } } },
    markers = {
    { name = "m", %s } } }]]):format(marker))
  return select(2, support.trace({ duration = 0.1 }, { "--level", level })).stderr
end

local function polygon(points)
  return ROOM .. "data = { extrude = 4 }, path = " .. points
end

describe("a level opens, with a warning that has the file and line,", function()
  for message, marker in pairs {
    ["3: the path 'm' needs a list as its `points`"] = RAIL .. "data = { points = 100 }",
    ["3: the path 'm' needs a list as its `points`, with"] = RAIL .. "data = { points = { fov = 30 } }",
    ["3: the path 'm' needs a table of named values for point 2"] = RAIL .. "data = { points = { {}, { 1, 2, 3 } } }",
    ["3: the path 'm' has 4 points, but 5 entries"] = RAIL .. "data = { points = { {}, {}, {}, {}, {} } }",
    ["4: the path 'm' needs a number within 1e7 as the `roll` of point 2"] = RAIL
      .. "data = { points = { {},\n{ roll = { 1, 2, 3 } } } }",
    ["3: the path 'm' needs a place within 1e7 as the `aim`"] = RAIL .. "data = { points = { { aim = 1 } } }",
    ["3: the path 'm' needs a number or a place within 1e7 as the `a`"] = RAIL .. "data = { points = { { a = 1e9 } } }",
    ["3: the path 'm' needs true or false as its `straight`"] = RAIL .. "data = { straight = 'no' }",
    ["3: the path 'm' has the key 'pionts' in its data (did you mean 'points'?)"] = RAIL .. "data = { pionts = {} }",
    ["3: the volume 'm' needs a name or a number"] = "tags = { 'confine' }, box = { 1, 1, 1 }, data = { room = true }",
    ["3: the path 'm' is no polygon: to confine, it needs"] = ROOM .. SQUARE,
    ["3: the path 'm' is no polygon: its `extrude` must be"] = ROOM .. SQUARE .. "data = { extrude = 'hedge' }",
    ["3: the path 'm' is no polygon: it is not closed"] = SQUARE .. "data = { extrude = 2 }",
    ["3: the path 'm' is no polygon: its edges cross"] = polygon
      "{ { 0, 0, 0 }, { 9, 7, 0 }, { 9, 0, 0 }, { 0, 2, 0 } }",
    ["3: the path 'm' is no polygon: its points are not in one"] = polygon
      "{ { 0, 0, 0 }, { 8, 0, 0 }, { 8, 1, 8 }, { 0, 0, 8 } }",
    ["3: the path 'm' is no polygon: it goes round no area"] = polygon "{ { 0, 0, 0 }, { 1, 1, 1 }, { 3, 3, 3 } }",
    ["3: the path 'm' is no polygon: it has more than 128"] = polygon
      "(function() local p = {} for i = 1, 129 do p[i] = { i, 0, i * i / 99 } end return p end)()",
  } do
    it("that says at line " .. message, function()
      assert.contains("yard.lua:" .. message, warnings(marker))
    end)
  end
end)

describe("a level gets no warning", function()
  it("for sound data, or for these keys on a marker that they do not apply to", function()
    for _, marker in ipairs {
      RAIL .. "data = { straight = 1, speed = 'fast', points = { {}, { fov = 30, aim = { 1, 2, 3 }, gain = 2 } } }",
      polygon "{ { 0, 0, 0 }, { 8, 0, 0 }, { 8, 0.01, 8 }, { 0, 0, 8 } }",
      "at = { 1, 1, 1 }, data = { points = 100, extrude = 'yes', straight = 'on', room = {} }",
      SQUARE .. "data = { joints = 3 }",
    } do
      assert.equal("", warnings(marker))
    end
  end)
end)

-- A level and a mod in which a picture says where the camera looks: a red wall is ahead, and a green wall behind.
local support = require "support"

local stage = {}

function stage.level(front_colour)
  return {
    spawn = { at = { 0, 0, 0 }, yaw = 0 },
    solids = {
      { box = { 60, 1, 60 }, at = { 0, -0.5, 0 }, colour = 0x909090 },
      { box = { 60, 30, 1 }, at = { 0, 15, -20 }, colour = front_colour or 0xFF0000 },
      { box = { 60, 30, 1 }, at = { 0, 15, 20 }, colour = 0x00FF00 },
    },
  }
end

-- The mode `steady`, whose line 13 is `last`.
function stage.mode(yaw, distance, last)
  return ([[
local mooncam = require "mooncam"
return mooncam.mode {
  params = {
    distance = { default = %s, min = 2, max = 12 },
    flip = { default = false },
    rise = { default = { { -90, 0 }, { 0, 0 }, { 90, 0 } }, over = "pitch" },
  },
  update = function(self, cam, frame)
    cam:place(frame.subject.pivot)
    cam:turn(%s + (self.params.flip and 180 or 0), 0)
    cam:boom(0, self.params.rise(frame.look.pitch), self.params.distance)
    cam:lens(50)
    %s
  end,
}
]]):format(distance or 4, yaw or 0, last or "")
end

function stage.mod(contents)
  contents = contents or {}
  contents["modes/steady.lua"] = contents["modes/steady.lua"] or stage.mode()
  return support.mod(contents, "stage")
end

-- Six seconds of running to the right.
function stage.take(take)
  take = take or { duration = 6, { t = 0, look = { 0, 0 }, move = { 1, 0 } } }
  take.level = take.level or stage.level()
  return support.take(take)
end

local TESTS = {
  red = function(red, green, blue) return red > 90 and red > 2 * green and red > 2 * blue end,
  green = function(red, green, blue) return green > 90 and green > 2 * red and green > 2 * blue end,
  blue = function(red, green, blue) return blue > 90 and blue > 2 * red and blue > 2 * green end,
}

-- A test that a picture shows the wall of a colour, in an area that is by default clear of overlays and panels.
function stage.shows(colour, area)
  return function(picture)
    return picture:share(TESTS[colour], area or { 100, 170, 200, 60 }) > 0.9
  end
end

return stage

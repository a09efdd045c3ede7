local desktop = require "viewer.desktop"
local gltf = require "art.gltf"
local shapes = require "art.shapes"
local stage = require "viewer.stage"
local support = require "support"

local WIDTH, HEIGHT, FOV, TALL = 480, 270, 40, 4

-- It glows, so that no grid or light shows on it.
local function white_wall()
  local file, part = gltf.new(), shapes.part(0)
  file:add("materials", { emissiveFactor = { 1, 1, 1 } })
  part:box({ -45, 0, -21 }, { 45, 60, -20 })
  file:node { mesh = file:mesh(part) }
  return { mesh = support.file("wall.glb", file:glb()) }
end

-- A black screen some metres ahead of the eye, which fills the left half of the picture.
local function black_screen(distance)
  return { box = { 30, 40, 0.002 }, at = { -15, 30, -distance }, colour = 0 }
end

-- A mode that looks along -Z from (0, 30, 0), at the white wall 20 m away.
local function mode(channels, lens)
  local lines = {}
  for name, value in pairs(channels) do
    lines[#lines + 1] = ("cam:channel(%q, %s)"):format(name, value)
  end
  return ([[
local mooncam = require "mooncam"
return mooncam.mode {
  update = function(self, cam)
    cam:place(mooncam.vec3(0, 30, 0))
    cam:turn(0, 0)
    %s
    %s
  end,
}
]]):format(lens or ("cam:lens(%d)"):format(FOV), table.concat(lines, " "))
end

local function level(solid)
  local floor = { box = { 4, 1, 4 }, at = { 0, -0.5, 0 } }
  return { spawn = { at = { 0, 0, 0 } }, solids = { floor, white_wall(), solid } }
end

local function screenshot(files, take, ...)
  local path = support.file "picture.png"
  local result = support.mooncam({
    "play", "--take", support.take(take), "--at", take.duration, "--mod", support.mod(files, "lens"),
    "--mode", "still", "--screenshot", path, "--size", WIDTH .. "x" .. HEIGHT, ...,
  }, { env = desktop.environment() })
  assert.equal(0, result.status, result.stderr)
  return desktop.read_png(path)
end

local function picture_of(channels, solid, lens, ...)
  local take = { duration = 0, level = level(solid), { t = 0, look = { 0, 0 } } }
  return screenshot({ ["modes/still.lua"] = mode(channels, lens) }, take, ...)
end

-- The light across an upright edge, from 0 on its left to 1 on its right, for 30 pixels each way.
local function profile(picture, x, y)
  local function light(offset)
    local sum = 0
    for row = y, y + 7 do
      sum = sum + picture:pixel(x + offset, row) ^ 2
    end
    return sum
  end
  local found, dark, bright = {}, light(-31), light(31)
  for offset = -30, 29 do
    found[#found + 1] = (light(offset) - dark) / (bright - dark)
  end
  return found
end

-- The diameter in pixels of the disc that would blur an edge so, and the largest step between two pixels. The light
-- that such a disc carries across the edge, both ways together, is 2 / (3 pi) of its diameter.
local function measure(picture, x, y)
  local lights, crossed, steepest = profile(picture, x or picture.width // 2, y or picture.height // 2), 0, 0
  for index, light in ipairs(lights) do
    crossed = crossed + (index <= #lights // 2 and light or 1 - light)
    steepest = math.max(steepest, light - (lights[index - 1] or light))
  end
  return crossed * 3 * math.pi / 2, steepest
end

-- The manual's formula, in pixels.
local function circle(aperture, focus, distance, height)
  return (height or HEIGHT) * aperture / 1000 * math.abs(1 / focus - 1 / distance) / (2 * math.tan(math.rad(FOV / 2)))
end

local function is_black(red, green, blue)
  return red + green + blue == 0
end

describe("the viewer", function()
  it("darkens the picture by fade_to_black, but not what is written over it", function()
    local clear = picture_of {}
    local half = picture_of { fade_to_black = 0.5 }
    local black = picture_of { fade_to_black = 3 }
    assert.near(clear:pixel(300, 100) / 2, half:pixel(300, 100), 1.5)
    assert.equal(1, black:share(is_black, { 0, 50, WIDTH, 170 }))
    assert.at_least(0.02, black:share(function(red) return red > 128 end, { 10, 10, 140, 25 }))
  end)

  it("covers the share letterbox of the height with two equal bars", function()
    local picture, rows = picture_of { letterbox = 0.4 }, {}
    for y = 0, HEIGHT - 1 do
      rows[#rows + 1] = is_black(picture:pixel(WIDTH - 5, y)) and "#" or "."
    end
    assert.equal(("#"):rep(54) .. ("."):rep(162) .. ("#"):rep(54), table.concat(rows))
  end)

  it("leaves the picture as it is without an aperture, or without a focus", function()
    local plain = picture_of({}, black_screen(3))
    assert.equal(plain.bytes, picture_of({ focus = 10 }, black_screen(3)).bytes)
    assert.equal(plain.bytes, picture_of({ aperture = 80 }, black_screen(3)).bytes)
  end)

  for _, case in ipairs { { 80, 2, 19.9 }, { 40, 1, 19.9 }, { 30, 1.5, 19.9 } } do
    it(("blurs as a lens of %d mm, focused at %g m, blurs what is at %g m"):format(table.unpack(case)), function()
      local picture = picture_of({ aperture = case[1], focus = case[2] }, black_screen(case[3]))
      assert.near(circle(table.unpack(case)), measure(picture), 1)
    end)
  end

  -- In the larger picture the blur is worked out at half size, and the edge falls within one of its texels.
  for _, size in ipairs { { WIDTH, HEIGHT }, { 642, 720 } } do
    it(("spreads a blurred foreground over a sharp background with no edge, in %d rows"):format(size[2]), function()
      local flag = table.concat(size, "x")
      local picture = picture_of({ aperture = 80, focus = 20 }, black_screen(2), nil, "--size", flag)
      local diameter, steepest = measure(picture)
      assert.near(circle(80, 20, 2, size[2]), diameter, 0.1 * diameter)
      -- A disc's own steepest step is 4 / (pi * diameter).
      assert.at_most(2 * 4 / (math.pi * diameter), steepest)
    end)
  end

  it("keeps the outline of what is in focus, and none of its colour leaks into the background", function()
    assert.near(0, measure(picture_of({ aperture = 80, focus = 2 }, black_screen(2))), 0.5)
  end)

  it("blurs an orthographic view in proportion to the distance from the focus", function()
    local lens = ("cam:lens(40, { orthographic = %d })"):format(TALL)
    local picture = picture_of({ aperture = 60, focus = 5 }, black_screen(19.9), lens)
    assert.near(HEIGHT * 0.06 * (19.9 - 5) / 5 / TALL, measure(picture), 1)
  end)

  it("keeps the focus where it is while a mode that has one blends in", function()
    local files = {
      ["modes/still.lua"] = mode {},
      ["modes/focused.lua"] = mode { aperture = 160, focus = 2 },
      ["scripts/sequences/rack.lua"] = [[return require("mooncam").sequence {
        shots = { { time = 9, mode = "focused", blend = { time = 2, ease = "linear" } } } }]],
    }
    local take = { duration = 1.5, level = level(black_screen(19.9)), { t = 0.5, sequence = "rack" } }
    assert.near(circle(80, 2, 19.9), measure(screenshot(files, take)), 1)
  end)

  it("draws the channels in play, and in both of two compared views", function()
    local screen = desktop.open()
    finally(function()
      screen:close()
    end)
    local mod = stage.mod { ["modes/still.lua"] = mode { aperture = 80, focus = 2, letterbox = 0.2 } }
    local path = support.level(level(black_screen(19.9)))
    local viewer <close> = screen:play { path, "--mod", mod, "--mode", "still", "--show", "compare" }
    local function wait_for_blur(...)
      local edges = { ... }
      return viewer:wait_to_see("the blur of the formula at x = " .. table.concat(edges, " and "), function(picture)
        local agrees = true
        for _, x in ipairs(edges) do
          agrees = agrees and math.abs(measure(picture, x, 256) - circle(80, 2, 19.9, 513)) < 4
        end
        return agrees
      end)
    end
    local picture = wait_for_blur(456)
    assert.same({ true, false }, { is_black(picture:pixel(800, 50)), is_black(picture:pixel(800, 51)) })
    viewer:click { 932, 56 }
    wait_for_blur(227, 684)
  end)
end)

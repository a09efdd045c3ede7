local desktop = require "viewer.desktop"
local stage = require "viewer.stage"
local support = require "support"

local WHOLE = { 0, 50, 320, 80 } -- of a small screenshot, between its overlays

local function play(arguments, environment)
  return support.mooncam({ "play", table.unpack(arguments) }, { env = desktop.environment(environment) })
end

local function screenshot(arguments, environment, status)
  local path = support.file "picture.png"
  local result = play({ "--screenshot", path, "--size", "320x180", table.unpack(arguments) }, environment)
  assert.equal(status or 0, result.status, result.stderr)
  return desktop.read_png(path), result
end

-- A picture of a level through a mode with this body.
local function through(body, level, ...)
  local mode = ([[
    local mooncam = require "mooncam"
    local vec3 = mooncam.vec3
    return mooncam.mode { update = function(self, cam, frame) %s end }]]):format(body)
  return screenshot { support.level(level), "--mod", support.file("own.lua", mode), "--mode", "own", ... }
end

local function is_red(red, green, blue)
  return red > 90 and red > 2 * green and red > 2 * blue
end

local function width_of_red(picture, y)
  local width = 0
  for x = 0, picture.width - 1 do
    width = width + (is_red(picture:pixel(x, y)) and 1 or 0)
  end
  return width
end

-- A floor, and a red post 2 m wide whose face is 10 m ahead.
local POST = {
  spawn = { at = { 5, 0, 5 } },
  solids = {
    { box = { 40, 1, 40 }, at = { 0, -0.5, 0 }, colour = 0x909090 },
    { box = { 2, 8, 2 }, at = { 0, 4, -11 }, colour = 0xFF0000 },
  },
}
local FROM_THE_ORIGIN = "cam:place(vec3(0, 4, 0)) cam:turn(0, 0) "

describe("mooncam play --screenshot", function()
  it("draws the playground with no display, at 1280 by 720", function()
    local path = support.file "picture.png"
    local result = play { "--screenshot", path }
    assert.same({ 0, "" }, { result.status, result.stdout })
    local picture = desktop.read_png(path)
    assert.same({ 1280, 720 }, { picture.width, picture.height })
    local red, _, blue = picture:pixel(640, 4)
    assert(blue > red + 30, "the top of the picture is sky")
  end)

  it("shows the moment that --at names", function()
    local take = stage.take { duration = 2, { t = 0, look = { 0, 0 } }, { t = 1, look = { 179, 0 } } }
    local above = { 0, 40, 100, 20 }
    assert(stage.shows("red", above)(screenshot { "--take", take, "--at", "0" }))
    assert(stage.shows("green", above)(screenshot { "--take", take, "--at", "1.5" }))
  end)

  it("gives the same picture twice", function()
    local arguments = { "--take", stage.take(), "--at", "2.5" }
    assert(screenshot(arguments).bytes == screenshot(arguments).bytes)
  end)

  it("draws a thing as wide as the lens says", function()
    -- At fov 90 the picture's 180 rows span 20 m at 10 m.
    assert.near(18, width_of_red(through(FROM_THE_ORIGIN .. "cam:lens(90)", POST), 90), 1.5)
  end)

  it("draws an orthographic view with no perspective", function()
    local lens = "cam:lens(50, { orthographic = 9 })"
    assert.near(40, width_of_red(through(FROM_THE_ORIGIN .. lens, POST), 90), 1.5)
    assert.near(40, width_of_red(through(FROM_THE_ORIGIN .. "cam:boom(0, 0, 8) " .. lens, POST), 90), 1.5)
  end)

  it("puts bars beside a view that is narrower than the picture", function()
    local picture = through(FROM_THE_ORIGIN, POST, "--aspect", "1")
    local function is_dark(red, green, blue)
      return red + green + blue < 60
    end
    assert.equal(1, picture:share(is_dark, { 0, 50, 68, 80 }))
    assert.equal(0, picture:share(is_dark, { 72, 50, 176, 80 }))
  end)

  it("casts a shadow away from the sun", function()
    local from_above = "cam:place(vec3(0, 20, -11)) cam:turn(0, -90) cam:lens(50, { orthographic = 18 })"
    local picture = through(from_above, POST)
    assert(picture:pixel(190, 66) < 0.8 * picture:pixel(130, 114))
  end)

  it("draws what a script draws only in the debug view", function()
    local draws = "mooncam.draw_line(vec3(-5, 4, -5), vec3(5, 4, -5), 0xFF00FF)"
    local function magenta(red, green, blue)
      return red > green + 80 and blue > green + 80
    end
    local row = { 0, 90, 320, 1 }
    assert.equal(0, through(FROM_THE_ORIGIN .. draws, POST):share(magenta, row))
    assert(through(FROM_THE_ORIGIN .. draws, POST, "--show", "debug"):share(magenta, row) > 0.9)
  end)

  it("hides the figure when the eye is in it", function()
    local level = { spawn = { at = { 0, 0, 0 } }, solids = { POST.solids[1] } }
    local function figure_share(distance)
      local body = ("cam:place(frame.subject.pivot) cam:turn(0, -60) cam:boom(0, 0, %g)"):format(distance)
      return through(body, level):share(function(red, _, blue)
        return red > blue + 70
      end, WHOLE)
    end
    assert(figure_share(2) > 0.005)
    assert.equal(0, figure_share(0.2))
  end)

  it("keeps the reticle on the point that the aim view will settle on", function()
    -- The aim view looks along x = 0.6 at the pivot's height, and the plain one along x = 0.
    local level = stage.level()
    table.insert(level.solids, { box = { 0.5, 0.5, 0.1 }, at = { 0.6, 1.7, -4 }, colour = 0x0000FF })
    local take = stage.take { duration = 2, level = level, { t = 0, look = { 0, 0 } }, { t = 1, press = "aim" } }
    local function offsets_at(time)
      local picture = screenshot { "--take", take, "--mode", "spring_arm", "--at", time, "--size", "1280x720" }
      local sums = { target = { 0, 0 }, reticle = { 0, 0 } }
      picture:each({ 560, 359, 200, 2 }, 1, function(x, y)
        local red, green, blue = picture:pixel(x, y)
        local sum = blue > 90 and red < 20 and sums.target or green > 80 and blue > green and sums.reticle
        if sum then
          sum[1], sum[2] = sum[1] + x + 0.5, sum[2] + 1
        end
      end)
      return sums.target[1] / sums.target[2] - 640, sums.reticle[1] / sums.reticle[2] - 640
    end
    local target, reticle = offsets_at(1.04)
    assert(target > 15, "the blend is under way")
    assert.near(target, reticle, 3)
    assert.near(0, select(2, offsets_at(2)), 1.5)
  end)

  it("lets the observer see the subject through a roof, and leaves the camera's own picture whole", function()
    local level = stage.level()
    table.insert(level.solids, { box = { 30, 0.5, 30 }, at = { 0, 3, 0 }, colour = 0x0000FF })
    local arguments = { support.level(level), "--mod", stage.mod(), "--mode", "steady", "--size", "1280x720" }
    local picture = screenshot { "--show", "observer", table.unpack(arguments) }
    local function is_orange(red, _, blue)
      return red > blue + 50
    end
    assert(picture:share(is_orange, { 630, 345, 20, 30 }) > 0.3)
    assert(stage.shows("blue", { 1000, 470, 250, 12 })(picture), "the inset has the roof")
    assert(picture:share(is_orange, { 1046, 610, 12, 20 }) > 0.3, "and the mannequin")
  end)

  it("loads the mods in the user's folder", function()
    local home = support.folder { ["mooncam/mods/mine/modes/steady.lua"] = stage.mode(180) }
    local picture = screenshot({ support.level(stage.level()), "--mode", "steady" }, { XDG_DATA_HOME = home })
    assert(stage.shows("green", { 0, 40, 100, 20 })(picture))
  end)

  it("opens each thing that --show names", function()
    local take, pictures = stage.take(), {}
    for name in ("keys debug observer tune try why compare mods console"):gmatch "%S+" do
      local picture = screenshot { "--take", take, "--at", "1", "--size", "640x360", "--show", name }
      assert.is_nil(pictures[picture.bytes], name)
      pictures[picture.bytes] = name
    end
  end)

  it("fits the key list in a small window", function()
    local function bottom_edge(...)
      local picture = screenshot { support.level(stage.level()), "--size", "800x450", ... }
      return { picture:pixel(600, picture.height - 1) }
    end
    assert.same(bottom_edge(), bottom_edge("--show", "keys"))
  end)

  it("still takes the picture when a script fails, and ends with status 1", function()
    local mod = stage.mod { ["modes/steady.lua"] = stage.mode(0, 4, "cam:lagg(10)") }
    local picture, result = screenshot({ "--mod", mod, "--mode", "steady" }, nil, 1)
    assert.equal(320, picture.width)
    assert.matches("steady.lua:13:", result.stderr, 1, true)
  end)
end)

describe("mooncam play", function()
  it("says that there is no display, and points to mooncam run", function()
    local result = play {}
    assert.equal(2, result.status)
    assert.matches("no display.*mooncam run", result.stderr)
  end)

  it("says that there is no OpenGL, and points to mooncam run", function()
    local result = play({}, { SDL_VIDEODRIVER = "dummy" })
    assert.equal(2, result.status)
    assert.matches("no OpenGL 3.3.*mooncam run", result.stderr)
  end)

  for _, case in ipairs {
    { "a missing level", { "nowhere.obj" }, "nowhere.obj" },
    { "a missing take", { "--take", "nowhere.jsonl" }, "nowhere.jsonl" },
    { "a mod's folder as the level", { stage.mod() }, "put --mod before it" },
    { "a script as the level", { support.file("own.lua", stage.mode(0)) }, "put --mod before it" },
    { "a take as the level", { stage.take() }, "put --take before it" },
    { "two levels", { "a.lua", "--level", "b.lua" }, "give the level once" },
    { "a size with one side", { "--size", "1280" }, "such as 1280x720" },
    { "a size of nothing", { "--size", "0x0" }, "such as 1280x720" },
    { "a loop that runs backward", { "--loop", "4:2" }, "the earlier first" },
    { "a loop with no take", { "--loop", "2:4" }, "add --take" },
    { "a time past the take's end", { "--take", stage.take(), "--at", "7" }, "6 s long" },
    { "a misspelt panel", { "--show", "debug,tuen" }, "did you mean 'tune'" },
    { "a misspelt mode", { "--mode", "third_persn" }, "did you mean 'third_person'" },
    { "a picture in a missing folder", { "--screenshot", "/nowhere/a.png", "--size", "64x64" }, "/nowhere/a.png" },
  } do
    it(("refuses %s with status 2"):format(case[1]), function()
      local result = play(case[2])
      assert.equal(2, result.status)
      assert.matches(case[3], result.stderr, 1, true)
    end)
  end
end)

-- A screen of its own under Xvfb, and a viewer on it that specs work with xdotool, as a user would.
local support = require "support"

local WIDTH, HEIGHT = 1280, 720
local PATIENCE = 60 -- seconds for anything to happen, on a slow and busy machine

local desktop = {}

local Picture = {}
Picture.__index = Picture

-- Red, green and blue, each 0 to 255. The origin is the top left.
function Picture:pixel(x, y)
  local first = self.start + y * self.stride + x * self.depth
  local a, b, c = self.bytes:byte(first, first + 2)
  if self.blue_first then
    return c, b, a
  end
  return a, b, c
end

-- Calls `visit(x, y)` over an area { x, y, width, height }, by default the whole picture, every `step` pixels.
function Picture:each(area, step, visit)
  area = area or { 0, 0, self.width, self.height }
  for y = area[2], area[2] + area[4] - 1, step do
    for x = area[1], area[1] + area[3] - 1, step do
      visit(x, y)
    end
  end
end

-- How many of an area's pixels are about the colour 0xRRGGBB, and their mean x and y.
function Picture:find(colour, area)
  local count, sum_x, sum_y = 0, 0, 0
  self:each(area, 1, function(x, y)
    local red, green, blue = self:pixel(x, y)
    local gap = math.abs(red - (colour >> 16)) + math.abs(green - (colour >> 8 & 255)) + math.abs(blue - (colour & 255))
    if gap < 24 then
      count, sum_x, sum_y = count + 1, sum_x + x, sum_y + y
    end
  end)
  return count, sum_x / count, sum_y / count
end

-- The share of an area's pixels for which `test(red, green, blue, x, y)` holds.
function Picture:share(test, area)
  local count, total = 0, 0
  self:each(area, 4, function(x, y)
    local red, green, blue = self:pixel(x, y)
    count, total = count + (test(red, green, blue, x, y) and 1 or 0), total + 1
  end)
  return count / total
end

-- The share of an area's pixels that differ from another picture's.
function Picture:difference(other, area)
  return self:share(function(red, green, blue, x, y)
    local r, g, b = other:pixel(x, y)
    return math.abs(red - r) + math.abs(green - g) + math.abs(blue - b) > 12
  end, area)
end

function desktop.read_png(path)
  local result = support.run { "convert", path, "-depth", "8", "ppm:-" }
  local width, height, start = result.stdout:match "^P6%s(%d+)%s(%d+)%s255%s()"
  assert(start, result.stderr)
  local picture = { bytes = result.stdout, width = tonumber(width), height = tonumber(height), start = start }
  picture.depth, picture.stride = 3, 3 * picture.width
  return setmetatable(picture, Picture)
end

local function read_xwd(path)
  local bytes = support.read(path)
  local header = { string.unpack(">" .. ("I4"):rep(20), bytes) }
  return setmetatable({
    bytes = bytes,
    width = header[5],
    height = header[6],
    stride = header[13],
    start = header[1] + 12 * header[20] + 1,
    depth = 4,
    blue_first = true,
  }, Picture)
end

-- No display, and no mods of the user's own.
function desktop.environment(overrides)
  local environment = {
    DISPLAY = false,
    WAYLAND_DISPLAY = false,
    SDL_VIDEODRIVER = false,
    GDK_SCALE = false,
    SDL_AUDIODRIVER = "dummy",
    XDG_DATA_HOME = support.folder(),
  }
  for name, value in pairs(overrides or {}) do
    environment[name] = value
  end
  return environment
end

-- The environment for a viewer that has a gamepad, and on which files can be dropped.
function desktop.hands()
  return {
    LD_PRELOAD = support.preload "hands",
    MOONCAM_HANDS = support.file "order",
    SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS = 1,
  }
end

local Viewer = {}
Viewer.__index = Viewer

function Viewer:xdotool(...)
  local result = support.run({ "xdotool", ... }, { env = { DISPLAY = self.screen.display } })
  return result.stdout:gsub("\n$", ""), result.status == 0
end

-- Waits for a condition. What the viewer has said goes with the failure.
function Viewer:wait_until(what, condition)
  local ok, value = pcall(support.wait_until, what, condition, PATIENCE)
  if not ok then
    error(("%s\nthe title is '%s', and the viewer said:\n%s"):format(value, self:title(), self:said()), 2)
  end
  return value
end

function Viewer:title()
  return self.window and (self:xdotool("getwindowname", self.window)) or ""
end

function Viewer:said()
  return self.job:output "stderr"
end

-- These two give the pattern's first capture.
function Viewer:wait_for_title(pattern)
  return self:wait_until("the title matches " .. pattern, function()
    return self:title():match(pattern)
  end)
end

-- Looks only at what has been said since the last match.
function Viewer:wait_to_hear(pattern)
  return self:wait_until("it says " .. pattern, function()
    local first, last, capture = self:said():find(pattern, self.heard + 1)
    self.heard = last or self.heard
    return first and (capture or true)
  end)
end

function Viewer:picture()
  return read_xwd(self.screen.folder .. "/Xvfb_screen0")
end

-- Gives the first picture that passes `test`.
function Viewer:wait_to_see(what, test)
  return self:wait_until("it shows " .. what, function()
    local picture = self:picture()
    return test(picture) and picture
  end)
end

function Viewer:press(...)
  self:xdotool("key", ...)
end

function Viewer:enter(text)
  self:xdotool("type", "--", text)
  self:press "Return"
end

function Viewer:click(spot, button, times)
  self:xdotool("mousemove", spot[1], spot[2], "click", "--repeat", times or 1, "--delay", 1, button or 1)
end

function Viewer:drag(from, to, button)
  button = button or 1
  self:xdotool("mousemove", from[1], from[2], "mousedown", button, "mousemove", to[1], to[2], "mouseup", button)
end

-- Gives hands.c an order, and waits until it is taken. The viewer must have been started with desktop.hands().
function Viewer:hand(order)
  assert(os.rename(support.file("order", order), self.hands))
  self:wait_until("it takes the order " .. order, function()
    return not support.exists(self.hands)
  end)
end

-- Ends the viewer, and gives its status and output.
function Viewer:stop(signal)
  return self.job:stop(signal)
end

function Viewer:__close()
  self:stop()
  -- A killed viewer's window lingers for a moment, and the next spec must not take it for its own.
  support.wait_until("its window closes", function()
    return self:title() == ""
  end, PATIENCE)
  self:xdotool("mouseup", 1, "mouseup", 3, "keyup", "w", "keyup", "ctrl", "mousemove", WIDTH // 2, HEIGHT // 2)
end

local Screen = {}
Screen.__index = Screen

-- Starts the command, by default in a new folder, and waits for its first picture.
function Screen:start(arguments, environment, folder)
  local viewer = setmetatable({ screen = self, folder = folder or support.folder(), heard = 0 }, Viewer)
  environment = desktop.environment(environment)
  environment.DISPLAY = self.display
  viewer.hands = environment.MOONCAM_HANDS
  -- Only the viewer is to have the library, and not the programs that start it.
  local preload = "LD_PRELOAD=" .. (environment.LD_PRELOAD or "")
  environment.LD_PRELOAD = nil
  viewer.job = support.start(
    { "env", preload, support.command, table.unpack(arguments) },
    { env = environment, cwd = viewer.folder, timeout = 10 * PATIENCE }
  )
  viewer.window = viewer:wait_until("its window opens", function()
    return viewer:xdotool("search", "--name", "^mooncam - "):match "%d+"
  end)
  viewer:xdotool("windowfocus", "--sync", viewer.window)
  return viewer
end

function Screen:play(arguments, environment, folder)
  return self:start({ "play", table.unpack(arguments) }, environment, folder)
end

function Screen:close()
  self.job:stop()
end

Screen.__close = Screen.close

-- Options: width, height.
function desktop.open(options)
  options = options or {}
  local screen = setmetatable({ folder = support.folder() }, Screen)
  local size = ("%dx%dx24"):format(options.width or WIDTH, options.height or HEIGHT)
  screen.job = support.start({
    "Xvfb", "-displayfd", 1, "-screen", 0, size, "-fbdir", screen.folder,
    "-nolisten", "tcp", "-noreset", "-nocursor",
  }, { timeout = 3600 })
  screen.display = ":" .. support.wait_until("Xvfb starts", function()
    return screen.job:output():match "^(%d+)\n"
  end, PATIENCE)
  return screen
end

return desktop

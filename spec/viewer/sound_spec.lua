local desktop = require "viewer.desktop"
local support = require "support"

local RATE, FRAME_BYTES = 44100, 4
local LONGEST = 0.6 -- seconds of an impact

-- A camera that stands at the origin and looks along -Z.
local STILL = [[local mooncam = require "mooncam"
return mooncam.mode { guard = false, update = function(_, cam) cam:place(mooncam.vec3(0, 0, 0)) cam:turn(0, 0) end }]]

local function command(take, ...)
  local mod = support.file("still.lua", STILL)
  local arguments = { "--take", support.take(take), "--mod", mod, "--mode", "still", "--size", "160x120", ... }
  return { support.command, "play", table.unpack(arguments) }
end

-- Plays a take until its first sound has ended. Gives each ear's amplitude, and how often the left crosses zero.
local function listen(take)
  local path = support.file("sound.raw", "")
  local environment = { SDL_VIDEODRIVER = "offscreen", SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = path }
  local _ <close> = support.start(command(take), { env = desktop.environment(environment) })
  local bytes = support.wait_until("a sound has played", function()
    local all = support.read(path)
    local first = all:find "[^\0]"
    local start = first and first - (first - 1) % FRAME_BYTES
    return start and #all > start + LONGEST * RATE * FRAME_BYTES and all:sub(start)
  end)
  local heard, last = { left = 0, right = 0, crossings = 0 }, 0
  for frame = 0, LONGEST * RATE - 1 do
    local left, right = string.unpack("=i2i2", bytes, 1 + frame * FRAME_BYTES)
    heard.left, heard.right = heard.left + left ^ 2, heard.right + right ^ 2
    heard.crossings = heard.crossings + (frame < RATE / 10 and left * last < 0 and 1 or 0)
    last = left ~= 0 and left or last
  end
  heard.left, heard.right = math.sqrt(heard.left), math.sqrt(heard.right)
  return heard
end

local function impact(sound, position)
  return listen { duration = 0.5, { t = 0.1, event = { type = "knock", sound = sound, position = position } } }
end

describe("the viewer's sound", function()
  it("comes from the side that it is on", function()
    local left, right = impact("heavy", { -2, 0, -1 }), impact("heavy", { 2, 0, -1 })
    assert.at_least(3 * left.right, left.left)
    assert.near(1, right.right / left.left, 0.01)
    assert.near(1, right.left / left.right, 0.01)
  end)

  it("is even from ahead, and half as strong from twice as far", function()
    local near, far = impact("heavy", { 0, 0, -4 }), impact("heavy", { 0, 0, -8 })
    assert.near(1, near.left / near.right, 0.01)
    assert.near(0.5, far.left / near.left, 0.02)
  end)

  it("of a heavy bump is louder and deeper than that of a light one", function()
    local function bump(stick)
      local level = {
        spawn = { at = { 0, 0, 0 } },
        solids = { { box = { 9, 1, 9 }, at = { 0, -0.5, 0 } } },
        npcs = { { at = { 0, 0, -1.5 } } },
      }
      return listen { duration = 1, level = level, { t = 0, move = { 0, stick } } }
    end
    local light, heavy = bump(0.5), bump(1)
    assert.at_least(2 * light.left, heavy.left)
    assert.at_most(light.crossings / 2, heavy.crossings)
  end)

  it("is left out, with no complaint, when there is no audio device", function()
    local take = { duration = 0.5, { t = 0, event = { type = "knock", sound = "heavy" } } }
    local unwritable = support.folder()
    local environment = { SDL_VIDEODRIVER = "offscreen", SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = unwritable }
    local result = support.run(command(take, "--quit-after", "0.3"), { env = desktop.environment(environment) })
    assert.equal(0, result.status)
    assert.equal("", result.stderr)
  end)

  it("keeps ALSA's complaints about a missing card off standard error, which works afterwards", function()
    local environment = { SDL_VIDEODRIVER = "offscreen", SDL_AUDIODRIVER = "alsa", AUDIODEV = "no_such_card" }
    local words = command({ duration = 0.5 }, "--quit-after", "0.1", "--show", "fps")
    local result = support.run(words, { env = desktop.environment(environment) })
    assert.equal(0, result.status)
    assert.matches("^first picture after [^\n]*\n$", result.stderr)
  end)
end)

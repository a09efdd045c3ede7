-- Shake patterns. Each makes a shake's `sample` function from a table of channels: right, up, back, yaw, pitch, roll
-- and fov. A pattern adds to `out`, so any of them can be summed.
local mooncam = require "mooncam"

---@alias mooncam.Pattern fun(self: mooncam.Self, t: number, out: mooncam.Out)

---@class mooncam.Swing
---@field amplitude number metres, or degrees
---@field frequency number Hz
---@field phase? "random"|"zero" where a wave starts; random by default

local patterns = {}

local CHANNELS = { right = 1, up = 2, back = 3, yaw = 4, pitch = 5, roll = 6, fov = 7 }

---@generic T
---@param channels table<string, T>
---@param value fun(spec: T, t: number, seed: number): number
---@return mooncam.Pattern
local function by_channel(channels, value)
  local names = {}
  for name in pairs(channels) do
    if not CHANNELS[name] then
      error(("a pattern has no channel '%s'; it has right, up, back, yaw, pitch, roll and fov"):format(name), 3)
    end
    names[#names + 1] = name
  end
  return function(self, t, out)
    local seed = self.seed * 8
    for index = 1, #names do
      local name = names[index]
      out[name] = out[name] + value(channels[name], t, seed + CHANNELS[name])
    end
  end
end

---@param channels table<string, mooncam.Swing>
local function check_oscillations(channels)
  for name, swing in pairs(channels) do
    for key in pairs(type(swing) == "table" and swing or {}) do
      if key ~= "amplitude" and key ~= "frequency" and key ~= "phase" then
        error(("the channel '%s' has no key '%s'; it has amplitude, frequency and phase"):format(name, key), 3)
      end
    end
    if type(swing) ~= "table" or type(swing.amplitude) ~= "number" or type(swing.frequency) ~= "number" then
      error(("the channel '%s' must be like { amplitude = 0.5, frequency = 8 }"):format(name), 3)
    end
    if swing.phase ~= nil and swing.phase ~= "random" and swing.phase ~= "zero" then
      error(("the phase of the channel '%s' must be \"random\" or \"zero\""):format(name), 3)
    end
  end
end

---Perlin noise, different in each channel and each time that the shake starts.
---@param channels table<string, mooncam.Swing>
---@return mooncam.Pattern
function patterns.perlin(channels)
  check_oscillations(channels)
  local pattern = by_channel(channels, function(swing, t, seed)
    return swing.amplitude * mooncam.noise(t * swing.frequency, seed)
  end)
  return pattern
end

---Sine waves.
---@param channels table<string, mooncam.Swing>
---@return mooncam.Pattern
function patterns.wave(channels)
  check_oscillations(channels)
  local pattern = by_channel(channels, function(swing, t, seed)
    -- Steps of the golden ratio spread neighbouring seeds evenly round the circle.
    local phase = swing.phase == "zero" and 0 or seed * 0.6180339887 % 1
    return swing.amplitude * math.sin(2 * math.pi * (t * swing.frequency + phase))
  end)
  return pattern
end

---Curves of { seconds, value } keys.
---@param channels table<string, number[][]>
---@return mooncam.Pattern
function patterns.keyed(channels)
  local curves = {}
  for name, keys in pairs(channels) do
    curves[name] = mooncam.curve(keys)
  end
  local pattern = by_channel(curves, function(curve, t)
    return curve(t)
  end)
  return pattern
end

---The sum of other patterns.
---@param parts mooncam.Pattern[]
---@return mooncam.Pattern
function patterns.sum(parts)
  return function(self, t, out)
    for index = 1, #parts do
      parts[index](self, t, out)
    end
  end
end

return patterns

-- More assertions. As in busted's own assert.near(expected, actual, tolerance), what is expected comes first, and a
-- message may come last. None passes for NaN.
local luassert = require "luassert"
local say = require "say"
local vector = require "support.vector"

local function register(name, count, holds, wording)
  say:set("assertion." .. name .. ".positive", "Expected " .. wording)
  say:set("assertion." .. name .. ".negative", "Did not expect " .. wording)
  luassert:register("assertion", name, function(state, arguments)
    state.failure_message = arguments[count + 1] or rawget(state, "failure_message")
    return holds(table.unpack(arguments, 1, count))
  end, "assertion." .. name .. ".positive", "assertion." .. name .. ".negative")
end

register("near_vector", 3, function(expected, actual, tolerance)
  local squares = 0
  for index = 1, #expected do
    squares = squares + (expected[index] - actual[index]) ^ 2
  end
  return #expected == #actual and math.sqrt(squares) <= tolerance
end, "these to be near:\n%s\n%s\nTolerance: %s")

register("near_angle", 3, function(expected, actual, tolerance)
  return math.abs(vector.turn_between(expected, actual)) <= tolerance
end, "these angles to be near:\n%s\n%s\nTolerance: %s")

register("at_most", 2, function(limit, actual)
  return actual <= limit
end, "at most %s\nPassed in: %s")

register("at_least", 2, function(limit, actual)
  return actual >= limit
end, "at least %s\nPassed in: %s")

register("contains", 2, function(part, text)
  return type(text) == "string" and text:find(part, 1, true) ~= nil
end, "to find %s\nin %s")

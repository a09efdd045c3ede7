-- Reads the fuzzer's input as words, so that any bytes make calls, where few would make Lua. Each line is one of:
--
--   KIND NAME VALUE...        the script of that kind calls NAME: a method of its cam or director, a function of
--                             `mooncam`, or a method of the first value. NAME may also be one of `helpers`.
--   define KIND KEY VALUE     sets a key of that script's definition
--
-- A value is a number, one of `constants` or `lookups`, `vec3 X Y Z`, `{ VALUE... KEY= VALUE... }`, or else a string.
-- A call that raises is printed, and the next is made.
local mooncam = require "mooncam"

local calls = {}

local lines = {}
for line in require("input"):gmatch "[^\n]+" do
  local words = {}
  for word in line:gmatch "%S+" do
    words[#words + 1] = word
  end
  lines[#lines + 1] = words
end

local cycle = {}
cycle[1] = cycle

local constants = {
  ["true"] = true, ["false"] = false, nan = 0 / 0, inf = math.huge, ["-inf"] = -math.huge, cycle = cycle,
  empty = "", long = ("x"):rep(300), ["function"] = type, subject_name = "subject",
}

local last -- what the last call returned, even in another script or frame

local lookups = {
  ["nil"] = function() end,
  last = function() return last end,
  self = function(scope) return scope.self end,
  with = function(scope) return scope.with end,
  frame = function(scope) return scope.frame end,
  subject = function(scope) return scope.frame.subject end,
  guard_actor = function() return mooncam.actor "guard" end,
  pose_marker = function() return mooncam.marker "corner" end,
  path_marker = function() return mooncam.marker "rail" end,
  volume_marker = function() return mooncam.marker "pen" end,
}

local helpers = {
  get = function(object, key) return object[key] end,
  set = function(object, key, value) object[key] = value end,
  call = function(callee, ...) return callee(...) end,
  add = function(a, b) return a + b end,
  sub = function(a, b) return a - b end,
  mul = function(a, b) return a * b end,
  div = function(a, b) return a / b end,
  tostring = tostring,
}

-- Gives the value that starts at words[at], and where the next starts.
local function read(words, at, scope)
  local word = words[at] or "nil"
  at = at + 1
  if word == "{" then
    local result, count = {}, 0
    while words[at] and words[at] ~= "}" do
      local key = words[at]:match "^(.*)=$"
      if key then
        at = at + 1
      else
        count = count + 1
      end
      result[key or count], at = read(words, at, scope)
    end
    return result, at + 1
  elseif word == "vec3" then
    local parts = {}
    for axis = 1, 3 do
      parts[axis], at = read(words, at, scope)
    end
    return mooncam.vec3(parts[1], parts[2], parts[3]), at
  elseif lookups[word] then
    return lookups[word](scope), at
  elseif constants[word] ~= nil then
    return constants[word], at
  end
  return tonumber(word) or word, at
end

-- The API's objects raise on a name that they lack.
local function function_of(object, name)
  local found, value = pcall(helpers.get, object, name)
  return found and type(value) == "function" and value or nil
end

local function make_call(words, scope)
  local name, values, count, at = words[2], {}, 0, 3
  while words[at] do
    count = count + 1
    values[count], at = read(words, at, scope)
  end
  local method = function_of(scope.with, name)
  if method then
    last = method(scope.with, table.unpack(values, 1, count))
  else
    local callee = helpers[name] or function_of(mooncam, name) or function_of(values[1], name)
    last = callee(table.unpack(values, 1, count))
  end
end

-- Makes the calls of one kind of script, and returns what the last gave.
function calls.make(kind, self, with, frame)
  local scope = { self = self, with = with, frame = frame }
  for _, words in ipairs(lines) do
    if words[1] == kind then
      local made, message = pcall(make_call, words, scope)
      if not made then print(message) end
    end
  end
  return last
end

-- Declares a script, with the input's keys over those given.
function calls.define(kind, definition)
  for _, words in ipairs(lines) do
    if words[1] == "define" and words[2] == kind and words[3] then
      definition[words[3]] = read(words, 4, {})
    end
  end
  return mooncam[kind](definition)
end

return calls

-- Stands in for native.api under spec/tools/cross, and makes each call in remote.c on the other system. Plain data and
-- runtimes cross over, and callbacks do not. MOONCAM_REMOTE is the script that starts it.
local support = require "support"

-- Both sides run this. Numbers are written in hexadecimal, so they arrive exactly.
local ENCODE = [[
  local function encode(value)
    if type(value) == "string" then
      return (("%q"):format(value):gsub("\n", "n"))
    elseif type(value) ~= "table" then
      return ("%q"):format(value)
    end
    local fields = {}
    for key, item in pairs(value) do
      fields[#fields + 1] = ("[%q]=%s"):format(key, encode(item))
    end
    return "{" .. table.concat(fields, ",") .. "}"
  end
]]

local SERVER = ENCODE .. [[
  runtimes = {}
  function reply(...)
    io.write("return ", encode(table.pack(...)), "\n"):flush()
  end
]]

local encode = load(ENCODE .. "return encode")()

local pipe = support.file "replies"
assert(os.execute("mkfifo " .. support.quote(pipe)))
local command = ("exec %s >%s"):format(support.quote(os.getenv "MOONCAM_REMOTE"), support.quote(pipe))
local requests = assert(io.popen(command, "w"))
local replies = assert(io.open(pipe))
requests:write(("load(%s)()\n"):format(encode(SERVER)))

local remote = {}

-- Runs a line of Lua there, with these arguments as `...`, and gives what it returns.
function remote.run(source, ...)
  local line = "reply(pcall(function(...) %s end, table.unpack(%s, 1, %d)))\n"
  assert(requests:write(line:format(source, encode { ... }, select("#", ...)))):flush()
  local results = load(replies:read() or error "the remote host has ended")()
  if not results[1] then
    error(results[2], 2)
  end
  return table.unpack(results, 2, results.n)
end

local Runtime = {}

function Runtime:__index(name)
  return function(_, ...)
    return remote.run(("return runtimes[%d]:%s(...)"):format(self.number, name), ...)
  end
end

function Runtime:__close()
  self:destroy()
end

function remote.create_runtime(options)
  local number = remote.run("runtimes[#runtimes + 1] = assert(api.create_runtime(...)) return #runtimes", options)
  return setmetatable({ number = number }, Runtime)
end

return remote

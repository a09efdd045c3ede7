-- Runs this mod in the real runtime, through the mooncam command. It works under any Lua from 5.1 on.
local json = require "dkjson" -- comes with busted

local command = {}

local mod = (debug.getinfo(1, "S").source:match "^@(.*)[/\\]" or ".") .. "/.."

local is_windows = package.config:sub(1, 1) == "\\"

local function quote(word)
  if is_windows then
    return '"' .. word .. '"'
  end
  return "'" .. word:gsub("'", "'\\''") .. "'"
end

-- Some builds of Lua for Windows give a name at the top of the drive, where a user may not write.
local function temporary_file()
  local path = os.tmpname()
  return is_windows and not path:find ":" and os.getenv "TEMP" .. path or path
end

local function read_and_remove(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read "*a"
  file:close()
  os.remove(path)
  return text
end

local function succeeds(line)
  local result = os.execute(is_windows and '"' .. line .. '"' or line) -- cmd.exe takes the outer quotes off
  return result == true or result == 0
end

-- The one that MOONCAM names, or the one on the PATH, or the one that made this mod.
local program = os.getenv "MOONCAM"
  or succeeds(is_windows and "mooncam --version >NUL 2>&1" or "command -v mooncam >/dev/null") and "mooncam"
  or "@COMMAND@"

-- Gives the command's output, and raises its messages when it fails.
local function run(arguments)
  local words, output, messages = { quote(program) }, temporary_file(), temporary_file()
  for index, argument in ipairs(arguments) do
    words[index + 1] = quote(argument)
  end
  local ok = succeeds(("%s >%s 2>%s"):format(table.concat(words, " "), quote(output), quote(messages)))
  output, messages = read_and_remove(output), read_and_remove(messages)
  assert(ok, messages)
  return output
end

-- Plays a take, and gives the frames of its trace. Named fields make the take's header and items make its lines:
-- { duration = 2, mode = "spin", { t = 0, move = { 0, 1 } } }
function command.play(take)
  local header, lines = { mooncam_take = 1 }, {}
  for key, value in pairs(take) do
    if type(key) == "string" then
      header[key] = value
    else
      lines[key] = json.encode(value)
    end
  end
  local path = temporary_file()
  local file = assert(io.open(path, "wb"))
  file:write(json.encode(header), "\n", table.concat(lines, "\n"), "\n")
  file:close()
  local ok, trace = pcall(run, { "run", path, "--mod", mod, "--trace", "-" })
  os.remove(path)
  assert(ok, trace)

  local frames = {}
  for line in trace:gmatch "[^\n]+" do
    frames[#frames + 1] = json.decode(line)
  end
  return frames
end

-- Raises what `mooncam check` finds, if anything.
function command.check()
  run { "check", mod }
end

return command

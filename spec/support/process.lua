-- Running programs. A command is a list of words, and no word is ever read by a shell.
local files = require "support.files"
local paths = require "support.paths"

local SANITIZER_STATUS = 99 -- as spec/run sets it
local TIMEOUT_STATUS = 124

local process = { sanitized = os.getenv "MOONCAM_SANITIZER" ~= nil }
local running = {}

function process.quote(word)
  return "'" .. tostring(word):gsub("'", [['\'']]) .. "'"
end

local function time_limit(options)
  return (options.timeout or 60) * (process.sanitized and 5 or 1)
end

local function command_line(words, options, folder)
  local line = { "cd", process.quote(options.cwd or paths.root), "&&" }
  for name, value in pairs(options.env or {}) do
    line[#line + 1] = value and ("export %s=%s &&"):format(name, process.quote(value)) or ("unset %s &&"):format(name)
  end
  line[#line + 1] = ("exec timeout --kill-after=30 %s"):format(time_limit(options))
  for _, word in ipairs(words) do
    line[#line + 1] = process.quote(word)
  end
  line[#line + 1] = "<" .. process.quote(files.write(folder .. "/stdin", options.stdin or ""))
  line[#line + 1] = ">" .. process.quote(files.write(folder .. "/stdout", ""))
  line[#line + 1] = "2>" .. process.quote(files.write(folder .. "/stderr", ""))
  return table.concat(line, " ")
end

local Job = {}
Job.__index = Job

-- What the program has written so far to "stdout" (the default) or "stderr".
function Job:output(stream)
  return files.read(self.folder .. "/" .. (stream or "stdout"))
end

-- Gives { status, stdout, stderr }; a signal N is status 128 + N. Running out of time or a sanitizer's report raises.
function Job:wait()
  if running[self] then
    running[self] = nil
    local _, how, code = self.pipe:close()
    local status = how == "signal" and 128 + code or code
    self.result = { status = status, stdout = self:output "stdout", stderr = self:output "stderr" }
    files.remove(self.folder)
    if status == TIMEOUT_STATUS then
      error(("%s ran for more than %s s\n%s"):format(self.name, time_limit(self.options), self.result.stderr), 0)
    elseif status == SANITIZER_STATUS and process.sanitized then
      error(("a sanitizer stopped %s\n%s"):format(self.name, self.result.stderr), 0)
    end
  end
  return self.result
end

-- Sends a signal to the program and what it started.
function Job:signal(name)
  if running[self] then
    os.execute(("kill -s %s -- -%d 2>/dev/null || kill %d"):format(name, self.pid, self.pid))
  end
end

-- Sends a signal, by default "TERM", and waits.
function Job:stop(signal)
  self:signal(signal or "TERM")
  return self:wait()
end

function Job:__close()
  self:stop()
end

-- Starts a program in the background. Options: cwd, env (false removes a variable), stdin (text), timeout (seconds).
function process.start(words, options)
  local job = setmetatable({ name = table.concat(words, " "), options = options or {}, folder = files.folder() }, Job)
  job.pipe = assert(io.popen("echo $$; " .. command_line(words, job.options, job.folder)))
  job.pid = job.pipe:read "n"
  running[job] = true
  return job
end

function process.run(words, options)
  return process.start(words, options):wait()
end

-- Runs the mooncam command with these arguments.
function process.mooncam(arguments, options)
  return process.run({ paths.command, table.unpack(arguments) }, options)
end

--- The LD_PRELOAD for one of the build's libspec_NAME.so. The sanitizer's library must come first.
function process.preload(name)
  return ("%s %s/libspec_%s.so"):format(os.getenv "MOONCAM_SANITIZER" or "", paths.build, name)
end

function process.stop_all()
  for job in pairs(running) do
    pcall(job.stop, job)
  end
end

-- Polls until `condition` gives a value, and returns that. Raises, naming `what`, if none comes in time.
function process.wait_until(what, condition, timeout)
  local deadline = os.time() + time_limit { timeout = timeout or 30 }
  repeat
    local value = condition()
    if value then
      return value
    end
    require("system").sleep(0.02)
  until os.time() > deadline
  error("gave up waiting until " .. what, 2)
end

return process

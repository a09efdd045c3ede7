-- What the specs that run under wine share. spec/windows/run sets the variables.
local support = require "support"

local kit = { home = assert(os.getenv "MOONCAM_WINDOWS", "run these specs with spec/windows/run") }

-- As a Windows user would type it.
function kit.path(path)
  return "Z:" .. path:gsub("/", "\\")
end

-- With CRLF and a byte order mark.
function kit.as_notepad_saves(text)
  return "\xEF\xBB\xBF" .. text:gsub("\n", "\r\n")
end

-- Starts neighbour.c. The job's `go` tells it to go on, and gives its result.
function kit.neighbour(...)
  local folder = support.folder()
  local job = support.start({ "wine", support.root .. "/build-wine/neighbour.exe", ... }, { cwd = folder })
  function job:wait_until_ready()
    support.wait_until("the neighbour is ready", function()
      return self:output():find "ready"
    end)
    return self
  end
  function job:go()
    support.write(folder .. "/go", "")
    return self:wait()
  end
  return job
end

return kit

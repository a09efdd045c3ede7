-- Runs once before the specs: finds the test module, adds the assertions, and counts results for spec/run.
local busted = require "busted"
local paths = require "support.paths"
local support = require "support"

package.cpath = paths.build .. "/?.so;" .. package.cpath
require "support.assertions"
if os.getenv "MOONCAM_REMOTE" then
  package.loaded["native.api"] = require "cross.remote"
end

-- The sanitizer is preloaded for this interpreter alone. In a shell it would report the shell's own leaks.
if support.sanitized then
  require("native.environment").set("LD_PRELOAD", nil)
end

local counts = { success = 0, failure = 0, pending = 0 }

local function count(outcome)
  counts[outcome] = counts[outcome] + 1
  return nil, true
end

busted.subscribe({ "test", "start" }, function(test)
  support.skip = test.env and test.env.pending
  return nil, true
end)

-- Failures are counted as they are raised, since those outside any spec have no end.
busted.subscribe({ "test", "end" }, function(_, _, status)
  if status == "success" or status == "pending" then
    count(status)
  end
  return nil, true
end)
for _, channel in ipairs { "failure", "error" } do
  busted.subscribe({ channel }, function(_, _, message)
    -- Lua turns Ctrl+C into an error, after which busted would go on to the next spec.
    if tostring(message):find "interrupted!" then
      support.stop_all()
      os.exit(130)
    end
    return count "failure"
  end)
end

busted.subscribe({ "exit" }, function()
  support.stop_all()
  if os.getenv "MOONCAM_SCRATCH" then
    support.write(paths.scratch .. "/counts", ("%d %d %d\n"):format(counts.success, counts.failure, counts.pending))
  else
    support.remove(paths.scratch)
  end
  return nil, true
end)

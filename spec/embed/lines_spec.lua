local kit = require "embed.kit"
local support = require "support"

describe("A host's line hook", function()
  it("is told each line that runs while it is set, and may not call the library", function()
    local text = [[
local mooncam = require "mooncam"
return mooncam.rule { update = function(self, director, frame)
  if frame.facts.never then
    director:cut()
  end
  return frame.dt
end }]]
    local path = support.file("told.lua", text)
    local line = ("told %s:%%d of %d bytes, from local\n"):format(path, #text)
    assert.equal(line:format(3) .. line:format(6), (kit.must(kit.host_command("lines", "--reenter", "--mod=" .. path))))
  end)
end)

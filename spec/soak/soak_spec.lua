local support = require "support"

local function soak(seconds, mods)
  local words = { support.build .. "/soak", seconds, 1, support.root .. "/samples/levels/playground.lua" }
  table.move(mods, 1, #mods, #words + 1, words)
  return support.run(words, { cwd = support.folder(), timeout = 120 })
end

local function rule(body)
  local text = "return require('mooncam').rule { state = {}, update = function(self, _, frame) %s end }"
  return support.file("troubled.lua", text:format(body))
end

describe("the soak", function()
  it("plays five minutes of every kind of disturbance with no fault and flat memory", function()
    local mods = support.list(support.root .. "/samples/mods")
    for index, name in ipairs(mods) do
      mods[index] = support.root .. "/samples/mods/" .. name
    end
    local result = soak(300, mods)
    assert.equal(0, result.status, result.stdout .. result.stderr)
    for _, what in ipairs { "good saves", "broken saves", "errors from those", "toggles", "teleports" } do
      assert.at_least(5, tonumber(result.stdout:match("(%d+) " .. what)))
    end
    for what, least in pairs { sequences = 3, copies = 10, ["frames compared"] = 500, ["tilted frames"] = 1000 } do
      assert.at_least(least, tonumber(result.stdout:match("(%d+) " .. what)))
    end
  end)

  it("fails on an error in a script that it did not break, and on memory that grows", function()
    local result = soak(2, { rule "if frame.time > 1 then error 'trouble' end" })
    assert.equal(1, result.status)
    assert.contains("errors were not expected", result.stderr)

    result = soak(2, { rule "self.state[#self.state + 1] = ('x'):rep(8000)" })
    assert.equal(1, result.status)
    assert.contains("memory grew", result.stderr)
  end)

  it("fails on a copy that differs, as when a script keeps its memory outside its state", function()
    local counting = "local count = 0 return require('mooncam').layer { update = function(_, out) "
      .. "count = count + 1 out.roll = count % 2 end }"
    local result = soak(300, { support.file("counting.lua", counting) })
    assert.equal(1, result.status)
    assert.contains("a copy differs from its original", result.stderr)
  end)
end)

local calls = require "calls"

return calls.define("rule", {
  update = function(self, director, frame) calls.make("rule", self, director, frame) end,
  on = { fired = function(_, director) director:shake "fuzzed" end },
})

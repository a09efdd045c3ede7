local calls = require "calls"

return calls.define("shake", {
  sample = function(self, _, out) calls.make("shake", self, out) end,
})

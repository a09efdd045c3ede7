local calls = require "calls"

return calls.define("layer", {
  update = function(self, out, frame) calls.make("layer", self, out, frame) end,
})

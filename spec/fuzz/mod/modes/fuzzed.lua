local calls = require "calls"

return calls.define("mode", {
  update = function(self, cam, frame) calls.make("mode", self, cam, frame) end,
})

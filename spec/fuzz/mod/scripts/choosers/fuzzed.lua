local calls = require "calls"

return calls.define("chooser", {
  rows = { { id = "any", result = function(self, facts) return calls.make("chooser", self, facts) and 1 end } },
})

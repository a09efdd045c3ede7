local mooncam = require "mooncam"

return mooncam.chooser {
  rows = {
    { id = "near", when = { distance = { max = 2 } }, result = { montage = "bow" } },
    { id = "far", result = function(self, facts) return { wave = facts.distance } end },
  },
}

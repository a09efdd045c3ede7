-- Basic Multi Channel Perlin, whose amplitude gain is the scale, and an Impulse Source that dissipates.
local mooncam = require "mooncam"

return mooncam.rule {
  update = function(self, director, frame)
    if frame.facts.tired then director:sustain("handheld", { scale = 2 }) end
  end,
  on = {
    crash = function(self, director, event)
      director:shake("explosion", { position = event.position, inner = 5, outer = 25 })
    end,
  },
}

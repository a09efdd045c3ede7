-- A rule runs in every frame. It may ask for a mode, start a shake or, as here, adjust a param.
local mooncam = require "mooncam"

return mooncam.rule {
  help = "Pulls the camera back while `survey` is held",
  params = {
    factor = { default = 2, min = 1, max = 5, help = "times the distance" },
  },

  update = function(self, director, frame)
    local factor = mooncam.smooth(frame.held.survey and self.params.factor or 1, 6)
    director:adjust("@NAME@.distance", { mul = factor })
  end,
}

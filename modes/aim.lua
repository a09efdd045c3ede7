local framing = require "framing"
local mooncam = require "mooncam"

-- Tight, so that the reticle stays with the weapon.
local HEIGHT_LAG = { frequency = 2.5, max = 0.45 }

return mooncam.mode {
  help = "Close over the shoulder, while aiming",
  extends = "third_person",
  blend = { time = 0.22 },
  -- From this far back, the head and the shoulder fit beside the reticle on a screen as narrow as 4:3.
  params = { fov = 43, up = 0, back = { default = 1.5, former_default = 0.75 }, arm = "glide" },

  update = function(self, cam, frame, inherited)
    cam:zoom(1)
    cam:lag_height(HEIGHT_LAG)
    framing.fit_width(cam, frame, self.params, 4 / 3)
    inherited(self, cam, frame)
  end,
}

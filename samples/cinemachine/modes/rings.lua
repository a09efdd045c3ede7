-- A FreeLook camera, with a modifier that widens the lens on the bottom ring.
local mooncam = require "mooncam"

return mooncam.mode {
  params = {
    distance = { default = { { -60, 7 }, { -15, 5 }, { 20, 2.5 } }, over = "pitch" },
    fov = { default = { { -15, 45 }, { 20, 60 } }, over = "pitch" },
  },
  update = function(self, cam)
    cam:lens(self.params.fov(cam.pitch))
    cam:boom(0, 0, self.params.distance)
    cam:glide()
  end,
}

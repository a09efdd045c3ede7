local mooncam = require "mooncam"

return mooncam.mode {
  args = { at = "pose", mm = "any" },
  params = {
    fov = { default = 50, former_default = 45, min = 5, max = 150 },
    film = { default = 24, min = 1, max = 100, advanced = true },
  },
  update = function(self, cam, frame)
    local marker = mooncam.marker(self.args.at or "gate")
    cam:place(marker.position)
    cam:turn((marker.rotation * mooncam.rotation(30)):angles())
    cam:lens(self.params.fov, { focal_length = self.args.mm or 0, sensor_height = self.params.film })
    cam:channel("progress", frame.shot_time / (frame.shot_duration or math.huge))
  end,
}

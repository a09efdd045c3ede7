local mooncam = require "mooncam"

return mooncam.layer {
  when = { mode = "perch" },
  params = { degrees = 5 },
  update = function(self, out) out.fov = self.params.degrees end,
}

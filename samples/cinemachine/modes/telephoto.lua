-- Hard Look At, Follow Zoom and Auto Focus, from a tripod. The picture is always 4 m high at the subject.
local mooncam = require "mooncam"

return mooncam.mode {
  guard = "lens",
  update = function(self, cam, frame)
    cam:place { 0, 3, 12 }
    cam:look_at(frame.subject.chest)
    local distance = cam.eye:distance(frame.subject.chest)
    cam:lens(mooncam.clamp(2 * math.deg(math.atan(4 / 2, distance)), 3, 60))
    cam:channel("focus", distance)
  end,
}

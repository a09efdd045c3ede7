-- A Position Composer with a Confiner 2D, for a level whose rooms are volumes tagged `confine`.
local mooncam = require "mooncam"

return mooncam.mode {
  guard = "lens",
  update = function(self, cam, frame)
    cam:turn(0, 0, 0)
    cam:lens(nil, { orthographic = 9 })
    cam:boom(0, 0, 10)
    cam:compose(frame.subject.chest, { dead_x = 0.2, dead_y = 0.3, speed = 5 })
    cam:confine("confine", 0, { picture = true })
  end,
}

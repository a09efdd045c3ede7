-- Follow in world space with a damping of 0.5, a Deoccluder and a Rotation Composer.
local mooncam = require "mooncam"

return mooncam.mode {
  update = function(self, cam, frame)
    cam:lens(40)
    cam:lag(4.6 / 0.5)
    cam:turn(0, -20, 0)
    cam:boom(0, 0, 8)
    cam:glide()
    cam:compose(frame.subject.chest, { turn = true, y = -0.2, dead_x = 0.1, soft_x = 0.8, speed = 4.6 })
  end,
}

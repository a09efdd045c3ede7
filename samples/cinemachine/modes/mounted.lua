-- Follow locked to its target, and rotating with it, as behind an aircraft.
local mooncam = require "mooncam"

return mooncam.mode {
  update = function(self, cam, frame)
    cam:place(frame.subject.position)
    cam:turn(frame.subject.rotation:angles())
    cam:lag_turn(8)
    cam:boom(0, 2, 6)
  end,
}

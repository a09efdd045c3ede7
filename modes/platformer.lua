local jumps = require "jumps"
local mooncam = require "mooncam"
local steering = require "steering"

return mooncam.mode {
  help = "Steers itself: behind travel, round walls and down at a drop. It holds its height through a jump",
  params = {
    fov = { default = 55, min = 5, max = 150, help = "Vertical field of view, degrees. Larger shows more" },
    distance = { default = 4.5, min = 1, max = 20, help = "Distance from the subject, m. Larger is further away" },
    tilt = { default = -15, min = -60, max = 30, help = "Pitch that it settles to, degrees. Larger looks further up" },
    dip = { default = 25, min = 0, max = 60, help = "How much further it looks down at a drop, degrees; 0 is off" },
    swing = { default = 12, min = 0, max = 60,
      help = "Turn for each metre travelled across the view, degrees. Larger swings in behind sooner; 0 is off" },
    max_rate = { default = 160, min = 10, max = 360, help = "Fastest that it turns by itself, degrees/s" },
    jump_height = { default = 1.5, min = 0, max = 10,
      help = "Highest jump through which it holds its height, m; 0 is off" },
    patience = { default = 1.5, min = 0.1, max = 10,
      help = "Time on the move after the player's last look input before it steers again, s. Larger waits longer" },
  },
  state = { jump = false, steering = false },
  on = { origin_shift = jumps.origin_shift },

  update = function(self, cam, frame)
    local params, subject = self.params, frame.subject
    cam:place(subject.pivot:lerp(subject.chest, 0.6))
    local ground = jumps.hold_height(self.state, cam, frame, params.jump_height)
    steering.steer(self.state, cam, frame, params, ground)
    cam:boom(0, 0, params.distance)
    cam:lens(params.fov)
    cam:foresee { horizon = 0.65 } -- s; an arm this long needs longer to get over the lip of a drop
    cam:glide()
    cam:keep_in_view(25)
  end,
}

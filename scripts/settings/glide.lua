local mooncam = require "mooncam"

return mooncam.settings {
  help = "The eye as a body that slides round walls, cam:glide()",
  params = {
    radius = { default = 0.15, min = 0, max = 1, help = "metres; raised if the near plane needs more" },
    step = { default = 1 / 60, min = 0.002, max = 1, help = "longest sub-step, in seconds; there are 4 at most" },
    speed = { default = 5.9, min = 0.1, max = 50, help = "metres a second that the eye moves within the view" },
    patience = { default = 0.05, min = 0, max = 2, help = "seconds hidden before it heads for the near side" },

    hurry = { default = 11.5, min = 0.1, max = 50, help = "its speed when it is in trouble, which is when it is..." },
    hurry_astray = { default = 0.75, min = 0, max = 5, help = "...this many metres off the arm" },
    hurry_hidden = { default = 0.25, min = 0, max = 5, help = "...or hidden for this many seconds" },

    leash = { default = 1, min = 0.1, max = 10, help = "metres off the arm at which it gives up and jumps" },
    longest_hidden = { default = 0.33, min = 0, max = 10, help = "seconds hidden at which it does" },
    snap = { default = 14, min = 1, max = 200, help = "metres a second of a wall's push at which it does" },
  },
}

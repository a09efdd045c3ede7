local mooncam = require "mooncam"

return mooncam.settings {
  help = "What every mode starts from",
  params = {
    default_mode = { default = "follow", help = "runs when nothing asks for another" },
    fallback_mode = { default = "spring_arm", help = "runs when the default mode has failed" },

    pivot_height = { default = 1.7, min = 0, max = 5, help = "metres above the feet" },
    crouch_drop = { default = 0.3, min = 0, max = 2, help = "metres that crouching lowers the pivot" },
    crouch_time = { default = 0.2, min = 0, max = 2, help = "seconds" },
    chest_height = { default = 1.2, min = 0, max = 5, help = "metres above the feet; the guard keeps this in sight" },

    fov = { default = 50.5, min = 1, max = 170, help = "vertical degrees, for a mode that sets no lens" },
    near_plane = { default = 0.1, min = 0.01, max = 1, help = "metres" },
    least_near_plane = { default = 0.021, min = 0.001, max = 1, help = "metres that the guard may pull it in to" },

    fade_from = { default = 0.7, min = 0, max = 5, help = "metres from the subject's axis at which it starts to fade" },
    fade_to = { default = 0.35, min = 0, max = 5, help = "metres at which it is gone" },
    too_close = { default = 0, min = 0, max = 1, help = "fraction of the arm below which it is hidden; 0 is off" },

    reload_time = { default = 0.2, min = 0, max = 2, help = "seconds in which an edit fades in" },
    turn_step = { default = 1 / 240, min = 0.001, max = 0.1, help = "longest sub-step of turning lag, in seconds" },
    pole_rate = { default = 360, min = 10, max = 3600, help = "degrees a second that look_at swings, straight up" },
  },
}

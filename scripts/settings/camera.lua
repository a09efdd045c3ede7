local mooncam = require "mooncam"

return mooncam.settings {
  help = "Settings that all modes share: the pivot, the default lens and fading the subject",
  params = {
    default_mode = { default = "follow", help = "The mode that runs when nothing requests another" },
    fallback_mode = { default = "spring_arm", help = "The mode that runs when the default mode has failed" },

    subject_height = { default = 1.8, min = 0.1, max = 20, advanced = true,
      help = "Height of the body that the pivot and chest are set for, m. An actor's are in proportion to its own" },
    pivot_height = { default = 1.7, min = 0, max = 6,
      help = "Height of the pivot above the subject's feet, m. Larger raises the camera" },
    crouch_drop = { default = 0.3, min = 0, max = 2, help = "How far crouching lowers the pivot, m" },
    crouch_time = { default = 0.2, min = 0, max = 2,
      help = "Time that the pivot takes to drop or rise with a crouch, s. Larger is gentler" },
    chest_height = { default = 1.2, min = 0, max = 5,
      help = "Height above the feet of the point that the guard and the arms keep in sight, m" },

    fov = { default = 50.5, min = 1, max = 170,
      help = "Vertical field of view for a mode that sets no lens, degrees. Larger shows more" },
    near_plane = { default = 0.1, min = 0.01, max = 1,
      help = "Distance of the near clip plane, m. Larger needs more room between the eye and walls" },
    least_near_plane = { default = 0.021, min = 0.001, max = 1, advanced = true,
      help = "Closest that the guard may pull the near plane in a tight spot, m. Larger needs more room" },

    fade_from = { default = 0.7, min = 0, max = 5,
      help = "Distance from the eye to the subject's axis at which it starts to fade, m. Larger fades sooner" },
    fade_to = { default = 0.35, min = 0, max = 5,
      help = "Distance from the eye to the subject's axis at which it is invisible, m. Larger hides it sooner" },
    too_close = { default = 0, min = 0, max = 1,
      help = "Fraction of the arm's length below which the subject is hidden. Larger hides it sooner; 0 is off" },

    shake_ceiling = { default = 3, min = 1, max = 32,
      help = "Most that shakes add up to, as a multiple of the strongest one playing. Larger lets them pile up more" },

    reload_time = { default = 0.2, min = 0, max = 2, advanced = true,
      help = "Time over which the view blends to an edited script, s. Larger is gentler" },
    turn_step = { default = 1 / 240, min = 0.001, max = 0.1, advanced = true,
      help = "Longest sub-step of cam:lag_turn and cam:compose, s. Larger is cheaper and less exact" },
    pole_rate = { default = 360, min = 10, max = 3600, advanced = true,
      help = "Fastest yaw of cam:look_at when its target is straight above or below, degrees/s" },
    aim_range = { default = 0, min = 0, max = 2000,
      help = "How far the reticle reaches, m. Above 0, its point holds still through blends and swaps of shoulder" },
    resume_pitch = { default = -10, min = -60, max = 60, advanced = true,
      help = "Pitch of the look when play resumes after a sequence, degrees. Larger looks further up" },
    up_rate = { default = 270, min = 10, max = 3600, advanced = true,
      help = "Fastest that the view turns when the way up changes, degrees/s. Smaller spreads a sudden change out" },
  },
}

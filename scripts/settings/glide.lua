local mooncam = require "mooncam"

return mooncam.settings {
  help = "cam:glide(), the arm whose eye slides round walls at a limited speed",
  params = {
    radius = { default = 0.15, min = 0, max = 1,
      help = "Radius of the swept sphere, m; never less than the near plane needs. Larger stays further from walls" },
    step = { default = 1 / 60, min = 0.002, max = 1, advanced = true,
      help = "Longest sub-step, s, with at most 4 in a frame. Larger is cheaper and less exact" },
    speed = { default = 7, former_default = 5.9, min = 0.1, max = 50,
      help = "Fastest speed of the eye relative to the view, m/s. Larger keeps up better but is more abrupt" },
    frequency = { default = 2.2, min = 0.2, max = 20,
      help = "Frequency of the spring that brings back an eye that a wall has pushed, Hz. Larger is quicker" },
    head_room = { default = 0.7, min = 0, max = 2,
      help = "Distance that the eye keeps from the subject by stepping aside along a wall, m; 0 is off" },
    patience = { default = 0.03, former_default = 0.05, min = 0, max = 2, advanced = true,
      help = "Time with the subject hidden before the eye heads in front of the obstacle, s. Larger waits longer" },

    hurry = { default = 10, former_default = 11.5, min = 0.1, max = 50, advanced = true,
      help = "Replaces `speed` in a fast turn, or past `hurry_astray` or `hurry_hidden`, m/s. Larger recovers sooner" },
    hurry_astray = { default = 0.45, former_default = 0.75, min = 0, max = 5, advanced = true,
      help = "Distance off the arm at which the eye speeds up to `hurry`, m. Larger speeds up less often" },
    hurry_hidden = { default = 0.15, former_default = 0.25, min = 0, max = 5, advanced = true,
      help = "Time with the subject hidden before the eye speeds up to `hurry`, s. Larger speeds up less often" },

    leash = { default = 1.8, former_default = 1, min = 0.1, max = 10, advanced = true,
      help = "Distance off the arm at which the eye jumps to a clear view, m. Larger jumps less often, but further" },
    longest_hidden = { default = 0.33, min = 0, max = 10,
      help = "Time with the subject hidden before the eye jumps to a clear view, s. Larger jumps less often" },
    snap = { default = 40, former_default = 14, min = 1, max = 200, advanced = true,
      help = "Speed of a wall's push above which the eye jumps to a clear view, m/s. Larger jumps less often" },
  },
}

local mooncam = require "mooncam"

return mooncam.settings {
  help = "Drawing the arm in ahead of walls, cam:foresee()",
  params = {
    radius = { default = 0.15, min = 0, max = 1, help = "metres; raised if the near plane needs more" },
    pawns = { default = true, help = "characters count too" },

    rate = { default = 30, min = 5, max = 240, help = "looks ahead in a second; four times as many in a flick" },
    horizon = { default = 0.43, min = 0, max = 2, help = "seconds that each look goes ahead" },
    samples = { default = 10, min = 1, max = 16, help = "arms swept over that time" },
    smoothing = { default = 0.014, min = 0, max = 0.5, help = "time constant of the measured travel and turning" },
    eagerness = { default = 0.1, min = 0, max = 0.5, help = "seconds for which a quickening turn is taken to go on" },
    widest_turn = { default = 95, min = 0, max = 180, help = "degrees that a turn is taken to go, at most" },
    closing = { default = 2.4, min = 0, max = 10, help = "metres a second that it counts on; more is later" },
    patience = { default = 0.13, min = 0, max = 1, help = "seconds that a thin thing may cross the arm unheeded" },
    shortest = { default = 0.35, min = 0, max = 5, help = "metres that it keeps until a wall is really there" },

    spread = { default = 45, min = 0, max = 90, help = "degrees to each side that the player might turn; 0 is off" },
    near_slack = { default = 1.45, min = 0, max = 10, help = "metres that it may pass a wall at half that angle" },
    far_slack = { default = 2, min = 0, max = 10, help = "and at the whole angle" },

    haste = { default = 1.3, min = 0.5, max = 10, help = "how much faster it comes in than it must" },
    least_speed = { default = 1.1, min = 0.1, max = 20, help = "metres a second inward, at least" },
    in_speed = { default = 5.9, min = 0.1, max = 50, help = "and at most" },
    flick_rate = { default = 220, min = 0, max = 2000, help = "degrees a second above which a turn is a flick" },
    flick_speed = { default = 11.5, min = 0.1, max = 50, help = "metres a second inward during one" },
    wait = { default = 0.18, min = 0, max = 3, help = "seconds before it lengthens again" },
    out_time = { default = 0.42, min = 0, max = 3, help = "time constant outward, in seconds" },
    out_speed = { default = 2.7, min = 0.1, max = 50, help = "metres a second outward, at most" },

    tuck = { default = 0.9, min = 0, max = 2, help = "the part of the shoulder offset that it may give up; 0 is off" },
    tuck_length = { default = 1.5, min = 0, max = 10, help = "metres; a shorter arm keeps it, to see past the head" },
    tuck_gain = { default = 0.45, min = 0.01, max = 5, help = "metres of arm that this must save" },
    tuck_time = { default = 0.25, min = 0.01, max = 3, help = "seconds to give it up" },
    tuck_wait = { default = 0.45, min = 0, max = 5, help = "seconds of room before it goes back" },
    untuck_time = { default = 1, min = 0.01, max = 5, help = "seconds to go back" },
  },
}

local mooncam = require "mooncam"

return mooncam.settings {
  help = "cam:feel(), the arm whose side feelers ease the eye in before a wall blocks it",
  params = {
    collision = { default = true, help = "Whether the arm avoids walls at all" },
    prediction = { default = true,
      help = "Whether the side feelers ease the eye in early. Off sweeps only the centre one" },
    resting = { default = false, advanced = true,
      help = "Whether a side feeler that hit nothing is skipped for a while, to save a host's costly sweeps" },
    push_out = { default = 0.02, min = 0, max = 0.5,
      help = "Gap kept between a feeler and what it hits, m. Larger stays further from walls" },
    blend_in = { default = 0.1, min = 0, max = 2,
      help = "Time constant with which the arm shortens for a side feeler's hit, s. Larger is slower" },
    blend_out = { default = 0.15, min = 0, max = 2,
      help = "Time constant with which the arm lengthens again, s. Larger is slower" },
  },

  -- The first feeler is a hard limit on the arm; the others ease it in early. Angles are degrees from the arm.
  -- `world` and `pawn` weigh a hit from 0 to 1, and `rest` is the seconds skipped after a miss, if `resting` is on.
  feelers = {
    { radius = 0.14, world = 1, pawn = 1 },
    { yaw = 16, world = 0.75, pawn = 0.75, rest = 3 / 60 },
    { yaw = -16, world = 0.75, pawn = 0.75, rest = 3 / 60 },
    { yaw = 32, world = 0.5, pawn = 0.5, rest = 5 / 60 },
    { yaw = -32, world = 0.5, pawn = 0.5, rest = 5 / 60 },
    { pitch = -20, world = 1, pawn = 1, rest = 4 / 60 },
    { pitch = 20, world = 0.5, pawn = 0.5, rest = 4 / 60 },
  },
}

local mooncam = require "mooncam"

return mooncam.settings {
  help = "The arm with feelers, cam:feel()",
  params = {
    collision = { default = true, help = "off lets the eye go where it is wanted" },
    prediction = { default = true, help = "off sweeps the first feeler alone" },
    resting = { default = false, help = "a feeler that missed rests, for hosts whose sweeps are dear" },
    push_out = { default = 0.02, min = 0, max = 0.5, help = "metres kept from a hit" },
    blend_in = { default = 0.1, min = 0, max = 2, help = "time constant inward, in seconds" },
    blend_out = { default = 0.15, min = 0, max = 2, help = "time constant outward, in seconds" },
  },

  -- The first binds the eye; the rest see walls coming. `world` and `pawn` weigh a hit, and `rest` is in seconds.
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

local mooncam = require "mooncam"

return mooncam.sequence {
  help = "A flight round the playground that comes down behind the player",
  holds_player = true,
  keeps_look = true, -- so that play starts up the avenue, wherever the flight is skipped
  blend_out = 1.5,
  shots = {
    {
      time = 11, mode = "dolly", args = { path = "flight", target = "subject" }, blend = 0,
      keys = {
        fov = { { 0, 60 }, { 11, 50 } },
        fade_to_black = { { 0, 1 }, { 1, 0 } },
        letterbox = { { 9, 0.2 }, { 11, 0 } },
      },
      events = {
        { 11, "caption", text = "The guard at the end of the avenue has something to say", duration = 4 },
      },
    },
  },
}

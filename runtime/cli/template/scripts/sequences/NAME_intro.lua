-- A sequence is a cutscene as data. Play it from the workbench's Try tab, or by `director:play` in a rule.
local mooncam = require "mooncam"

return mooncam.sequence {
  help = "Fades in on the subject, and closes in",
  holds_player = true,
  shots = {
    { time = 3, mode = "dolly", args = { target = "subject" }, blend = 0,
      keys = { fade_to_black = { { 0, 1 }, { 1, 0 } } } },
    { time = 2, mode = "@NAME@", blend = 1.5, keys = { distance = { { 0, 8 }, { 2, 4 } } } },
  },
}

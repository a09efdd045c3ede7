local mooncam = require "mooncam"

return mooncam.settings {
  help = "cam:slide(), the arm whose eye slides along walls and lets posts pass in front",
  params = {
    radius = { default = 0.12, min = 0, max = 1,
      help = "Radius of the swept sphere, m; never less than the near plane needs. Larger stays further from walls" },
    pawns = { default = false, help = "Whether characters stop the eye, as walls do" },
    rounds = { default = 8, min = 1, max = 25, advanced = true,
      help = "Most surfaces that the eye slides along in one frame. Larger gets round more corners and costs more" },
    lengthen = { default = 0.2, min = 0, max = 2,
      help = "Time constant with which the arm lengthens again, s. Larger is slower" },
    longest_hidden = { default = 0, min = 0, max = 10,
      help = "Time with the subject hidden before the eye jumps in front, s. Larger waits longer; 0 is never" },
  },
}

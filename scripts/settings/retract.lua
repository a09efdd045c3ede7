local mooncam = require "mooncam"

return mooncam.settings {
  help = "cam:retract(), the arm that shortens at once for anything in its way",
  params = {
    radius = { default = 0.12, min = 0, max = 1,
      help = "Radius of the swept sphere, m; never less than the near plane needs. Larger stays further from walls" },
    pawns = { default = false, help = "Whether characters stop the arm, as walls do" },
  },
}

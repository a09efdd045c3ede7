local mooncam = require "mooncam"

return mooncam.settings {
  help = "cam:lag_height(), which smooths steps, jumps and landings",
  params = {
    frequency = { default = 2, min = 0, max = 10,
      help = "Frequency of the spring that the height follows on, Hz. Larger is tighter; 0 is no lag" },
    max = { default = 0.8, min = 0, max = 5,
      help = "Furthest that the height may trail, m. Larger lands more softly from a long fall" },
  },
}

local mooncam = require "mooncam"

return mooncam.mode {
  help = "Pulls slowly back from the dead subject",
  extends = "third_person",
  blend = { time = 4 },
  params = { back = { { -90, 6 }, { 10, 5 }, { 40, 2.5 }, { 90, 1.6 } }, arm = "glide" },
}

-- A Sequencer Camera, which the game starts with mcam_play_sequence.
local mooncam = require "mooncam"

return mooncam.sequence {
  shots = {
    { time = 2, mode = "placed", args = { camera = "gate" }, blend = 0 },
    { time = 3, mode = "placed", args = { camera = "tower" }, blend = 1 },
  },
}

local mooncam = require "mooncam"

return mooncam.montage { clip = "hit", mask = { chest = 1 }, keys = { { 0, chest = { yaw = 20 } }, { 0.5 } } }

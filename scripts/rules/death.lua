local mooncam = require "mooncam"

local LEVELLING_SPEED = 8 -- 1/s

return mooncam.rule {
  help = "Asks for `death` while the subject is dead, and cuts back when it lives again",
  when = { fact = "dead" },
  update = function(self, director, frame)
    director:request("death", mooncam.priority.death, { blend_out = 0 })
    -- The blend is slow, so the outgoing mode must stop looking at the sky too, or the fall would be missed.
    local share = mooncam.share "death"
    if share > 0 and share < 0.7 and frame.look.pitch > 0 then
      director:steer(nil, mooncam.approach(frame.look.pitch, 0, LEVELLING_SPEED, frame.dt))
    end
  end,
}

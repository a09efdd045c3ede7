-- Third Person Aim, and a change of Camera Side that leaves the reticle on its point.
local mooncam = require "mooncam"

return mooncam.rule {
  update = function(self, director, frame)
    director:adjust("camera.aim_range", { add = 200 })
    director:adjust("third_person.right", { mul = mooncam.tween(frame.facts.left_side and -1 or 1, 0.3) })
  end,
}

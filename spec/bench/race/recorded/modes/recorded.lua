local mooncam = require "mooncam"

return mooncam.mode {
  help = "Shows the view that the take's facts give, with nothing added",
  guard = false,
  update = function(_, cam, frame)
    local facts = frame.facts
    cam:place(facts.eye)
    cam:turn(facts.yaw, facts.pitch, facts.roll)
    cam:lens(facts.fov, { near = facts.near })
  end,
}

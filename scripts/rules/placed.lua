local mooncam = require "mooncam"

return mooncam.rule {
  help = "Switches to a placed camera while the subject is in a volume tagged camera_trigger",
  when = { volume = "camera_trigger" },

  -- The volume's data is { camera = NAME }, and optionally a blend's time, ease, exponent and freeze.
  update = function(self, director)
    local trigger = mooncam.volume "camera_trigger"
    local data = trigger and trigger.data
    if not data or not mooncam.marker(data.camera) then
      return
    end
    local blend = data.time and { time = data.time, ease = data.ease, exponent = data.exponent, freeze = data.freeze }
    director:request("placed", mooncam.priority.placed, {
      args = { camera = data.camera },
      key = data.camera,
      blend_in = blend,
      blend_out = blend,
    })
  end,
}

local mooncam = require "mooncam"

return mooncam.rule {
  help = "Skips the sequence that is playing, on the action skip_sequence",
  when = { action = "skip_sequence" },
  update = function(_, director, frame)
    if frame.pressed.skip_sequence then
      director:skip()
    end
  end,
}

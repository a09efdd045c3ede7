local mooncam = require "mooncam"

return mooncam.rule {
  help = "Plays the opening once, and skips it for a player who wants to move",
  state = { has_begun = false },

  update = function(self, director, frame)
    local moves = frame.move.right ~= 0 or frame.move.forward ~= 0
    if not (self.state.has_begun or moves or frame.sequence) and mooncam.marker "flight" then
      director:play "opening"
    elseif moves and frame.sequence == "opening" then
      director:skip()
    end
    self.state.has_begun = true
  end,
}

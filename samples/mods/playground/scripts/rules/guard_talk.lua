local mooncam = require "mooncam"

return mooncam.rule {
  help = "Starts an exchange with the guard when the player is near and presses `talk`",
  params = { reach = { default = 3, min = 1, max = 10, help = "Distance within which the guard can be talked to, m" } },
  state = { was_near = false },

  update = function(self, director, frame)
    local guard, subject = mooncam.actor "guard", frame.subject
    local is_near = guard and guard.position:distance(subject.position) < self.params.reach or false
    if is_near and not frame.sequence and not frame.facts.dead then
      if frame.pressed.talk then
        director:play "guard_talk"
      elseif not self.state.was_near then
        mooncam.emit("caption", { text = "Press T to talk", duration = 3 })
      end
    end
    self.state.was_near = is_near
  end,
}

local mooncam = require "mooncam"
local targets = require "targets"

return mooncam.rule {
  help = "Locks on, switches target and lets go on the player's input; also lets go of a lost target",
  params = {
    range = { default = 20, min = 1, max = 100,
      help = "Distance within which a target can be locked on to, m. The lock breaks at 1.5 times this" },
  },
  state = { target = false, locks = 0 },
  when = { action = "lock_on", state = "target" },

  update = function(self, director, frame)
    local range, state = self.params.range, self.state
    local target = mooncam.actor(state.target)
    if frame.pressed.lock_on then
      target = not target and targets.best(frame, range) or nil
    elseif target and frame.pressed.next_target then
      target = targets.after(frame, range, target)
    end
    if target and (frame.facts.dead or target.position:distance(frame.subject.position) > 1.5 * range) then
      target = nil
      -- After a teleport the mode would turn to what it has lost, and then blend out.
      if frame.cut then
        director:cut()
      end
    end

    -- Each lock has a key of its own, so that it starts from the present look and not from an earlier lock's.
    state.locks = state.locks + (target and target.id ~= state.target and 1 or 0)
    state.target = target and target.id or false
    if target then
      director:request("lock_on", mooncam.priority.lock_on, { args = { target = target.id }, key = state.locks })
    end
  end,
}

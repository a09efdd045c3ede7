-- The game sends { type = "killed", actor = NAME }.
local mooncam = require "mooncam"
local targets = require "targets"

---@param self mooncam.Self
---@param victim mooncam.Actor?
---@param frame mooncam.Frame
local function begin(self, victim, frame)
  if victim then
    self.state.victim, self.state.ends = victim.id, frame.real_time + self.params.seconds
  end
end

return mooncam.rule {
  help = "Shows a kill in slow motion, then blends back",
  params = {
    seconds = { default = 2, min = 0.1, max = 10, help = "How long the kill is shown, in seconds of real time" },
    time_scale = { default = 0.2, min = 0, max = 1,
      help = "Speed of the game while the kill is shown. Larger is faster, and 1 is normal" },
  },
  state = { victim = false, ends = 0 },
  when = { state = "victim", action = "try_kill_cam" },

  on = {
    killed = function(self, _, event, frame)
      begin(self, mooncam.actor(event.actor), frame)
    end,
  },

  update = function(self, director, frame)
    local state = self.state
    if frame.pressed.try_kill_cam then
      begin(self, targets.best(frame, 30), frame)
    end
    if frame.real_time + 1e-6 >= state.ends or not mooncam.actor(state.victim) then
      state.victim = false
      return
    end
    director:time_scale(self.params.time_scale)
    director:request("kill_cam", mooncam.priority.cinematic, {
      args = { victim = state.victim },
      key = state.victim,
      blend_in = 0,
      blend_out = { time = 0.7, ease = "in_out", exponent = 2, clock = "real" },
    })
  end,
}

local mooncam = require "mooncam"
local rails = require "rails"
local stick = require "stick"

---@param self mooncam.Self
---@param frame mooncam.Frame
local function choose(self, _, frame)
  local rail = rails.nearest(frame.subject)
  self.state.path = rail and rail.id or false
end

return mooncam.mode {
  help = "A dolly that moves along a path and tracks the subject: args.path, or else the nearest tagged rail",
  blend = { time = 1, ease = "in_out", exponent = 2 },
  params = {
    fov = { default = 45, min = 5, max = 150, help = "Vertical field of view, degrees. Larger shows more" },
    lead = { default = -3, min = -20, max = 20,
      help = "Offset along the path from the point nearest the subject, m. Larger is nearer the path's end" },
    speed = { default = 4, min = 0, max = 60,
      help = "How quickly it catches up along the path, 1/s. Larger is tighter; 0 is no lag" },
    turn_rate = { default = 180, min = 0, max = 3600,
      help = "Fastest that the view turns, degrees/s. Larger holds a subject that passes close by; 0 is no limit" },
  },
  state = { path = false, rail = false, move_yaw = false, held_stick = false },

  enter = choose,

  update = function(self, cam, frame)
    local params, subject = self.params, frame.subject
    if frame.cut and self.state.rail then
      choose(self, cam, frame)
    end
    local path = mooncam.marker(self.args.path or self.state.path)
    cam:lens(params.fov)
    if path then
      local at = cam:ride(path, rails.follow(self.state, cam, frame, path) + params.lead, { speed = params.speed })
      cam:lens(rails.value(path, "fov", at, params.fov))
      cam:turn(0, 0, 0)
      cam:compose(rails.value(path, "aim", at, subject.chest), { turn = true, max_rate = params.turn_rate })
      cam:turn(nil, nil, rails.value(path, "roll", at, 0))
      stick.follow_view(self.state, cam, frame)
    else
      -- With no rail, follow from behind.
      cam:lag(params.speed, { max = 1.5 })
      cam:boom(0, 0, 4)
      cam:glide()
    end
  end,
}

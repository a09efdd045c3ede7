local framing = require "framing"
local mooncam = require "mooncam"
local rails = require "rails"
local stations = require "stations"
local stick = require "stick"

return mooncam.mode {
  help = "A dolly that moves along a path and tracks the subject: args.path, or else the nearest tagged rail",
  blend = { time = 1, ease = "in_out", exponent = 2 },
  args = { path = "path" },
  params = {
    fov = { default = 45, min = 5, max = 150, help = "Vertical field of view, degrees. Larger shows more" },
    lead = { default = -3, min = -20, max = 20,
      help = "Offset along the path from the point nearest the subject, m. Larger is nearer the path's end" },
    speed = { default = 4, min = 0, max = 60,
      help = "How quickly it catches up along the path, 1/s. Larger is tighter; 0 is no lag" },
    max_rate = { default = 360, min = 0, max = 3600,
      help = "Fastest that the view turns, degrees/s. Larger holds a subject that passes close by; 0 is no limit" },
  },
  state = { marker = false, rail = false, move_yaw = false, held_stick = false },

  update = function(self, cam, frame)
    local params, subject = self.params, frame.subject
    local path = stations.present(self.state, cam, frame, self.args.path, rails.nearest)
    cam:lens(params.fov)
    if path then
      local at = cam:ride(path, rails.follow(self.state, cam, frame, path) + params.lead, { speed = params.speed })
      cam:lens(rails.value(path, "fov", at, params.fov))
      cam:look_at(rails.value(path, "aim", at, subject.chest), { max_rate = params.max_rate })
      cam:turn(nil, nil, rails.value(path, "roll", at, 0))
      stick.follow_view(self.state, cam, frame)
    else
      -- With no rail, follow from behind.
      local to_edge = framing.to_edge(4 * frame.look.zoom, params.fov, frame.aspect)
      cam:lag(params.speed, { max = math.min(1.5, 0.8 * to_edge) })
      cam:boom(0, 0, 4)
      cam:glide()
    end
  end,
}

local mooncam = require "mooncam"
local stick = require "stick"
local targets = require "targets"

-- The path tagged `rail` that passes nearest to the subject.
---@param subject mooncam.Subject
---@return mooncam.Marker?
local function nearest_rail(subject)
  return targets.cheapest(mooncam.markers "rail", function(marker)
    return marker.kind == "path" and marker:point(marker:nearest(subject)):distance(subject.pivot) or math.huge
  end)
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
  },
  state = { path = false, move_yaw = false, held_stick = false },

  enter = function(self, _, frame)
    local rail = nearest_rail(frame.subject)
    self.state.path = rail and rail.id or false
  end,

  update = function(self, cam, frame)
    local params, subject = self.params, frame.subject
    local path = mooncam.marker(self.args.path or self.state.path)
    cam:lens(params.fov)
    if path then
      cam:ride(path, path:nearest(subject) + params.lead, { speed = params.speed })
      cam:look_at(subject.chest)
      stick.follow_view(self.state, cam, frame)
    else
      -- With no rail, follow from behind.
      cam:lag(params.speed, { max = 1.5 })
      cam:boom(0, 0, 4)
      cam:glide()
    end
  end,
}

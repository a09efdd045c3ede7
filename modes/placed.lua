local mooncam = require "mooncam"
local stick = require "stick"
local targets = require "targets"

-- The marker with this name or, with no name, the nearest pose marker.
---@param name string?
---@param subject mooncam.Subject
---@return mooncam.Marker?
local function find_camera(name, subject)
  if name then
    return mooncam.marker(name)
  end
  return targets.cheapest(mooncam.markers(), function(marker)
    return marker.kind == "pose" and marker.position:distance(subject.position) or math.huge
  end)
end

return mooncam.mode {
  help = "A camera placed in the level, fixed or tracking the subject",
  blend = { time = 1, ease = "in_out", exponent = 2 },
  guard = "lens",
  params = {
    fov = { default = 50.5, min = 5, max = 150,
      help = "Vertical field of view, degrees, unless the marker's data has a `fov`. Larger shows more" },
    track_speed = { default = 6, min = 0, max = 60,
      help = "How quickly a tracking camera turns to the subject, 1/s. Larger is tighter; 0 is no lag" },
  },
  state = { marker = false, move_yaw = false, held_stick = false },

  enter = function(self, _, frame)
    local marker = find_camera(self.args.camera, frame.subject)
    self.state.marker = marker and marker.id or false
  end,

  update = function(self, cam, frame)
    local marker = mooncam.marker(self.args.camera or self.state.marker)
    if not marker then
      cam:place(frame.subject.chest)
      cam:boom(0, 0.5, 3)
      cam:lens(self.params.fov)
      cam:retract()
      return
    end
    local data = marker.data
    cam:place(marker)
    cam:lens(type(data.fov) == "number" and data.fov or self.params.fov)
    if data.fov and type(data.fov) ~= "number" then
      mooncam.warn(("the level's marker '%s' must have a number as its `fov`"):format(marker.name))
    end
    if data.track then
      cam:look_at(mooncam.smooth_point(frame.subject.chest, self.params.track_speed))
    end

    -- The unseen look goes along with the stick, so the mode that follows carries on the same way.
    local view_yaw, move_yaw = cam.yaw, stick.follow_view(self.state, cam, frame)
    if move_yaw then
      cam:steer(move_yaw)
      cam:turn(view_yaw)
    end
  end,
}

local mooncam = require "mooncam"
local stick = require "stick"
local targets = require "targets"

-- The marker that the args name or, with no name, the nearest pose marker.
---@param self mooncam.Self
---@param frame mooncam.Frame
local function choose(self, _, frame)
  local name = self.args.camera
  local marker = name and mooncam.marker(name) or not name and targets.cheapest(mooncam.markers(), function(each)
    return each.kind == "pose" and each.position:distance(frame.subject.position) or math.huge
  end)
  self.state.marker = marker and marker.id or false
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
    turn_rate = { default = 180, min = 0, max = 3600,
      help = "Fastest that it turns to track, degrees/s. Larger holds a subject that passes close by; 0 is no limit" },
  },
  state = { marker = false, shown = false, move_yaw = false, held_stick = false },

  enter = choose,

  update = function(self, cam, frame)
    local state = self.state
    if frame.cut and state.shown then
      choose(self, cam, frame)
    end
    local marker = mooncam.marker(self.args.camera or state.marker)
    local id = marker and marker.id or false
    if state.shown and state.shown ~= id then
      cam:cut()
    end
    state.shown = id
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
      local target = mooncam.smooth_point(frame.subject.chest, self.params.track_speed)
      cam:turn(0, 0, 0)
      cam:compose(target, { turn = true, max_rate = self.params.turn_rate })
      -- As up turns, a marker's roll flips when it points along up.
      cam:turn(nil, nil, frame.cut and marker.roll or mooncam.smooth_angle(marker.roll, 1))
    end

    -- The unseen look goes along with the stick, so the mode that follows carries on the same way.
    local view_yaw, move_yaw = cam.yaw, stick.follow_view(self.state, cam, frame)
    if move_yaw then
      cam:steer(move_yaw)
      cam:turn(view_yaw)
    end
  end,
}

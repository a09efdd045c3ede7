local cast = require "cast"
local framing = require "framing"
local mooncam = require "mooncam"
local stations = require "stations"
local stick = require "stick"
local targets = require "targets"

---@param subject mooncam.Subject
---@return mooncam.Marker?
local function nearest_pose(subject)
  return targets.cheapest(mooncam.markers(), function(marker)
    return marker.kind == "pose" and marker.position:distance(subject.position) or math.huge
  end)
end

return mooncam.mode {
  help = "A camera placed in the level, fixed or tracking the subject: args.camera, or the best of args.cameras",
  blend = { time = 1, ease = "in_out", exponent = 2 },
  guard = "lens",
  args = { camera = "pose", cameras = "any", target = "actor" },
  params = {
    fov = { default = 50.5, min = 5, max = 150,
      help = "Vertical field of view, degrees, unless the marker's data has a `fov`. Larger shows more" },
    focal_length = { default = 0, min = 0, max = 600,
      help = "On a 36 by 24 mm sensor, mm. Above 0 it replaces `fov`, and the marker's too" },
    track_speed = { default = 6, min = 0, max = 60,
      help = "How quickly a tracking camera turns to the subject, 1/s. Larger is tighter; 0 is no lag" },
    max_rate = { default = 360, min = 0, max = 3600,
      help = "Fastest that it turns to track, degrees/s. Larger holds a subject that passes close by; 0 is no limit" },
    fill = { default = 0.4, min = 0.05, max = 3,
      help = "Among several cameras, the best height of the figure, as a share of the picture's. Larger picks nearer" },
    least_time = { default = 2, min = 0, max = 20,
      help = "Among several cameras, the shortest time on one that can see the figure, s. Larger cuts less often" },
  },
  state = { marker = false, move_yaw = false, held_stick = false },

  update = function(self, cam, frame)
    local state, args = self.state, self.args
    local who, name = cast.find(args.target, frame) or frame.subject, args.camera
    if args.cameras and not name then
      name = stations.best(state, frame, stations.poses(args.cameras), who, self.params)
      -- A stick that is held keeps its way across the cut.
      state.move_yaw = (not name or name == state.marker) and state.move_yaw
    end
    local marker = stations.present(state, cam, frame, name, nearest_pose)
    if not marker then
      cam:place(frame.subject.chest)
      cam:boom(0, 0.5, 3)
      cam:lens(self.params.fov)
      cam:retract()
      return
    end
    local data = marker.data
    cam:place(marker)
    local fov = type(data.fov) == "number" and data.fov or self.params.fov
    cam:lens(fov, { focal_length = self.params.focal_length })
    if data.fov and type(data.fov) ~= "number" then
      mooncam.warn(("the level's marker '%s' must have a number as its `fov`"):format(marker.name))
    end
    if data.track then
      local chest = who.chest
      local to_edge = framing.to_edge(chest:distance(cam.eye), cam.fov, frame.aspect)
      local lag = (mooncam.smooth_point(chest, self.params.track_speed) - chest):limit(0.7 * to_edge)
      cam:look_at(chest + lag, { max_rate = self.params.max_rate })
      -- As up turns, a marker's roll flips when it points along up.
      cam:turn(nil, nil, frame.cut and marker.roll or mooncam.smooth_angle(marker.roll, 1))
    end

    -- The unseen look goes along with the stick, so the mode that follows carries on the same way. In a
    -- sequence, that is for the sequence to say.
    local view_yaw, move_yaw = cam.yaw, stick.follow_view(state, cam, frame)
    if move_yaw and not (frame.sequence or frame.shot_duration) then
      cam:steer(move_yaw)
      cam:turn(view_yaw)
    end
  end,
}

local mooncam = require "mooncam"
local stations = require "stations"
local stick = require "stick"
local targets = require "targets"

---@param subject mooncam.Subject
---@return mooncam.Marker?
local function nearest_animated(subject)
  return targets.cheapest(mooncam.markers(), function(marker)
    return marker.duration and marker.position:distance(subject.position) or math.huge
  end)
end

return mooncam.mode {
  help = "Plays a camera that was animated in another tool: args.camera, or else the nearest",
  blend = { time = 1, ease = "in_out", exponent = 2 },
  guard = "lens",
  args = { camera = "pose" },
  params = {
    start = { default = 0, min = 0, max = 600, help = "Time in the animation at which the shot starts, s" },
    speed = { default = 1, min = -4, max = 4, help = "Seconds of the animation in each second of the shot" },
    fov = { default = 0, min = 0, max = 150,
      help = "Vertical field of view, degrees. Larger shows more; 0 is the camera's own" },
  },
  state = { marker = false, time = false, move_yaw = false, held_stick = false },

  update = function(self, cam, frame)
    local params, state = self.params, self.state
    local marker = stations.present(state, cam, frame, self.args.camera, nearest_animated)
    if not marker then
      cam:place(frame.subject.chest)
      cam:boom(0, 0.5, 3)
      cam:retract()
      return
    end
    if not marker.duration then
      mooncam.warn(("the level's marker '%s' is not animated, so its shot holds still"):format(marker.name))
    end
    local time = params.start + params.speed * frame.shot_time
    if cam:animate(marker, time, state.time or time) then
      cam:cut()
    end
    state.time = time
    cam:lens(params.fov > 0 and params.fov or cam.fov)
    stick.follow_view(state, cam, frame)
  end,
}

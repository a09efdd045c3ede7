local mooncam = require "mooncam"
local rooms = require "rooms"
local stick = require "stick"

return mooncam.mode {
  help = "Looks down from a fixed direction, and moves only when the subject leaves the middle of the screen",
  blend = { time = 0.8, ease = "in_out", exponent = 2 },
  guard = "lens",
  params = {
    yaw = { default = 0, min = -180, max = 180,
      help = "Direction that it faces, degrees. 0 looks along -Z, and larger turns left" },
    pitch = { default = -60, min = -90, max = 0,
      help = "Pitch of the view, degrees. -90 looks straight down, and larger is nearer to level" },
    distance = { default = 14, min = 1, max = 100,
      help = "Distance from the subject, m. Larger shows more of the level" },
    fov = { default = 40, min = 5, max = 150, help = "Vertical field of view, degrees. Larger shows more" },
    orthographic = { default = false, help = "Uses an orthographic lens, which shows the subject at the same size" },
    -- The camera is still while the subject is in the dead zone, and never lets it leave the soft zone.
    dead_x = { default = 0.1, min = 0, max = 1,
      help = "Width of the dead zone, as a fraction of the screen's. Larger keeps the camera still for longer" },
    dead_y = { default = 0.1, min = 0, max = 1,
      help = "Height of the dead zone, as a fraction of the screen's. Larger keeps the camera still for longer" },
    soft_x = { default = 0.5, min = 0, max = 1,
      help = "Width of the soft zone, as a fraction of the screen's. Larger lets the subject get nearer the edge" },
    soft_y = { default = 0.5, min = 0, max = 1,
      help = "Height of the soft zone, as a fraction of the screen's. Larger lets the subject get nearer the edge" },
    speed = { default = 4, min = 0, max = 60,
      help = "How quickly it brings the subject back to the dead zone, 1/s. Larger is quicker; 0 is no lag" },
    ahead = { default = 0.4, min = 0, max = 2,
      help = "Look-ahead, in seconds of the subject's travel. Larger shows more of what is coming" },
    margin = { default = -1, former_default = 3, min = -1, max = 50,
      help = "How far inside volumes tagged confine the view's centre stays, m. Below 0, the whole picture stays in" },
  },
  state = { move_yaw = false, held_stick = false },

  update = function(self, cam, frame)
    local params, chest = self.params, frame.subject.chest
    local height = 2 * params.distance * frame.look.zoom * math.tan(math.rad(params.fov / 2))
    -- A smoothed point trails by velocity / 2, so this is the velocity with its sudden changes filtered out.
    local drift = (chest - mooncam.smooth_point(chest, 2)):flat() * 2
    local focus = chest + (drift * params.ahead):limit(math.min(0.2 * params.distance, 0.3 * height * frame.aspect))
    cam:place(focus)
    cam:turn(params.yaw, params.pitch, 0)
    cam:lens(params.fov, { orthographic = params.orthographic and height or 0 })
    cam:boom(0, 0, params.distance)
    cam:compose(focus, {
      dead_x = params.dead_x,
      dead_y = params.dead_y,
      soft_x = params.soft_x,
      soft_y = params.soft_y,
      speed = params.speed,
    })
    rooms.confine(cam, frame, params, focus, height)
    stick.follow_view(self.state, cam, frame)
  end,
}

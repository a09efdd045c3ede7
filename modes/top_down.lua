local mooncam = require "mooncam"

return mooncam.mode {
  help = "Looks down from a fixed direction, and moves only when the subject leaves the middle of the screen",
  blend = { time = 0.8, ease = "in_out", exponent = 2 },
  guard = "lens",
  params = {
    yaw = { default = 0, min = -180, max = 180 },
    pitch = { default = -60, min = -90, max = 0 },
    distance = { default = 14, min = 1, max = 100, help = "metres" },
    fov = { default = 40, min = 5, max = 150, help = "vertical degrees" },
    orthographic = { default = false, help = "no perspective, at the same size" },
    -- Zones are measured from the middle of the screen, where 1 is its edge.
    dead_x = { default = 0.1, min = 0, max = 1, help = "within this the camera stays still" },
    dead_y = { default = 0.1, min = 0, max = 1 },
    soft_x = { default = 0.5, min = 0, max = 1, help = "within this it catches up; nothing gets further" },
    soft_y = { default = 0.5, min = 0, max = 1 },
    speed = { default = 4, min = 0, max = 60, help = "how fast it catches up" },
    ahead = { default = 0.4, min = 0, max = 2, help = "seconds of travel to look ahead by" },
    margin = { default = 3, min = 0, max = 50, help = "metres that it keeps inside a volume tagged confine" },
  },
  state = { volume = false },

  update = function(self, cam, frame)
    local params, chest = self.params, frame.subject.chest
    local drift = (chest - mooncam.smooth_point(chest, 2)):flat() * 2
    local focus = chest + (drift * params.ahead):limit(0.2 * params.distance)

    -- The volume is remembered after the subject leaves it, so that its hold can ease off.
    local volume = mooncam.volume "confine"
    self.state.volume = volume and volume.id or self.state.volume
    cam:place(focus)
    cam:confine(mooncam.marker(self.state.volume), mooncam.vec3(params.margin, 0, params.margin))
    focus = focus:lerp(cam.eye, mooncam.tween(volume and 1 or 0, 0.8))

    local height = 2 * params.distance * math.tan(math.rad(params.fov / 2))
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
    cam:hold_move_yaw(params.yaw)
  end,
}

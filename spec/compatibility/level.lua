return {
  spawn = { at = { 0, 0, 0 }, yaw = 90 },
  solids = {
    { name = "ground", box = { 60, 1, 60 }, at = { 0, -0.5, 0 }, colour = 0x7FA06A },
    { cylinder = { 2, 1, 2 }, at = { 4, 0.5, 10 }, colour = "#A0A0A0", tags = { "no_climb" } },
    { sphere = { 4, 2, 4 }, at = { 8, 0, 10 } },
    { ramp = { 2, 1, 4 }, at = { 12, 0.5, 10 }, yaw = 180 },
    { stairs = { 2, 0.9, 3 }, steps = 3, at = { 16, 0.45, 10 } },
    { rock = { 3, 1, 3 }, seed = 7, at = { 20, 0.5, 10 }, explodes = 3 },
    { mesh = "slab.obj", z_up = true, scale = 2, at = { 24, 0, 10 }, pitch = 0, roll = 0 },
    {
      box = { 2, 0.2, 2 }, at = { -10, 0.1, 10 },
      travel = { by = { 0, 2, 0 }, turn = 90, hinge = { -10, 0, 10 }, time = 1, wait = 2 },
    },
  },
  npcs = {
    {
      name = "warden", at = { 0, 0, -10 }, yaw = 180, tags = { "armed" }, colour = 0xC04040,
      patrol = { { 9, 0, -10 } }, speed = 1,
    },
  },
  markers = {
    { name = "corner", at = { -8, 4, -8 }, yaw = 45, pitch = -20, roll = 0, data = { fov = 40, track = true } },
    {
      name = "porch", box = { 4, 4, 4 }, at = { -20, 2, -20 },
      tags = { "camera_trigger" }, data = { camera = "corner", time = 0 },
    },
    { name = "track", path = { { 0, 3, 20 }, { 10, 3, 20 } }, closed = false, tags = { "rail" } },
  },
}

-- Each key that a Lua level gained in version 1.1.
return {
  solids = {
    { box = { 200, 1, 200 }, at = { 0, -0.5, 0 } },
    { mesh = "yard.glb" },
    { mesh = "export.glb" },
    { box = { 2, 1, 2 }, at = { 64, 0.5, 0 }, travel = { turn = 90, hinge = { 60, 0, 0 }, time = 1, wait = 1 } },
    { sphere = { 10, 10, 10 }, at = { -60, 30, 0 } },
  },
  character = "character.lua",
  npcs = { { name = "usher", at = { 0, 0, -30 }, character = { file = "figure.glb", scale = 1.25 } } },
  markers = {
    { box = { 30, 30, 30 }, at = { -60, 30, 0 }, tags = { "gravity" }, data = { pull = "point", priority = 1 } },
    { name = "track", tags = { "rail" }, path = { { 0, 3, 10 }, { 8, 3, 10 }, { 8, 3, 16 } },
      data = { straight = true, points = { { fov = 20 }, { fov = 30, roll = 10, aim = { 8, 3, 0 } }, {} } } },
    { name = "pen", tags = { "confine" }, closed = true, data = { extrude = 4, room = "pen" },
      path = { { 0, 0, 40 }, { 10, 0, 40 }, { 0, 0, 50 } } },
    { name = "crane", data = { pose_keys = {
      { time = 0, at = { 0, 5, 20 }, fov = 40, near = 0.2 },
      { time = 2, at = { 4, 5, 20 }, yaw = 60, fov = 60 },
      { time = 3, at = { 0, 9, 20 }, pitch = -30, roll = 5, orthographic = 8, cut = true },
    } } },
  },
}

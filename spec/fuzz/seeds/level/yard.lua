return {
  spawn = { at = { 0, 0, 0 }, yaw = 0 },
  solids = { { box = { 20, 1, 20 }, at = { 0, -0.5, 0 } }, { box = { 6, 4, 1 }, at = { 0, 2, 2 } } },
  npcs = { { name = "guard", at = { 0.4, 0, -1 }, yaw = 180, tags = { "armed" } } },
  markers = {
    { name = "corner", at = { -8, 4, -8 }, data = { fov = 40, track = true } },
    { name = "pen", box = { 9, 9, 9 }, at = { 0, 4, 0 }, tags = { "confine" } },
    { name = "rail", path = { { -4, 2, 0 }, { 0, 3, -4 }, { 4, 2, 0 } }, closed = true, tags = { "rail" } },
  },
}

return {
  spawn = { at = { 0, 0, 0 } },
  solids = { { box = { 9, 1, 9 }, at = { 0, -0.5, 0 },
    travel = { by = { 0, 3, 0 }, turn = 90, hinge = { 1, 0, 0 }, time = 2, wait = 0 } } },
  npcs = { { at = { 0, 0, -1 }, patrol = { { 3, 0, 4 } }, speed = 2, colour = 0xFF0000 } },
  markers = {
    { name = "eye", at = { 3, 3, 3 }, yaw = 9, data = { fov = 40 } },
    { box = { 9, 9, 9 }, at = { 0, 0, 0 }, tags = { "camera_trigger" }, data = { camera = "eye", time = 1 } },
  },
}

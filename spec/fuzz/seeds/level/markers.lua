return {
  solids = { { box = { 40, 1, 40 }, at = { 0, -0.5, 0 } } },
  spawn = { at = { 0, 0, 0 } },
  markers = {
    { tags = { "rail" }, path = { { -9, 3, 6 }, { 0, 3, 8 }, { 9, 5, 6 } },
      data = { straight = false, points = { {}, { roll = 10, fov = 30 }, { aim = { 5, 2, -9 } } } } },
    { tags = { "confine" }, box = { 12, 10, 8 }, at = { 0, 4, 0 }, yaw = 5, data = { room = "yard" } },
    { tags = { "confine" }, closed = true, data = { extrude = 10, room = "yard" },
      path = { { 5, 0, -4 }, { 18, 0, -9 }, { 12, 0, 0 }, { 18, 0, 9 }, { 5, 0, 4 } } },
    { name = "a", at = { 3, 3, 3 }, data = { pose_keys = { { time = 0, at = { 0, 2, 9 }, fov = 40, near = 0.1 },
      { time = 0.2, yaw = 60, cut = true }, { time = 1, at = { 5, 3, 0 }, orthographic = 4 } } } },
    { name = "b", at = { -3, 3, 3 } },
    { tags = { "camera_trigger" }, box = { 2, 9, 1 }, at = { 0, 0, -1 }, data = { cameras = { "a", "b" } } },
  },
}

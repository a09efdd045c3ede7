return {
  spawn = { at = { 0, 5, 0 } },
  solids = { { sphere = { 10, 10, 10 } }, { box = { 2, 1, 2 }, at = { 2, 5, 0 }, travel = { turn = 90, wait = 0 } } },
  npcs = { { at = { 0, 0, 5 }, patrol = { { 5, 0, 0 } } } },
  markers = {
    { at = { 0, 0, 0 }, tags = { "gravity" }, data = { pull = "point" } },
    { at = { 0, 5, -1 }, box = { 2, 2, 1 }, roll = 90, tags = { "gravity" }, data = { pull = "axis", away = true } },
    { at = { 1, 6, 0 }, box = { 2, 1, 2 }, pitch = 30, tags = { "gravity" },
      data = { pull = "direction", priority = 1 } },
  },
}

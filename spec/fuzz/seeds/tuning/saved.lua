return {
  third_person = { fov = { value = 60, default = 50.5 }, back = { { -90, 3 }, { 90, 2 } } },
  retract = { radius = 0.2, pawns = true },
  head_bob = { stride = 1, height = { { 0, 0 }, { 4, 0.1 } } },
  character = { jump_height = 2 },
  ["shakes/absent"] = { way = "left", offset = { 1, 2, 3 } },
}

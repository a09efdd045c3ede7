return { solids = {
  { cylinder = { 9, 1, 9 }, colour = "#7FA06A", name = "floor" }, { sphere = { 1, 2, 1 }, at = { 1, 1, 2 } },
  { ramp = { 2, 1, 3 }, yaw = 30, pitch = 5, roll = 2 }, { stairs = { 2, 1, 3 }, steps = 4, scale = 2 },
  { rock = { 1, 1, 1 }, seed = 3, explodes = 4 }, { mesh = "slab.obj", z_up = true, tags = { "no_climb" } },
} }

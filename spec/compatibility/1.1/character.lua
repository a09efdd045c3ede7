return {
  file = "figure.glb",
  height = 1.5,
  facing = "+z",
  clips = { idle = "Wait", walk = "Stroll", hit = false },
  bones = { head = "Noggin" },
  hide = { "Cape*" },
  show = { "Cape_Short" },
  attach = { { file = "../slab.obj", bone = "Noggin", at = { 0, 0.2, 0 }, yaw = 90, scale = 0.1 } },
}

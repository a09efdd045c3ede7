return {
  name = "shoulder_swap",
  version = "1.0.0",
  api = 1,
  description = "Moves the camera to the other shoulder when a wall is in its way",
  actions = { swap_shoulder = { key = "V", help = "prefer the other shoulder" } },
}

return {
  name = "kill_cam",
  version = "1.0.0",
  api = 1,
  description = "Cuts to whoever was killed, in slow motion",
  actions = { try_kill_cam = { key = "G", help = "show the kill-cam on whoever is in sight" } },
}

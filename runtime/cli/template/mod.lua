return {
  name = "@NAME@",
  version = "0.1.0",
  api = 1,
  depends = {}, -- such as { "other_mod >= 1.2" }
  actions = {
    survey = { key = "V", help = "Hold to pull the camera back" },
  },
}

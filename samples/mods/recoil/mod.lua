return {
  name = "recoil",
  version = "1.0.0",
  api = 1,
  description = "Kicks the aim upward at each shot",
}

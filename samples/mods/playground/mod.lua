return {
  name = "playground",
  version = "1.0.0",
  api = 1,
  description = "The playground's cutscenes: an opening fly-through, and a guard to talk to",
  actions = { talk = { key = "T", help = "talk to the guard" } },
}

return {
  name = "base",
  version = "1.1.0",
  api = 1,
  description = "The stock modes, rules and shakes",
  actions = {
    lock_on = { key = "Q", button = "rightstick", help = "lock on to a target, or let go" },
    next_target = { key = "Tab", button = "rightshoulder", help = "lock on to the next target" },
    skip_sequence = { key = "X", button = "y", help = "skip a cutscene" },
    look_back = { key = "B", button = "leftshoulder", help = "look back, in the chase mode" },
  },
}

return {
  name = "stern_guards",
  version = "1.0.0",
  api = 1,
  description = "NPCs tagged `armed` stand their ground when bumped, and follow once they lose patience",
}

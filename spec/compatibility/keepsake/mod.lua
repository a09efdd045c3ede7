return {
  name = "keepsake",
  version = "1.2.3-beta.1",
  api = 1,
  description = "One script of each kind, as version 1.0 read them",
  author = "the mooncam project",
  license = "as mooncam's",
  url = "spec/compatibility",
  depends = { "base >= 1.0" },
  optional = { "absent" },
  conflicts = { "rival < 2" },
  actions = { peek = { key = "V", button = "y", help = "hold to peek" } },
}

return {
  name = "conversation",
  version = "1.0.0",
  api = 1,
  description = "Films any conversation from `speaks` events: a two-shot, then shot and reverse shot",
}

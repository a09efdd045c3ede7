return {
  name = "fixed_zones",
  version = "1.0.0",
  api = 1,
  description = "Cuts between fixed cameras, and keeps the stick's direction across each cut",
}

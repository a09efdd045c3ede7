return { name = "witness", version = "1.5.0", api = 1, actions = { lean = { key = "Q" } } }

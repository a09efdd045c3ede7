return { name = "heirloom", version = "1.0.0", api = 1, description = "The kinds and names that version 1.1 added" }

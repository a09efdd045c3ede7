return { name = "recorded", version = "1.0.0", api = 1, description = "Lets `mooncam score` judge any camera's views" }

return { name = "five_coins", version = "1.0.0", api = 1, description = "The camera of the three.js sample" }

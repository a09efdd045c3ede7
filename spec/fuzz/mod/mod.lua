return { name = "fuzzed", depends = { "input" } }

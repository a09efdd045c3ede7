local calls = require "calls"

return calls.define("sequence", {
  shots = { { time = 0.1, mode = "fuzzed" }, { until_event = "fired", mode = "orbit" } },
})

local calls = require "calls"

return calls.define("settings", { extends = "feel" })

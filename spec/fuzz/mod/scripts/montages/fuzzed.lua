local calls = require "calls"

calls.make "montage"

return calls.define("montage", { keys = { { 0, head = {} }, { 1, head = { yaw = 30 } } } })

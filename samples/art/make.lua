-- Makes the sample level's mesh file and the sample character. It needs dkjson.
--   lua5.4 samples/art/make.lua [FOLDER]    writes under FOLDER, by default samples/
---@diagnostic disable: undefined-global -- it runs outside the sandbox, and so has `io`
local samples = (arg[0]:match "^(.*)[/\\]" or ".") .. "/.."
package.path = samples .. "/?.lua;" .. package.path

for path, script in pairs { ["levels/cloister.glb"] = "art.cloister", ["characters/ranger.glb"] = "art.ranger" } do
  local bytes = require(script)
  local file = assert(io.open((arg[1] or samples) .. "/" .. path, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

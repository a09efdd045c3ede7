-- Prints a libFuzzer dictionary for a harness: the names in the files that declare its input, and awkward values.
local sources = {
  take = { "docs/takes.md", "runtime/include/mooncam/capture.h", "runtime/sim/game/orders.c" },
  capture = { "runtime/include/mooncam/capture.h", "runtime/sim/take/capture_keys.c", "runtime/sim/game/capture/*.c" },
  level = { "docs/levels.md", "scripts/types/levels.lua", "scripts/types/characters.lua", "runtime/math/pose_keys.h" },
  image = { "spec/fuzz/image.c" },
  manifest = { "runtime/mods/manifest.c" },
  tuning = { "scripts/settings/*.lua", "modes/follow.lua", "modes/third_person.lua", "modes/aim.lua" },
  bindings = { "scripts/types/*.lua", "spec/fuzz/mod/scripts/lib/calls.lua" },
  mesh = { "runtime/sim/model/gltf/*.c", "runtime/sim/model/obj/*.c", "runtime/sim/level/roles.c" },
  zip = { "runtime/mods/layout.c" },
}
local name_patterns = { '[`"]([%a_]+)[`"]', "([%a_]+) = ", "@field ([%a_]+)", "function %a+[.:]([%a_]+)" }
local spellings = {
  take = { '\\"%s\\"', '\\"%s\\":' },
  bindings = { " %s ", " %s= " },
  mesh = { '\\"%s\\"', '\\"%s\\":0,', "\\x0A%s " },
  zip = { "%s/", "%s\\\\" },
  lua = { '\\"%s\\"', "%s=" },
}
spellings.capture, spellings.image = spellings.take, { "%s" }
local awkward = {
  "-1", "1e-45", "1e-30", "1e6", "1e19", "1e30", "3e38", "-3e38", "1e308", "-1e308", "4294967296", "0/0", "1/0",
  "9223372036854775807", "e9", "e30", "e-30", "null", "nil", "true", "false", "{}", "%s%n", "\\xEF\\xBB\\xBF",
  "\\x0D\\x0A", " >= ", " < ", " == ",
}

local harness = arg[1]
local text = assert(io.popen("cat " .. table.concat(assert(sources[harness]), " "))):read "a"
local seen = {}
for _, pattern in ipairs(name_patterns) do
  for name in text:gmatch(pattern) do
    for _, spelling in ipairs(seen[name] and {} or spellings[harness] or spellings.lua) do
      print('"' .. spelling:format(name) .. '"')
    end
    seen[name] = true
  end
end
for _, word in ipairs(awkward) do
  print('"' .. word .. '"')
end

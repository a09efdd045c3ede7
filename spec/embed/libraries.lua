-- The shared library with each of its two Luas. Both are linked from the objects of the build under test.
local kit = require "embed.kit"
local support = require "support"

local libraries = {}

function libraries.skip_without_source()
  kit.skip_when_sanitized()
  local words = { "flock", support.build, "spec/tools/lua-source", support.build .. "/lua" }
  if support.run(words, { timeout = 600 }).status ~= 0 then
    support.skip "skipped: Lua's source could not be fetched; MOONCAM_LUA_SOURCE_DIR may name a copy"
  end
end

local private

-- The folder of the library that packages hold.
function libraries.private()
  if not private then
    libraries.skip_without_source()
    local prefix = support.folder()
    local words = { "cmake", "--install", support.build, "--component", "private_lua", "--prefix", prefix }
    kit.must({ "flock", support.build, table.unpack(words) }, { timeout = 600 })
    private = kit.find(prefix, "libmooncam.so"):match "^(.*)/"
  end
  return private
end

-- The folder of the library that uses the system's Lua.
function libraries.system()
  kit.skip_when_sanitized()
  return support.build
end

-- Compiles a C file against the library in a folder, and gives the program.
function libraries.compile(folder, source)
  local program = support.file "program"
  local flags = { "-L" .. folder, "-Wl,-rpath," .. folder, "-lmooncam", "-lm", "-ldl", "-pthread", "-o", program }
  kit.must { "gcc", "-Wall", "-Werror", "-Iruntime/include", source, table.unpack(flags) }
  return program
end

return libraries

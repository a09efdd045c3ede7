-- What the specs of embedding share: the test game in host/, and the tools that a consumer builds with.
local support = require "support"

local kit = { mod = support.root .. "/spec/embed/mod", samples = support.root .. "/samples/embed" }

-- Runs a command that must succeed, and gives what it printed and then its result.
function kit.must(words, options)
  local result = support.run(words, options)
  if result.status ~= 0 then
    error(("%s ended with status %d\n%s%s"):format(words[1], result.status, result.stdout, result.stderr), 2)
  end
  return result.stdout, result
end

function kit.host_command(scenario, ...)
  return { support.build .. "/embed_host", scenario, "--mod=" .. kit.mod, ... }
end

-- The test game's views, in metres and the default axes, and its result.
function kit.tour(flags, options)
  local text, result = kit.must(kit.host_command("tour", table.unpack(flags or {})), options)
  return support.from_json_lines(text), result
end

-- A path for a capture, with the test game's level beside it.
function kit.capture_path()
  return support.folder { ["yard.lua"] = (kit.must(kit.host_command "level")) } .. "/take.jsonl"
end

function kit.replay(path, ...)
  return support.trace(path, { "--mod", kit.mod, ... })
end

-- Fails unless two runs have the same frames, with eyes within `metres` and angles within `degrees`.
function kit.assert_same_views(expected, actual, metres, degrees)
  local assert = require "luassert"
  assert.equal(#expected, #actual)
  for index, frame in ipairs(expected) do
    local other, where = actual[index], "frame " .. index - 1
    local apart = support.vector.distance(frame.eye, other.eye)
    local turned = math.abs(frame.fov - other.fov)
    for axis = 1, 3 do
      turned = math.max(turned, math.abs(support.vector.turn_between(frame.rot[axis], other.rot[axis])))
    end
    if not (apart <= metres and turned <= degrees and frame.mode == other.mode and frame.cut == other.cut) then
      assert.at_most(metres, apart, ("%s: the eyes are %g m apart"):format(where, apart))
      assert.at_most(degrees, turned, ("%s: an angle differs by %g"):format(where, turned))
      assert.same({ frame.mode, frame.cut }, { other.mode, other.cut }, where)
    end
  end
end

-- Skips a spec that builds or packages the library for itself, and so would only repeat the plain run.
function kit.skip_when_sanitized()
  if support.sanitized then
    support.skip "skipped: this has no use for the sanitizers"
  end
end

local builds = {}

-- Configures and builds a CMake project, unoptimised for speed, and gives its build folder. A source that was built
-- before is configured again in the same folder, so that only what the options change is compiled.
function kit.cmake(source, ...)
  local build = builds[source] or support.folder()
  builds[source] = build
  kit.must({ "cmake", "-S", source, "-B", build, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None", ... }, { timeout = 300 })
  -- One job, since the other cores have spec files of their own.
  kit.must({ "cmake", "--build", build, "--parallel", 1 }, { timeout = 900 })
  return build
end

-- Installs a build, then moves it, so that everything which uses the prefix shows that it is relocatable.
function kit.install(build)
  local folder = support.folder()
  -- Installing writes into the build folder, and other spec files may be installing it too.
  kit.must({ "flock", build, "cmake", "--install", build, "--prefix", folder .. "/first" }, { timeout = 600 })
  assert(os.rename(folder .. "/first", folder .. "/moved"))
  return folder .. "/moved"
end

local prefix

-- Where the build under test is installed.
function kit.prefix()
  kit.skip_when_sanitized()
  prefix = prefix or kit.install(support.build)
  return prefix
end

-- The one file of a name under a folder, since the name of lib/ depends on the system.
function kit.find(folder, name)
  return assert(kit.must { "find", folder, "-name", name }:match "^([^\n]+)\n$", "not exactly one " .. name)
end

function kit.library_folder(installed)
  return kit.find(installed, "mooncam.pc"):match "^(.*)/pkgconfig/"
end

-- Compiles sources with the flags that pkg-config gives for a prefix, and gives the program.
function kit.compile(installed, words)
  local folder, program = kit.library_folder(installed), support.file "program"
  local flags = kit.must({ "pkg-config", "--cflags", "--libs", "mooncam" }, {
    env = { PKG_CONFIG_PATH = folder .. "/pkgconfig" },
  })
  local command = table.move(words, 1, #words, 1, {})
  for flag in (flags .. " -lm -Wall -Wextra -Wpedantic -Werror -o"):gmatch "%S+" do
    command[#command + 1] = flag
  end
  table.move({ program, "-Wl,-rpath," .. folder }, 1, 2, #command + 1, command)
  kit.must(command)
  return program
end

-- The names that a library defines for others, sorted.
function kit.exports(library)
  local names = {}
  local listing = kit.must { "nm", library:find "%.a$" and "--extern-only" or "--dynamic", "--defined-only", library }
  for name in listing:gmatch "%x+ %a (%S+)" do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

-- The text of all the public headers.
function kit.headers()
  local folder, texts = support.root .. "/runtime/include/mooncam/", {}
  for _, name in ipairs(support.list(folder, "%.h$")) do
    texts[#texts + 1] = support.read(folder .. name)
  end
  return table.concat(texts)
end

-- The names of the calls that the headers declare, sorted.
function kit.declared_calls()
  local names, headers = {}, kit.headers()
  for name in headers:gmatch "\nMCAM_API [^(]-(mcam_[%w_]+)%(" do
    names[#names + 1] = name
  end
  for name in headers:gmatch "\nMCAM_GROWABLE%(([%w_]+)%)" do
    names[#names + 1] = "mcam_init_" .. name
  end
  table.sort(names)
  return names
end

return kit

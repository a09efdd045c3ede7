local kit = require "embed.kit"
local libraries = require "embed.libraries"
local support = require "support"

local MINIMAL = kit.samples .. "/minimal.c"

-- The subject ends 5 m along -Z with the look turned to -X, so the eye is behind it at +X, and to its right at -Z.
-- The look is level, so `follow` has lowered the eye to show the feet.
local function assert_first_camera(program, options)
  local line = kit.must({ program }, options or { cwd = support.folder() })
  local x, y, z = line:match "^eye (%S+) (%S+) (%S+), yaw 90\n$"
  assert.near_vector({ 2.9, 0.8, -5.6 }, { tonumber(x), tonumber(y), tonumber(z) }, 0.3, line)
end

local function consumer(lines)
  local source = support.folder {
    ["CMakeLists.txt"] = ([[
      cmake_minimum_required(VERSION 3.21)
      project(game C)
      %s
      add_executable(game minimal.c own.c)
      target_link_libraries(game PRIVATE mooncam::mooncam)
    ]]):format(lines),
    ["minimal.c"] = support.read(MINIMAL),
    -- Names that the library has inside it too.
    ["own.c"] = "int pool_add(void) { return 0; }\nint memory_allocate(void) { return 0; }\n",
  }
  return source
end

-- A git repository of the working tree's library, as it is now.
local function repository()
  local folder = support.folder()
  kit.must { "cp", "-r", "CMakeLists.txt", "runtime", "modes", "scripts", "docs", folder }
  for _, words in ipairs { { "init" }, { "add", "." }, { "commit", "--message=Copy" }, { "tag", "copy" } } do
    kit.must({ "git", "-c", "user.name=spec", "-c", "user.email=spec", table.unpack(words) }, {
      cwd = folder,
      env = { GIT_CONFIG_GLOBAL = "/dev/null", GIT_DIR = false, GIT_WORK_TREE = false, GIT_INDEX_FILE = false },
    })
  end
  return folder
end

local fetching_game

-- Builds a game that fetches the library, with these options and otherwise the defaults.
local function build_fetching_game(...)
  fetching_game = fetching_game or consumer(([[
    include(FetchContent)
    FetchContent_Declare(mooncam GIT_REPOSITORY "file://%s" GIT_TAG copy)
    FetchContent_MakeAvailable(mooncam)
  ]]):format(repository()))
  return kit.cmake(fetching_game, "-UMOONCAM_STATIC", "-UMOONCAM_INSTALL", ...)
end

local function needed_libraries(path)
  local names = {}
  for name in kit.must { "objdump", "--private-headers", path }:gmatch "NEEDED%s+lib(%a+)" do
    names[name] = true
  end
  return names
end

describe("An installed prefix, moved elsewhere,", function()
  it("builds the sample hosts through find_package", function()
    local build = kit.cmake(kit.samples, "-DCMAKE_PREFIX_PATH=" .. kit.prefix())
    assert_first_camera(build .. "/minimal")
    assert.equal(1201, select(2, kit.must { build .. "/bullet" }:gsub("\n", "")))
  end)

  it("refuses a consumer that asks for another major version", function()
    local words = { "cmake", "-S", consumer "find_package(mooncam 2 REQUIRED)", "-B", support.folder() }
    words[#words + 1] = "-DCMAKE_PREFIX_PATH=" .. kit.prefix()
    assert.contains('compatible with requested version "2"', (support.run(words).stderr:gsub("%s+", " ")))
  end)

  it("builds a host through pkg-config, as C99 and as C++", function()
    assert_first_camera(kit.compile(kit.prefix(), { "gcc", "-std=c99", MINIMAL }))
    assert_first_camera(kit.compile(kit.prefix(), { "g++", "-std=c++11", "-x", "c++", MINIMAL }))
  end)

  it("builds a host that finds the library, by the manual's line for pkg-config", function()
    local line = support.read(support.root .. "/docs/packaging.md"):match "\n(cc game%.c[^\n]*)"
    local env = { PKG_CONFIG_PATH = kit.library_folder(kit.prefix()) .. "/pkgconfig", LD_LIBRARY_PATH = false }
    local options = { cwd = support.folder { ["game.c"] = support.read(MINIMAL) }, env = env }
    kit.must({ "sh", "-c", line }, options)
    assert_first_camera("./a.out", options)
  end)

  it("has headers that each compile alone, as C99 and as C++", function()
    local include = kit.prefix() .. "/include"
    local names = support.list(include .. "/mooncam")
    assert.same(support.list(support.root .. "/runtime/include/mooncam", "%.h$"), names)
    for _, name in ipairs(names) do
      for language, standard in pairs { c = "c99", ["c++"] = "c++11" } do
        local words = { "gcc", "-x", language, "-std=" .. standard, "-I" .. include, "-fsyntax-only", "-" }
        table.move({ "-Wall", "-Wextra", "-pedantic-errors", "-Werror" }, 1, 4, #words + 1, words)
        kit.must(words, { stdin = ("#include <mooncam/%s>\n"):format(name) })
      end
    end
  end)

  it("runs a host that was built against headers in which every growable struct was shorter", function()
    local older = support.folder()
    local shortened = 0
    for _, name in ipairs(support.list(kit.prefix() .. "/include/mooncam")) do
      local text = support.read(kit.prefix() .. "/include/mooncam/" .. name)
      local shorter, count = text:gsub("\n    %a[^;]*;[^\n]*(\n} mcam_[%w_]+;\nMCAM_GROWABLE)", "%1")
      support.write(older .. "/mooncam/" .. name, shorter)
      shortened = shortened + count
    end
    assert.equal(select(2, kit.headers():gsub("\nMCAM_GROWABLE%(", "")), shortened)
    assert_first_camera(kit.compile(kit.prefix(), { "gcc", "-I" .. older, MINIMAL }))
  end)

  it("has a library that exports what the headers declare and no more, and needs only Lua and libzip", function()
    local library = kit.library_folder(kit.prefix()) .. "/libmooncam.so.1"
    assert.same(kit.declared_calls(), kit.exports(library))
    local needed = needed_libraries(library)
    needed.zip, needed.dl = nil, nil
    assert.same({ c = true, m = true, lua = true }, needed)
  end)

  it("has a command that plays from another folder and never looks at the checkout", function()
    local command, folder = kit.prefix() .. "/bin/mooncam", support.folder()
    local take = kit.prefix() .. "/share/mooncam/samples/takes/corridor.jsonl"
    local options = { cwd = folder, env = { XDG_DATA_HOME = folder, DISPLAY = false, WAYLAND_DISPLAY = false } }
    local function traced(...)
      local output = kit.must({ "strace", "-f", "-o", "calls", "-e", "trace=file", command, ... }, options)
      local calls = support.read(folder .. "/calls")
      assert.is_nil(calls:match('[^\n]*"' .. support.root:gsub("%p", "%%%0") .. '[/"][^\n]*'))
      return output, calls
    end
    local own = kit.must { support.command, "run", support.root .. "/samples/takes/corridor.jsonl", "--trace", "-" }
    assert.is_true(own == traced("run", take, "--trace", "-"))
    local _, calls = traced("play", "--screenshot", "shot.png", "--at", "0", "--size", "160x90")
    assert.contains("share/mooncam/samples/levels/playground.lua", calls)
    traced("new", "mine")
    traced("check", "mine")
  end)

  it("has the Lua type definitions where pkg-config says", function()
    local env = { PKG_CONFIG_PATH = kit.library_folder(kit.prefix()) .. "/pkgconfig" }
    local folder = kit.must({ "pkg-config", "--variable=luatypesdir", "mooncam" }, { env = env }):match "[^\n]+"
    assert.same(support.list(support.root .. "/scripts/types"), support.list(folder))
    local version = kit.must({ "pkg-config", "--modversion", "mooncam" }, { env = env })
    assert.equal("mooncam " .. version, (kit.must { support.command, "--version" }))
  end)

  it("has a man page with every command and flag", function()
    local page, result = kit.must({ "groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rHY=0", "-rLL=500n", "-" }, {
      stdin = support.read(kit.prefix() .. "/share/man/man1/mooncam.1"),
    })
    assert.equal("", result.stderr)
    local flags = 0
    for name in kit.must { support.command, "--help" }:gmatch "\n  (%l+)" do
      local section = assert(page:match("\n   mooncam " .. name .. " .*"), name):gsub("%s+", " ")
      for line in kit.must { support.command, name, "--help" }:gmatch "\n  (%-%-[^\n]+)" do
        assert.contains((line:gsub("%s+", " ")), section)
        flags = flags + 1
      end
    end
    assert.at_least(30, flags)
  end)
end)

describe("CPack", function()
  it("makes a tarball and a .deb whose commands run on a private Lua, and the .deb names what it needs", function()
    libraries.skip_without_source()
    local folder = support.folder()
    local config = support.build .. "/CPackConfig.cmake"
    kit.must({ "flock", support.build, "cpack", "--config", config, "-B", folder }, { timeout = 600 })
    local deb, tarball = support.list(folder, "%.deb$")[1], support.list(folder, "%.tar%.gz$")[1]
    kit.must({ "dpkg-deb", "--extract", deb, "deb" }, { cwd = folder })
    kit.must({ "tar", "-xf", tarball }, { cwd = folder })
    for _, prefix in ipairs { "deb/usr", tarball:match "^(.*)%.tar" } do
      local words = { prefix .. "/bin/mooncam", "run", prefix .. "/share/mooncam/samples/takes/corridor.jsonl" }
      assert.contains("played", select(2, kit.must(words, { cwd = folder })).stderr)
      assert.is_nil(needed_libraries(kit.find(folder .. "/" .. prefix, "libmooncam.so.1")).lua)
      local licence = support.read(kit.find(folder .. "/" .. prefix, "lua-licence.txt"))
      assert.matches("^Copyright %(C%) 1994[^\n]* PUC%-Rio.\n\nPermission is hereby granted.*SOFTWARE.\n$", licence)
    end
    local needs = kit.must({ "dpkg-deb", "--field", deb, "Depends" }, { cwd = folder })
    assert.not_contains("liblua", needs)
    assert.contains("libsdl2", needs)
  end)
end)

describe("As a subproject, fetched from a git URL,", function()
  it("the library is all that is built, and the game's own settings and install are left alone", function()
    kit.skip_when_sanitized()
    local build = build_fetching_game()
    assert_first_camera(build .. "/game")
    local cache = support.read(build .. "/CMakeCache.txt")
    for _, word in ipairs { "CMAKE_CXX_COMPILER:", "sdl2", "assimp", "jansson", "CPACK_PACKAGE" } do
      assert.is_nil(cache:find(word, 1, true), word)
    end
    assert.equal("", (kit.must { "find", build, "-name", "mooncam", "-type", "f" }))
    assert.is_nil(kit.must { "grep", "-A6", "^build CMakeFiles/game.dir/own.c.o:", build .. "/build.ninja" }:find "-W")
    local prefix = support.folder()
    kit.must { "cmake", "--install", build, "--prefix", prefix }
    assert.same({}, support.list(prefix))
  end)
end)

describe("With no pkg-config", function()
  it("the library's build says what it lacks, and how to name it", function()
    local function configure(...)
      local command = { "cmake", "-S", support.root, "-B", support.folder(), "-DMOONCAM_COMMAND=OFF", ... }
      table.insert(command, "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON")
      return (support.run(command).stderr:gsub("%s+", " "))
    end
    assert.contains("set MOONCAM_CGLM_DIR to the folder that holds", configure "-DMOONCAM_CGLM_DIR=/nowhere")
    assert.contains("Set MOONCAM_LUA_SOURCE_DIR to its source", configure())
  end)
end)

describe("The static library", function()
  it("links through find_package and pkg-config, and keeps its inner names from the host", function()
    kit.skip_when_sanitized()
    local prefix = kit.install(build_fetching_game("-DMOONCAM_STATIC=ON", "-DMOONCAM_INSTALL=ON"))
    local outer = {}
    for _, name in ipairs(kit.exports(kit.find(prefix, "libmooncam.*"))) do
      outer[#outer + 1] = not name:find "^mcam_inner_" and name or nil
    end
    assert.same(kit.declared_calls(), outer)
    local game = kit.cmake(consumer "find_package(mooncam 1.0 REQUIRED)", "-DCMAKE_PREFIX_PATH=" .. prefix) .. "/game"
    local compiled = kit.compile(prefix, { "gcc", MINIMAL })
    support.remove(prefix)
    assert_first_camera(game)
    assert_first_camera(compiled)
  end)
end)

describe("The library's source", function()
  it("includes the headers of an operating system in the platform layer alone", function()
    local allowed = {}
    for name in ([[
      assert ctype errno float inttypes limits locale math stdalign stdarg stdbool stddef stdint stdio stdlib string
      time lua lauxlib lualib cglm/struct stb_perlin zip immintrin emmintrin sanitizer/asan_interface
      cglm/struct/vec2 cglm/struct/vec3 cglm/struct/mat3 cglm/struct/quat arm_neon wasm_simd128 intrin
    ]]):gmatch "%S+" do
      allowed[name] = true
    end
    local files = {}
    for folder in ("core math collide camera motion mods sandbox script frame api"):gmatch "%S+" do
      local find = { "find", support.root .. "/runtime/" .. folder, "-name", "*.[ch]", "-printf", "%P\n" }
      for name in kit.must(find):gmatch "[^\n]+" do
        local text = support.read(("%s/runtime/%s/%s"):format(support.root, folder, name))
        -- Without one of these macros, a build as strict C17 sees nothing of POSIX in the standard headers.
        files[folder .. "/" .. name] = text:find "#define _%u[%u_]*_SOURCE" and true or nil
        for header in text:gmatch "#include <(.-)%.h>" do
          files[folder .. "/" .. name] = files[folder .. "/" .. name] or not allowed[header] or nil
        end
      end
    end
    local expected = {}
    for name in ("posix.c posix_process.c windows.c windows_process.c windows_text.h"):gmatch "%S+" do
      expected["core/platform/" .. name] = true
    end
    assert.same(expected, files)
  end)
end)

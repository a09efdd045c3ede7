local support = require "support"

describe("the check of the include order", function()
  local function check(path, header)
    local folder = support.folder { ["runtime/" .. path] = "/* A file. */\n#include " .. header .. "\n" }
    return support.run({ "lua5.4", support.root .. "/spec/tools/includes.lua", "runtime/" .. path }, { cwd = folder })
  end

  for _, case in ipairs {
    { "camera/a.c", '"math/vector.h"' },
    { "camera/a.c", '"camera/b.h"' },
    { "script/a.c", "<lua.h>" },
    { "sim/a.c", '"mooncam/mooncam.h"' },
    { "sim/level/a.c", '"core/memory.h"' },
    { "viewer/a.cpp", "<SDL.h>" },
    { "cli/a.c", '"sim/take.h"' },
    { "include/mooncam/a.h", "<stdint.h>" },
  } do
    it(("lets %s include %s"):format(case[1], case[2]), function()
      assert.same({ status = 0, stdout = "", stderr = "" }, check(case[1], case[2]))
    end)
  end

  for _, case in ipairs {
    { "math/a.c", '"camera/b.h"', "camera/ comes after math/" },
    { "math/a.c", "<camera/b.h>", "camera/ comes after math/" },
    { "math/a.c", '"../camera/b.h"', "relative path" },
    { "sim/a.c", '"camera/pose.h"', "public headers" },
    { "sandbox/a.c", '"camera/pose.h"', "knows nothing of cameras" },
    { "viewer/a.c", '"collide/world.h"', "public headers" },
    { "cli/a.c", '"api/runtime.h"', "public headers" },
    { "api/a.c", "<lua.h>", "only sandbox/ and script/" },
    { "mods/a.c", "<lua5.4/lauxlib.h>", "only sandbox/ and script/" },
    { "cli/a.c", "<SDL2/SDL.h>", "only viewer/" },
    { "include/mooncam/a.h", "<cglm/struct.h>", "a public header" },
    { "include/mooncam/a.h", '"core/memory.h"', "core/ comes after include/" },
  } do
    it(("fails when %s includes %s"):format(case[1], case[2]), function()
      local result = check(case[1], case[2])
      assert.equal(1, result.status)
      assert.contains("runtime/" .. case[1] .. ":2: ", result.stderr)
      assert.contains(case[3], result.stderr)
    end)
  end

  local function check_both(first, second)
    local folder = support.folder { ["runtime/camera/a.h"] = first, ["runtime/script/b.h"] = second }
    local command = { "lua5.4", support.root .. "/spec/tools/includes.lua", "runtime/camera/a.h", "runtime/script/b.h" }
    return support.run(command, { cwd = folder })
  end

  it("fails for a forward declaration of a later folder's type, but not of an earlier one's", function()
    local definition, mention = "typedef struct Thing {\n} Thing;\n", "struct Thing *thing;\n"
    assert.equal(0, check_both(definition, mention).status)
    assert.contains("a.h:1: struct Thing: script/ comes after camera/", check_both(mention, definition).stderr)
  end)

  it("fails for a type name that is defined twice", function()
    local result = check_both("typedef struct Thing {\n} Thing;\n", "typedef enum Thing { ONE } Thing;\n")
    assert.equal(1, result.status)
    assert.contains("b.h:1: the type Thing is also defined in runtime/camera/a.h", result.stderr)
  end)

  it("fails for a folder that has no place in the order", function()
    assert.equal(1, check("extras/a.c", "<math.h>").status)
  end)
end)

describe("the package installer", function()
  -- Stand-ins for dpkg and apt, on a machine that lacks only libzip-dev and has pkg-config under another name.
  local function machine(lacking)
    local installed = { "installed pkgconf, pkg-config (= 1.8)", "config-files libzip-dev, " }
    for name in support.run({ "spec/tools/packages", "--list", "library" }).stdout:gmatch "%S+" do
      if name ~= "pkg-config" and name ~= lacking then
        installed[#installed + 1] = "installed " .. name .. ", "
      end
    end
    local folder = support.folder {
      ["dpkg-query"] = "#!/bin/sh\ncat <<END\n" .. table.concat(installed, "\n") .. "\nEND\n",
      ["apt-get"] = '#!/bin/sh\necho "apt-get $*" >&2\n',
      ["sudo"] = '#!/bin/sh\nexec "$@"\n',
    }
    assert.equal(0, support.run({ "chmod", "-R", "+x", folder }).status)
    return { env = { PATH = folder .. ":" .. os.getenv "PATH" } }
  end

  it("names and installs only what is missing", function()
    local result = support.run({ "spec/tools/packages", "library" }, machine "libzip-dev")
    assert.equal(0, result.status)
    assert.contains("Installing missing packages: libzip-dev\n", result.stderr)
    assert.matches("apt%-get install [^\n]* libzip%-dev\n", result.stderr)
  end)

  it("installs make, which a plain `cmake -S . -B DIR` needs", function()
    local result = support.run({ "spec/tools/packages", "library" }, machine "make")
    assert.contains("Installing missing packages: make\n", result.stderr)
  end)

  it("does nothing when nothing is missing", function()
    assert.same({ status = 0, stdout = "", stderr = "" }, support.run({ "spec/tools/packages", "library" }, machine()))
  end)
end)

-- mooncam mods, new and pack.
local kit = require "mods.kit"
local lfs = require "lfs"
local support = require "support"

local WIDE = kit.mode(77)

local function mooncam(arguments, cwd, env)
  env = env or {}
  if env.XDG_DATA_HOME == nil then
    env.XDG_DATA_HOME = support.folder()
  end
  return support.mooncam(arguments, { cwd = cwd, env = env })
end

local function succeed(...)
  local result = mooncam(...)
  assert.equal(0, result.status, result.stderr)
  return result.stdout
end

describe("mooncam mods", function()
  it("shows the order, where each mod is from, and who overrides whom", function()
    local extends = kit.script("mode", 'extends = "third_person"')
    local manifest = { version = "1.2.0", depends = { "b" }, actions = { zoom = { key = "Z" } } }
    local a = support.mod({ ["mod.lua"] = manifest, ["modes/third_person.lua"] = extends }, "a")
    local b = support.mod({ ["modes/third_person.lua"] = WIDE }, "b")
    local listing = succeed { "mods", a, "--mod", b }
    assert.matches("^  1  base %d+%.%d+%.%d+, from [^\n]+\n +mode +third_person, overridden by ", listing)
    assert.contains(
      table.concat({
        "  2  b 0.0.0, from " .. b,
        "     mode     third_person, overrides base:third_person, overridden by a",
        "  3  a 1.2.0, from " .. a,
        "     mode     third_person, overrides b:third_person, extends b:third_person",
        "     action   zoom, key Z",
      }, "\n"),
      listing
    )
  end)

  it("lists the stock scripts that stand only when asked to", function()
    assert.not_contains("third_person", succeed { "mods" })
    assert.contains("third_person", succeed { "mods", "--all" })
  end)

  it("says why a mod is left out, and then exits with 1", function()
    local result = mooncam { "mods", kit.manifest("x", { depends = { "y" } }) }
    assert.equal(1, result.status)
    assert.matches("  %-  x 0%.0%.0, from [^\n]+\n[^\n]*it needs 'y', which is missing", result.stdout)
  end)

  it("exits with 2 for a path that holds nothing", function()
    local result = mooncam { "mods", support.file "gone" }
    assert.same({ 2, "" }, { result.status, result.stdout })
    assert.contains("gone: cannot be read", result.stderr)
  end)

  it("includes the user's mods folder, which run does not #posix", function()
    local home = support.folder { [".local/share/mooncam/mods/third_person.lua"] = WIDE }
    local data = home .. "/.local/share"
    local line = ("  2  third_person 0.0.0, from %s/mooncam/mods/third_person.lua"):format(data)
    assert.contains(line, succeed({ "mods" }, nil, { XDG_DATA_HOME = data }))
    assert.contains(line, succeed({ "mods" }, nil, { XDG_DATA_HOME = false, HOME = home }))
    assert.not_near(77, support.trace({ duration = 0.1 }, {}, { env = { XDG_DATA_HOME = data } })[1].fov, 0.1)
  end)
end)

describe("a mod that cannot be read", function()
  it("is an unreadable file to run and score, which play nothing", function()
    local zip = support.file("lenses.zip", "cut short")
    for _, command in ipairs { "run", "score" } do
      local result = support.mooncam { command, support.take { duration = 1 }, "--mod", zip }
      assert.same({ 2, "" }, { result.status, result.stdout })
      assert.contains("lenses.zip: this is no zip", result.stderr)
    end
  end)
end)

describe("mooncam new", function()
  for _, name in ipairs { "orbit", "ma caméra d'été" } do
    it(("makes '%s', whose spec passes with only the command and busted"):format(name), function()
      local folder = support.folder()
      succeed({ "new", name }, folder)
      local bare = { LUA_PATH = false, LUA_CPATH = false, MOONCAM = false }
      local result = support.run({ "busted" }, { cwd = folder .. "/" .. name, env = bare })
      assert.contains("3 successes / 0 failures / 0 errors", result.stdout)
    end)
  end

  it("writes a spec that fails once the mod is wrong", function()
    local mod = support.folder() .. "/orbit"
    succeed { "new", mod .. "/" }
    local mode = mod .. "/modes/orbit.lua"
    support.write(mode, (support.read(mode):gsub("default = 4", "default = 5")))
    local result = support.run({ "lua5.4", "/usr/bin/busted", mod .. "/spec" }, { cwd = support.folder() })
    assert.contains("1 success / 2 failures", result.stdout)
  end)

  it("makes the user's mods folder for a first mod in it #posix", function()
    local folder = support.folder()
    local options = { cwd = folder, env = { XDG_DATA_HOME = folder .. "/data" } }
    local mods = support.mooncam({ "mods" }, options).stdout:match "loads, is ([^\n]+)"
    local result = support.mooncam({ "new", mods .. "/mine" }, options)
    assert.equal(0, result.status, result.stderr)
    assert.equal(0, support.mooncam({ "check", mods .. "/mine" }, options).status)
  end)

  it("sets up completion with the runtime's own types", function()
    local mod = support.folder() .. "/orbit"
    succeed { "new", mod }
    assert.contains("scripts/types/?.lua", support.read(mod .. "/.luarc.json"))
    local types = support.list(support.root .. "/scripts/types")
    assert.at_least(1, #types)
    for _, name in ipairs(types) do
      local path = "/scripts/types/" .. name
      assert.equal(support.read(support.root .. path), support.read(mod .. path))
    end
  end)

  it("never overwrites", function()
    local folder = support.folder { ["orbit/mod.lua"] = "mine", ["file"] = "mine too" }
    for _, name in ipairs { "orbit", "file" } do
      local result = mooncam({ "new", name }, folder)
      assert.equal(2, result.status)
      assert.contains("already exists", result.stderr)
    end
    assert.same({ "mod.lua" }, support.list(folder .. "/orbit"))
    assert.same({ "mine", "mine too" }, { support.read(folder .. "/orbit/mod.lua"), support.read(folder .. "/file") })
  end)

  it("refuses a name that would not work, and leaves nothing behind", function()
    local folder = support.folder()
    for _, name in ipairs { "base", "a:b", 'a"b', "a.b", "..", "a\nb", " a", "#a", ("x"):rep(200), "no/such/folder" } do
      assert.equal(2, mooncam({ "new", name }, folder).status, name)
    end
    assert.same({}, support.list(folder))
  end)
end)

describe("mooncam pack", function()
  local function files()
    return {
      ["mod.lua"] = { name = "lenses" },
      ["modes/广角.lua"] = kit.mode "require 'fov'",
      ["scripts/lib/fov.lua"] = "return 77",
      ["README.md"] = "hello",
    }
  end

  it("writes NAME.zip, which plays as the folder does", function()
    local mod, here = support.mod(files()), support.folder()
    succeed({ "pack", mod }, here)
    assert.same({ "lenses.zip" }, support.list(here))
    assert.equal(0, support.run({ "unzip", "-tq", here .. "/lenses.zip" }).status)
    local take = support.take { duration = 0.2, mode = "lenses:广角" }
    assert.same((support.trace(take, { "--mod", mod })), (support.trace(take, { "--mod", here .. "/lenses.zip" })))
  end)

  it("gives the same bytes whatever the times, modes, zone, folder and litter", function()
    local littered = files()
    local litter = ".git/config .DS_Store modes/.a.swp modes/a.lua~ Thumbs.db old.zip spec/a.lua scripts/types/a.lua"
    for path in litter:gmatch "%S+" do
      littered[path] = "litter"
    end
    local first, second = support.mod(files(), "first"), support.mod(littered, "second")
    assert(lfs.touch(second .. "/README.md", 1e9, 1e9))
    assert.equal(0, support.run({ "chmod", "700", second .. "/mod.lua" }).status)
    local output = support.file "out.zip"
    succeed({ "pack", first, "--output", output }, nil, { TZ = "UTC0" })
    for _ = 1, 2 do
      succeed({ "pack", "." }, second, { TZ = "NZST-12NZDT,M9.5.0,M4.1.0/3" })
      assert.is_true(support.read(output) == support.read(second .. "/lenses.zip"))
    end
    local listing = support.run({ "unzip", "-Z1", output }, { env = { LC_ALL = "C.UTF-8" } }).stdout
    assert.equal("README.md\nmod.lua\nmodes/广角.lua\nscripts/lib/fov.lua\n", listing)
  end)

  it("packs a mod whose dependency is not to hand, and says so", function()
    local here = support.folder()
    local result = mooncam({ "pack", kit.manifest("x", { depends = { "y" } }) }, here)
    assert.same({ 0, { "x.zip" } }, { result.status, support.list(here) })
    assert.contains("Its scripts were not tried", result.stderr)
  end)

  local function refusal(mod)
    local output = support.file("out.zip", "earlier")
    local result = mooncam { "pack", mod, "--output", output }
    assert.equal("earlier", support.read(output))
    assert.same({ "out.zip" }, support.list(output:match "^(.*)/"))
    return result.status .. " " .. result.stderr
  end

  it("leaves an earlier zip whole when the mod does not load", function()
    assert.matches("^1 .*modes/a%.lua:2: ", refusal(support.mod { ["modes/a.lua"] = "\nreturn = 1" }))
  end)

  it("refuses what is no mod's folder", function()
    assert.matches("^2 .*this is no mod", refusal(support.folder { ["notes.txt"] = "hello" }))
    assert.matches("^2 .*only a folder is packed", refusal(support.file("wide.lua", WIDE)))
    assert.matches("^2 .*No such file", refusal(support.file "gone"))
  end)

  it("refuses a link out of the mod, and more than a zipped mod may hold", function()
    local linked, large = support.mod(files()), support.mod(files())
    assert(lfs.link(support.file("private.txt", "not for sharing"), linked .. "/notes.txt", true))
    assert.matches("^2 .*notes%.txt: this link leads to nothing inside the mod", refusal(linked))
    assert.equal(0, support.run({ "truncate", "-s", "64M", large .. "/film.mp4" }).status)
    assert.matches("^2 .*may hold 4096 files and 64 MiB", refusal(large))
  end)

  it("says when the zip cannot be written #posix", function()
    local result = mooncam { "pack", support.mod(files()), "--output", "/dev/full" }
    assert.equal(2, result.status)
    assert.contains("No space left", result.stderr)
  end)
end)

describe("a script that Notepad saved as .lua.txt", function()
  local mode = 'return require("mooncam").mode { extends = "follow" }'

  it("is named as a reason why a mod is empty", function()
    local result = support.mooncam { "check", support.folder { ["modes/spin.lua.TXT"] = mode } }
    assert.equal(2, result.status)
    assert.contains("ends in .lua.txt, remove the .txt", result.stderr)
  end)

  it("is no fault among working scripts", function()
    local folder = support.folder { ["mine/modes/spin.lua"] = mode, ["mine/modes/old.lua.txt"] = mode }
    succeed({ "pack", "mine" }, folder)
  end)
end)

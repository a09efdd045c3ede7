-- Where mods come from: folders, zips, single files, mods folders and the host's own files.
local Rig = require "support.rig"
local api = require "native.api"
local kit = require "mods.kit"
local lfs = require "lfs"
local support = require "support"

local WIDE = kit.mode(77)

local function fov_of(path, mode, runtime)
  local rig <close> = Rig { mods = { path }, mode = mode or "wide", runtime = runtime }
  assert.equal("", rig:log())
  return rig:step(0).fov
end

-- What is wrong with a mod, which must leave the game playing, and whether it loaded all the same.
local function fault_of(path, runtime)
  local rig <close> = Rig { mods = { path }, allow_errors = true, runtime = runtime }
  assert.equal(kit.DEFAULT_MODE, rig:step(0).mode)
  local mod = rig:mods()[2]
  assert.contains(assert(mod.error), rig:log())
  return mod.error, mod.loaded
end

local function zip_file(entries)
  return support.file("example.zip", kit.zip(entries))
end

describe("a mod", function()
  it("loads from a folder, and is named after it", function()
    local folder = support.mod({ ["modes/wide.lua"] = WIDE }, "my lenses")
    for _, path in ipairs { folder, folder .. "/", folder .. "/.", folder .. "/modes/.." } do
      assert.near(77, fov_of(path, "my lenses:wide"), 1e-4)
    end
  end)

  it("says so when it lies one folder down, as unpacking a zip may leave it", function()
    for _, file in ipairs { "inner/modes/wide.lua", "inner/mod.lua" } do
      local folder = support.mod { [file] = WIDE }
      assert.contains("the mod is one folder down; use " .. folder .. "/inner,", (fault_of(folder)))
    end
    assert.near(77, fov_of(support.mod { ["modes/wide.lua"] = WIDE, ["old/modes/wide.lua"] = WIDE }), 1e-4)
  end)

  it("has the names that people type, when macOS has stored their accents apart", function()
    for typed, stored in pairs {
      ["caf\u{E9}"] = "cafe\u{301}",
      ["vi\u{1EC7}t"] = "vie\u{323}\u{302}t",
      ["\u{43C}\u{43E}\u{439}"] = "\u{43C}\u{43E}\u{438}\u{306}",
      ["\u{30BA}\u{30FC}\u{30E0}"] = "\u{30B9}\u{3099}\u{30FC}\u{30E0}",
      [("\u{C90C}"):rep(40)] = ("\u{110C}\u{116E}\u{11B7}"):rep(40),
      ["q\u{301}"] = "q\u{301}",
    } do
      assert.near(77, fov_of(zip_file { { "modes/" .. stored .. ".lua", WIDE, flags = 0x800 } }, typed), 1e-4)
    end
    assert.near(77, fov_of(support.mod { ["modes/cafe\u{301}.lua"] = WIDE }, "cafe\u{301}"), 1e-4)
    assert.near(77, fov_of(support.mod({ ["modes/wide.lua"] = WIDE }, "e\u{301}te\u{301}"), "\u{E9}t\u{E9}:wide"), 1e-4)
  end)

  it("loads from one file, as whichever kind of script that returns", function()
    local rule = support.file("always.lua", kit.rule "director:request('wide', 1)")
    local rig <close> = Rig { mods = { support.file("wide.lua", WIDE), rule } }
    assert.same({ "base", "wide", "always" }, (kit.order(rig)))
    assert.equal("wide", rig:step(0).mode)
    assert.equal("rule", kit.find_script(rig, "always", "always").kind)
  end)

  it("is one mod however often, and however spelt, its path is added", function()
    local folder = support.mod { ["modes/wide.lua"] = WIDE }
    local link = support.folder() .. "/link"
    assert(lfs.link(folder, link, true))
    local rig <close> = Rig { mods = { folder, folder .. "/", link } }
    assert.same({ "base", "example" }, (kit.order(rig)))
    assert.equal("", rig:log())
  end)

  it("is refused, changing nothing, when nothing that could be one is at its path", function()
    local runtime <close> = assert(api.create_runtime())
    local missing, notes = support.file "gone", support.file("notes.txt", "hello")
    assert.same({ nil, missing .. ": cannot be read: No such file or directory", "file" }, { runtime:add_mod(missing) })
    assert.same({ nil, notes .. ": a mod is a folder, a .zip or a .lua file", "file" }, { runtime:add_mod(notes) })
    assert.equal("argument", select(3, runtime:add_mod ""))
    assert.equal(1, #runtime:mods())
  end)

  it("requires its libraries, those in folders by a dotted name", function()
    local files = {
      ["modes/wide.lua"] = kit.mode "require 'angles' + require 'deep.er.one'",
      ["scripts/lib/angles.lua"] = "return 76",
      ["scripts/lib/deep/er/one.lua"] = "return 1",
    }
    assert.near(77, fov_of(support.mod(files)), 1e-4)
  end)

  it("says where a script in the wrong folder belongs, and loads the rest", function()
    for path, advice in pairs {
      ["mode/a.lua"] = "move it to modes/",
      ["rules/a.lua"] = "move it to scripts/rules/",
      ["scripts/modes/a.lua"] = "move it to modes/",
      ["scripts/shake/a.lua"] = "move it to scripts/shakes/",
      ["scripts/a.lua"] = "move it to scripts/KIND/",
      ["a.lua"] = "its scripts must be in modes/ or scripts/KIND/",
    } do
      local fault, loaded = fault_of(support.mod { [path] = WIDE })
      assert.contains(advice, fault)
      assert.is_true(loaded)
    end
  end)

  it("takes no swap file, backup, spec or type for a script", function()
    local files = { ["modes/wide.lua"] = WIDE }
    local litter = "modes/.wide.lua.swp modes/wide.lua~ modes/.#wide.lua modes/#wide.lua# modes/._wide.lua modes/4913 "
      .. "modes/wide.lua.bak modes/old/wide.lua spec/wide_spec.lua scripts/types/mooncam.lua .git/x.lua notes.lua"
    for path in litter:gmatch "%S+" do
      files[path] = "this is not Lua"
    end
    assert.near(77, fov_of(support.mod(files)), 1e-4)
  end)

  it("does not wait on a pipe that is named like a script", function()
    local folder = support.mod { ["modes/wide.lua"] = WIDE }
    assert.equal(0, support.run({ "mkfifo", folder .. "/modes/pipe.lua" }).status)
    assert.contains("modes/pipe.lua: cannot be read: it is not an ordinary file", fault_of(folder))
  end)
end)

describe("a mod saved as people save files", function()
  local MANIFEST = 'return {\n  name = "lenses",\n  version = "1.2.0",\n}\n'
  for name, save in pairs {
    ["with a byte order mark"] = function(text)
      return "\xEF\xBB\xBF" .. text
    end,
    ["with CRLF"] = function(text)
      return (text:gsub("\n", "\r\n"))
    end,
    ["with blank lines and no last newline"] = function(text)
      return "\n\n" .. text:gsub("\n", "\n \t\n"):gsub("%s+$", "")
    end,
    ["with a Latin-1 comment"] = function(text)
      return "-- caf\xE9\n" .. text
    end,
  } do
    it("loads " .. name, function()
      local files = {
        ["mod.lua"] = save(MANIFEST),
        ["modes/wide.lua"] = save(kit.mode "require 'fov'"),
        ["scripts/lib/fov.lua"] = save "return 77\n",
      }
      assert.near(77, fov_of(support.mod(files), "lenses:wide"), 1e-4)
    end)
  end

  it("loads with spaces, accents, Chinese or signs in its names, from a folder or a zip", function()
    for _, name in ipairs { "my wide lens", "caméra élevée", "广角镜头", "100% (copy) #2", "v1.2", "it's" } do
      local path, mode = ("modes/%s.lua"):format(name), name .. ":" .. name
      assert.near(77, fov_of(support.mod({ [path] = WIDE }, name), mode), 1e-4)
      assert.near(77, fov_of(support.file(name .. ".zip", kit.zip { { path, WIDE } }), mode), 1e-4)
      assert.near(77, fov_of(support.file(name .. ".lua", WIDE), mode), 1e-4)
    end
  end)

  it("loads with upper-case extensions and folders", function()
    assert.near(77, fov_of(support.mod { ["Modes/wide.LUA"] = WIDE, ["MOD.LUA"] = MANIFEST }, "lenses:wide"), 1e-4)
    assert.near(77, fov_of(support.file("wide.Lua", WIDE)), 1e-4)
    assert.near(77, fov_of(support.file("LENSES.ZIP", kit.zip { { "MODES/wide.LUA", WIDE } })), 1e-4)
  end)

  it("is told when two files differ only in the case of their extension", function()
    local fault, loaded = fault_of(support.mod { ["modes/wide.lua"] = WIDE, ["modes/wide.LUA"] = WIDE })
    assert.matches("wide%.LUA: it has the same name as .*wide%.lua, which is used", fault)
    assert.is_true(loaded)
  end)

  it("is told to save UTF-16 as UTF-8", function()
    for path, text in pairs { ["mod.lua"] = MANIFEST, ["modes/wide.lua"] = WIDE, ["scripts/lib/a.lua"] = "return 1" } do
      local fault = fault_of(support.mod { [path] = kit.utf16(text) })
      assert.contains(path .. ":1: the file is saved as UTF-16; save it as UTF-8", fault)
    end
  end)

  it("is told of characters that come with pasted text", function()
    for _, text in ipairs { "\nreturn\u{A0}{}", "\nreturn { name = \u{201C}a\u{201D} }" } do
      for _, path in ipairs { "mod.lua", "modes/wide.lua", "tuning.lua" } do
        local fault = fault_of(support.mod { [path] = text })
        assert.contains(path .. ":2: ", fault)
        assert.contains("look for a curly quote, a no-break space", fault)
      end
    end
  end)

  it("is asked about a decimal comma", function()
    for _, case in ipairs {
      { "modes/wide.lua", "return require('mooncam').mode { params = { fov = 60,5 }, update = print }" },
      { "modes/wide.lua", "return require('mooncam').mode { blend = 0,5, update = print }" },
      { "tuning.lua", "return { aim = { fov = 60,5 } }" },
      { "tuning.lua", "return { aim = { fov = { value = 60,5 } } }" },
    } do
      assert.contains("(is there a decimal comma?)", (fault_of(support.mod { [case[1]] = case[2] })))
    end
  end)

  it("is told when a name cannot be used", function()
    assert.contains("up to 120 bytes", fault_of(support.mod { [("modes/%s.lua"):format(("x"):rep(121))] = WIDE }))
    assert.contains("no ':'", fault_of(support.mod { ["modes/a:b.lua"] = WIDE }))
    assert.contains("give a name in its mod.lua", fault_of(support.mod({ ["modes/wide.lua"] = WIDE }, "a:b")))
  end)
end)

describe("a zipped mod", function()
  it("loads as the zip command makes it, with or without a folder inside, with its folder's digest", function()
    local folder = support.mod { ["modes/wide.lua"] = WIDE .. ("-- padding\n"):rep(500), ["README.md"] = "hello" }
    local flat, wrapped = support.file "flat.zip", support.file "wrapped.zip"
    assert.equal(0, support.run({ "zip", "-qr", flat, "." }, { cwd = folder }).status)
    assert.equal(0, support.run({ "zip", "-qr", wrapped, "example" }, { cwd = folder .. "/.." }).status)
    assert.near(77, fov_of(flat, "flat:wide"), 1e-4)
    assert.near(77, fov_of(wrapped, "wrapped:wide"), 1e-4)
    local rig <close> = Rig { mods = { folder, flat, wrapped } }
    local _, mods = kit.order(rig)
    assert.same({ mods.example.digest, mods.example.digest }, { mods.flat.digest, mods.wrapped.digest })
  end)

  for name, entries in pairs {
    ["macOS's litter"] = {
      { "lenses/" },
      { "lenses/.DS_Store", "\0\0\0\1Bud1" },
      { "lenses/modes/wide.lua", WIDE },
      { "__MACOSX/lenses/modes/._wide.lua", "\0\5\22\7" },
    },
    ["Windows's backslashes and litter"] = {
      { "lenses\\modes\\wide.lua", WIDE, mode = 0 },
      { "lenses\\modes\\Thumbs.db", "x", mode = 0 },
      { "desktop.ini", "x", mode = 0 },
    },
    ["a note beside two wrapping folders"] = { { "read me.txt", "hello" }, { "a/b/modes/wide.lua", WIDE } },
    ["paths that start with ./"] = { { "./" }, { "./modes/wide.lua", WIDE } },
  } do
    it("loads with " .. name, function()
      assert.near(77, fov_of(zip_file(entries)), 1e-4)
    end)
  end

  it("reads a name in Windows's old code page", function()
    assert.near(77, fov_of(zip_file { { "modes/cam\x82ra.lua", WIDE } }, "caméra"), 1e-4)
  end)

  it("names the zip, the file and the line of an error", function()
    local zip = zip_file { { "inner/modes/wide.lua", "\nreturn = 1" } }
    assert.contains(zip .. "/inner/modes/wide.lua:2: ", fault_of(zip))
  end)

  for _, case in ipairs {
    { "'..' in a path", { "../outside.txt" }, "'../outside.txt' has '..' in its path" },
    { "'..' between backslashes", { "modes\\..\\..\\a.lua" }, "has '..' in its path" },
    { "an absolute path", { "/top/a.lua" }, "'/top/a.lua' is an absolute path" },
    { "a drive letter", { "C:\\a.lua" }, "is an absolute path" },
    { "a link", { "notes", "elsewhere", mode = tonumber("120777", 8) }, "'notes' is a link" },
    { "a password", { "secret.txt", "0123456789abc", flags = 1 }, "'secret.txt' needs a password" },
    { "a huge unpacked size", { "big.bin", "x", size = 64 << 20 }, "passes the limit of 67108864 bytes" },
    { "a script longer than it says", { "modes/a.lua", WIDE, size = 10 }, "the zip is damaged" },
    { "a damaged script", { "modes/a.lua", WIDE, crc = 1 }, "the zip is damaged" },
  } do
    it("is refused whole for " .. case[1], function()
      local fault, loaded = fault_of(zip_file { { "modes/wide.lua", WIDE }, case[2] })
      assert.contains(case[3], fault)
      assert.is_false(loaded)
    end)
  end

  it("may hold 4,096 files and no more", function()
    local entries = { { "modes/wide.lua", WIDE }, { "notes/" } }
    for index = 2, 4096 do
      entries[#entries + 1] = { "notes/" .. index }
    end
    assert.near(77, fov_of(zip_file(entries)), 1e-4)
    entries[#entries + 1] = { "one more" }
    assert.contains("passes the limit of 4096 files", fault_of(zip_file(entries)))
  end)

  it("is refused when it holds no mod, or two", function()
    assert.contains("the zip holds no mod", fault_of(zip_file { { "notes.txt", "hello" } }))
    local two = zip_file { { "a/modes/wide.lua", WIDE }, { "b/modes/wide.lua", WIDE } }
    assert.contains("more than one mod, in a/ and b/", fault_of(two))
  end)

  it("is refused wherever it is cut short", function()
    local bytes = kit.zip { { "modes/wide.lua", WIDE } }
    for length = 0, #bytes - 1, 37 do
      assert.is_false(select(2, fault_of(support.file("cut.zip", bytes:sub(1, length)))))
    end
  end)
end)

describe("a link in a mod's folder", function()
  local function mod_with_link(target, path)
    local folder = support.mod { ["modes/wide.lua"] = kit.mode "require 'fov'" }
    support.write(folder .. "/scripts/lib/real/fov.lua", "return 77")
    assert(lfs.link(target, folder .. "/" .. path, true))
    return folder
  end

  it("is followed to a file of the same mod", function()
    assert.near(77, fov_of(mod_with_link("real/fov.lua", "scripts/lib/fov.lua")), 1e-4)
  end)

  it("is not followed out of the mod, to a file or a folder", function()
    local outside = support.folder { ["fov.lua"] = "print 'read from outside' return 77" }
    for path, target in pairs { ["scripts/lib/fov.lua"] = outside .. "/fov.lua", ["scripts/lib/more"] = outside } do
      local rig <close> = Rig { mods = { mod_with_link(target, path) }, allow_errors = true }
      rig:step(0)
      local log = rig:log()
      assert.matches(path .. ":1?:? this link leads", log)
      assert.not_contains("read from outside", log)
    end
  end)

  it("is skipped when it leads round in a circle", function()
    local fault, loaded = fault_of(mod_with_link(".", "scripts/lib/again"))
    assert.contains("scripts/lib/again: this link leads back to a folder that holds it", fault)
    assert.is_true(loaded)
  end)
end)

describe("the limits on mods", function()
  it("leave out one whose folders nest too deeply", function()
    local folder = support.mod { ["scripts/lib/" .. ("a/"):rep(15) .. "z.lua"] = "return 1" }
    assert.contains("nested more than 16 deep", fault_of(folder))
  end)

  local function padded(bytes)
    return support.mod { ["modes/wide.lua"] = WIDE .. (" "):rep(bytes - #WIDE) }
  end

  it("allow a script of 1 MiB and no more, unless the host says otherwise", function()
    assert.near(77, fov_of(padded(1 << 20)), 1e-4)
    assert.contains("wide.lua:1: the file is larger than the limit of 1048576 bytes", fault_of(padded((1 << 20) + 1)))
    assert.near(77, fov_of(padded((1 << 20) + 1), nil, { max_script_bytes = 2 << 20 }), 1e-4)
    assert.contains("limit of 1000 bytes", fault_of(padded(1001), { max_script_bytes = 1000 }))
  end)

  it("on a zip's size and files can be changed, and hold for a folder's scripts too", function()
    local files = { ["modes/wide.lua"] = WIDE, ["modes/other.lua"] = WIDE }
    local zip = zip_file { { "modes/wide.lua", WIDE }, { "modes/other.lua", WIDE } }
    for _, path in ipairs { zip, support.mod(files) } do
      assert.contains("limit of 300 bytes", fault_of(path, { max_mod_bytes = 300 }))
      assert.contains("limit of 1 files", fault_of(path, { max_mod_files = 1 }))
    end
  end)

  it("allow 256 mods beside base and no more", function()
    local files = {}
    for index = 1, 258 do
      files[("m%03d.lua"):format(index)] = WIDE
    end
    local rig <close> = Rig { allow_errors = true }
    rig:add_mods_folder(support.folder(files))
    assert.equal(257, #rig:mods())
    assert.matches("^error: [^\n]*m257.lua: not added, nor those after it: the limit is 256 mods\n$", rig:log())
    assert.equal("limit", select(3, rig.runtime:add_mod(support.file("more.lua", WIDE))))
  end)
end)

describe("a mods folder", function()
  it("loads its folders, zips and files by name, where it was added, and passes over the rest", function()
    local folder = support.folder {
      ["c/modes/wide.lua"] = WIDE,
      ["a.zip"] = kit.zip { { "modes/wide.lua", WIDE } },
      ["b.lua"] = WIDE,
      ["notes.txt"] = "hello",
      [".hidden/mod.lua"] = "not Lua",
      ["__MACOSX/mod.lua"] = "not Lua",
    }
    local rig <close> = Rig { mods = { kit.manifest "z" } }
    rig:add_mods_folder(folder)
    rig:add_mod(kit.manifest "aa")
    assert.same({ "base", "z", "a", "b", "c", "aa" }, (kit.order(rig)))
  end)

  it("cannot be a file", function()
    local runtime <close> = assert(api.create_runtime())
    assert.contains("not a folder of mods", select(2, runtime:add_mods_folder(support.file("a.lua", WIDE))))
  end)
end)

describe("the mod base", function()
  it("is the same in the library as in the source tree", function()
    local built_in <close> = Rig()
    local from_tree <close> = Rig { runtime = { base_path = support.root } }
    assert.same({ "", support.root }, { built_in:mods()[1].path, from_tree:mods()[1].path })
    assert.equal(built_in:mods()[1].digest, from_tree:mods()[1].digest)
  end)

  it("must be there when the host names a folder for it", function()
    local runtime, message, status = api.create_runtime { base_path = support.file "gone" }
    assert.same({ nil, "file" }, { runtime, status })
    assert.contains("gone: cannot be read", message)
  end)
end)

describe("the host's own files", function()
  local function host_files(texts)
    local files = {}
    function files.list(folder)
      local entries
      for path in pairs(texts) do
        local name, slash = path:match("^" .. folder .. "/([^/]+)(/?)")
        if name then
          entries = entries or {}
          entries[name] = slash == "/"
        end
      end
      return entries
    end
    function files.read(path)
      return texts[path]
    end
    function files.version(path)
      return #(texts[path] or "")
    end
    return files
  end

  it("hold folders, zips and single files", function()
    local texts = { ["pak/a/modes/wide.lua"] = WIDE, ["pak/wide.lua"] = WIDE }
    texts["pak/b.zip"] = kit.zip { { "modes/wide.lua", WIDE } }
    for _, path in ipairs { "pak/a", "pak/b.zip", "pak/wide.lua" } do
      assert.near(77, fov_of(path, nil, { files = host_files(texts) }), 1e-4)
    end
  end)

  it("stand in place of the disk", function()
    local runtime <close> = assert(api.create_runtime { files = host_files {} })
    assert.contains("the host has no such file", select(2, runtime:add_mod(support.file("wide.lua", WIDE))))
  end)

  it("are watched for new versions, new scripts and new mods", function()
    local texts = { ["pak/a/modes/wide.lua"] = WIDE }
    local rig <close> = Rig { runtime = { files = host_files(texts) } }
    rig:add_mods_folder "pak"
    rig:set_default_mode "wide"
    texts["pak/a/modes/wide.lua"] = kit.mode(100)
    kit.play_until_fov(rig, 100)
    texts["pak/a/modes/tele.lua"] = kit.mode(20)
    texts["pak/a/scripts/rules/r.lua"] = kit.rule "director:request('tele', 1)"
    kit.play_until_fov(rig, 20)
    texts["pak/b/modes/tele.lua"] = kit.mode(30)
    kit.play_until_fov(rig, 30)
  end)
end)

describe("loading mods", function()
  it("leaks nothing and comes right in the end, whichever one allocation the host refuses", function()
    local folder = support.folder {
      ["a/mod.lua"] = 'return { depends = { "b >= 0" }, actions = { zoom = {} } }',
      ["a/modes/wide.lua"] = kit.mode "require 'fov'",
      ["b.zip"] = kit.zip { { "scripts/lib/fov.lua", "return 77" } },
    }
    for granted = 0, math.huge do
      local rig <close> = Rig { allow_errors = true, runtime = { reload = false } }
      rig.runtime:refuse_after(granted, 1)
      if not rig.runtime:add_mods_folder(folder) then
        assert.equal(1, #rig:mods())
        rig:add_mods_folder(folder)
      end
      rig.runtime:update_runtime()
      rig.runtime:refuse_after()
      rig:set_default_mode "wide"
      assert.near(77, rig:step(0, { cut = true }).fov, 1e-4)
      if rig:memory().refusals == 0 then
        break
      end
    end
  end)
end)

-- No output of any command destroys a source.
local desktop = require "viewer.desktop"
local kit = require "mods.kit"
local lfs = require "lfs"
local support = require "support"

local PNG = "\x89PNG\r\n\x1A\nrest"
local TAKE = '{"mooncam_take":1,"duration":0.1,"level":"level.lua"}\n'

local function project(more)
  local folder = support.folder {
    ["level.lua"] = 'return { spawn = { at = { 0, 0, 0 } }, solids = { { mesh = "floor.obj" } } }',
    ["floor.obj"] = "mtllib floor.mtl\nmtllib empty.mtl\nusemtl a\nv -5 0 -5\nv 5 0 -5\nv 0 0 5\nf 1 3 2\n",
    ["floor.mtl"] = "newmtl a\nmap_Kd grass.png\n",
    ["empty.mtl"] = "",
    ["grass.png"] = PNG,
    ["take"] = TAKE,
    ["other.jsonl"] = TAKE,
    ["cam.lua"] = kit.mode(50),
    ["m/mod.lua"] = "return {}",
    ["m/modes/a.lua"] = kit.mode(50),
    ["m/art.kra"] = kit.zip { { "layer" } },
    ["n/scripts/lib/deep/empty.lua"] = "",
    ["needed.zip"] = kit.zip { { "modes/b.lua", kit.mode(50) } },
    ["index.html"] = "<!DOCTYPE html>\n<title>My game</title>",
    ["notes.png"] = "not a picture",
    ["spots/spot-002.jsonl"] = "my notes",
    ["walks/walk-001.jsonl"] = "my notes",
  }
  for name, text in pairs(more or {}) do
    support.write(folder .. "/" .. name, text)
  end
  assert(lfs.link("take", folder .. "/soft", true))
  assert(lfs.link(folder .. "/take", folder .. "/hard"))
  assert(lfs.link("new", folder .. "/dangling", true))
  return folder
end

local function contents(folder)
  local found = {}
  for _, name in ipairs(support.list(folder)) do
    local path = folder .. "/" .. name
    local mode = lfs.symlinkattributes(path, "mode")
    found[name] = mode == "directory" and contents(path) or mode == "file" and support.read(path) or mode
  end
  return found
end

local function run(folder, line)
  local words = {}
  for word in line:gsub("^play", "play --size 64x64 --quit-after 0"):gmatch "%S+" do
    words[#words + 1] = word
  end
  return support.mooncam(words, { cwd = folder, env = desktop.environment() })
end

local function succeed(folder, line)
  local result = run(folder, line)
  assert.equal(0, result.status, result.stderr)
  return result
end

describe("an output", function()
  local READS = "would replace a file that this run reads"
  for _, case in ipairs {
    { "play level.lua --record level.lua", "level.lua: the take " .. READS },
    { "play level.lua --screenshot level.lua", "level.lua: the screenshot " .. READS },
    { "play level.lua --screenshot grass.png", READS },
    { "play --take take --screenshot take", READS },
    { "play --take take --record m/../take", READS .. ", take" },
    { "play --take take --record soft", READS },
    { "play --take soft --record hard", READS },
    { "run take --mod cam.lua --trace cam.lua", READS },
    { "run take --mod m --trace m/modes/a.lua --realtime", READS },
    { "run take --mod n --trace n/scripts/lib/deep/empty.lua", READS },
    { "run take --trace floor.obj", READS },
    { "run take --trace floor.mtl", READS },
    { "run take --trace empty.mtl", READS },
    { "pack m --output m/mod.lua", READS },
    { "pack m --output m/art.kra", READS },
    { "pack m --mod needed.zip --output needed.zip", READS },
    { "run take --trace other.jsonl", "other.jsonl: the trace would replace a take" },
    { "run take --trace cam.lua", "a file that is not a trace" },
    { "play level.lua --record cam.lua", "a file that is not a take" },
    { "play level.lua --screenshot notes.png", "a file that is not a screenshot" },
    { "score take --report index.html", "a file that is not a report" },
    { "pack m --output grass.png", "the zip would replace a screenshot" },
    { "audit level.lua --output take", "cannot make this folder" },
    { "audit level.lua --output spots", "spot-002.jsonl: the take would replace a file that is not a take" },
    { "audit level.lua --output walks --keep-walks", "walk-001.jsonl: the take would replace" },
    { "play level.lua --record new --screenshot ./new", "the take and the screenshot would be one file" },
    { "play level.lua --record new --screenshot dangling", "would be one file" },
    { "play level.lua --record other.jsonl --screenshot level.lua", READS },
    { "audit level.lua --output new.html --report new.html", "would be one file" },
  } do
    it("is refused, with nothing written, in: " .. case[1] .. (case[1]:find "dangling" and " #posix" or ""), function()
      local folder = project()
      local before = contents(folder)
      local result = run(folder, case[1])
      assert.equal(2, result.status)
      assert.contains(case[2], result.stderr)
      assert.same(before, contents(folder))
    end)
  end

  it("spares the buffer of a glTF level", function()
    local folder = project {
      ["my floor.bin"] = ("<fffffffff"):pack(-5, 0, -5, 0, 0, 5, 5, 0, -5),
      ["floor.gltf"] = [[{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"bufferViews":[{"buffer":0,"byteLength":36}],
        "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
        "buffers":[{"uri":"my%20floor.bin","byteLength":36}]}]],
    }
    local result = support.mooncam({ "run", "take", "--level=floor.gltf", "--trace=my floor.bin" }, { cwd = folder })
    assert.contains(READS, result.stderr)
  end)

  for _, case in ipairs {
    { "run take --mod m --trace m/out", "m/out", " --fps 10" },
    { "score take --report out.html", "out.html", " --fps 10" },
    { "pack m --output m/out.zip", "m/out.zip", "" },
    { "play level.lua --screenshot out", "out", " --size 80x64" },
  } do
    it("takes the place of an empty file, and then of its own, in: " .. case[1], function()
      local folder = project { [case[2]] = "" }
      succeed(folder, case[1])
      local first = support.read(folder .. "/" .. case[2])
      support.write(folder .. "/m/README", "more to pack")
      succeed(folder, case[1] .. case[3])
      assert.is_true(#first > 0)
      assert.are_not.equal(first, support.read(folder .. "/" .. case[2]))
    end)
  end

  it("may be a device, and is not held up by a loop of links in a mod", function()
    local folder = project()
    assert(lfs.link(".", folder .. "/m/modes/again", true))
    assert(lfs.link("..", folder .. "/m/modes/up", true))
    assert.contains(READS, run(folder, "play level.lua --mod m --record m/modes/a.lua").stderr)
    succeed(folder, "run take --trace /dev/null")
  end)

  it("keeps each earlier take that --record replaces, and says where", function()
    local earlier = '\xEF\xBB\xBF\r\n{ "duration": 7, "mooncam_take": 1 }\r\n'
    local folder = project { ["run.jsonl"] = earlier, ["run-1.jsonl"] = "taken" }
    local result = succeed(folder, "play level.lua --record run.jsonl --screenshot /dev/null")
    assert.contains("kept the earlier run.jsonl as run-2.jsonl", result.stderr)
    local after = contents(folder)
    assert.same({ "taken", earlier }, { after["run-1.jsonl"], after["run-2.jsonl"] })
    assert.contains('"level":"level.lua"', after["run.jsonl"])
  end)
end)

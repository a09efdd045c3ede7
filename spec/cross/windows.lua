-- Specs of Windows's paths, files and locale. They need the remote host, so only `spec/tools/cross windows` runs them.
local Rig = require "support.rig"
local kit = require "mods.kit"
local remote = require "cross.remote"
local support = require "support"

-- Wine's drive Z: is this machine's root.
local function windows_path(path)
  return "Z:" .. path:gsub("/", "\\")
end

-- A rig that plays the mode `wide` from a mod in a folder that no code page can name, and that folder.
local function playing(mode)
  local folder = support.folder { ["Jürgen 表/example/modes/wide.lua"] = mode } .. "/Jürgen 表"
  local rig = Rig { mods = { windows_path(folder .. "/example") }, mode = "wide" }
  kit.play_for(rig, 0.05)
  return rig, folder
end

-- The text of the capture of a short walk.
local function capture(rig, folder)
  assert(rig.runtime:capture(rig.camera, windows_path(folder .. "/take.jsonl")))
  rig.subject.velocity = { 1.5, 0, 0 }
  rig:run(0.5, 64)
  assert(rig.runtime:capture(rig.camera))
  return support.read(folder .. "/take.jsonl")
end

describe("On Windows, in a folder named Jürgen 表,", function()
  it("a mod loads by a path with a drive letter and backslashes", function()
    local rig <close> = playing(kit.mode(70))
    assert.near(70, rig.view.fov, 1e-4)
    assert.is_true(select(2, kit.order(rig)).example.loaded)
  end)

  it("a save with Notepad's byte order mark and line ends is reloaded, and a broken one gives its line", function()
    local rig <close>, folder = playing(kit.mode(70))
    local function save(text)
      support.write(folder .. "/example/modes/wide.lua", "\u{FEFF}" .. text:gsub("\n", "\r\n"))
    end
    save(kit.mode(80))
    kit.play_until_fov(rig, 80)
    rig.allow_errors = true
    save(kit.mode(90, "local = 1"))
    assert.contains("wide.lua:3:", kit.play_until_error(rig))
    assert.near(80, rig.view.fov, 1e-4)
  end)

  it("a capture is written, and this machine's command replays it", function()
    local rig <close>, folder = playing(kit.mode(70))
    assert.not_contains("\r", capture(rig, folder))
    local frames = support.trace(folder .. "/take.jsonl", { "--mod", folder .. "/example", "--fps", 64 })
    assert.near_vector(rig.view.eye, frames[#frames].eye, 0.001)
  end)

  it("a decimal-comma locale changes neither a script's numbers nor a capture, and stays the host's", function()
    local function play()
      local rig <close>, folder = playing(kit.mode 'tonumber(("%.2f"):format(70.25)) + #tostring(0.5):match "%.5"')
      assert.near(72.25, rig.view.fov, 1e-4)
      -- The first frames go by the clock, so the capture is of a camera of its own.
      rig.camera = assert(rig.runtime:create_camera { mode = "wide" })
      return (capture(rig, folder):gsub('"path":"[^"]*"', "")) -- each run has a folder of its own
    end
    local plain = play()
    assert(remote.run 'return os.setlocale "German"')
    finally(function()
      remote.run 'os.setlocale "C"'
    end)
    assert.equal(plain, play())
    assert.equal("0,5", remote.run 'return ("%.1f"):format(0.5)')
  end)
end)

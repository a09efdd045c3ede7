-- Saving during play. These run on the real clock, and wait for what they expect.
local Rig = require "support.rig"
local kit = require "mods.kit"
local lfs = require "lfs"
local support = require "support"

local function playing(files, options)
  options = options or {}
  options.files, options.mode = files or { ["modes/wide.lua"] = kit.mode(70) }, options.mode or "wide"
  local rig = Rig(options)
  kit.play_for(rig, 0.05)
  return rig, rig.mod .. "/modes/wide.lua"
end

-- Saves a file, and waits for it to be swapped in.
local function save(rig, path, text)
  support.write(path, text)
  kit.play_until(rig, "the save is taken", function(events)
    return events.reloaded
  end)
end

-- Plays a few frames that the watcher looks in. However slow the machine is, they take far less than any of its waits
-- for a file that is empty or missing.
local function play_a_moment(rig)
  local events = kit.play_for(rig, 0.05)
  assert.same({}, events)
  assert.near(70, rig.view.fov, 1e-4)
end

describe("a save", function()
  it("is taken when the editor truncates the file and writes it a moment later", function()
    local rig <close>, path = playing()
    support.write(path, "")
    play_a_moment(rig)
    support.write(path, kit.mode(80))
    kit.play_until_fov(rig, 80)
  end)

  it("of one file leaves another's lines and names in its errors", function()
    local trap = kit.rule "local speed = 1\nif frame.facts.sprung then print(sped) end"
    local rig <close>, path = playing { ["modes/wide.lua"] = kit.mode(70), ["scripts/rules/trap.lua"] = trap }
    save(rig, path, kit.mode(80))
    rig.allow_errors = true
    rig:set_fact("sprung", true)
    local message = kit.play_for(rig, 0.05).script_error.message
    assert.contains("trap.lua:4: there is no global 'sped' (did you mean 'speed'?)", message)
  end)

  it("of a manifest alone is announced when it changes an action", function()
    local rig <close> = playing()
    for _, key in ipairs { "T", "Y" } do
      save(rig, rig.mod .. "/mod.lua", "return " .. support.to_lua { actions = { wave = { key = key } } })
      local actions = rig:actions()
      assert.same({ "wave", key }, { actions[#actions].name, actions[#actions].key })
    end
  end)

  it("is taken when the editor writes beside the file and renames, time after time", function()
    local rig <close>, path = playing()
    for fov = 81, 83 do
      assert(os.rename(support.write(path .. ".tmp", kit.mode(fov)), path))
      kit.play_until_fov(rig, fov)
    end
  end)

  it("is taken when the editor moves the file aside first, and a missing file is not yet a deleted one", function()
    local rig <close>, path = playing()
    assert(os.rename(path, path .. "~"))
    play_a_moment(rig)
    support.write(path, kit.mode(80))
    kit.play_until_fov(rig, 80)
  end)

  it("is taken though it leaves the file's size and time as they were", function()
    local rig <close>, path = playing()
    for fov = 81, 83 do
      assert(lfs.touch(support.write(path, kit.mode(fov - 30)), 1e9, 1e9))
      rig:step(0)
      assert(lfs.touch(support.write(path, kit.mode(fov)), 1e9, 1e9))
      kit.play_until_fov(rig, fov)
    end
  end)

  it("is no reload when the text is the same, or the file is an editor's own", function()
    local rig <close>, path = playing()
    support.write(path, kit.mode(70))
    for _, name in ipairs { ".wide.lua.swp", "wide.lua~", ".#wide.lua" } do
      support.write(rig.mod .. "/modes/" .. name, "this is not Lua")
    end
    assert.same({}, kit.play_for(rig, 0.3))
  end)

  it("is not looked for when reload is off, until the host asks", function()
    local rig <close>, path = playing(nil, { runtime = { reload = false } })
    support.write(path, kit.mode(80))
    assert.same({}, kit.play_for(rig, 0.3))
    rig:reload_mod "example"
    assert.near(80, rig:run(0.5).fov, 1e-4)
  end)

  it("of a library reaches all that requires it, in other mods too", function()
    local library = support.mod({ ["scripts/lib/fov.lua"] = "return 70" }, "library")
    local files = {
      ["mod.lua"] = { depends = { "library" } },
      ["scripts/lib/middle.lua"] = "return require 'fov'",
      ["modes/wide.lua"] = kit.mode("fov", nil, nil, "local fov = require 'middle'"),
    }
    local rig <close> = playing(files, { mods = { library } })
    support.write(library .. "/scripts/lib/fov.lua", "return 80")
    kit.play_until_fov(rig, 80)
  end)

  it("of a parent reaches the modes that extend it, in other mods too", function()
    local parent = support.mod({ ["modes/parent.lua"] = kit.mode(70) }, "parent")
    local child = kit.script("mode", "extends = 'parent'")
    local rig <close> = playing({ ["modes/wide.lua"] = child }, { mods = { parent } })
    support.write(parent .. "/modes/parent.lua", kit.mode(80))
    kit.play_until_fov(rig, 80)
  end)

  it("of a stock script is taken when base is read from a folder", function()
    local root = support.folder()
    assert.equal(0, support.run({ "cp", "-r", "modes", "scripts", root }).status)
    local rig <close> = Rig { runtime = { base_path = root } }
    kit.play_for(rig, 0.05)
    support.write(root .. "/modes/third_person.lua", kit.mode(33))
    kit.play_until_fov(rig, 33)
  end)

  it("of a single file or a zip is taken", function()
    local lone = support.file("wide.lua", kit.mode(70))
    local zip = support.file("tele.zip", kit.zip { { "modes/tele.lua", kit.mode(20) } })
    local rig <close> = Rig { mods = { lone, zip }, mode = "wide" }
    support.write(lone, kit.mode(80))
    kit.play_until_fov(rig, 80)
    rig:set_default_mode "tele"
    support.write(zip, kit.zip { { "modes/tele.lua", kit.mode(25) } })
    kit.play_until_fov(rig, 25)
  end)

  it("shows with no jump: the difference fades over 0.2 s", function()
    local rig <close>, path = playing(nil, { runtime = { reload = false } })
    support.write(path, kit.mode(100))
    rig:reload_mod "example"
    local last, views = 70, select(2, rig:run(0.25, 240))
    for _, view in ipairs(views) do
      assert.near(last, view.fov, 30 / 48 * 2)
      assert.is_false(view.cut)
      last = view.fov
    end
    assert.near(100, last, 1e-4)
  end)
end)

describe("a bad save", function()
  for _, case in ipairs {
    { "a syntax error", kit.mode(80, "local = 1"), "wide.lua:3: " },
    { "an error at load", kit.mode(80, nil, nil, "error 'at load'"), "wide.lua:1: at load" },
    { "an error at its first run", kit.mode(80, "cam:lagg(1)"), "wide.lua:3: " },
    { "an endless loop at load", kit.mode(80, nil, nil, "while true do end"), "wide.lua:1: stopped at the budget" },
    { "an endless loop at its first run", kit.mode(80, "while true do end"), "wide.lua:3: stopped at the budget" },
    { "a value that is not finite", kit.mode "0 / 0", "wide.lua:4: " },
    { "an empty file", "", "wide.lua:1: the file is empty" },
    { "UTF-16", kit.utf16(kit.mode(80)), "wide.lua:1: the file is saved as UTF-16" },
    { "a file past the limit", (" "):rep(2 << 20), "wide.lua:1: the file is larger than the limit" },
  } do
    it(("with %s shows its line once, while the last good version plays on"):format(case[1]), function()
      local rig <close>, path = playing(nil, { allow_errors = true })
      support.write(path, case[2])
      assert.contains(case[3], kit.play_until_error(rig))
      assert.near(70, rig.view.fov, 1e-4)
      assert.is_nil(kit.play_for(rig, 0.1).script_error)
      assert.near(70, rig.view.fov, 1e-4)
      assert.contains(case[3], rig:mods()[2].error)

      support.write(path, kit.mode(90))
      kit.play_until_fov(rig, 90)
      assert.is_nil(rig:mods()[2].error)
    end)
  end

  it("of a manifest keeps the last good one, and the mod stays loaded", function()
    local files = { ["mod.lua"] = { name = "lenses", version = "1.0.0" }, ["modes/wide.lua"] = kit.mode(70) }
    local rig <close>, path = playing(files, { allow_errors = true })
    support.write(rig.mod .. "/mod.lua", "return {\n name = }")
    assert.contains("mod.lua:2: ", kit.play_until_error(rig))
    support.write(path, kit.mode(80))
    assert.is_nil(kit.play_until_fov(rig, 80).script_error)
    local mod = rig:mods()[2]
    assert.same({ "lenses", "1.0.0", true }, { mod.name, mod.version, mod.loaded })
    assert.contains("mod.lua:2: ", mod.error)
  end)

  it("of a zip keeps the last good one", function()
    local bytes = kit.zip { { "modes/wide.lua", kit.mode(70) } }
    local zip = support.file("lenses.zip", bytes)
    local rig <close> = Rig { mods = { zip }, mode = "wide", allow_errors = true }
    support.write(zip, bytes:sub(1, 50))
    assert.contains("cut short", kit.play_until_error(rig))
    assert.near(70, rig:run(1).fov, 1e-4)
  end)

  it("is tried again at the next save of any file, so an edit across two files comes right", function()
    local rig <close>, path = playing(nil, { allow_errors = true })
    support.write(path, kit.mode("fov", nil, nil, "local fov = require 'fov'"))
    assert.contains("there is no library 'fov'", kit.play_until_error(rig))
    support.write(rig.mod .. "/scripts/lib/fov.lua", "return 80")
    kit.play_until_fov(rig, 80)
  end)
end)

describe("across a reload", function()
  it("self.state is kept, its new keys take their defaults, and upvalues start again", function()
    local function counting(state, fov)
      local count = "self.state.frames, ups = self.state.frames + 1, ups + 1"
      return kit.mode(fov, count, ("state = { %s }"):format(state), "local ups = 0")
    end
    local rig <close> = Rig { files = { ["modes/wide.lua"] = counting("frames = 0", 70) }, mode = "wide" }
    rig:run(0.5)
    local text = counting("frames = 0, bonus = 7", "ups < 40 and self.state.frames + self.state.bonus or 10")
    support.write(rig.mod .. "/modes/wide.lua", text)
    rig:reload_mod "example"
    assert.near(60 + 7, rig:run(0.5).fov, 1e-4)
  end)

  it("what is not plain in self.state is dropped, with a warning", function()
    local rule = kit.rule("self.state.callback = print", "state = { callback = false }")
    local rig <close> = playing { ["modes/wide.lua"] = kit.mode(70), ["scripts/rules/r.lua"] = rule }
    rig:reload_mod "example"
    rig:step(0)
    assert.matches("warning: [^\n]*r%.lua: self%.state held a function, which a reload cannot carry", rig:log())
  end)

  -- What a rule's state holds after `change` has run once on it and a reload has given it the defaults `after`.
  local function carried(before, change, after)
    local body = ("if frame.facts.change then %s end mooncam.emit('state', self.state)"):format(change)
    local rig <close> = Rig { files = { ["scripts/rules/r.lua"] = kit.rule(body, "state = " .. before) } }
    rig:set_fact("change", true)
    rig:step(0)
    rig:set_fact("change", false)
    support.write(rig.mod .. "/scripts/rules/r.lua", kit.rule(body, "state = " .. (after or before)))
    rig:reload_mod "example"
    rig:step(0)
    for _, event in ipairs(rig:events()) do
      if event.type == "state" then
        event.type = nil
        return event
      end
    end
  end

  it("a key that is nil, or of another type than its default, takes the default", function()
    assert.same({ yaw = 3, left = { a = 1 } }, carried("{ yaw = 3, left = { a = 1 } }", "self.state = { left = {} }"))
    assert.same({ yaw = 3 }, carried("{ yaw = 3 }", "self.state.yaw = 'left'"))
  end)

  it("`false` goes with any type, until the default's own type is edited", function()
    assert.same({ target = false }, carried("{ target = 3 }", "self.state.target = false"))
    assert.same({ target = "guard" }, carried("{ target = false }", "self.state.target = 'guard'"))
    assert.same({ target = 0 }, carried("{ target = false }", "", "{ target = 0 }"))
  end)

  for lost, change in pairs {
    ["a metatable"] = "self.state.kept = setmetatable({}, { __index = { speed = 1 } })",
    ["tables more than 32 deep"] = "for _ = 1, 40 do self.state.kept = { self.state.kept } end",
  } do
    it("the loss of " .. lost .. " in self.state gets a warning", function()
      local rig <close> = Rig { files = { ["scripts/rules/r.lua"] = kit.rule(change) } }
      rig:step(0)
      rig:reload_mod "example"
      rig:step(0)
      assert.contains(("r.lua: self.state held %s, which a reload cannot carry"):format(lost), rig:log())
    end)
  end

  it("handlers do not pile up", function()
    local function hearing(version)
      return kit.script("rule", ("on = { ping = function() print('heard by', %d) end }"):format(version))
    end
    local rig <close> = playing { ["modes/wide.lua"] = kit.mode(70), ["scripts/rules/r.lua"] = hearing(0) }
    for version = 1, 3 do
      save(rig, rig.mod .. "/scripts/rules/r.lua", hearing(version))
    end
    rig:log()
    rig:send_event "ping"
    rig:run(0.1)
    assert.matches("^print: [^\n]*heard by\t3\n$", rig:log())
  end)

  it("tuned and set values are kept", function()
    local function tunable(extra)
      return kit.mode("self.params.a + self.params.b + " .. extra, nil, "params = { a = 1, b = 1 }")
    end
    local rig <close>, path = playing { ["modes/wide.lua"] = tunable(10) }
    rig:tune_param("wide.a", 20)
    rig:set_param("wide.b", 30)
    support.write(path, tunable(40))
    kit.play_until_fov(rig, 90)
  end)

  it("held actions and facts stay held", function()
    local function reading(fov)
      return kit.mode(("frame.facts.won and frame.held.zoom and %d or 10"):format(fov))
    end
    local rig <close>, path = playing { ["mod.lua"] = { actions = { zoom = {} } }, ["modes/wide.lua"] = reading(70) }
    rig:set_action("zoom", true)
    rig:set_fact("won", true)
    kit.play_until_fov(rig, 70)
    support.write(path, reading(80))
    kit.play_until_fov(rig, 80)
  end)

  it("another mod's Lua state is left alone", function()
    local loud = support.mod({ ["scripts/rules/r.lua"] = kit.rule("", nil, "print 'loaded'") }, "loud")
    local rig <close>, path = playing(nil, { mods = { loud } })
    assert.contains("loaded", rig:log())
    save(rig, path, kit.mode(80))
    assert.not_contains("print:", rig:log())
  end)

  it("memory stays flat, over a thousand reloads of good and bad saves, or with --long ten thousand", function()
    local files = { ["modes/wide.lua"] = kit.mode(70), ["mod.lua"] = { version = "1.0.0" } }
    files["scripts/rules/r.lua"] = kit.rule("self.state.n = self.state.n + 1", "state = { n = 0 }")
    local rig <close>, path = playing(files, { allow_errors = true, runtime = { reload = false } })
    local texts = { kit.mode(71), kit.mode(72, "error 'at first run'"), kit.mode(73), "return = 1" }
    local function reload(count)
      for index = 1, count do
        support.write(path, texts[index % #texts + 1])
        rig:reload_mod "example"
        rig:step(1 / 60)
        rig:log()
      end
      local memory = rig:memory()
      return { memory.bytes, memory.blocks }
    end
    -- A reload copies the camera. Lua lets such garbage grow to the size of what is live before it collects any.
    local copy = assert(rig.runtime:create_camera {})
    for _ = 1, 20000 do
      assert(rig.runtime:copy_camera(rig.camera, copy))
    end
    local early = reload(200)
    assert.same(early, reload(support.long and 10000 or 1000))
    assert.near(71, rig:run(0.5).fov, 1e-4)
  end)
end)

describe("during play", function()
  local ASKS = kit.rule "director:request('tele', 1)"

  it("a script that is added takes effect, in a folder that is new too, and goes when it is deleted", function()
    local rig <close> = playing()
    support.write(rig.mod .. "/modes/tele.lua", kit.mode(20))
    local rule = support.write(rig.mod .. "/scripts/rules/ask.lua", ASKS)
    kit.play_until_fov(rig, 20)
    support.remove(rule)
    kit.play_until_fov(rig, 70)
  end)

  it("a script that is renamed has its new name, and no longer overrides", function()
    local earlier = support.mod({ ["modes/wide.lua"] = kit.mode(60) }, "earlier")
    local later = support.mod({ ["modes/wide.lua"] = kit.mode(70) }, "later")
    local rig <close> = Rig { mods = { earlier, later }, mode = "wide" }
    kit.play_until_fov(rig, 70)
    assert(os.rename(later .. "/modes/wide.lua", later .. "/modes/broad.lua"))
    kit.play_until_fov(rig, 60)
    rig:set_default_mode "broad"
    kit.play_until_fov(rig, 70)
  end)

  it("the running mode may be deleted, and runs again when it is back", function()
    local rig <close>, path = playing(nil, { allow_errors = true })
    support.remove(path)
    kit.play_until(rig, "a stock mode runs", function()
      return rig.view.mode == kit.DEFAULT_MODE
    end)
    support.write(path, kit.mode(80))
    kit.play_until_fov(rig, 80)
  end)

  it("a mod may be put in a mods folder that did not exist, renamed, and deleted", function()
    local folder = support.folder() .. "/data/mods"
    local rig <close> = playing()
    rig:add_mods_folder(folder)
    kit.play_for(rig, 0.05)
    local files = { ["mod.lua"] = { name = "zoom" }, ["modes/tele.lua"] = kit.mode(20), ["scripts/rules/a.lua"] = ASKS }
    assert(os.rename(support.mod(files), support.make_folder(folder) .. "/a"))
    kit.play_until_fov(rig, 20)

    assert(os.rename(folder .. "/a", folder .. "/b"))
    kit.play_until(rig, "the new path shows", function()
      assert.near(20, rig.view.fov, 1e-3)
      return rig:mods()[3].path == folder .. "/b"
    end)
    assert.same({ "base", "example", "zoom" }, (kit.order(rig)))

    support.remove(folder .. "/b")
    kit.play_until_fov(rig, 70)
    assert.equal(2, #rig:mods())
  end)

  it("a mod that was added by its path may be deleted and put back", function()
    local files = { ["modes/tele.lua"] = kit.mode(20), ["scripts/rules/ask.lua"] = ASKS }
    local zoom = support.mod(files, "zoom")
    local rig <close> = playing(nil, { mods = { zoom } })
    support.remove(zoom)
    kit.play_until_fov(rig, 70)
    assert(os.rename(support.mod(files), zoom))
    kit.play_until_fov(rig, 20)
  end)

  it("a mod that was left out loads when its dependency comes", function()
    local files = { ["mod.lua"] = { depends = { "late" } }, ["modes/third_person.lua"] = kit.mode(20) }
    local rig <close> = Rig { files = files, allow_errors = true }
    assert.not_near(20, rig:step(0).fov, 1)
    rig:add_mod(kit.manifest "late")
    kit.play_until_fov(rig, 20)
  end)

  it("a mod may be turned off and on", function()
    local zoom = support.mod({ ["modes/tele.lua"] = kit.mode(20), ["scripts/rules/ask.lua"] = ASKS }, "zoom")
    local rig <close> = playing(nil, { mods = { zoom } })
    rig:enable_mod("zoom", false)
    assert.near(70, rig:run(2).fov, 1e-4)
    rig:enable_mod("zoom", true)
    assert.near(20, rig:run(2).fov, 1e-4)
  end)
end)

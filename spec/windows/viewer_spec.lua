local desktop = require "viewer.desktop"
local kit = require "windows.kit"
local stage = require "viewer.stage"
local support = require "support"

local ERROR_RED = 0xFF7B72
local BANNER = { 10, 40, 500, 90 }

describe("on Windows, the viewer", function()
  local screen
  lazy_setup(function()
    support.run { "wineserver", "--kill" }
    screen = desktop.open()
  end)
  lazy_teardown(function()
    support.run { "wineserver", "--kill" }
    screen:close()
  end)

  it("opens on a double click, walks, and follows a stock script through Notepad", function()
    local script = kit.home .. "/modes/third_person.lua"
    local stock = support.read(script)
    finally(function()
      support.write(script, stock)
    end)
    local viewer <close> = screen:start({}, nil, kit.home)
    viewer:press "x" -- skips the opening
    viewer:wait_for_title "playground%.lua %- follow"
    local at_spawn = viewer:wait_to_see("the playground", function(picture)
      return picture:share(function(red, green, blue) return red + green + blue > 100 end) > 0.8
    end)
    viewer:xdotool("keydown", "w")
    viewer:wait_to_see("another place", function(picture)
      return picture:difference(at_spawn) > 0.2
    end)
    viewer:xdotool("keyup", "w")

    support.write(script, kit.as_notepad_saves("-- One line.\nlocal = broken\n" .. stock))
    viewer:wait_to_hear "modes/third_person.lua:2:"
    viewer:wait_to_see("the error", function(picture)
      return picture:find(ERROR_RED, BANNER) > 50
    end)
    support.write(script, kit.as_notepad_saves(stock))
    viewer:wait_to_see("no error", function(picture)
      return picture:find(ERROR_RED, BANNER) == 0
    end)
  end)

  it("shows a saved edit, and keeps a recording that it writes anew", function()
    local mod, recording = stage.mod(), support.file "Jürgen 表.jsonl"
    local viewer <close> = screen:play {
      kit.path(support.level(stage.level())), "--mod", kit.path(mod), "--mode", "steady",
      "--record", kit.path(recording),
    }
    viewer:wait_to_see("the red wall", stage.shows "red")
    support.write(mod .. "/modes/steady.lua", kit.as_notepad_saves(stage.mode(180)))
    viewer:wait_to_see("the green wall", stage.shows "green")
    viewer:press "l"
    viewer:wait_for_title "loop"
    viewer:press "Return"
    viewer:wait_for_title "live"
    local size = #support.read(recording)
    viewer:press "space"
    viewer:wait_until("the recording grows", function()
      return #support.read(recording) > size and support.read(recording):find "jump"
    end)
    assert.is_nil(viewer:said():find "cannot write")
  end)

  it("saves a screenshot", function()
    local path = support.file "表.png"
    local result = support.mooncam(
      { "play", kit.path(support.level(stage.level())), "--screenshot", kit.path(path) },
      { env = { DISPLAY = screen.display } }
    )
    assert.equal(0, result.status, result.stderr)
    assert.is_true(stage.shows "red"(desktop.read_png(path)))
  end)
end)

local desktop = require "viewer.desktop"
local stage = require "viewer.stage"
local support = require "support"

local ERROR_RED, WHITE = 0xFF7B72, 0xFFFFFF
local BANNER = { 10, 40, 500, 90 }

describe("the viewer's window", function()
  local screen
  lazy_setup(function()
    screen = desktop.open()
  end)
  lazy_teardown(function()
    screen:close()
  end)

  -- Plays on the stage with a recording. `viewer:wait_for_frame` replays that until its last frame passes a test.
  local function play_recorded(...)
    local recording, arguments = support.file "run.jsonl", { ... }
    local viewer = screen:play({ support.level(stage.level()), "--record", recording, ... }, desktop.hands())
    viewer.recording = recording
    function viewer:wait_for_frame(what, test)
      return self:wait_until(what, function()
        local frames = support.trace(recording, { "--fps", "10", table.unpack(arguments) })
        return test(frames[#frames], frames) and frames[#frames]
      end)
    end
    return viewer
  end

  local function play_steady()
    local mod, level = stage.mod(), support.level(stage.level())
    local viewer = screen:play { level, "--mod", mod, "--mode", "steady" }
    viewer:wait_to_see("the red wall", stage.shows "red")
    return viewer, mod .. "/modes/steady.lua", level
  end

  it("moves the character with the keys", function()
    local viewer <close> = play_recorded()
    viewer:xdotool("keydown", "w")
    local frame = viewer:wait_for_frame("it has run ahead", function(frame)
      return frame.subject[3] < -1
    end)
    viewer:xdotool("keyup", "w")
    assert.near(0, frame.subject[1], 0.01)
    viewer:press "space"
    viewer:wait_for_frame("it has jumped and landed", function(_, frames)
      return #support.events(frames, "landed") > 0
    end)
  end)

  it("turns the look with the mouse, by 0.12 degrees a count", function()
    local viewer <close> = play_recorded()
    viewer:wait_until("the mouse has the look", function()
      viewer:xdotool("mousemove_relative", "--", -1, 0)
      local frames = support.trace(viewer.recording, { "--fps", "10" })
      return frames[#frames].look[1] > 0
    end)
    viewer:xdotool("mousemove_relative", "--", -250, 0)
    local frame = viewer:wait_for_frame("the look has turned left", function(frame)
      return frame.look[1] > 29
    end)
    assert.near(30, frame.look[1], 5)
  end)

  it("records the mouse in degrees, by the player's own sensitivity, and zooms with the wheel", function()
    local viewer <close> = play_recorded("--mode", "spring_arm", "--set", "input.sensitivity=0.3")
    local function replayed()
      local frames = support.trace(viewer.recording, { "--fps", "10" })
      return frames[#frames]
    end
    viewer:wait_until("the mouse has the look", function()
      viewer:xdotool("mousemove_relative", "--", -1, 0)
      return replayed().look[1] > 0
    end)
    viewer:xdotool("mousemove_relative", "--", -200, 0)
    viewer:xdotool("click", "--repeat", 2, 4)
    viewer:wait_until("it has turned and come nearer", function()
      local frame = replayed()
      local distance = support.vector.distance(frame.eye, { 0, 1.7, 0 })
      return math.abs(frame.look[1] - 60) < 8 and math.abs(distance - 3 / 1.12 ^ 2) < 0.02
    end)
  end)

  it("plays with a gamepad that is plugged in meanwhile", function()
    local viewer <close> = play_recorded()
    viewer:hand "axis 1 -32768" -- the left stick, forward
    viewer:wait_for_frame("it has run ahead", function(frame)
      return frame.subject[3] < -1 and frame.subject[1] == 0
    end)
    viewer:hand "axis 2 20000" -- the right stick, to the right
    viewer:wait_for_frame("it has turned right", function(_, frames)
      for _, frame in ipairs(frames) do
        if frame.look[1] ~= 0 then
          return frame.look[1] < 0
        end
      end
    end)
    viewer:hand "axis 4 32767" -- the left trigger
    viewer:wait_for_title "%- aim %-"
    viewer:hand "button 6 1" -- Start
    viewer:wait_for_title "paused"
  end)

  it("loads a script, a zipped mod, a level and a take that are dropped on it", function()
    local viewer <close> = screen:play({ support.level(stage.level()) }, desktop.hands())
    viewer:hand("drop " .. support.file("follow.lua", stage.mode(180)))
    viewer:wait_to_see("the green wall", stage.shows "green")
    local folder = support.mod { ["modes/follow.lua"] = stage.mode(0) }
    assert.equal(0, support.run({ "zip", "-r", "../back.zip", "." }, { cwd = folder }).status)
    viewer:hand("drop " .. folder:gsub("[^/]*$", "back.zip"))
    viewer:wait_to_see("the red wall", stage.shows "red")
    viewer:hand("drop " .. support.level(stage.level(0x0000FF)))
    viewer:wait_to_see("a blue wall", stage.shows "blue")
    viewer:hand("drop " .. stage.take { duration = 0.5 })
    viewer:wait_for_title "paused at 0.50 s"
    viewer:wait_to_see("the take's own level", stage.shows "red")
  end)

  it("aims with the right button, with a reticle in the middle", function()
    local viewer <close> = screen:play { support.level(stage.level()) }
    local middle = { 638, 358, 4, 4 }
    viewer:wait_to_see("no reticle", function(picture)
      return picture:find(WHITE, middle) == 0
    end)
    viewer:xdotool("mousedown", 3)
    viewer:wait_for_title "%- aim %-"
    viewer:wait_to_see("the reticle", function(picture)
      return picture:find(WHITE, middle) > 0
    end)
    viewer:xdotool("mouseup", 3)
    viewer:wait_for_title "%- follow %-"
  end)

  it("dies, respawns and changes mode by key, and records all three", function()
    local viewer <close> = play_recorded()
    viewer:press "k"
    viewer:wait_for_title "%- death %-"
    viewer:press "r"
    viewer:wait_for_title "%- follow %-"
    viewer:press "n"
    local mode = viewer:wait_until("another mode runs", function()
      local mode = viewer:title():match "%- ([%w_]+) %- live"
      return mode ~= "follow" and mode
    end)
    viewer:wait_for_frame("the recording has that mode", function(frame, frames)
      return frame.mode == mode and frames[1].mode == "follow" and #support.events(frames, "respawned") == 1
    end)
    viewer:press "m"
    viewer:wait_for_title "%- follow %-"
  end)

  it("looks as at the spawn after a respawn, and can still look all the way up", function()
    local viewer <close> = play_recorded()
    local function turn_until(right, down, what, test)
      viewer:wait_for_frame(what, function(frame)
        return test(frame.look) or not viewer:xdotool("mousemove_relative", "--", right, down)
      end)
    end
    viewer:click { 640, 360 }
    turn_until(20, -200, "it looks up", function(look)
      return look[2] > 88
    end)
    viewer:press "r"
    viewer:wait_for_frame("it looks as at the spawn", function(_, frames)
      local respawn = support.events(frames, "respawned")[1]
      return respawn and math.abs(frames[#frames].look[1]) + math.abs(frames[#frames].look[2] + 10) < 1e-3
    end)
    turn_until(0, -200, "it looks up again", function(look)
      return look[2] > 88
    end)
  end)

  it("changes the picture when a script is saved", function()
    local viewer <close>, script = play_steady()
    support.write(script, stage.mode(180))
    viewer:wait_to_see("the green wall", stage.shows "green")
    assert.equal(0, viewer:stop().status)
  end)

  it("shows the line of a broken save over the last good picture, until it is mended", function()
    local viewer <close>, script = play_steady()
    local function has_banner(picture)
      return picture:find(ERROR_RED, BANNER) > 0
    end
    support.write(script, stage.mode(180, 4, "cam:lagg(10)"))
    viewer:wait_to_hear "steady%.lua:13: [^\n]*did you mean 'lag'"
    viewer:wait_for_title "%- steady %- live %- error$"
    viewer:wait_to_see("the source line, beside the banner's bar, and the red wall", function(picture)
      local function is_pink(red, green, blue)
        return red > 140 and green > 60 and red > green + 50 and blue > 60
      end
      return picture:share(is_pink, { 24, 62, 140, 30 }) > 0 and stage.shows "red"(picture)
    end)
    support.write(script, stage.mode(180))
    viewer:wait_to_see("the green wall and no banner", function(picture)
      return stage.shows "green"(picture) and not has_banner(picture)
    end)
    assert.equal(1, viewer:stop().status)
  end)

  it("names a file under the working directory by its path from there", function()
    local mod, level = stage.mod(), support.level(stage.level())
    local viewer <close> = screen:play({ level, "--mod", mod, "--mode", "steady" }, nil, mod)
    support.write(mod .. "/modes/steady.lua", stage.mode(180))
    assert.equal("modes/steady.lua", viewer:wait_to_hear "reloaded ([^\n]*)\n")
    support.write(mod .. "/modes/steady.lua", stage.mode(180, 4, "cam:lagg(10)"))
    assert.equal("modes/steady.lua", viewer:wait_to_hear "([^\n]*):13: ")
    support.write(level, "return " .. support.to_lua(stage.level(0x0000FF)))
    assert.equal(level, viewer:wait_to_hear "reloaded ([^\n]*level%.lua)\n")
  end)

  it("reloads a saved level, and plays on through a broken one", function()
    local viewer <close>, _, level = play_steady()
    support.write(level, "return {\n  solids = { { box = 1 + } },\n}\n")
    viewer:wait_to_hear "level%.lua:2:"
    viewer:wait_for_title "error$"
    support.write(level, "return " .. support.to_lua(stage.level(0x0000FF)))
    viewer:wait_to_see("a blue wall", stage.shows "blue")
    viewer:wait_for_title "live$"
  end)

  it("gives a mod's action its key over an earlier mod's, and a digit in place of one of the game's", function()
    local mod = support.mod {
      ["mod.lua"] = { name = "example", actions = { wave = { key = "Q" }, bow = { key = "W" } } },
      ["scripts/rules/manners.lua"] = [[
        return require("mooncam").rule { update = function(self, director, frame)
          if frame.pressed.wave then print "waved" end
          if frame.pressed.bow then print "bowed" end
        end }]],
    }
    local viewer <close> = screen:play { support.level(stage.level()), "--mod", mod }
    viewer:wait_to_hear "the action 'bow' has the key 1, since 'W' is taken"
    viewer:press "q"
    viewer:wait_to_hear "waved"
    viewer:press "1"
    viewer:wait_to_hear "bowed"
  end)

  it("leaves F8 to a mod that asks for it", function()
    local mod = support.mod {
      ["mod.lua"] = { name = "example", actions = { wave = { key = "F8" } } },
      ["scripts/rules/manners.lua"] = [[
        return require("mooncam").rule { update = function(self, director, frame)
          if frame.pressed.wave then print "waved" end
        end }]],
    }
    local viewer <close> = screen:play { support.level(stage.level()), "--mod", mod }
    viewer:press "F8"
    viewer:wait_to_hear "waved"
  end)

  it("binds an action, and then its new key, when only the manifest is saved", function()
    local mod = support.mod {
      ["scripts/rules/manners.lua"] = [[
        return require("mooncam").rule { update = function(self, director, frame)
          if frame.pressed.wave then print "waved" end
        end }]],
    }
    local viewer <close> = screen:play { support.level(stage.level()), "--mod", mod }
    for _, key in ipairs { "T", "Y" } do
      support.write(mod .. "/mod.lua", "return " .. support.to_lua { actions = { wave = { key = key } } })
      viewer:wait_to_hear "reloaded"
      viewer:press(key:lower())
      viewer:wait_to_hear "waved"
    end
  end)

  it("follows the window's size", function()
    local viewer <close> = play_recorded()
    viewer:xdotool("windowsize", viewer.window, 600, 600)
    viewer:wait_for_frame("the view is square", function(frame)
      return frame.aspect == 1
    end)
  end)

  it("saves the run as a take that replays to the place and the look that were played", function()
    local mod = stage.mod {
      ["scripts/layers/witness.lua"] = [[
        return require("mooncam").layer { update = function(self, cam, frame)
          if frame.pressed.crouch then
            local at = frame.subject.position
            print(("crouched at %.4f s: %.4f %.4f, looking %.3f"):format(frame.time, at.x, at.z, frame.look.yaw))
          end
        end }]],
    }
    local viewer <close> = play_recorded("--mod", mod)
    viewer:xdotool("keydown", "w", "keydown", "Left")
    viewer:wait_for_frame("it has run along a curve", function(frame)
      return frame.subject[1] < -0.5
    end)
    viewer:xdotool("keyup", "Left", "key", "c", "keyup", "w")
    local time, x, z, yaw = viewer:wait_to_hear "(crouched at [^\n]+)":match "at (%S+) s: (%S+) (%S+), looking (%S+)"
    viewer:press "F5"
    local take = viewer.folder .. "/" .. viewer:wait_to_hear "saved (take%-%S+%.jsonl)"
    -- At a frame rate that has a frame at that very time.
    local count = math.ceil(time * 60)
    local frames = support.trace(take, { "--mod", mod, "--fps", ("%.17g"):format(count / time) })
    local frame = frames[count + 1]
    assert.near(tonumber(x), frame.subject[1], 2e-4)
    assert.near(tonumber(z), frame.subject[3], 2e-4)
    assert.near(tonumber(yaw), frame.look[1], 2e-3)
  end)

  it("has the playground's cutscenes only for a run with no other purpose", function()
    for arguments, has_them in pairs { [{ "--size", "160x120" }] = true, [{ "--mode", "follow" }] = false } do
      local viewer <close> = screen:play(arguments)
      viewer:press "F5"
      local take = viewer.folder .. "/" .. viewer:wait_to_hear "saved (take%-%S+%.jsonl)"
      assert.equal(has_them, support.from_json(support.read(take):match "[^\n]+").mods.playground ~= nil)
    end
  end)

  it("leaves a recording that lacks less than a second when it is killed", function()
    local viewer <close> = play_recorded()
    viewer:wait_for_frame("two seconds have passed", function(frame)
      return frame.t > 2
    end)
    viewer:press "p"
    local played = tonumber(viewer:wait_for_title "paused at (%S+) s")
    viewer:stop "KILL"
    local frames = support.trace(viewer.recording)
    assert(frames[#frames].t > played - 1)
  end)

  it("saves a screenshot of the window", function()
    local viewer <close> = play_steady()
    viewer:press "F12"
    assert(stage.shows "red"(desktop.read_png(viewer.folder .. "/" .. viewer:wait_to_hear "saved (%S+%.png)")))
  end)

  it("closes by itself after --quit-after, and counts its frames", function()
    local environment = desktop.environment { DISPLAY = screen.display }
    local result = support.mooncam({ "play", "--quit-after", "0.2", "--show", "fps" }, { env = environment })
    assert.equal(0, result.status)
    assert.matches("first picture after [%d.]+ s; [1-9]%d* frames in [%d.]+ s", result.stderr)
  end)
end)

describe("the viewer on a high-DPI screen", function()
  it("has two pixels to a point", function()
    local screen = desktop.open { width = 800, height = 600 }
    finally(function()
      screen:close()
    end)
    local viewer <close> = screen:play({ support.level(stage.level()), "--size", "320x240" }, { GDK_SCALE = 2 })
    assert.matches("640x480", (viewer:xdotool("getwindowgeometry", viewer.window)))
    -- The mode's name is on a ground 25 points high, 10 points from the corner of a window that is at 80, 60.
    viewer:wait_to_see("an overlay of twice the size", function(picture)
      return stage.shows("red", { 84, 64, 12, 60 })(picture) and picture:pixel(106, 122) < 80
    end)
  end)
end)

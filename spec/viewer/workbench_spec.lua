local desktop = require "viewer.desktop"
local stage = require "viewer.stage"
local support = require "support"

-- Where things are in a window of 1280 by 720.
local TABS = { tune = { 945, 21 }, try = { 992, 21 }, why = { 1035, 21 }, mods = { 1167, 21 }, console = { 1230, 21 } }
local BUTTONS = { live = { 32, 534 }, back = { 105, 534 }, play = { 152, 534 }, on = { 200, 534 }, new = { 865, 534 } }
local TUNE = { flip = { 1065, 114 }, reset_flip = { 1038, 114 }, revert = { 950, 697 }, save = { 1017, 697 } }
local SLIDER_END, CURVE_MIDDLE = { 1268, 85 }, { 1096, 207 }
local PANEL, CURVE = { 922, 42, 348, 300 }, { 922, 160, 348, 92 }
local RULER, ARM_PLOT = { 106, 552, 796, 28 }, { 106, 583, 796, 40 }
local LEFT_VIEW, RIGHT_VIEW = { 20, 100, 100, 60 }, { 760, 100, 100, 60 }
local FIELD, ACCENT, GOOD, WARNING, ERROR, GHOST = 0x2A3245, 0x6CB6FF, 0x7FDC9A, 0xFFC861, 0xFF7B72, 0xE59BFF

-- Of a take that is six seconds long.
local function timeline_at(seconds)
  return { math.floor(RULER[1] + RULER[3] * seconds / 6 + 0.5), 640 }
end

describe("the workbench", function()
  local screen
  lazy_setup(function()
    screen = desktop.open()
  end)
  lazy_teardown(function()
    screen:close()
  end)

  local function open(contents, ...)
    local mod = stage.mod(contents)
    local viewer = screen:play({ "--mod", mod, "--mode", "steady", "--show", "tune", ... }, desktop.hands())
    viewer.mod = mod
    viewer:wait_to_see("the red wall", stage.shows "red")
    return viewer
  end

  local function open_live(contents, ...)
    return open(contents, support.level(stage.level()), ...)
  end

  local function open_paused(contents, ...)
    return open(contents, "--take", stage.take(), "--at", "1", ...)
  end

  -- Picks a row, counted from 0, of the list that opens under a spot.
  local function choose(viewer, spot, row)
    viewer:click(spot)
    viewer:click { spot[1], spot[2] + 29 + 21 * row }
  end

  -- The view that `mooncam run` gives with the mod as it is on disk.
  local function saved_view(viewer)
    local take = support.take { duration = 0, { t = 0, look = { 0, 0 } } }
    return support.trace(take, { "--mod", viewer.mod, "--mode", "steady" })[1]
  end

  local function save(viewer)
    viewer:click(TUNE.save)
    viewer:wait_to_hear "saved the tuning in stage"
    return saved_view(viewer)
  end

  local function wait_for_colour(viewer, colour, area)
    return viewer:wait_to_see(("the colour %06X"):format(colour), function(picture)
      return picture:find(colour, area) > 3
    end)
  end

  it("is out of sight until F2", function()
    local viewer <close> = screen:play { support.level(stage.level()) }
    local corner = stage.shows("red", { 1000, 60, 200, 60 })
    viewer:wait_to_see("the wall from edge to edge", corner)
    viewer:press "F2"
    viewer:wait_to_see("a panel", function(picture)
      return not corner(picture)
    end)
    viewer:press "F2"
    viewer:wait_to_see("the wall again", corner)
  end)

  describe("in its tuning panel", function()
    it("changes the picture at once, and Revert changes it back with nothing written", function()
      local viewer <close> = open_live()
      viewer:click(TUNE.flip)
      viewer:wait_to_see("the green wall", stage.shows "green")
      viewer:click(TUNE.revert)
      viewer:wait_to_see("the red wall", stage.shows "red")
      assert.is_false(support.exists(viewer.mod .. "/tuning.lua"))
    end)

    it("saves a slider's value where the next run finds it", function()
      local viewer <close> = open_paused()
      viewer:drag({ 1100, SLIDER_END[2] }, SLIDER_END)
      assert.near(12, save(viewer).eye[3], 1e-3)
      assert.same({ "modes", "tuning.lua" }, support.list(viewer.mod))
    end)

    it("takes a typed value, and keeps the keys from the game meanwhile", function()
      local viewer <close> = open_paused()
      viewer:xdotool("keydown", "ctrl")
      viewer:click { 1200, SLIDER_END[2] }
      viewer:wait_to_see("a text field in place of the slider's grip", function(picture)
        return picture:find(0x3F82C9, { 1092, 76, 20, 20 }) + picture:find(ACCENT, { 1092, 76, 20, 20 }) == 0
      end)
      viewer:xdotool("keyup", "ctrl")
      viewer:enter "7.25"
      assert.near(7.25, save(viewer).eye[3], 1e-3)
      assert.matches("paused at 1.00 s", viewer:title())
    end)

    it("lets a param that --set gave go back to its default", function()
      local viewer <close> = screen:play {
        support.level(stage.level()), "--mod", stage.mod(), "--mode", "steady", "--show", "tune",
        "--set", "steady.flip=true",
      }
      viewer:wait_to_see("the green wall", stage.shows "green")
      viewer:click(TUNE.reset_flip)
      viewer:wait_to_see("the red wall", stage.shows "red")
    end)

    it("folds advanced params away until their heading is clicked", function()
      local mode = stage.mode():gsub("flip = { default = false", "%0, advanced = true")
      local viewer <close> = open_live { ["modes/steady.lua"] = mode }
      local heading, flip = { 1065, 243 }, { 1065, 272 }
      local under_heading = { 922, 260, 348, 26 }
      assert.equal(0, (viewer:picture():find(FIELD, under_heading)))
      viewer:click(heading)
      wait_for_colour(viewer, FIELD, under_heading)
      viewer:click(flip)
      viewer:wait_to_see("the green wall", stage.shows "green")
    end)

    it("drags a curve's key", function()
      local viewer <close> = open_paused()
      -- The graph is 80 points high and spans 1 m.
      viewer:drag(CURVE_MIDDLE, { CURVE_MIDDLE[1], CURVE_MIDDLE[2] - 32 })
      assert.near(1.7 + 0.4, save(viewer).eye[2], 0.02)
    end)

    it("adds a curve's key with a double click, and removes one with the right button", function()
      local viewer <close> = open_paused()
      viewer:click({ CURVE_MIDDLE[1] + 81, CURVE_MIDDLE[2] - 16 }, 1, 2)
      viewer:click(CURVE_MIDDLE, 3)
      save(viewer)
      local saved = support.read(viewer.mod .. "/tuning.lua"):gsub("%s", "")
      assert.matches("{{-90,0},{45,0.2},{90,0}", saved, 1, true)
    end)

    it("marks the look's pitch on a curve over pitch", function()
      local viewer <close> = open(nil, "--take", stage.take { duration = 1, { t = 0, look = { 0, 45 } } }, "--at", "0")
      local below_text = { CURVE[1], CURVE[2] + 30, CURVE[3], CURVE[4] - 30 }
      local _, x = wait_for_colour(viewer, GOOD, below_text):find(GOOD, below_text)
      assert.near(CURVE_MIDDLE[1] + 324 / 4, x, 1.5)
    end)

    it("says what was tuned when the window closes with it unsaved", function()
      local viewer <close> = open_live()
      viewer:click(TUNE.flip)
      viewer:wait_to_see("the green wall", stage.shows "green")
      assert.matches("steady.flip=true", viewer:stop().stderr, 1, true)
    end)
  end)

  describe("in its timeline", function()
    it("scrubs, steps and plays to the end", function()
      local viewer <close> = open_paused()
      viewer:drag(timeline_at(5), timeline_at(3))
      viewer:wait_for_title "paused at 3.00 s"
      viewer:click(BUTTONS.on)
      viewer:wait_for_title "paused at 3.02 s"
      viewer:click(BUTTONS.back)
      viewer:click(BUTTONS.back)
      viewer:wait_for_title "paused at 2.98 s"
      viewer:click(timeline_at(5.5))
      viewer:click(BUTTONS.play)
      viewer:wait_for_title "paused at 6.00 s"
    end)

    it("shows the same picture whichever way it comes to a moment", function()
      local viewer <close> = open_paused()
      local function picture_at_three(from)
        viewer:click(timeline_at(from))
        viewer:wait_for_title(("paused at %.2f s"):format(from))
        viewer:click(timeline_at(3))
        viewer:wait_for_title "paused at 3.00 s"
        viewer:press "F12"
        return desktop.read_png(viewer.folder .. "/" .. viewer:wait_to_hear "saved (%S+%.png)")
      end
      assert.equal(0, picture_at_three(0):difference(picture_at_three(4.5), { 0, 100, 912, 413 }))
    end)

    it("steps back without starting again, even after playing a stretch", function()
      local tells = stage.mode(0, 4, [[if frame.cut then print "began" end]])
      local viewer <close> = open_paused { ["modes/steady.lua"] = tells }
      viewer:click(timeline_at(5))
      viewer:click(BUTTONS.play)
      viewer:wait_for_title "paused at 6.00 s"
      viewer:click(BUTTONS.back)
      viewer:wait_for_title "paused at 5.98 s"
      assert.equal(1, select(2, viewer:said():gsub("began", "")))
    end)

    it("pauses live play, and goes on with it", function()
      local viewer <close> = open_live()
      viewer:click(BUTTONS.play)
      viewer:wait_for_title "paused"
      viewer:click(BUTTONS.play)
      viewer:wait_for_title "live"
    end)

    it("hands a replay over to the player, and keeps the run up to there", function()
      local viewer <close> = open_paused()
      viewer:click(BUTTONS.live)
      viewer:wait_for_title "live"
      viewer:press "F5"
      local take = viewer.folder .. "/" .. viewer:wait_to_hear "saved (%S+%.jsonl)"
      local frames, whole = support.trace(take, { "--mod", viewer.mod }), support.trace(stage.take())
      assert.same(whole[61].subject, frames[61].subject)
      assert(frames[#frames].subject[1] < whole[61].subject[1] + 2, "the old take's stick is let go")
    end)

    it("starts a new run from where the player stands", function()
      local viewer <close> = open_paused()
      viewer:click(BUTTONS.new)
      viewer:wait_for_title "live"
      viewer:press "F5"
      local take = viewer.folder .. "/" .. viewer:wait_to_hear "saved (%S+%.jsonl)"
      local start = support.trace(take, { "--mod", viewer.mod })[1]
      assert.near(support.trace(stage.take())[61].subject[1], start.subject[1], 1e-3)
    end)

    it("loops the range that is dragged out, and a save replays it with the old path as a ghost", function()
      local sees = [[if frame.time > 2.9 and not self.state.told then
        self.state.told = true print("passed with " .. self.params.distance) end]]
      local function script(distance)
        return (stage.mode(0, distance, sees):gsub("update =", "state = { told = false }, %0"))
      end
      local viewer <close> = open_paused { ["modes/steady.lua"] = script(4) }
      viewer:drag(timeline_at(2), timeline_at(3), 3)
      viewer:wait_for_title "paused at 2.00 s"
      viewer:click(BUTTONS.play)
      viewer:wait_for_title "loop$"
      for _ = 1, 3 do
        viewer:wait_to_hear "passed with 4"
      end
      assert.equal(0, (viewer:picture():find(GHOST, ARM_PLOT)))

      support.write(viewer.mod .. "/modes/steady.lua", script(8))
      viewer:wait_to_hear "passed with 8"
      local picture = wait_for_colour(viewer, GHOST, ARM_PLOT)
      local looped = { timeline_at(2)[1] + 4, ARM_PLOT[2], 120, ARM_PLOT[4] }
      local _, _, old = picture:find(GHOST, looped)
      local _, _, new = picture:find(ACCENT, looped)
      assert.near(17, old - new, 2) -- half of the 34 points that stand for 8 m
      viewer:press "F4"
      wait_for_colour(viewer, GHOST, { 0, 100, 600, 400 })
    end)

    it("keeps a loop within its range", function()
      local tells = stage.mode(0, 4, [[if frame.cut then print "began" end]])
      local viewer <close> = open({ ["modes/steady.lua"] = tells }, "--take", stage.take(), "--loop", "0.2:0.6")
      for _ = 1, 4 do
        viewer:wait_to_hear "began"
      end
      viewer:press "p"
      local time = tonumber(viewer:wait_for_title "paused at (%S+) s")
      assert(time >= 0.2 and time <= 0.6)
    end)

    it("marks a pop, and jumps to it", function()
      local pops = stage.mode(0, 4, "cam:boom(0, 0, frame.time > 3.99 and 2 or 0)")
      local viewer <close> = open_paused { ["modes/steady.lua"] = pops }
      local _, x, y = wait_for_colour(viewer, ERROR, RULER):find(ERROR, RULER)
      assert.near(timeline_at(4)[1], x, 1.5)
      viewer:click { math.floor(x) + 2, math.floor(y) }
      viewer:wait_for_title "paused at 4.00 s"
      viewer:wait_to_hear "pop of 2.00 m"
    end)
  end)

  it("solos a mode over every rule", function()
    local viewer <close> = open_live { ["modes/aaa.lua"] = stage.mode(180) }
    viewer:press "k"
    viewer:wait_for_title "%- death %-"
    viewer:click(TABS.try)
    choose(viewer, { 1100, 118 }, 1)
    viewer:wait_for_title "%- aaa %-"
    choose(viewer, { 1100, 118 }, 0)
    viewer:wait_for_title "%- death %-"
  end)

  it("fires a shake and an event", function()
    local viewer <close> = open_live {
      ["scripts/shakes/aaa.lua"] = [[
        return require("mooncam").shake { blend_in = 0, sample = function(self, t, out) out.yaw = 170 end }]],
      ["scripts/rules/ear.lua"] = [[
        return require("mooncam").rule { on = { aaa = function(self, director, event) print(event.speed) end } }]],
    }
    viewer:click(TABS.try)
    viewer:click { 938, 243 }
    viewer:wait_to_hear "ear.lua:1: 10"
    viewer:click { 938, 181 }
    viewer:wait_to_see("the green wall", stage.shows "green")
  end)

  it("shows two modes side by side", function()
    local viewer <close> = open_paused({ ["modes/aaa.lua"] = stage.mode(180) }, "--show", "compare")
    choose(viewer, { 1100, 85 }, 1)
    viewer:wait_to_see("red on the left and green on the right", function(picture)
      return stage.shows("red", LEFT_VIEW)(picture) and stage.shows("green", RIGHT_VIEW)(picture)
    end)
    wait_for_colour(viewer, WARNING, { 1180, 160, 90, 240 })
  end)

  it("keeps a tuning on the right while the left is tuned", function()
    local viewer <close> = open_live(nil, "--show", "compare")
    choose(viewer, { 1100, 114 }, 1)
    viewer:click(TABS.tune)
    viewer:click(TUNE.flip)
    viewer:wait_to_see("green on the left and red on the right", function(picture)
      return stage.shows("green", LEFT_VIEW)(picture) and stage.shows("red", RIGHT_VIEW)(picture)
    end)
  end)

  it("shows an error in the console", function()
    local viewer <close> = open_live()
    viewer:click(TABS.console)
    support.write(viewer.mod .. "/modes/steady.lua", stage.mode(0, 4, "end end"))
    wait_for_colour(viewer, ERROR, PANEL)
  end)

  describe("in its mods panel", function()
    local TURNS = 'return require("mooncam").mode { extends = "steady", params = { flip = { default = true } } }'

    local function type_path(viewer, path)
      viewer:click(TABS.mods)
      viewer:click { 1100, 216 }
      viewer:hand "typing 1"
      viewer:enter(path)
    end

    it("opens a mod, and turns it off and on", function()
      local viewer <close> = open_live()
      type_path(viewer, support.mod({ ["modes/steady.lua"] = TURNS }, "turned"))
      viewer:wait_to_see("the green wall", stage.shows "green")
      viewer:click { 933, 147 }
      viewer:wait_to_see("the red wall", stage.shows "red")
      viewer:click { 933, 147 }
      viewer:wait_to_see("the green wall", stage.shows "green")
    end)

    it("leaves the keys to an input method only while a text field has them", function()
      local viewer <close> = open_live()
      viewer:click(TABS.mods)
      viewer:hand "typing 0"
      viewer:click { 1100, 216 }
      viewer:hand "typing 1"
      viewer:press "Escape"
      viewer:hand "typing 0"
    end)

    it("opens a level", function()
      local viewer <close> = open_live()
      type_path(viewer, support.level(stage.level(0x0000FF)))
      viewer:wait_to_see("a blue wall", stage.shows "blue")
    end)

    it("plays on when what it is given cannot be opened", function()
      local viewer <close> = open_live()
      type_path(viewer, support.file("level.lua", "return { solids = 1 }"))
      viewer:wait_to_hear "level.lua:1:"
      viewer:wait_to_see("the red wall", stage.shows "red")
      assert.equal(0, viewer:stop().status)
    end)
  end)
end)

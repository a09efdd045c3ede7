local Rig = require "support.rig"
local desktop = require "viewer.desktop"
local stage = require "viewer.stage"
local support = require "support"

-- Where things are in a window of 1280 by 720, with the mod below.
local WHY = { tab = { 1035, 21 }, events = { 922, 272, 330, 18 }, boom = { 1000, 476 }, ramp = { 1245, 644 } }
local TRY = { type = { 980, 271 }, fields = { 1150, 271 }, facts = { 1100, 354 }, errors = { 922, 280, 340, 130 } }
local PLOT, CROSS = { 106, 673, 796, 34 }, { 96, 690 }
local PICTURE, NOTICE = { 0, 40, 590, 300 }, { 780, 10, 120, 25 }
local ACCENT, ACTIVE, WARNING, ERROR, CHAIN = 0x6CB6FF, 0x2F6FB3, 0xFFC861, 0xFF7B72, 0xFF9E4D

local function try_row(row, x)
  return { x, 383 + 29 * row }
end
local BOX, REMOVE, LET_GO = 1063, 1177, 1222

-- Its `ramp` is there only for a spell of the run.
local function rule(from, to)
  return ([[
return require("mooncam").rule {
  state = { ramp = false },
  on = { landed = function(_, _, event) print("landed", event.speed, event.side, event.strength) end },
  update = function(self, director, frame)
    self.state.ramp = frame.time > %s and frame.time < %s and frame.time or nil
    if frame.facts.zone == "cave" or frame.facts.aim then
      director:request("behind", 9000, { blend_in = 0 })
    end
  end,
}]]):format(from, to)
end

describe("the workbench", function()
  local screen
  lazy_setup(function()
    screen = desktop.open()
  end)
  lazy_teardown(function()
    screen:close()
  end)

  local function open(show, ...)
    local mod = stage.mod { ["modes/behind.lua"] = stage.mode(180), ["scripts/rules/ear.lua"] = rule(2, 4) }
    local viewer = screen:play({ "--mod", mod, "--mode", "steady", "--show", show, ... }, desktop.hands())
    viewer.mod = mod
    viewer:wait_for_title "steady"
    return viewer
  end

  local function click_field(viewer, spot)
    viewer:hand "typing 0"
    viewer:click(spot)
    viewer:hand "typing 1"
  end

  local function wait_for_colour(viewer, colour, area, is_gone)
    viewer:wait_to_see(("%s colour %06X"):format(is_gone and "no" or "the", colour), function(picture)
      return picture:find(colour, area) > 3 ~= (is_gone or false)
    end)
  end

  -- Of a take that is six seconds long.
  local function wait_for_plot(viewer, from, to)
    local function has_line(picture, first, last)
      local second = PLOT[3] // 6
      return picture:find(ACCENT, { PLOT[1] + first * second + 9, PLOT[2], (last - first) * second - 18, PLOT[4] }) > 0
    end
    viewer:wait_to_see(("a plot from %d to %d s alone"):format(from, to), function(picture)
      local spans = has_line(picture, from, from + 1) and has_line(picture, to - 1, to)
      return spans and not has_line(picture, 0, from) and not has_line(picture, to, 6)
    end)
  end

  -- Three seconds of a game that has the same mod.
  local function watch(show, ...)
    local path = support.folder() .. "/run.jsonl"
    local mod = stage.mod { ["modes/behind.lua"] = stage.mode(180), ["scripts/rules/ear.lua"] = rule(2, 4) }
    local game <close> = Rig { mode = "steady", mods = { mod } }
    game:floor()
    game:capture(path)
    game:run(3, 20)
    local viewer = screen:start({ "watch", path, "--mod", mod, "--show", show, ... }, desktop.hands())
    viewer:wait_for_title "steady %- live"
    return viewer
  end

  it("plots the distance from a game's own eye only when the replay is over a millimetre from it", function()
    for distance, departs in pairs { [4.0005] = false, [4.002] = true } do
      local viewer <close> = watch("tune", "--set", "steady.distance=" .. distance)
      viewer:wait_to_see(departs and "a taller timeline" or "the usual timeline", function(picture)
        local live_button = { 10, departs and 497 or 523, 44, 22 }
        return picture:find(ACTIVE, live_button) > 400
      end)
    end
  end)

  describe("in Why", function()
    it("plots a number of a script's state over the whole run, with gaps, through a save, until removed", function()
      local viewer <close> = open("why", "--take", stage.take(), "--at", 3.5)
      viewer:click(WHY.ramp)
      wait_for_plot(viewer, 2, 4)
      viewer:click { 945, 21 }
      support.write(viewer.mod .. "/scripts/rules/ear.lua", rule(3, 5))
      wait_for_plot(viewer, 3, 5)
      viewer:click(CROSS)
      wait_for_colour(viewer, ACCENT, { 106, 670, 300, 40 })
      assert.matches("paused at 3.50", viewer:title())
    end)

    it("plots the past of live play, and plays on", function()
      local viewer <close> = open("why", support.level(stage.level()))
      viewer:click { 1245, 163 }
      wait_for_colour(viewer, ACCENT, { PLOT[1], PLOT[2], 4, PLOT[4] })
      wait_for_colour(viewer, ACTIVE, { 1210, 155, 60, 16 })
      viewer:press "k"
      viewer:wait_for_title "death %- live"
    end)

    it("has the event of a paused frame when it is opened later", function()
      local event = { type = "hammer_hit_the_bell" }
      local take = stage.take { duration = 6, { t = 0, look = { 0, 0 } }, { t = 1, event = event } }
      local viewer <close> = open("tune", "--take", take, "--at", 1)
      viewer:click(WHY.tab)
      wait_for_colour(viewer, WARNING, WHY.events)
      viewer:press "period"
      wait_for_colour(viewer, WARNING, WHY.events, true)
    end)

    it("draws the chain of poses in the observer, and picks out the one that is pointed at", function()
      local viewer <close> = open("why,observer", "--take", stage.take(), "--at", 1)
      wait_for_colour(viewer, CHAIN, PICTURE)
      local list = { 10, 340, 570, 170 }
      assert.equal(0, viewer:picture():find(ACTIVE, list))
      viewer:xdotool("mousemove", WHY.boom[1], WHY.boom[2])
      wait_for_colour(viewer, ACTIVE, list)
    end)
  end)

  describe("in Try", function()
    it("records facts, held actions and an event with the user's fields, and keeps the keys meanwhile", function()
      local path = support.file "run.jsonl"
      local viewer <close> = open("try", support.level(stage.level()), "--record", path)
      click_field(viewer, TRY.facts)
      viewer:enter 'zone = "cave"'
      viewer:wait_for_title "behind %- live"
      viewer:click(try_row(4, REMOVE))
      viewer:wait_for_title "steady %- live"
      viewer:click { BOX, 533 }
      viewer:wait_for_title "behind %- live"
      viewer:click { BOX, 533 }
      viewer:wait_for_title "steady %- live"
      click_field(viewer, TRY.type)
      viewer:xdotool("type", "landed")
      viewer:click(TRY.fields)
      viewer:enter 'speed = 2 + 1, side = "kelp"'
      viewer:wait_to_hear "landed%s+3%s+kelp%s+1"
      assert.matches("steady %- live", viewer:title())
      viewer:stop()

      local modes = {}
      for _, frame in ipairs(support.trace(path, { "--mod", viewer.mod })) do
        modes[#modes + (frame.mode == modes[#modes] and 0 or 1)] = frame.mode
      end
      assert.same({ "steady", "behind", "steady", "behind", "steady" }, modes)
      assert.matches('"event":{[^}]*"side":"kelp"', support.read(path))
    end)

    it("holds a fact over a take that sets it, through seeks and the loop's wrap, until it is let go", function()
      local take = stage.take { duration = 6, { t = 0, look = { 0, 0 } }, { t = 0.5, facts = { zone = "field" } } }
      local viewer <close> = open("try", "--take", take, "--at", 2, "--loop", "1.75:2")
      click_field(viewer, TRY.facts)
      viewer:enter 'zone = "cave"'
      viewer:wait_for_title "behind %- paused"
      wait_for_colour(viewer, WARNING, NOTICE)
      viewer:press "p"
      viewer:wait_for_title "behind %- loop"
      viewer:press("p", "Home")
      viewer:wait_for_title "behind %- paused at 1.75"
      viewer:click(try_row(4, LET_GO))
      viewer:wait_for_title "steady %- paused at 1.75"
      wait_for_colour(viewer, WARNING, NOTICE, true)
    end)

    it("holds an action over a replay, and records it once the player takes over", function()
      local path = support.file "run.jsonl"
      local viewer <close> = open("try", "--take", stage.take(), "--at", 1, "--record", path)
      viewer:click { BOX, 533 }
      viewer:wait_for_title "behind %- paused"
      viewer:press "Return"
      viewer:wait_for_title "behind %- live"
      wait_for_colour(viewer, WARNING, NOTICE, true)
      viewer:click { BOX, 533 }
      viewer:wait_for_title "steady %- live"
      viewer:stop()
      assert.matches('"press":"aim".*"release":"aim"', support.read(path))
    end)

    it("lays a fact that a watched game never set over its present, and takes it away again", function()
      local viewer <close> = watch "try"
      click_field(viewer, { 1100, 375 })
      viewer:enter 'zone = "cave"'
      viewer:wait_for_title "behind %- live"
      viewer:click({ LET_GO, 404 })
      viewer:wait_for_title "steady %- live"
    end)

    it("says what is wrong with what was typed, beside it", function()
      local viewer <close> = open("try", support.level(stage.level()))
      for _, case in ipairs { { "zone = ", false }, { "3", true }, { "4", false } } do
        click_field(viewer, TRY.facts)
        viewer:enter(case[1])
        wait_for_colour(viewer, ERROR, TRY.errors, case[2])
      end
    end)
  end)
end)

-- Times the link between a game at 60 fps and `mooncam watch`. After spec/run has built: lua5.4 spec/bench/watch.lua
package.path = "spec/?.lua;spec/?/init.lua;" .. package.path
package.cpath = "build/?.so;" .. package.cpath
local Rig = require "support.rig"
local desktop = require "viewer.desktop"
local stage = require "viewer.stage"
local support = require "support"
local system = require "system"

local now = system.monotime
local SLIDER_FROM, SLIDER_TO, SLIDER_Y = 1080, 1250, 85

local function report(what, delays)
  table.sort(delays)
  print(("  %-20s median %3.0f ms, worst %3.0f ms of %d"):format(what, 1e3 * delays[(#delays + 1) // 2],
    1e3 * delays[#delays], #delays))
end

local function mode(fov)
  return stage.mode(0, 4, ('cam:lens(%d) cam:channel("fade_to_black", frame.facts.dark and 1 or 0)'):format(fov))
end

-- Gives a function that plays frames on the clock, or until `is_done` holds, which it says.
local function start_playing(game, count)
  local actors, due = {}, now()
  for index = 1, count do
    actors[index] = game:create_actor { tags = { "pawn" } }
  end
  return function(frames, is_done)
    for _ = 1, frames do
      for index, actor in ipairs(actors) do
        local angle = index + game.time / 9
        local place = { 30 * math.sin(angle), 0, 30 * math.cos(angle + 0.7 * index) }
        game:move_actor(actor, place, { math.cos(angle), 0, math.sin(angle) }, { math.deg(angle) % 360, 0, 0 })
      end
      game:step(1 / 60)
      due = math.max(due + 1 / 60, now() - 0.05)
      repeat
        if is_done and is_done() then
          return true
        end
        system.sleep(0.002)
      until now() > due
    end
  end
end

-- From setting a fact that blacks out the view, or clearing it, to a pixel of the screen.
local function time_picture(viewer, game, play)
  local picture, delays = viewer:picture(), {}
  local screen <close> = assert(io.open(viewer.screen.folder .. "/Xvfb_screen0", "rb"))
  screen:setvbuf "no"
  for index = 1, 40 do
    local is_dark, began = index % 2 == 1, now()
    game:set_fact("dark", is_dark)
    assert(play(600, function()
      screen:seek("set", picture.start - 1 + 300 * picture.stride + 450 * picture.depth)
      return (screen:read(3) == "\0\0\0") == is_dark
    end))
    delays[index] = now() - began
    play(3 + index % 7)
  end
  return delays
end

-- From each move of a drag that never rests to the game's having that value or a later one.
local function time_drag(viewer, game, play)
  local function value_after(frames)
    play(frames)
    return game:params "steady"[1].value
  end
  viewer:xdotool("mousemove", SLIDER_TO, SLIDER_Y, "mousedown", 1)
  local high = value_after(50)
  viewer:xdotool("mousemove", SLIDER_FROM, SLIDER_Y)
  local low = value_after(50)
  local waiting, delays = {}, {}
  for x = SLIDER_FROM + 4, SLIDER_TO + 120, 4 do
    if x <= SLIDER_TO then
      waiting[#waiting + 1] = { now(), low + (high - low) * (x - 2 - SLIDER_FROM) / (SLIDER_TO - SLIDER_FROM) }
      viewer:xdotool("mousemove", x, SLIDER_Y)
    end
    local value = value_after(1)
    while waiting[1] and value >= waiting[1][2] do
      delays[#delays + 1] = now() - table.remove(waiting, 1)[1]
    end
  end
  viewer:xdotool("mouseup", 1)
  assert(#waiting == 0)
  return delays
end

local function time_saves(mod, game, play)
  local delays = {}
  for index = 1, 15 do
    local before, began = game.view.fov, now()
    support.write(mod .. "/modes/steady.lua", mode(50 + index))
    assert(play(600, function()
      return math.abs(game.view.fov - before) > 1e-3
    end))
    delays[index] = now() - began
    play(20)
  end
  return delays
end

for _, count in ipairs { 0, 200 } do
  local screen <close> = desktop.open()
  local path, mod = support.folder() .. "/run.jsonl", stage.mod { ["modes/steady.lua"] = mode(50) }
  local game <close> = Rig { mods = { mod }, mode = "steady" }
  local play = start_playing(game, count)
  game:floor()
  game:capture(path)
  play(1)
  local viewer <close> = screen:start { "watch", path }
  play(60)
  print(count .. " moving actors")
  report("game to screen", time_picture(viewer, game, play))
  report("slider to game", time_drag(viewer, game, play))
  report("saved script to game", time_saves(mod, game, play))
end
support.remove(support.scratch)

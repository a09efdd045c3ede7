-- Renders docs/images. Run it through spec/tools/pictures.
local desktop = require "viewer.desktop"
local love = require "viewer.love"
local support = require "support"

local IMAGES = support.make_folder(support.root .. "/docs/images")
local POSTS = support.root .. "/samples/takes/posts.jsonl"
local PLAYGROUND = support.root .. "/samples/mods/playground"

local function must(words, options)
  local result = support.run(words, options)
  assert(result.status == 0, result.stderr)
end

local function still(name, ...)
  local picture = support.file(name)
  must({ support.command, "play", "--screenshot", picture, ... }, { env = desktop.environment() })
  must { "convert", picture, "-strip", "-define", "png:compression-level=9", IMAGES .. "/" .. name }
end

local function mode_with(arm)
  return ('return require("mooncam").mode { extends = "spring_arm", params = { arm = { default = %q } } }'):format(arm)
end

-- Steps through the loop, and adds a captioned picture of each tenth of a second to `frames`.
local function film(viewer, from, to, caption, frames)
  for frame = from * 60, to * 60, 6 do
    viewer:wait_for_title(("paused at %.2f s"):format(frame / 60))
    local picture = support.file("screen.xwd", viewer:picture().bytes)
    frames[#frames + 1] = support.file "frame.png"
    must {
      "convert", picture, "-resize", "800x", "-background", "#10141D", "-splice", "0x30", "-gravity", "north",
      "-font", "DejaVu-Sans-Mono", "-pointsize", 15, "-fill", "#EEF1F6", "-annotate", "+0+6", caption, frames[#frames],
    }
    viewer:press("period", "period", "period", "period", "period", "period")
  end
end

-- A loop past a row of posts, a save that changes the arm, and the same loop again with its ghost.
local function animation(screen, name)
  local from, to, frames = 2, 4, {}
  local folder = support.folder { ["my/modes/mine.lua"] = mode_with "retract" }
  local viewer <close> = screen:play({
    "--take", POSTS, "--mod", "my", "--mode", "mine", "--show", "tune,observer",
    "--loop", from .. ":" .. to, "--at", (from + to) / 2,
  }, nil, folder)
  viewer:drag({ 300, 250 }, { 230, 235 }, 3) -- the observer stays put, which keeps the file small
  viewer:xdotool("mousemove", 1100, 600, "key", "Home")
  film(viewer, from, to, 'arm = "retract": every post snaps the arm in', frames)
  viewer:press "Home"
  support.write(folder .. "/my/modes/mine.lua", mode_with "slide")
  viewer:wait_to_see("the ghost", function(picture)
    return picture:find(0xE59BFF, { 106, 583, 796, 40 }) > 0
  end)
  film(viewer, from, to, 'Save arm = "slide": the loop replays, with the old path in violet', frames)

  local words = { "convert", "-delay", 12, "-loop", 0, table.unpack(frames) }
  local path = IMAGES .. "/" .. name
  for _, word in ipairs { "+dither", "-colors", 96, "+map", "-fuzz", "4%", "-layers", "optimize", path } do
    words[#words + 1] = word
  end
  must(words, { timeout = 600 })
end

-- The LÖVE sample, locked on to its enemy, beside its workbench.
local function side_by_side(name)
  local screen <close> = love.open_screen()
  local folder = support.folder()
  local started, job = love.start(screen, folder, "--show", "tune,observer")
  local viewer <close> = started
  local _ <close> = job
  local function wait_for_time(time)
    viewer:wait_until("the game has run for a while", function()
      local frames = love.frames(folder .. "/run.jsonl")
      return frames[#frames].t > time
    end)
  end
  wait_for_time(3)
  viewer:xdotool("windowfocus", "--sync", viewer.game_window, "keydown", "q")
  viewer:wait_for_title "lock_on"
  viewer:xdotool("keyup", "q")
  wait_for_time(10.5)
  local picture = support.file("screen.xwd", viewer:picture().bytes)
  must { "convert", picture, "-strip", "-define", "png:compression-level=9", IMAGES .. "/" .. name }
end

side_by_side "watch.png"

-- The Why tab, after clicks on an adjusted param and on how far a stage moved the eye.
local function explanation(screen, name)
  local viewer <close> = screen:play {
    "--take", support.root .. "/samples/takes/shoulder_swap.jsonl", "--at", 2.2,
    "--mod", support.root .. "/samples/mods/shoulder_swap", "--show", "why,observer",
  }
  viewer:click { 933, 85 } -- hides the arm's sweeps
  for index, spot in ipairs { { 1240, 382 }, { 1240, 548 } } do
    viewer:click(spot)
    viewer:wait_to_see("its plot", function(picture)
      return picture:find(0x1A1F2B, { 0, 515 - 26 * index, 900, 2 }) == 1800 and picture:find(0xFF9E4D) > 0
    end)
  end
  local picture = viewer:wait_to_see("the pose that is pointed at", function(picture)
    return picture:find(0x2F6FB3, { 10, 280, 500, 170 }) > 2000
  end)
  local path = support.file("screen.xwd", picture.bytes)
  must { "convert", path, "-strip", "-define", "png:compression-level=9", IMAGES .. "/" .. name }
end

still("playground.png", "--take", support.take {
  duration = 2,
  level = support.root .. "/samples/levels/playground.lua",
  spawn = { 4, 0, 12 },
  { t = 0, look = { 8, -16 }, move = { 0, 1 } },
}, "--at", 1.1, "--set", "follow.back=5")
still("workbench.png", "--take", POSTS, "--at", 2.5, "--loop", "2:5",
  "--mode", "third_person", "--show", "tune,observer")
still("sequence.png", "--take", PLAYGROUND .. "/takes/arrival.jsonl", "--mod", PLAYGROUND, "--at", 6, "--show", "try")

local screen = desktop.open()
local made, failure = pcall(function()
  explanation(screen, "why.png")
  animation(screen, "loop.gif")
end)
screen:close()
support.remove(support.scratch)
assert(made, failure)

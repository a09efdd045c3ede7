-- The LÖVE sample and its workbench, side by side on one screen.
local desktop = require "viewer.desktop"
local libraries = require "embed.libraries"
local support = require "support"

local love = { GAME_AREA = { 1280, 0, 640, 720 } }

function love.open_screen()
  return desktop.open { width = 1920, height = 720 }
end

-- Gives the viewer, and the game's job. The capture is run.jsonl in `folder`, and the game's mod is run.mod.
function love.start(screen, folder, ...)
  local library = libraries.private() .. "/libmooncam.so"
  local viewer = screen:start({ "watch", "run.jsonl", ... }, nil, folder)
  viewer:xdotool("windowmove", viewer.window, 0, 0)
  viewer:wait_for_title "waiting for the game"
  local environment = desktop.environment {
    DISPLAY = screen.display,
    SDL_VIDEODRIVER = "x11",
    MOONCAM_LIBRARY = library,
    MOONCAM_WATCH = "run.jsonl",
    MOONCAM_WATCH_MOD = false,
  }
  local game = support.start({ "love", support.root .. "/samples/embed/love" }, {
    cwd = folder,
    env = environment,
    timeout = 600,
  })
  viewer:wait_for_title "live %- game running"
  viewer.game_window = viewer:wait_until("the game's window opens", function()
    return viewer:xdotool("search", "--onlyvisible", "--name", "^mooncam in L"):match "%d+"
  end)
  local x, y, width, height = table.unpack(love.GAME_AREA)
  viewer:xdotool("windowsize", viewer.game_window, width, height, "windowmove", viewer.game_window, x, y)
  viewer:xdotool("windowfocus", "--sync", viewer.window)
  return viewer, game
end

-- The time and the game's own eye, for each frame of a capture so far.
function love.frames(path)
  local frames, eye = {}, nil
  for time, line in support.read(path):gmatch '\n{"t":([^,]+),([^\n]*)' do
    local x, y, z = line:match '"eye":%[([^,]+),([^,]+),([^,%]]+)%]'
    eye = x and { tonumber(x), tonumber(y), tonumber(z) } or eye
    if eye and line:find '"look":' then
      frames[#frames + 1] = { t = tonumber(time), eye = eye }
    end
  end
  return frames
end

return love

---@diagnostic disable: undefined-global, undefined-field
-- This folder runs in LÖVE, whose globals the checks for mods do not know.

function love.conf(config)
  config.window.title = "mooncam in LÖVE: W A S D move, the mouse looks, its right button aims, Q locks on, E shakes"
  config.window.width, config.window.height = 1280, 720
  config.window.depth = 24
  config.window.resizable = true
  config.modules.audio, config.modules.sound, config.modules.physics = false, false, false
end

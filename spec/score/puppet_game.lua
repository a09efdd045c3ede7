-- Captures of a game whose subject stands still at the origin, under a camera with no guard that its facts move.
local Rig = require "support.rig"
local api = require "native.api"
local support = require "support"
local worlds = require "camera.worlds"

local game = {}

local PUPPET = [[
return require("mooncam").mode {
  guard = false,
  update = function(self, cam, frame)
    cam:place(frame.subject.position + frame.facts.eye)
    cam:turn(0, frame.facts.pitch or 0, 0)
    cam:lens(60)
  end,
}]]

function game.mod()
  return support.mod { ["modes/puppet.lua"] = PUPPET }
end

-- A mesh body that fills a box, made by stretching and mirroring a cube that is off its own origin.
function game.stretched(rig, centre, size, tags)
  local mesh = rig:create_mesh { vertices = worlds.box({}, { 0.5, 0, 0 }, { 1, 1, 1 }) }
  local position = { centre[1] + size[1] / 2, centre[2], centre[3] }
  local scale = { -size[1], size[2], size[3] }
  return rig:create_body { shape = "mesh", mesh = mesh, position = position, scale = scale, tags = tags }
end

function game.shift(rig, offset)
  rig:shift_origin(offset)
  rig.subject.position = support.vector.add(rig.subject.position, offset)
end

-- Frames 0 to 19, at 10 fps, with the eye 3 m behind the head. `script[N](rig)` runs before frame N. Gives the path.
function game.capture(script, options)
  options = options or {}
  local rig <close> = Rig { mods = { game.mod() }, mode = "puppet", runtime = options.runtime }
  local path = support.file "capture.jsonl"
  rig:set_fact("eye", api.vector(0, 1.7, 3))
  rig:capture(path, options.level)
  for frame = 0, 19 do
    if script[frame] then
      script[frame](rig)
    end
    rig:step(0.1)
  end
  return path
end

return game

-- Small rigged models with known geometry, and their bones as scripts see them.
local game = require "sim.game"
local gltf = require "art.gltf"
local support = require "support"

local kit = {}

-- A T-pose, 1.8 m tall and facing +Z: each bone's parent and its offset from that. The right side mirrors the left.
local BONES = {
  { "Hips", nil, { 0, 0.95, 0 } },
  { "Spine", "Hips", { 0, 0.1, 0 } },
  { "Spine1", "Spine", { 0, 0.2, 0 } },
  { "Head", "Spine1", { 0, 0.3, 0 } },
  { "%sArm", "Spine1", { 0.2, 0.2, 0 } },
  { "%sForeArm", "%sArm", { 0.3, 0, 0 } },
  { "%sHand", "%sForeArm", { 0.25, 0, 0 } },
  { "%sUpLeg", "Hips", { 0.1, -0.04, 0 } },
  { "%sLeg", "%sUpLeg", { 0, -0.42, 0 } },
  { "%sFoot", "%sLeg", { 0, -0.42, 0 } },
}

-- Gives a GLB's bytes. Options:
--   clips    a list of { name, seconds = 1, BONE = keys }. Keys are evenly spaced offsets from the bone's rest,
--            or numbers, which are degrees about X
--   name     gives a bone's name in the file from its pattern above and its side, "Left" or "Right"
--   unit     of its numbers, in metres
--   yaw      by which the whole is turned
--   width    of its mesh in metres, 0.4 by default; `depth` is 0 by default
--   hips     metres by which that bone alone is raised
--   parents  other parents for some patterns, or false for the root
function kit.model(options)
  local file, unit, nodes, places = gltf.new(), options.unit or 1, {}, {}
  local root = file:node { name = "Armature", rotation = gltf.rotation(options.yaw or 0) }
  for _, bone in ipairs(BONES) do
    for _, side in ipairs(bone[1]:find "%%" and { "Left", "Right" } or { "" }) do
      local own, parent = bone[1]:format(side), bone[2] and bone[2]:format(side)
      local offset = { bone[3][1] * (side == "Right" and -1 or 1), bone[3][2], 0 }
      offset[2] = offset[2] + (options.hips or 0) * (own == "Hips" and 1 or parent == "Hips" and -1 or 0)
      places[own] = support.vector.add(places[parent] or { 0, 0, 0 }, offset)
      if options.parents and options.parents[bone[1]] == false then
        parent, offset = nil, places[own]
      end
      local name = options.name and options.name(bone[1], side) or "mixamorig:" .. own
      local node = { name = name, translation = support.vector.scale(offset, 1 / unit) }
      nodes[own] = file:node(node, nodes[parent] or root)
    end
  end
  local side = (options.width or 0.4) / 2 / unit
  local mesh = file:mesh {
    positions = { { -side, 0, 0 }, { side, 0, 0 }, { 0, 1.8 / unit, (options.depth or 0) / unit } },
    joints = { { 0, 0, 0, 0 }, { 0, 0, 0, 0 }, { 0, 0, 0, 0 } },
    weights = { { 1, 0, 0, 0 }, { 1, 0, 0, 0 }, { 1, 0, 0, 0 } },
  }
  local bind = file:accessor { { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -places.Hips[2] / unit, 0, 1 } }
  local skin = file:add("skins", { joints = { nodes.Hips }, inverseBindMatrices = bind })
  file:node({ name = "Body", mesh = mesh, skin = skin }, root)
  for _, clip in ipairs(options.clips or {}) do
    local channels, times = {}, {}
    for bone, keys in pairs(clip[2] or { Head = { 0, 0 } }) do
      local values, rest = {}, file.document.nodes[nodes[bone] + 1].translation
      for index, key in ipairs(keys) do
        times[index] = (clip.seconds or 1) * (index - 1) / (#keys - 1)
        values[index] = type(key) == "number" and gltf.rotation(0, key)
          or support.vector.add(rest, support.vector.scale(key, 1 / unit))
      end
      local path = type(keys[1]) == "number" and "rotation" or "translation"
      channels[#channels + 1] = { node = nodes[bone], path = path, values = values }
    end
    file:clip(clip[1], times, channels)
  end
  return file:glb()
end

-- Writes a character's table beside its files, with `model` as hero.glb, and gives the table's path.
function kit.character(model, character, files)
  files, character = files or {}, character or {}
  character.file = "hero.glb"
  files["hero.glb"], files["hero.lua"] = kit.model(model), "return " .. support.to_lua(character)
  return support.folder(files) .. "/hero.lua"
end

-- Plays a scene as game.play does, with `character` as the player. Each frame gets `bones`: the points that
-- `scene.bones` names, from the feet of the player or of the actor `scene.of`. `scene.files` are a mod's.
function kit.play(character, scene)
  local files = scene.files or {}
  files["scripts/rules/bones.lua"] = ([[
    local mooncam = require "mooncam"
    return mooncam.rule { update = function()
      local actor, points = mooncam.actor %q, {}
      for _, name in ipairs %s do points[name] = actor:point(name) and actor:point(name) - actor.position end
      mooncam.emit("bones", points)
    end }]]):format(scene.of or "player", support.to_lua(scene.bones or { "head" }))
  scene.duration = scene.duration or 0
  scene.arguments = { "--character", character, "--mod", support.mod(files) }
  local frames = game.play(scene)
  for _, frame in ipairs(frames) do
    frame.bones = support.events({ frame }, "bones")[1]
  end
  return frames
end

return kit

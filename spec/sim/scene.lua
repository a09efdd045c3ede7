-- Levels that are glTF files, and what a script finds in them.
local assert = require "luassert"
local gltf = require "art.gltf"
local shapes = require "art.shapes"
local support = require "support"

local scene = { rotation = gltf.rotation }

-- One part made of boxes, each given as its two corners.
function scene.boxes(...)
  local part = shapes.part()
  for _, corners in ipairs { ... } do
    part:box(corners[1], corners[2])
  end
  return { positions = part.positions, indices = part.indices }
end

-- 2 m wide and 1 m high, standing on its origin.
scene.block = scene.boxes { { -1, 0, -1 }, { 1, 1, 1 } }

-- A glTF with these nodes, on a floor at y = 0 unless `nodes.floor` is false. A node is as glTF has it, but its `mesh`
-- is a part, its `camera` the camera itself, and its items are its children.
function scene.build(nodes)
  local file, meshes = gltf.new(), {}
  local function add(given, parent)
    local node = {}
    for key, value in pairs(given) do
      node[key] = type(key) == "string" and value or nil
    end
    if given.mesh then
      meshes[given.mesh] = meshes[given.mesh] or file:mesh(given.mesh)
      node.mesh = meshes[given.mesh]
    end
    node.camera = given.camera and file:add("cameras", given.camera)
    local index = file:node(node, parent)
    for _, child in ipairs(given) do
      add(child, index)
    end
  end
  for _, node in ipairs(nodes) do
    add(node)
  end
  if nodes.floor ~= false then
    add { name = "Floor", mesh = scene.boxes { { -40, -1, -40 }, { 40, 0, 40 } } }
  end
  return file
end

function scene.file(nodes)
  return support.file("level.glb", scene.build(nodes):glb())
end

local INSPECTOR = [[
  local mooncam = require "mooncam"
  return mooncam.rule {
    state = { done = false },
    update = function(self)
      if self.state.done then return end
      self.state.done = true
      local markers = mooncam.markers()
      mooncam.emit("count", { count = #markers })
      for index = 1, math.min(#markers, 20) do
        local marker, tags = markers[index], {}
        for _, tag in ipairs { "a", "b", "rail", "camera_trigger", "confine", "volume" } do
          tags[#tags + 1] = marker:has(tag) and tag or nil
        end
        local is_path = marker.kind == "path"
        mooncam.emit("marker", {
          called = marker.name, kind = marker.kind, at = marker.position,
          turn = { marker.yaw, marker.pitch, marker.roll },
          size = marker.size, values = marker.data, tags = table.concat(tags, " "),
          length = is_path and marker.length or nil, closed = is_path and marker.closed or nil,
          further = is_path and marker:point(1) or nil,
        })
      end
    end,
  }
]]

-- The first 20 markers of a level, in order and by name, with their `count`; its first frame; and its messages.
function scene.inspect(level, arguments)
  local mod = support.mod { ["scripts/rules/inspect.lua"] = INSPECTOR }
  level = type(level) == "table" and scene.file(level) or level
  local frames, result = support.trace({ duration = 0, level = level }, { "--mod", mod, table.unpack(arguments or {}) })
  local markers = support.events(frames, "marker")
  for index = #markers, 1, -1 do
    markers[markers[index].called] = markers[index]
  end
  markers.count = assert(support.events(frames, "count")[1], result.stderr).count
  return markers, frames[1], result.stderr
end

-- The height at which the player comes to rest when dropped at a place, and the level's messages.
function scene.height_at(level, x, z)
  local frames, result = support.trace({ duration = 1.5, level = level, spawn = { x, 5, z } }, { "--fps", "4" })
  return frames[#frames].subject[2], result.stderr
end

return scene

local desktop = require "viewer.desktop"
local gltf = require "art.gltf"
local shapes = require "art.shapes"
local support = require "support"

local FLOOR = { box = { 200, 1, 200 }, at = { 0, -0.5, 0 }, colour = 0x909090 }

-- Screens 1 m wide stand 1.5 m behind the subject's path, at these x.
local PLACES = { 0, 1.1 }

-- How much redder than green the picture is at each x on the screens, above the head. The subject stands at x = 0 from
-- 1 s to 2 s, and otherwise at -0.8, with the eye 3 m behind it.
local function redness(level, time, subject_x, ...)
  local path = support.file "picture.png"
  local take = support.take {
    duration = 3, level = level,
    { t = 0, at = { -0.8, 0, 0 }, look = { 0, 0 } }, { t = 1, at = { -0.8, 0, 0 } },
    { t = 1, at = { 0, 0, 0 } }, { t = 2, at = { 0, 0, 0 } }, { t = 2, at = { -0.8, 0, 0 } },
  }
  local result = support.mooncam({
    "play", "--take", take, "--at", time, "--screenshot", path, "--size", "320x180",
    "--mode", "spring_arm", "--set", "spring_arm.lag=0,0,0",
  }, { env = desktop.environment() })
  assert.equal(0, result.status, result.stderr)
  local picture, found = desktop.read_png(path), {}
  for index, x in ipairs { ... } do
    local red, green = picture:pixel(math.floor(160 + 90 * (x - subject_x) / (1.5 * math.tan(math.rad(25.25)))), 60)
    found[index] = red - green
  end
  return table.unpack(found)
end

local function mesh_level(count)
  local file, part = gltf.new(), shapes.part(0)
  file:add("materials", { pbrMetallicRoughness = { baseColorFactor = { 1, 0, 0, 1 } } })
  part:box({ -0.5, 0, -0.01 }, { 0.5, 1, 0.01 })
  local mesh = file:mesh(part)
  for index = 1, count do
    local at, extras = { PLACES[index] or 2 * index, 0, 1.5 }, { tags = "ignore_camera, passable" }
    file:node { mesh = mesh, translation = at, scale = { 1, 3, 1 }, rotation = gltf.rotation(180), extras = extras }
  end
  return { spawn = { at = { 0, 0, 0 } }, solids = { FLOOR, { mesh = support.file("screens.glb", file:glb()) } } }
end

describe("a thing tagged ignore_camera", function()
  it("fades out while it hides the subject and back in afterwards, and its neighbour does not", function()
    local level = { spawn = { at = { 0, 0, 0 } }, solids = { FLOOR } }
    for _, x in ipairs(PLACES) do
      local screen = { box = { 1, 3, 0.02 }, at = { x, 1.5, 1.5 }, colour = 0xFF0000, tags = { "ignore_camera" } }
      table.insert(level.solids, screen)
    end
    local solid = redness(level, 0.9, -0.8, 0.1)
    local fading = redness(level, 1.1, 0, 0.1)
    local faded, neighbour = redness(level, 1.9, 0, 0.1, 1.1)
    assert.at_least(90, solid)
    assert.at_most(0.3 * solid, faded)
    assert.near((solid + faded) / 2, fading, 0.1 * solid)
    assert.near(solid, neighbour, 10)
    assert.near((solid + faded) / 2, redness(level, 2.25, -0.8, 0.1), 0.1 * solid)
    assert.near(solid, redness(level, 2.9, -0.8, 0.1), 1)
  end)

  for what, count in pairs { ["one of two"] = 2, ["one of a hundred that share a mesh"] = 100 } do
    it("fades alone in a mesh file, as " .. what, function()
      local faded, neighbour = redness(mesh_level(count), 1.9, 0, 0.1, 1.1)
      assert.at_least(90, neighbour)
      assert.at_most(0.3 * neighbour, faded)
    end)
  end
end)

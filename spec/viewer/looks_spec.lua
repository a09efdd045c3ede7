-- Each picture is orthographic, looks along -Z, and is 9 m high with the origin in its middle.
local desktop = require "viewer.desktop"
local gltf = require "art.gltf"
local png = require "art.png"
local shapes = require "art.shapes"
local support = require "support"

local MODE = [[
local mooncam = require "mooncam"
return mooncam.mode { update = function(self, cam)
  cam:place(mooncam.vec3(0, 0, 12)) cam:turn(0, 0) cam:lens(50, { orthographic = 9 })
end }]]
local RED, GREEN, BLUE, WHITE = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }, { 255, 255, 255 }
local FLOOR = { box = { 4, 1, 4 }, at = { 20, -0.5, 0 } }
local BLUE_WALL = { box = { 16, 9, 1 }, at = { 0, 0, -8 }, colour = 0x0000FF }

-- Red, green, blue and white, in reading order. With `holes`, the left half is clear.
local function quarters(size, holes)
  return png.encode(size, size, function(x, y)
    local colour = ({ RED, GREEN, BLUE, WHITE })[1 + 2 * x // size + 2 * (2 * y // size)]
    return colour[1] / 255, colour[2] / 255, colour[3] / 255, holes and 2 * x // size or nil
  end)
end

-- A square 4 m wide that faces +Z.
local function square(material, fields)
  local part = fields or {}
  local tiles = part.tiles or 1
  part.positions = { { -2, -2, 0 }, { 2, -2, 0 }, { 2, 2, 0 }, { -2, 2, 0 } }
  part.uvs = { { 0, tiles }, { tiles, tiles }, { tiles, 0 }, { 0, 0 } }
  part.indices, part.material = { 0, 1, 2, 0, 2, 3 }, material
  return part
end

local function lit(file, surface, material)
  material = material or {}
  material.pbrMetallicRoughness = surface
  return file:add("materials", material)
end

local function unlit(file, surface, material)
  material = material or {}
  material.extensions = { KHR_materials_unlit = setmetatable({}, { __jsontype = "object" }) }
  return lit(file, surface, material)
end

local function textured(image, material, fields)
  local file = gltf.new()
  file:node { mesh = file:mesh(square(unlit(file, { baseColorTexture = file:texture(image) }, material), fields)) }
  return file
end

-- The arguments that play a glTF file. Options: files to put beside it, its solid's fields, and other solids.
local function arguments_for(file, options)
  local solid = options.solid or {}
  solid.mesh = "art.glb"
  local level = { spawn = { at = { 20, 0, 0 } }, solids = { solid, FLOOR, table.unpack(options.others or {}) } }
  local contents = options.files or {}
  contents["art.glb"], contents["level.lua"] = file:glb(), "return " .. support.to_lua(level)
  local folder = support.folder(contents)
  return { folder .. "/level.lua", "--mod", support.file("front.lua", MODE), "--mode", "front" }, folder
end

local function screenshot(arguments, ...)
  local path = support.file "picture.png"
  local words = { "play", "--screenshot", path, "--size", "320x180", ... }
  table.move(arguments, 1, #arguments, #words + 1, words)
  local result = support.mooncam(words, { env = desktop.environment() })
  assert.equal(0, result.status, result.stderr)
  return desktop.read_png(path), result.stderr
end

local function shown(file, options, ...)
  return (screenshot(arguments_for(file, options or {}), ...))
end

local function colour_at(picture, x, y)
  local scale = picture.height / 9
  return { picture:pixel(math.floor(picture.width / 2 + scale * x), math.floor(picture.height / 2 - scale * y)) }
end

local function assert_colour(expected, picture, x, y, tolerance)
  assert.near_vector(expected, colour_at(picture, x, y), tolerance or 6)
end

local function assert_quarters(picture, x)
  for index, colour in ipairs { RED, GREEN, BLUE, WHITE } do
    assert_colour(colour, picture, (x or 0) + (index % 2 == 1 and -1 or 1), index <= 2 and 1 or -1)
  end
end

local function is_wall(picture, x, y)
  local red, green, blue = table.unpack(colour_at(picture, x, y))
  return red < 10 and green < 10 and blue > 100
end

-- How far the red of the square's pixels varies along a line across it.
local function variation(picture)
  local least, most = 255, 0
  picture:each({ 125, 80, 70, 1 }, 1, function(x, y)
    local red = picture:pixel(x, y)
    least, most = math.min(least, red), math.max(most, red)
  end)
  return most - least
end

describe("A texture", function()
  it("is drawn the right way up, embedded or beside the file, as a PNG or a JPEG", function()
    assert_quarters(shown(textured(quarters(16))))
    assert_quarters(shown(textured { uri = "a.png" }, { files = { ["a.png"] = quarters(16) } }))
    local jpeg = support.run { "convert", support.file("a.png", quarters(64)), "-quality", "98", "jpeg:-" }
    assert_quarters(shown(textured { uri = "a.jpg" }, { files = { ["a.jpg"] = jpeg.stdout } }))
  end)

  it("repeats, clamps or mirrors as its sampler says", function()
    for wrap, beyond in pairs { [10497] = { RED, GREEN }, [33071] = { GREEN, GREEN }, [33648] = { GREEN, RED } } do
      local file = textured(quarters(16), nil, { tiles = 2 })
      file.document.textures[1].sampler = file:add("samplers", { wrapS = wrap })
      local picture = shown(file)
      assert_colour(beyond[1], picture, 0.5, 1.5)
      assert_colour(beyond[2], picture, 1.5, 1.5)
    end
  end)

  it("is smooth, unless its sampler asks for the nearest pixel", function()
    local file = textured(quarters(2))
    assert.near(120, colour_at(shown(file), -0.1, 1)[2], 12)
    file.document.textures[1].sampler = file:add("samplers", { magFilter = 9728 })
    assert_colour(RED, shown(file), -0.1, 1)
  end)

  it("averages in linear light when it is far away", function()
    local checks = png.encode(64, 64, function(x, y)
      return (x + y) % 2, (x + y) % 2, (x + y) % 2
    end)
    local picture = shown(textured(checks, nil, { tiles = 7 }))
    -- Half of white's light is 188 in sRGB, where half of its number is 128.
    assert_colour({ 188, 188, 188 }, picture, 0.3, 0.3, 15)
    assert.at_most(2, variation(picture))
  end)

  it("is reduced when it is too large", function()
    local wide = support.run { "convert", support.file("a.png", quarters(2)), "-sample", "9001x33!", "png:-" }
    local picture, said = screenshot((arguments_for(textured(wide.stdout), {})))
    assert.equal("", said)
    -- Its mipmaps are chosen by its width, so the rows are averaged.
    assert.near(0, colour_at(picture, -1, 0)[2], 6)
    assert.near(255, colour_at(picture, 1, 0)[2], 6)
  end)

  it("that cannot be read is one warning and a plain colour, however many files use it", function()
    for cause, bytes in pairs {
      ["No such file"] = false,
      ["not a PNG or a JPEG"] = "text",
      ["damaged"] = quarters(16):sub(1, 100),
      ["over 16,384 pixels"] = quarters(2):gsub("IHDR\0\0\0\2", "IHDR\0\1\0\0"),
    } do
      local file = textured { uri = "lost.png" }
      local arguments = arguments_for(file, {
        files = { ["lost.png"] = bytes or nil, ["other.glb"] = file:glb() },
        solid = { colour = 0xFF8000 },
        others = { { mesh = "other.glb", at = { 5, 0, 0 } } },
      })
      local picture, said = screenshot(arguments, "--size", "800x450") -- with room for the warning
      assert.contains(cause, said)
      assert.equal(1, select(2, said:gsub("lost%.png", "")), said)
      assert_colour({ 255, 128, 0 }, picture, 1, -1)
    end
  end)
end)

describe("A material", function()
  it("multiplies its colour by the vertices' colours", function()
    local file, yellow, cyan = gltf.new(), { 1, 1, 0 }, { 0, 1, 1 }
    local material = unlit(file, { baseColorFactor = { 1, 0.216, 1, 1 } })
    file:node { mesh = file:mesh(square(material, { colours = { yellow, cyan, cyan, yellow } })) }
    local picture = shown(file)
    assert_colour({ 255, 128, 0 }, picture, -1.95, 0, 12)
    assert_colour({ 0, 128, 255 }, picture, 1.95, 0, 12)
  end)

  it("glows with its emission, through its texture", function()
    local file, black = gltf.new(), { baseColorFactor = { 0, 0, 0, 1 } }
    local mapped = lit(file, black, { emissiveFactor = { 1, 1, 1 }, emissiveTexture = file:texture(quarters(16)) })
    file:node { mesh = file:mesh(square(mapped)) }
    local plain = lit(file, black, { emissiveFactor = { 0, 1, 0 } })
    file:node { mesh = file:mesh(square(plain)), translation = { 5, 0, 0 } }
    local picture = shown(file)
    assert_quarters(picture)
    assert_colour(GREEN, picture, 5, 0)
  end)

  it("has holes only if it is a cut-out or a blend", function()
    for mode, has_holes in pairs { OPAQUE = false, MASK = true, BLEND = true } do
      local picture = shown(textured(quarters(16, true), { alphaMode = mode }), { others = { BLUE_WALL } })
      assert.equal(has_holes, is_wall(picture, -1, 1))
      assert_colour(GREEN, picture, 1, 1)
    end
  end)

  it("lets the sun through its holes", function()
    -- The sun is at (-0.52, 0.74, 0.42), so a shadow on a wall 1 m behind is 1.24 m to the right and 1.76 m down.
    local wall = { box = { 16, 9, 1 }, at = { 0, 0, -1.5 }, colour = 0xC0C0C0 }
    local picture = shown(textured(quarters(16, true), { alphaMode = "MASK" }), { others = { wall } })
    local sunny = colour_at(picture, -4.5, -2.5)[1]
    assert.near(sunny, colour_at(picture, 0.5, -2.5)[1], 12)
    assert.at_most(0.8 * sunny, colour_at(picture, 2.5, -2.5)[1])
  end)

  it("is blended from back to front, whatever the file's order", function()
    for _, red_z in ipairs { 1, -1 } do
      local file = gltf.new()
      for index, colour in ipairs { { 1, 0, 0, 0.5 }, { 0, 1, 0, 0.5 } } do
        local glass = unlit(file, { baseColorFactor = colour }, { alphaMode = "BLEND" })
        file:node { mesh = file:mesh(square(glass)), translation = { 0, 0, index == 1 and red_z or 0 } }
      end
      local red, green = table.unpack(colour_at(shown(file, { others = { BLUE_WALL } }), 0, 0))
      assert.near_vector(red_z > 0 and { 128, 64, 0 } or { 64, 128, 0 }, { red, green, 0 }, 3)
    end
  end)

  it("hides its own far side where it is blended but opaque", function()
    local file, part = gltf.new(), { positions = {}, colours = {}, indices = {} }
    for layer, colour in ipairs { { 1, 0, 0 }, { 0, 1, 0 } } do
      for _, corner in ipairs { { -2, -2 }, { 2, -2 }, { 0, 2 } } do
        table.insert(part.indices, #part.positions)
        table.insert(part.positions, { corner[1], corner[2], -layer })
        table.insert(part.colours, colour)
      end
    end
    part.material = unlit(file, { metallicFactor = 0 }, { alphaMode = "BLEND" })
    file:node { mesh = file:mesh(part) }
    assert_colour(RED, shown(file), 0, 0)
  end)

  it("is unseen from behind, unless it is double-sided", function()
    for _, both in ipairs { false, true } do
      local file = textured(quarters(16), { doubleSided = both })
      assert.equal(not both, is_wall(shown(file, { solid = { yaw = 180 }, others = { BLUE_WALL } }), 1, 1))
    end
  end)
end)

describe("A prop", function()
  -- The brightness of a grey square with this normal and node. Enough `copies` out of sight make it an instance.
  local function brightness(normal, node, copies)
    local file = gltf.new()
    local material = lit(file, { baseColorFactor = { 0.3, 0.3, 0.3, 1 } }, { doubleSided = true })
    local grey = { 1, 1, 1 }
    local fields = { normals = { normal, normal, normal, normal }, colours = { grey, grey, grey, grey } }
    node.mesh = file:mesh(square(material, fields))
    file:node(node)
    for index = 1, copies or 0 do
      file:node { mesh = node.mesh, translation = { 30, -10, index / 100 } }
    end
    return colour_at(shown(file), 0, 0)[1]
  end

  it("is lit by its normals, under mirrored and uneven scale, alone or as an instance", function()
    local sunward = brightness({ -0.8, 0, 0.6 }, {})
    assert.at_most(sunward - 15, brightness({ 0.8, 0, 0.6 }, {}))
    for _, copies in ipairs { 0, 300 } do
      assert.near(sunward, brightness({ 0.8, 0, 0.6 }, { scale = { -1, 1, 1 } }, copies), 2)
      -- A normal is divided by the scale: (-0.316 / 0.25, 0, 0.949) is along (-0.8, 0, 0.6).
      assert.near(sunward, brightness({ -0.316, 0, 0.949 }, { scale = { 0.25, 1, 1 } }, copies), 2)
    end
    assert.near(sunward, brightness({ -0.8, 0, 0.6 }, { rotation = { 0, 1, 0, 0 } }), 2)
  end)

  it("is drawn at each place where its mesh is used, mirrored or not", function()
    local file = textured(quarters(16))
    file:node { mesh = 0, translation = { 5, 0, 0 } }
    file:node { mesh = 0, translation = { -5, 0, 0 }, scale = { -1, 1, 1 } }
    for index = 1, 1000 do
      file:node { mesh = 0, translation = { 0, -10, index / 100 } }
    end
    local picture = shown(file)
    assert_quarters(picture, 0)
    assert_quarters(picture, 5)
    assert_colour(GREEN, picture, -6, 1)
  end)

  it("moves with its solid", function()
    local solid = { travel = { by = { 5, 0, 0 }, wait = 1, time = 1 } }
    assert_quarters(shown(textured(quarters(16)), { solid = solid }, "--at", "2.5"), 5)
  end)

  it("is unseen when its solid is only for cameras", function()
    local options = { solid = { tags = { "camera_only" } }, others = { BLUE_WALL } }
    assert.is_true(is_wall(shown(textured(quarters(16)), options), -1, 1))
  end)

  it("is cut away where it hides the subject from the observer", function()
    local file = gltf.new()
    local magenta = unlit(file, { baseColorFactor = { 1, 0, 1, 1 } })
    local roof = file:mesh(square(magenta))
    file:node { mesh = roof, translation = { 20, 3, 0 }, rotation = gltf.rotation(0, -90), scale = { 20, 20, 20 } }
    local picture = shown(file, {}, "--show", "observer")
    assert.equal(0, (picture:find(0xFF00FF, { 150, 80, 20, 20 })))
    assert.at_least(1000, (picture:find(0xFF00FF)))
  end)
end)

describe("A skin", function()
  it("follows the last of 500 joints as it does the last of 2", function()
    local function middle_of_figure(joint_count, lift)
      local file, joints = gltf.new(), {}
      for index = 1, joint_count do
        joints[index] = file:node({ name = "bone" .. index }, joints[1])
      end
      local last, all = { joint_count - 1, 0, 0, 0 }, { 1, 0, 0, 0 }
      local material = unlit(file, { baseColorFactor = { 1, 0, 1, 1 } }, { doubleSided = true })
      local part = square(material, { joints = { last, last, last, last }, weights = { all, all, all, all } })
      file:node { mesh = file:mesh(part), skin = file:add("skins", { joints = joints }) }
      local raised = { 0, lift, 0 }
      file:clip("Idle", { 0, 1 }, { { node = joints[#joints], path = "translation", values = { raised, raised } } })
      local character = support.file("figure.glb", file:glb())
      local floor = { box = { 4, 1, 4 }, at = { 0, -3.5, 0 } }
      local level = support.level { spawn = { at = { 0, -3, 0 } }, solids = { floor } }
      local arguments = { level, "--character", character, "--mod", support.file("front.lua", MODE), "--mode", "front" }
      local count, _, y = screenshot(arguments, "--size", "800x450"):find(0xFF00FF, { 300, 225, 200, 200 })
      assert.at_least(1000, count)
      return y
    end
    local raised = middle_of_figure(2, 2)
    assert.at_least(raised + 20, middle_of_figure(2, 0))
    assert.near(raised, middle_of_figure(500, 2), 0.5)
  end)
end)

describe("An NPC's model", function()
  it("has its own colours, multiplied by the NPC's if that has one", function()
    local file = gltf.new()
    file:node { mesh = file:mesh(square(unlit(file, { baseColorFactor = { 1, 0, 1, 1 } }, { doubleSided = true }))) }
    local npcs = { { at = { -1.5, 0, 0 } }, { at = { 1.5, 0, 0 }, colour = 0xFFFF00 } }
    for _, npc in ipairs(npcs) do
      npc.character = "figure.glb"
    end
    local level = { spawn = { at = { 20, 0, 0 } }, solids = { FLOOR, { box = { 6, 1, 4 }, at = { 0, -0.5, 0 } } } }
    level.npcs = npcs
    local folder = support.folder { ["figure.glb"] = file:glb(), ["level.lua"] = "return " .. support.to_lua(level) }
    local picture = screenshot { folder .. "/level.lua", "--mod", support.file("front.lua", MODE), "--mode", "front" }
    assert.near_vector({ 255, 0, 255 }, { picture:pixel(130, 72) }, 8)
    assert.near_vector({ 255, 0, 0 }, { picture:pixel(190, 72) }, 8)
  end)
end)

describe("The grid", function()
  local function with_stand_in()
    local file = textured(quarters(16))
    file:node { name = "fence-colonly", mesh = file:mesh(square()), translation = { 5, 0, 0 } }
    return file
  end

  it("is on a model with no texture or vertex colour, and not on one that has some", function()
    local file = gltf.new()
    file:node { mesh = file:mesh(square(lit(file, { baseColorFactor = { 0.5, 0.5, 0.5, 1 } }))) }
    assert.at_least(6, variation(shown(file)))
    local material = unlit(file, { baseColorTexture = file:texture(quarters(2)) })
    file:node { mesh = file:mesh(square(material)), translation = { 5, 0, 0 } }
    assert.at_most(1, variation(shown(file)))
  end)

  it("takes the place of the textures with --show grid, and is on what collides", function()
    local picture = shown(with_stand_in(), { others = { BLUE_WALL } }, "--show", "grid")
    assert.near_vector(colour_at(picture, -1.5, 1.5), colour_at(picture, 1.5, -1.5), 3)
    assert.at_least(6, variation(picture))
    assert.is_false(is_wall(picture, 5.5, 0.5))
  end)

  it("is on each use of a mesh that many solids share", function()
    local file = gltf.new()
    local mesh = file:mesh(square(lit(file, { baseColorFactor = { 1, 0, 0, 1 } })))
    local others = { BLUE_WALL, { mesh = "art.glb", at = { 5, 0, 0 }, roll = 45 } }
    for index = 1, 300 do
      others[#others + 1] = { mesh = "art.glb", at = { 0, -10, index / 100 } }
    end
    file:node { mesh = mesh }
    local picture = shown(file, { others = others }, "--show", "grid")
    assert.at_least(150, colour_at(picture, 1.5, 1.5)[1])
    assert.at_least(150, colour_at(picture, 7.4, 0)[1])
    assert.is_true(is_wall(picture, 6.8, 1.8))
  end)

  it("and the debug view hold a shared mesh once", function()
    local sheet = shapes.part():sheet({ -2, 1, 2 }, { 4, 0, 0 }, { 0, 0, -4 }, 0.04) -- 20,000 triangles
    local function peak_megabytes(copies)
      local file = gltf.new()
      local mesh = file:mesh { positions = sheet.positions, indices = sheet.indices }
      for index = 1, copies do
        file:node { name = "Tile-colonly", mesh = mesh, translation = { 0, 0, 1000 + 5 * index } } -- out of sight
      end
      local script = [["$@" & while grep -s VmHWM /proc/$!/status; do sleep 0.02; done; wait $!]]
      local result = support.run({
        "bash", "-c", script, "-", support.command, "play", "--show", "grid,debug", "--size", "320x180",
        "--screenshot", support.file "picture.png", table.unpack((arguments_for(file, {}))),
      }, { env = desktop.environment() })
      assert.equal(0, result.status, result.stderr)
      return tonumber(result.stdout:match ".*VmHWM:%s*(%d+)") / 1024
    end
    -- The indices alone of 1,000 copies would take 229 MB.
    assert.at_most(peak_megabytes(1) + 100, peak_megabytes(1000))
  end)

  it("is not needed to see a collision stand-in, which the debug view tints", function()
    assert.is_true(is_wall(shown(with_stand_in(), { others = { BLUE_WALL } }), 5.5, 0.5))
    assert.at_least(20, colour_at(shown(with_stand_in(), { others = { BLUE_WALL } }, "--show", "debug"), 5.5, 0.5)[2])
  end)
end)

describe("In the window", function()
  local screen
  lazy_setup(function()
    screen = desktop.open()
  end)
  lazy_teardown(function()
    screen:close()
  end)

  local function shows(colour, wanted)
    return function(picture)
      return picture:find(colour, { 540, 260, 20, 20 }) == (wanted and 400 or 0)
    end
  end

  it("F8 turns the grid on and off, and a saved texture shows at once", function()
    local arguments, folder = arguments_for(textured { uri = "a.png" }, { files = { ["a.png"] = quarters(16) } })
    local viewer <close> = screen:play(arguments)
    viewer:wait_to_see("the texture", shows(0xFF0000, true))
    viewer:press "F8"
    viewer:wait_to_see("the grid", shows(0xFF0000, false))
    viewer:press "F8"
    viewer:wait_to_see("the texture again", shows(0xFF0000, true))
    support.write(
      folder .. "/a.png",
      png.encode(1, 1, function()
        return 1, 1, 0
      end)
    )
    viewer:wait_to_see("the new texture", shows(0xFFFF00, true))
  end)
end)

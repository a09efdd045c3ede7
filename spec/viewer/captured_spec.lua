local api = require "native.api"
local desktop = require "viewer.desktop"
local game = require "score.puppet_game"
local support = require "support"

-- The eye is 3 m behind the head, and the picture spans 60 degrees in 180 pixels.
local function picture_of(path, time, ...)
  local file = support.file "picture.png"
  local result = support.mooncam({
    "play", "--take", path, "--at", time, "--screenshot", file, "--size", "320x180", "--aspect", "16:9",
    "--mod", game.mod(), "--mode", "puppet", ...
  }, { env = desktop.environment() })
  assert.equal(0, result.status, result.stderr)
  return desktop.read_png(file)
end

-- The area that shows the rectangle from (left, top) to (right, bottom) in the plane at z.
local function area_of(left, top, right, bottom, z)
  local per_metre = 90 / math.tan(math.rad(30)) / (3 - z)
  local x, y = 160 + left * per_metre, 90 - (top - 1.7) * per_metre
  return { math.ceil(x), math.ceil(y), math.floor((right - left) * per_metre), math.floor((top - bottom) * per_metre) }
end

local function is_orange(red, _, blue)
  return red > blue + 50
end

local function floor(rig)
  rig:box({ 0, -0.5, 0 }, { 40, 1, 40 })
end

describe("A capture's picture", function()
  it("has each body where it is, from when it is made until it is destroyed", function()
    local bodies
    local path = game.capture {
      [0] = floor,
      [5] = function(rig)
        bodies = {
          rig:box({ -3, 3, -3 }, { 1, 2, 0.1 }),
          game.stretched(rig, { 0, 3.5, -3 }, { 2, 1, 0.1 }),
          rig:create_body { shape = "capsule", position = { 3, 3, -3 }, radius = 0.4, half_height = 1.2 },
        }
        rig:box({ 0, 2, 1 }, { 9, 9, 0.1 }, { tags = { "camera_only" } })
      end,
      [10] = function(rig)
        rig:move_body(bodies[1], { -4.5, 3, -3 })
      end,
      [15] = function(rig)
        for _, body in ipairs(bodies) do
          rig:destroy_body(body)
        end
      end,
    }
    local empty, made, moved = picture_of(path, 0.2), picture_of(path, 0.7), picture_of(path, 1.2)
    local box, gap = area_of(-3.4, 3.9, -2.6, 2.1, -3), area_of(-2.3, 3.9, -1.2, 2.1, -3)
    for _, area in ipairs { box, area_of(-0.9, 3.9, 0.9, 3.1, -3), area_of(2.75, 3.8, 3.25, 2.2, -3) } do
      assert.at_least(0.9, made:difference(empty, area))
    end
    assert.equal(0, made:difference(empty, gap))
    assert.equal(0, moved:difference(empty, box))
    assert.at_least(0.9, moved:difference(empty, area_of(-4.9, 3.9, -4.1, 2.1, -3)))
    assert.at_most(0.01, picture_of(path, 1.7):difference(empty))
  end)

  it("has a body's shadow, and fades what hides the subject", function()
    local function with(tags, centre, size)
      return picture_of(game.capture {
        [0] = function(rig)
          floor(rig)
          game.stretched(rig, centre, size, tags)
        end,
      }, 1.5)
    end
    local ground, body = { 0, 150, 100, 30 }, area_of(-0.1, 1.4, 0.1, 1.1, 0)
    local clear = with({ "camera_only" }, { 0, 9, 0 }, { 30, 0.1, 30 })
    assert.at_least(0.9, with({}, { 0, 9, 0 }, { 30, 0.1, 30 }):difference(clear, ground))
    assert.equal(0, with({}, { 0, 1.5, 1.5 }, { 1, 3, 0.02 }):share(is_orange, body))
    assert.at_least(0.9, with({ "ignore_camera" }, { 0, 1.5, 1.5 }, { 1, 3, 0.02 }):share(is_orange, body))
  end)

  it("shows an actor as a figure of its height, with no capsule round it or the subject", function()
    local function with(has_bodies)
      return game.capture {
        [0] = floor,
        [10] = function(rig)
          local giant = rig:create_actor { position = { 3, 0, -3 }, height = 3.6, tags = { "pawn" } }
          if has_bodies then
            local def = { shape = "capsule", position = { 3, 1.8, -3 }, radius = 0.9, half_height = 1.8, actor = giant }
            def.tags = { "pawn" }
            rig:create_body(def)
            rig.subject.actor = rig:pawn { 0, 0, 0 }
          end
        end,
      }
    end
    local path = with(false)
    local empty, figure = picture_of(path, 0.5), picture_of(path, 1.5)
    assert.at_least(0.9, figure:difference(empty, area_of(2.9, 2.8, 3.1, 2.2, -3)))
    assert.equal(0, figure:difference(empty, area_of(2, 4.5, 4, 3.75, -3)))
    assert.equal(0, picture_of(with(true), 1.5):difference(figure))
  end)

  it("is as it was after a seek back over a shift, a move, and bodies made and destroyed", function()
    local pillar, door
    local path = game.capture {
      [0] = function(rig)
        floor(rig)
        pillar, door = game.stretched(rig, { -2, 2, -2 }, { 1, 4, 1 }), rig:box({ 2, 1, -2 }, { 2, 2, 0.2 })
      end,
      [5] = function(rig)
        rig:destroy_body(pillar)
        rig:box({ 0, 3, -6 }, { 9, 6, 1 })
        rig:move_body(door, { 1, 1, -1 })
        game.shift(rig, { 50.5, 3, 0 })
      end,
    }
    local screen = desktop.open()
    finally(function()
      screen:close()
    end)
    local scene = { 200, 60, 400, 300 }
    local start
    local arguments = { "--take", path, "--mod", game.mod(), "--mode", "puppet", "--at", 0 }
    do
      local viewer <close> = screen:play(arguments)
      start = viewer:wait_to_see("the subject", function(picture)
        return picture:share(is_orange) > 0.002
      end)
    end
    arguments[#arguments] = 1.5
    local viewer <close> = screen:play(arguments)
    viewer:wait_to_see("the later scene", function(picture)
      return picture:share(is_orange) > 0.002 and picture:difference(start, scene) > 0.1
    end)
    viewer:press "Home"
    viewer:wait_to_see("the first scene", function(picture)
      return picture:difference(start, scene) == 0
    end)
  end)

  it("has its level's mesh file in place of still bodies, which the grid shows", function()
    local level = support.file("wall.obj", [[
v -9 0 -9 0 1 0
v 9 0 -9 0 1 0
v 9 0 9 0 1 0
v -9 0 9 0 1 0
v -9 9 -9 0 1 0
v 9 9 -9 0 1 0
f 1 4 3 2
f 1 2 6 5
]])
    local door
    local path = game.capture({
      [0] = function(rig)
        floor(rig)
        rig:box({ 0, 4.5, -8 }, { 18, 9, 0.1 })
        door = rig:box({ 3, 3, -3 }, { 2, 2, 0.1 })
      end,
      [5] = function(rig)
        rig:move_body(door, { 4, 3, -3 })
      end,
    }, { level = level })
    local function is_green(red, green, blue)
      return green > 2 * red and green > 2 * blue
    end
    local wall, picture = area_of(-6, 5, -2, 2, -9), picture_of(path, 1.5)
    assert.equal(1, picture:share(is_green, wall))
    assert.equal(0, picture:share(is_green, area_of(3.2, 3.8, 4.8, 2.2, -3)))
    assert.equal(0, picture_of(path, 1.5, "--show", "grid"):share(is_green, wall))
  end)

  local no_answers = {
    sweep = function() end,
    overlap = function()
      return {}
    end,
  }
  for what, options in pairs {
    bodies = {},
    ["a level that stands in"] = { runtime = { collision = no_answers } },
  } do
    it(("is the same after a shift of the origin, with %s and markers"):format(what), function()
      local solids = { { box = { 40, 1, 40 }, at = { 0, -0.5, 0 } }, { box = { 1, 3, 1 }, at = { 2, 1.5, -2 } } }
      options.level = options.runtime and support.level { spawn = { at = { 0, 0, 0 } }, solids = solids }
      local function shifted_by(offset)
        return game.capture({
          [0] = function(rig)
            for _, solid in ipairs(solids) do
              rig:box(solid.at, solid.box)
            end
            rig:create_marker { kind = "volume", name = "nook", position = { -2, 1, -2 }, half_size = { 1, 1, 1 } }
            rig:set_fact("eye", api.vector(0, 2, 4))
          end,
          [10] = function(rig)
            game.shift(rig, offset)
          end,
        }, options)
      end
      local still = picture_of(shifted_by { 0, 0, 0 }, 1.5, "--show", "debug")
      assert.at_most(0.005, picture_of(shifted_by { 100.5, -7, 33.25 }, 1.5, "--show", "debug"):difference(still))
    end)
  end
end)

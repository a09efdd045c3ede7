local api = require "native.api"
local game = require "score.puppet_game"
local support = require "support"

local UNTURNED = { 0, 0, 0, 1 }

local function score(...)
  local result = support.mooncam { "score", "--json", "--mod", game.mod(), "--mode", "puppet", ... }
  assert.equal(0, result.status, result.stderr)
  return support.from_json(result.stdout)
end

-- Each makes something that stands across the line from the eye to the subject, from z = 1.9 to 2.1.
local WALLS = {
  box = function(rig)
    return rig:box({ 0, 2, 2 }, { 4, 4, 0.2 })
  end,
  ["stretched mesh"] = function(rig)
    return game.stretched(rig, { 0, 2, 2 }, { 4, 4, 0.2 })
  end,
  capsule = function(rig)
    return rig:create_body { shape = "capsule", position = { 0, 3, 2 }, radius = 0.1, half_height = 2.03 }
  end,
}

describe("A capture's score", function()
  for name, make in pairs(WALLS) do
    for _, others in ipairs { 0, 100 } do
      it(("counts the frames that a %s hides the subject, among %d other bodies"):format(name, others), function()
        local wall
        local path = game.capture {
          [4] = function(rig)
            wall = make(rig)
            for index = 1, others do
              rig:box({ index, 0, -5 }, { 0.5, 1, 1 })
            end
          end,
          [9] = function(rig)
            rig:destroy_body(wall)
            rig:box({ 30, 2, 2 }, { 4, 4, 0.2 }, { id = wall })
          end,
        }
        local result = score(path)
        assert.same({ 25, 0 }, { result.hidden_pct, result.clipped })
      end)
    end

    it(("counts a step into a %s as clipped, and one through it as a tunnel"):format(name), function()
      local function eye_at(z)
        return function(rig)
          rig:set_fact("eye", api.vector(0, 1.7, z))
        end
      end
      local result = score(game.capture { [0] = make, eye_at(1), [5] = eye_at(2.105), [8] = eye_at(1) })
      assert.same({ 3, 1 }, { result.clipped, result.tunnels })
    end)
  end

  it("leaves out what cameras pass through", function()
    local path = game.capture {
      [0] = function(rig)
        for _, tag in ipairs { "pawn", "ignore_camera", "camera_only" } do
          rig:box({ 0, 2, 2 }, { 4, 4, 0.2 }, { tags = { tag } })
        end
        rig.subject.actor, rig.cart = rig:create_actor {}, rig:create_actor {}
        rig:box({ 0, 1, 0 }, { 2, 2, 4 }, { actor = rig.subject.actor })
        rig:box({ 0, 2, 2.5 }, { 4, 4, 0.2 }, { actor = rig.cart })
      end,
      [2] = function(rig)
        rig:ignore_actor(rig.cart, true)
      end,
    }
    assert.equal(10, score(path).hidden_pct)
  end)

  for _, others in ipairs { 0, 100 } do
    it(("has a tunnel each time that a door passes over a still eye, among %d other bodies"):format(others), function()
      local door
      local function move_to(z)
        return function(rig)
          rig:move_body(door, { 0, 2, z }, UNTURNED)
        end
      end
      local path = game.capture {
        [0] = function(rig)
          for index = 1, others do
            rig:box({ index, 0, -5 }, { 0.5, 1, 1 })
          end
          door = rig:box({ 0, 2, 4 }, { 4, 4, 0.1 })
        end,
        [5] = move_to(2),
        [7] = move_to(4),
        [10] = move_to(2),
        [12] = move_to(4),
      }
      local result = score(path)
      assert.same({ 2, 20 }, { result.tunnels, result.hidden_pct })
    end)
  end

  it("is not changed by shifts of the origin, and nor is the report's map", function()
    local function scored(offset)
      local page = support.file "report.html"
      local path = game.capture {
        [0] = function(rig)
          rig:floor()
          rig:box({ 0, 2, 4 }, { 4, 4, 0.25 })
          rig:box({ 0, 2, -2 }, { 4, 4, 0.25 })
        end,
        [6] = function(rig)
          game.shift(rig, offset)
        end,
        [15] = function(rig)
          rig:set_fact("eye", api.vector(0, 1.75, 5))
        end,
      }
      local result = score(path, "--worst", 9, "--report", page)
      return result, support.read(page):match '<path class="wall" d="(.-)"'
    end
    local still, walls = scored { 0, 0, 0 }
    local shifted, shifted_walls = scored { 64, -8, -16 }
    assert.same({ 1, 25 }, { shifted.tunnels, shifted.hidden_pct })
    for _, key in ipairs { "pumping", "roughness", "pops_per_min", "mean_distance" } do
      assert.near(still[key], shifted[key], 1e-3)
    end
    assert.near_vector({ 0, 1.75, 5 }, shifted.worst[1].eye, 1e-3)
    -- The map is 10 m across in 440 cells, so a wall 4 m long is a run of 176, and one or two for the probe's width.
    for _, drawn in ipairs { walls, shifted_walls } do
      assert.near(177.5, tonumber(drawn:match "h(%d+)v1.-h%d+v1"), 2)
    end
  end)

  it("tells apart two captures whose meshes are at the same place in their files", function()
    local function with_triangle(z)
      return game.capture {
        [0] = function(rig)
          local mesh = rig:create_mesh { vertices = { { -9, 0, z }, { 9, 0, z }, { 0, 9, z } } }
          rig:create_body { shape = "mesh", mesh = mesh }
        end,
      }
    end
    assert.equal(50, score(with_triangle(2), with_triangle(-2)).hidden_pct)
  end)
end)

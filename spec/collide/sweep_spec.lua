local Scene = require "collide.scene"
local support = require "support"
local vector = require "support.vector"
local worlds = require "collide.worlds"

local shape = Scene.shape
local NEAR = 1e-5

for _, simd in ipairs(Scene.instruction_sets) do
  describe(("With %s,"):format(simd), function()
    local scene, runtime

    -- A wall of no thickness in the plane at `x`.
    local function add_wall(x)
      return scene:add { vertices = Scene.quad({}, { x, -5, -5 }, { 0, 10, 0 }, { 0, 0, 10 }) }
    end

    before_each(function()
      scene = Scene.new { simd = simd }
      runtime = scene.runtime
    end)

    after_each(function()
      runtime:destroy()
    end)

    it("nothing is hit in an empty world or on an empty mesh", function()
      for _ = 1, 2 do
        assert.is_false(runtime:sweep(shape({ 0, 1, 0 }, 0.5), { 0, -2, 0 }).hit)
        assert.is_false(runtime:sweep_fan({ 0, 1, 0 }, { { move = { 0, -2, 0 } }, { move = { 1, 0, 0 } } })[1].hit)
        assert.same({}, runtime:overlap(shape({ 0, 0, 0 }, 1)))
        scene:add { vertices = {} }
      end
    end)

    it("a triangle blocks from both sides", function()
      local wall = add_wall(0)
      for _, side in ipairs { -1, 1 } do
        local hit = runtime:sweep(shape({ 2 * side, 1, 2 }, 0.5), { -3 * side, 0, 0 })
        assert.near(0.5, hit.fraction, NEAR)
        assert.near_vector({ 0, 1, 2 }, hit.point, NEAR)
        assert.near_vector({ side, 0, 0 }, hit.normal, NEAR)
        assert.equal(wall.id, hit.body)
      end
    end)

    it("a sphere meets a box's edge and corner where Pythagoras says", function()
      scene:add { half_size = { 1, 1, 1 } }
      local edge = runtime:sweep(shape({ 1.3, 3, 0 }, 0.5), { 0, -2, 0 })
      assert.near((2 - 0.4) / 2, edge.fraction, NEAR)
      assert.near_vector({ 0.6, 0.8, 0 }, edge.normal, NEAR)
      local corner = runtime:sweep(shape({ 1.2, 3, 1.3 }, 0.7), { 0, -2, 0 })
      assert.near((2 - 0.6) / 2, corner.fraction, NEAR)
      assert.near_vector({ 1, 1, 1 }, corner.point, NEAR)
    end)

    it("a capsule's side meets a rail and a parallel capsule", function()
      scene:add { half_size = { 0.01, 0.01, 1 }, position = { 1.01, 0.2, 0 } }
      scene:add { radius = 0.2, half_height = 0.9, position = { -1, 0, 0 } }
      assert.near(0.7, runtime:sweep(shape({ 0, 0, 0 }, 0.3, 1.8), { 1, 0, 0 }).fraction, NEAR)
      assert.near(0.5, runtime:sweep(shape({ 0, 0, 0 }, 0.3, 1.8), { -1, 0, 0 }).fraction, NEAR)
    end)

    it("a box is hollow and a capsule is solid", function()
      scene:add { half_size = { 2, 2, 2 } }
      scene:add { radius = 2, half_height = 3, position = { 10, 0, 0 } }
      assert.same({}, runtime:overlap(shape({ 1, 1, 1 }, 0.5)))
      assert.near(0.625, runtime:sweep(shape({ 1, 1, 1 }, 0.5), { -4, 0, 0 }).fraction, NEAR)
      assert.near(1.5, runtime:overlap(shape({ 11, 0, 0 }, 0.5))[1].depth, NEAR)
    end)

    it("a sweep of no length hits nothing, even in overlap", function()
      add_wall(0)
      local start = { 0.1, 0, 0 }
      assert.is_false(runtime:sweep(shape(start, 0.5), { 0, 0, 0 }).hit)
      local hits = runtime:sweep_fan(start, { { move = { 0, 0, 0 }, radius = 0.5 }, { move = { -1, 0, 0 } } })
      assert.same({ false, 1, true }, { hits[1].hit, hits[1].fraction, hits[2].hit })
    end)

    it("a move of any small length into a surface that is overlapped is stopped", function()
      add_wall(0)
      for _, length in ipairs { 1e-3, 1e-10, 1e-25, 1e-38 } do
        local hit = runtime:sweep(shape({ 0.1, 0, 1 }, 0.5), { -length, 0, 0 })
        assert.same({ true, 0 }, { hit.hit, hit.fraction }, length)
      end
    end)

    it("a start in overlap is stopped going in, and is free going along or out", function()
      add_wall(0)
      for _, start in ipairs { shape({ 0.05, 0, 0 }, 0.14), shape({ 0.05, 0, 0 }, 0.3, 1.8) } do
        local inward = runtime:sweep(start, { -0.01, 0, 1 })
        assert.same({ true, 0 }, { inward.hit, inward.fraction })
        assert.near_vector({ 1, 0, 0 }, inward.normal, NEAR)
        assert.is_false(runtime:sweep(start, { 0, 1, 3 }).hit)
        assert.is_false(runtime:sweep(start, { 1, 0, 0 }).hit)
      end
    end)

    it("a surface that is being left does not hide the next", function()
      add_wall(0)
      add_wall(2)
      assert.near(0.4, runtime:sweep(shape({ 0.1, 0, 0 }, 0.3), { 4, 0, 0 }).fraction, NEAR)
    end)

    it("a shape that rests on or is sunk in a tiled floor slides over every seam to a wall", function()
      local random = support.random(1)
      scene:add { vertices = Scene.tiles(24, 0.5) }
      add_wall(3)
      for _, sunk in ipairs { 0, 1e-6, 1e-4, 0.01, 0.2 } do
        for _ = 1, 20 do
          local x, z, move = random(-3, 1), random(-1, 1), { 8, 0, random(-3, 3) }
          for _, start in ipairs { shape({ x, 0.3 - sunk, z }, 0.3), shape({ x, 0.9 - sunk, z }, 0.3, 1.8) } do
            assert.near((2.7 - x) / 8, runtime:sweep(start, move).fraction, NEAR)
          end
        end
      end
    end)

    it("a resting shape slides along a tilted floor of tiles and across boxes laid edge to edge", function()
      local random, tilt = support.random(2), { math.sin(math.rad(15)), 0, 0, math.cos(math.rad(15)) }
      scene:add { vertices = Scene.tiles(24, 0.5), rotation = tilt }
      for x = -5, 5 do
        scene:add { half_size = { 0.5, 0.5, 5 }, position = { x, 19.5, 0 } }
      end
      for _ = 1, 100 do
        local start, move = { random(-2, 2), 0.3, random(-2, 2) }, { random(-3, 3), 0, random(-3, 3) }
        local tilted = shape(vector.rotate(start, { 0, 30 }), 0.3)
        assert.is_false(runtime:sweep(tilted, vector.rotate(move, { 0, 30 })).hit)
        assert.is_false(runtime:sweep(shape(vector.add(start, { 0, 20, 0 }), 0.3), move).hit)
      end
    end)

    it("no ray slips through a shared edge or corner", function()
      local random = support.random(3)
      scene:add { vertices = Scene.tiles(8, 1), position = { 100, 0, 0 } }
      for _ = 1, 500 do
        local along = random() < 0.3 and 0 or random()
        local seam = ({ { along, 0, 0 }, { 0, 0, along }, { along, 0, along } })[math.floor(random(1, 4))]
        local target = vector.add(seam, { 100 + math.floor(random(-3, 3)), 0, math.floor(random(-3, 3)) })
        local origin = vector.add(target, random() < 0.3 and { 0, 2, 0 } or worlds.point(random, 3, { 0, 3.1, 0 }))
        local move = vector.scale(vector.sub(target, Scene.rounded(origin)), 2)
        assert.near(0.5, runtime:sweep({ centre = origin }, move).fraction, NEAR)
      end
    end)

    it("a ray that starts on a surface leaves it to either side", function()
      add_wall(0)
      assert.is_false(runtime:sweep({ centre = { 0, 1, 2 } }, { 1, 0, 0 }).hit)
      assert.is_false(runtime:sweep({ centre = { 0, 1, 2 } }, { -1, 0, 0 }).hit)
    end)

    it("a triangle of no area stops a sphere as a line or a point would", function()
      scene:add { vertices = { { 0, 0, -1 }, { 0, 0, 1 }, { 0, 0, 0.5 }, { 5, 0, 0 }, { 5, 0, 0 }, { 5, 0, 0 } } }
      for _, x in ipairs { 0.3, 5.3 } do
        assert.near(0.6, runtime:sweep(shape({ x, 1, 0 }, 0.5), { 0, -1, 0 }).fraction, NEAR)
      end
    end)

    it("a move of 100 km is stopped by a wall of no thickness", function()
      add_wall(2)
      for _, radius in ipairs { 0, 0.14 } do
        assert.near(2 - radius, 1e5 * runtime:sweep(shape({ 0, 1, 2 }, radius), { 1e5, 0, 0 }).fraction, 0.001)
      end
    end)

    it("thousands of copies of one triangle, and triangles of wildly different sizes, are all found", function()
      local vertices = {}
      for _ = 1, 2000 do
        Scene.quad(vertices, { -1, 0, -1 }, { 2, 0, 0 }, { 0, 0, 2 })
      end
      for power = 1, 150 do
        Scene.quad(vertices, { 1.13 ^ power, 1, -1 }, { 0, 2, 0 }, { 0, 0, 2 })
      end
      scene:add { vertices = vertices }
      assert.equal(4000, #runtime:overlap(shape({ 0, 0, 0 }, 0.1), nil, 5000))
      for power = 1, 150 do
        local x = 1.13 ^ power
        assert.near(0.5, runtime:sweep({ centre = { 0.95 * x, 2, 0.5 } }, { 0.1 * x, 0, 0 }).fraction, NEAR)
      end
    end)

    it("a fan that skims thousands of triangles and hundreds of bodies finds the one in each feeler's way", function()
      scene:add { vertices = Scene.tiles(100, 0.5) }
      for x = -10, 10 do
        for z = -10, 10 do
          scene:add { half_size = { 0.9, 0.125, 0.9 }, position = { 2 * x, -0.12503, 2 * z } }
        end
      end
      for _, count in ipairs { 7, 16 } do
        local feelers, expected = {}, {}
        for i = 1, count do
          -- It comes down 0.02 mm over 20 m or more, so it is within rounding of every leaf on its way.
          local angle, fraction = 2 * math.pi * i / count, 0.5 + i / 200
          feelers[i] = { move = { 40 * math.cos(angle), -2e-5 / fraction, 40 * math.sin(angle) } }
          expected[i] = fraction
        end
        for i, hit in ipairs(runtime:sweep_fan({ 0, 2e-5, 0 }, feelers)) do
          assert.near(expected[i], hit.fraction, NEAR)
        end
      end
    end)

    it("an overlap with little room keeps the deepest contacts", function()
      for _, x in ipairs { 0.4, -0.1, 0.3, -0.2 } do
        add_wall(x)
      end
      local contacts = runtime:overlap(shape({ 0, 3, -3 }, 0.5), nil, 2)
      assert.near_vector({ 0.4, 0.3 }, { contacts[1].depth, contacts[2].depth }, NEAR)
      assert.equal(2, #contacts)
    end)

    it("a capsule whose axis pierces a floor is as deep as its lowest point", function()
      scene:add { vertices = Scene.tiles(1, 20) }
      local contact = runtime:overlap(shape({ 3, 0.2, -3 }, 0.3, 1.8))[1]
      assert.near(0.7, contact.depth, NEAR)
      assert.near_vector({ 0, 1, 0 }, contact.normal, NEAR)
    end)

    it("depenetration goes straight up from a tiled floor, and out of a corner by the shortest way", function()
      scene:add { vertices = Scene.tiles(24, 0.25) }
      add_wall(2)
      for _, case in ipairs {
        { shape({ 0.01, 0.1, 0.02 }, 0.3), { 0, 0.2, 0 } },
        { shape({ 0.01, 0.2, 0.02 }, 0.3, 1.8), { 0, 0.7, 0 } },
        { shape({ 1.9, 0.25, 0 }, 0.3), { -0.2, 0.05, 0 } },
      } do
        local move, clear = runtime:depenetrate(case[1])
        assert.is_true(clear)
        assert.near_vector(case[2], move, 0.001)
      end
    end)

    it("depenetration leaves a wedge by its mouth", function()
      local vertices = Scene.quad({}, { 0, 0, -5 }, { 3, 4, 0 }, { 0, 0, 10 })
      scene:add { vertices = Scene.quad(vertices, { 0, 0, -5 }, { -3, 4, 0 }, { 0, 0, 10 }) }
      local move, clear = runtime:depenetrate(shape({ 0, 0.2, 1 }, 0.3))
      assert.is_true(clear)
      assert.near_vector({ 0, 0.3 / 0.6 - 0.2, 0 }, move, 0.001)
    end)

    it("a shape that does not fit between two walls is centred and is not clear", function()
      add_wall(-0.2)
      add_wall(0.2)
      local move, clear = runtime:depenetrate(shape({ 0.1, 2, -2 }, 0.3))
      assert.is_false(clear)
      assert.near_vector({ -0.1, 0, 0 }, move, 0.001)
    end)

    it("a shape at the very centre of a capsule or a face is freed", function()
      scene:add { radius = 0.3, half_height = 0.9, position = { 5, 0, 0 } }
      add_wall(0)
      for x, distance in pairs { [0] = 0.2, [5] = 0.5 } do
        local move, clear = runtime:depenetrate(shape({ x, 0, 0 }, 0.2, 1))
        assert.is_true(clear)
        assert.near(distance, vector.length(move), 0.001)
      end
    end)
  end)
end

local Rig = require "support.rig"
local Scene = require "collide.scene"
local support = require "support"
local worlds = require "collide.worlds"

local CORNER = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }

describe("A mesh body's scale", function()
  for variant, simd in ipairs(Scene.instruction_sets) do
    it(("gives the answers of a mesh with that scale baked in, with %s"):format(simd), function()
      local random, hits = support.random(70 + variant), 0
      for _ = 1, 12 do
        local scaled <close> = Rig { runtime = { simd = simd } }
        local baked <close> = Rig { runtime = { simd = simd } }
        local scale, vertices, stretched = Scene.rounded(worlds.point(random, 4)), {}, {}
        for index = 1, 180 do
          local near = index % 3 ~= 1 and vertices[index - 1] or worlds.point(random, 1)
          local vertex = Scene.rounded(worlds.point(random, 0.5, near))
          vertices[index] = vertex
          stretched[index] = { vertex[1] * scale[1], vertex[2] * scale[2], vertex[3] * scale[3] }
        end
        local meshes = { scaled:create_mesh { vertices = vertices }, baked:create_mesh { vertices = stretched } }
        for _ = 1, 3 do
          local def = { shape = "mesh", mesh = meshes[2], position = worlds.point(random, 2) }
          local body, place, turn = baked:create_body(def), worlds.point(random, 2), worlds.rotation(random)
          def.mesh, def.scale = meshes[1], scale
          scaled:move_body(scaled:create_body(def), place, turn)
          baked:move_body(body, place, turn)
        end
        for index = 1, 30 do
          local shape = worlds.shape(random, ({ "ray", "sphere", "capsule" })[index % 3 + 1], { 0, 0, 0 })
          local move, feelers = worlds.move(random), worlds.feelers(random, index % 16 + 1)
          local hit = scaled:sweep(shape, move)
          assert.near(baked:sweep(shape, move).fraction, hit.fraction, 1e-6)
          hits = hits + (hit.hit and 1 or 0)
          local fan = scaled:sweep_fan(shape.centre, feelers)
          for feeler, expected in ipairs(baked:sweep_fan(shape.centre, feelers)) do
            assert.near(expected.fraction, fan[feeler].fraction, 1e-6)
          end
          assert.same(baked:overlap(shape), scaled:overlap(shape))
          assert.near_vector(baked:depenetrate(shape), (scaled:depenetrate(shape)), 1e-5)
        end
      end
      assert.at_least(20, hits)
    end)
  end

  it("is along the host's axes", function()
    local axes = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 }, units_per_metre = 100 }
    local rig <close> = Rig { runtime = { axes = axes } }
    rig:create_body { shape = "mesh", mesh = rig:create_mesh { vertices = CORNER }, scale = { 200, -300, 600 } }
    -- The plane is x / 200 - y / 300 + z / 600 = 1.
    local hit = rig:sweep({ centre = { 50, -75, 0 } }, { 0, 0, 1000 })
    assert.near_vector({ 50, -75, 300 }, hit.point, 1e-3)
    assert.near_vector(support.vector.unit { -3, 2, -1 }, rig.runtime:hit_info(hit).face_normal, 1e-5)
  end)

  it("takes no more memory for a large mesh than for a small one", function()
    local function bytes_for(vertices)
      local rig <close> = Rig()
      local mesh = rig:create_mesh { vertices = vertices }
      local before = rig:memory().bytes
      for index = 1, 20 do
        rig:create_body { shape = "mesh", mesh = mesh, scale = { index, 1, -2 } }
      end
      return rig:memory().bytes - before
    end
    assert.equal(bytes_for(CORNER), bytes_for(Scene.tiles(30, 1)))
  end)

  it("is refused when it flattens, is vast, or is uneven in slanted axes", function()
    local root = math.sqrt(0.5)
    local axes = { right = { root, 0, root }, up = { 0, 1, 0 }, forward = { root, 0, -root }, units_per_metre = 1 }
    local rig <close> = Rig { runtime = { axes = axes } }
    local def = { shape = "mesh", mesh = rig:create_mesh { vertices = Scene.tiles(1, 1e4) } }
    for words, scale in pairs {
      ["from 1e-6 to 1e6"] = { 1, 0, 1 },
      ["million kilometres"] = { 1e6, 1e6, 1e6 },
      ["uneven scale"] = { 1, 1, 2 },
    } do
      def.scale = scale
      assert.contains(words, (select(2, rig.runtime:create_body(def))))
    end
    def.scale = { 2, 5, 2 }
    rig:create_body(def)
  end)
end)

local Scene = require "collide.scene"
local judge = require "collide.judge"
local support = require "support"
local vector = require "support.vector"
local worlds = require "collide.worlds"

-- For a longer search, MOONCAM_SEED gives every world and query here other numbers.
local SEED = math.tointeger(os.getenv "MOONCAM_SEED" or 0) * 1000

local function tally()
  return { hit = 0, miss = 0, overlap = 0 }
end

for number, world in ipairs(worlds.all) do
  for variant, simd in ipairs(Scene.instruction_sets) do
    describe(("Among %s, with %s,"):format(world[1], simd), function()
      local random, scene, solid

      setup(function()
        random = support.random(SEED + 10 * number + variant)
        scene = worlds.build(world, random, { simd = simd })
        solid = scene:solid()
      end)

      teardown(function()
        scene.runtime:destroy()
      end)

      for _, kind in ipairs { "ray", "sphere", "capsule" } do
        it(("a %s stops within 1 mm of the reference"):format(kind), function()
          local seen = tally()
          for _ = 1, 100 do
            local shape, move = worlds.shape(random, kind, scene.centre), worlds.move(random)
            local outcome = judge.sweep(scene, solid, shape, move, scene.runtime:sweep(shape, move))
            seen[outcome] = seen[outcome] + 1
          end
          assert.at_least(1, seen.miss)
          assert.at_least(kind == "ray" and world[1] == "slivers" and 0 or 1, seen.hit)
        end)
      end

      it("each feeler of a fan of any size stops within 1 mm of the reference", function()
        local seen = tally()
        for count = 1, 16 do
          local origin, feelers = worlds.shape(random, "ray", scene.centre).centre, worlds.feelers(random, count)
          for index, hit in ipairs(scene.runtime:sweep_fan(origin, feelers)) do
            local shape = { centre = origin, radius = feelers[index].radius }
            local outcome = judge.sweep(scene, solid, shape, feelers[index].move, hit)
            seen[outcome] = seen[outcome] + 1
          end
        end
        assert.at_least(1, math.min(seen.hit, seen.miss))
      end)

      it("an overlap gives every contact, with its depth to 1 mm", function()
        local found = 0
        for index = 1, 100 do
          local shape = worlds.shape(random, index % 2 == 0 and "sphere" or "capsule", scene.centre)
          local contacts = scene.runtime:overlap(shape)
          judge.contacts(scene, solid, shape, contacts)
          found = found + #contacts
        end
        assert.at_least(1, found)
      end)

      it("depenetration frees a shape without taking it through a surface", function()
        local freed = 0
        for index = 1, 100 do
          local shape = worlds.shape(random, index % 2 == 0 and "sphere" or "capsule", scene.centre)
          local move, clear = scene.runtime:depenetrate(shape)
          judge.depenetration(solid, shape, move, clear)
          freed = freed + (clear and vector.length(move) > 0 and 1 or 0)
        end
        assert.at_least(1, freed)
      end)

      it("a shape that slides from hit to hit never sinks 1 mm in", function()
        local slides = 0
        for index = 1, 40 do
          local shape = worlds.shape(random, index % 2 == 0 and "sphere" or "capsule", scene.centre)
          local move = worlds.move(random)
          for _ = 1, 4 do
            local hit = scene.runtime:sweep(shape, move)
            judge.sweep(scene, solid, shape, move, hit)
            if not hit.hit then
              break
            end
            shape.centre = Scene.rounded(vector.along(shape.centre, move, hit.fraction))
            move = Scene.rounded(vector.along(move, hit.normal, -vector.dot(move, hit.normal)))
            slides = slides + 1
          end
        end
        assert.at_least(1, slides)
      end)
    end)
  end

  it(("Among %s, every instruction set and a fan give the same fractions"):format(world[1]), function()
    local scenes = {}
    for index, simd in ipairs(Scene.instruction_sets) do
      scenes[index] = worlds.build(world, support.random(SEED + number), { simd = simd })
    end
    local random = support.random(SEED + number + 500)
    for _ = 1, 150 do
      local origin, feelers = worlds.shape(random, "ray", scenes[1].centre).centre, worlds.feelers(random, 7)
      for _, scene in ipairs(scenes) do
        for index, hit in ipairs(scene.runtime:sweep_fan(origin, feelers)) do
          local feeler = feelers[index]
          local alone = scenes[1].runtime:sweep({ centre = origin, radius = feeler.radius }, feeler.move)
          if alone.hit ~= hit.hit or math.abs(alone.fraction - hit.fraction) > 1e-6 then
            assert.same(alone, hit)
          end
        end
      end
    end
  end)
end

local Scene = require "collide.scene"
local judge = require "collide.judge"
local support = require "support"
local vector = require "support.vector"
local worlds = require "collide.worlds"

local KINDS = { "ray", "sphere", "capsule" }

-- Judges one query of each sort, and gives how many hits there were.
local function judge_queries(scene, random, filter, wanted)
  local solid, hits = scene:solid(wanted), 0
  for _, kind in ipairs(KINDS) do
    local shape, move = worlds.shape(random, kind, scene.centre), worlds.move(random)
    local outcome = judge.sweep(scene, solid, shape, move, scene.runtime:sweep(shape, move, filter))
    hits = hits + (outcome == "hit" and 1 or 0)
    judge.contacts(scene, solid, shape, scene.runtime:overlap(shape, filter))
    judge.depenetration(solid, shape, scene.runtime:depenetrate(shape, filter))
  end
  return hits
end

for _, simd in ipairs(Scene.instruction_sets) do
  describe(("With %s,"):format(simd), function()
    local random, scene, runtime

    local function add_bodies(count)
      for index = 1, count do
        local body = worlds.body(random)
        body.actor = index % 2 == 0 and 1 << 32 | index % 8 or nil
        scene:add(body)
      end
    end

    local function any_index()
      return math.floor(random(1, #scene.bodies + 1))
    end

    before_each(function()
      random, scene = support.random(7), Scene.new { simd = simd }
      runtime = scene.runtime
    end)

    after_each(function()
      runtime:destroy()
    end)

    it("queries match the reference while bodies come, move and go", function()
      local hits = 0
      for round = 1, 120 do
        add_bodies(round <= 40 and 4 or #scene.bodies < 3 and 1 or 0)
        for _ = 1, 10 do
          local body = scene.bodies[any_index()]
          local position = random() < 0.5 and worlds.point(random, 5) or worlds.point(random, 0.2, body.position)
          scene:move(body, position, worlds.rotation(random))
        end
        scene:remove(any_index())
        if round > 40 and #scene.bodies > 0 then
          scene:remove(any_index())
        end
        hits = hits + judge_queries(scene, random)
      end
      assert.at_least(30, hits)
    end)

    it("each of 1,000 moving bodies is found where it was last put, with no allocation", function()
      for index = 1, 1000 do
        scene:add { radius = 0.3, half_height = 0.9, position = { index, 0, 0 } }
      end
      local allocations = runtime:memory().allocations
      for round = 1, 8 do
        for index, body in ipairs(scene.bodies) do
          local cell = (index * (10 * round + 3)) % 1009
          scene:move(body, { cell % 32, 0, cell // 32 })
        end
        for _, body in ipairs(scene.bodies) do
          local hit = runtime:sweep({ centre = vector.add(body.position, { 0, 2, 0 }) }, { 0, -2, 0 })
          if hit.body ~= body.id then
            assert.same(body, hit)
          end
        end
      end
      assert.equal(allocations, runtime:memory().allocations)
    end)

    it("an origin shift takes every body along", function()
      add_bodies(40)
      scene.centre = { -2000, 30, 1000 }
      scene:shift(scene.centre)
      local hits = 0
      for _ = 1, 30 do
        hits = hits + judge_queries(scene, random)
      end
      assert.at_least(10, hits)
    end)

    it("a filtered query matches the reference of a world without what it ignores", function()
      add_bodies(80)
      local hits = 0
      for _ = 1, 60 do
        local actors = { 1 << 32 | 2, 1 << 32 | 2 * math.floor(random(0, 4)) }
        local filter = { ignored_tags = 16 * math.floor(random(0, 5)), ignored_actors = actors }
        filter.ignored_body = scene.bodies[any_index()].id
        local function wanted(body)
          local by_actor = body.actor == actors[1] or body.actor == actors[2]
          return body.tags & filter.ignored_tags == 0 and body.id ~= filter.ignored_body and not by_actor
        end
        hits = hits + judge_queries(scene, random, filter, wanted)
      end
      assert.at_least(20, hits)
    end)

    it("each feeler of a fan ignores its own tags beside the filter's", function()
      add_bodies(80)
      local hits = 0
      for _ = 1, 30 do
        local origin, feelers = worlds.shape(random, "ray").centre, worlds.feelers(random, 10)
        for index, feeler in ipairs(feelers) do
          feeler.ignored_tags = index % 3 * 32
        end
        for index, hit in ipairs(runtime:sweep_fan(origin, feelers, { ignored_tags = 16 })) do
          local feeler = feelers[index]
          local solid = scene:solid(function(body)
            return body.tags & (16 | feeler.ignored_tags) == 0
          end)
          judge.sweep(scene, solid, { centre = origin, radius = feeler.radius }, feeler.move, hit)
          hits = hits + (hit.hit and 1 or 0)
        end
      end
      assert.at_least(20, hits)
    end)

    it("a body with a behind tag counts only behind the plane, and hides nothing in front of it", function()
      for _, z in ipairs { -2, 2 } do
        scene:add { half_size = { 5, 5, 0.5 }, position = { 0, 0, z }, tags = 16 }
        scene:add { half_size = { 5, 5, 0.5 }, position = { 0, 0, 2 * z } }
      end
      local filter = { behind_tags = 16, plane_point = { 0, 0, 0 }, plane_normal = { 0, 0, -1 } }
      for _, radius in ipairs { 0, 0.5 } do
        local ahead, behind = { move = { 0, 0, -10 }, radius = radius }, { move = { 0, 0, 10 }, radius = radius }
        local hits = runtime:sweep_fan({ 1, 0, 0 }, { ahead, behind }, filter)
        assert.near_vector({ 0.35 - radius / 10, 0.15 - radius / 10 }, { hits[1].fraction, hits[2].fraction }, 1e-6)
        assert.same(hits[1], runtime:sweep({ centre = { 1, 0, 0 }, radius = radius }, ahead.move, filter))
      end
      assert.equal(0, #runtime:overlap(Scene.shape({ 3, 0, -1.4 }, 0.2), filter))
      assert.equal(1, #runtime:overlap(Scene.shape({ 3, 0, 1.4 }, 0.2), filter))
    end)

    it("hits and contacts name the body, its actor and its tags", function()
      local body = scene:add { radius = 1, half_height = 1, tags = 1 << 63 | 1, actor = 1 << 32 | 4 }
      local start = Scene.shape({ 1.2, 0, 0 }, 0.5)
      for _, answer in ipairs { runtime:sweep(start, { -1, 0, 0 }), runtime:overlap(start)[1] } do
        assert.same({ body.id, body.actor, body.tags }, { answer.body, answer.actor, answer.tags })
      end
    end)
  end)
end

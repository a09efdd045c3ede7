local Rig = require "support.rig"
local Scene = require "collide.scene"
local support = require "support"
local vector = require "support.vector"
local worlds = require "collide.worlds"

local DOWN = { 0, -4, 0 }

describe("A hit's info", function()
  it("names the triangle as the host numbered it, a tenth of a millimetre from its edge", function()
    local rig <close> = Rig()
    rig:create_body { shape = "mesh", mesh = rig:create_mesh { vertices = Scene.tiles(12, 1) } }
    for tile = 0, 143 do
      for half, aside in ipairs { 1e-4, -1e-4 } do
        local centre = { tile % 12 - 5.5 + aside, 2, tile // 12 - 5.5 }
        local info = rig.runtime:hit_info(rig:sweep({ centre = centre, radius = tile % 2 * 0.3 }, DOWN))
        assert.equal(2 * tile + half - 1, info.triangle)
        assert.near_vector({ 0, 1, 0 }, info.face_normal, 1e-6)
      end
    end
  end)

  for number, world in ipairs(worlds.all) do
    it(("names a triangle that alone gives the same hit, among %s"):format(world[1]), function()
      local random = support.random(900 + number)
      local scene, alone, checked = worlds.build(world, random), Scene.new(), 0
      local bodies = {}
      for _, body in ipairs(scene.bodies) do
        bodies[body.id] = body
      end
      for index = 1, 300 do
        local shape = worlds.shape(random, ({ "ray", "sphere", "capsule" })[index % 3 + 1], scene.centre)
        local move = worlds.move(random)
        local hit = scene.runtime:sweep(shape, move)
        local info, body = scene.runtime:hit_info(hit), bodies[hit.body]
        assert.equal(hit.hit, info ~= nil)
        if info and body.vertices then
          local corners = table.move(body.vertices, 3 * info.triangle + 1, 3 * info.triangle + 3, 1, {})
          alone:add { vertices = corners, position = body.position, rotation = body.rotation, scale = body.scale }
          -- A shape passes a triangle that it starts in, though it may meet that one's edge as a neighbour's.
          if #alone.runtime:overlap(shape) == 0 then
            assert.near(hit.fraction, alone.runtime:sweep(shape, move).fraction, 1e-3 / vector.length(move))
          end
          alone:remove(1)
          local a, b, c = Scene.triangle(body, info.triangle)
          local across = vector.cross(vector.sub(b, a), vector.sub(c, a))
          assert.near(0, vector.length(vector.cross(across, info.face_normal)), 1e-4 * (1 + vector.length(across)))
          assert.at_least(0, vector.dot(info.face_normal, hit.normal) + 1e-6)
          checked = checked + 1
        elseif info then
          assert.equal(-1, info.triangle)
        end
      end
      assert.at_least(1, checked)
      scene.runtime:destroy()
      alone.runtime:destroy()
    end)
  end

  it("gives the face of a box that a ball meets at its edge, and the host's values", function()
    local rig <close> = Rig()
    rig:box({ 0, -1, 0 }, { 2, 2, 2 }, { user = math.mininteger + 5, actor = rig:create_actor { user = 1 << 40 } })
    local hit = rig:sweep({ centre = { 1.3, 2, 0 }, radius = 0.5 }, DOWN)
    assert.near_vector({ 0.6, 0.8, 0 }, hit.normal, 1e-5)
    local expected = { triangle = -1, body_user = math.mininteger + 5, actor_user = 1 << 40, face_normal = { 0, 1, 0 } }
    assert.same(expected, rig.runtime:hit_info(hit))
  end)

  it("is there for what hides the subject", function()
    local rig <close> = Rig { mode = "spring_arm" }
    rig:box({ 0, 1.5, 1.5 }, { 4, 3, 0.2 }, { tags = { "ignore_camera" }, user = 77 })
    rig:step(0)
    assert.equal(77, rig.runtime:hit_info(rig:find_occluders()[1]).body_user)
  end)

  it("is refused once the body has moved or gone", function()
    local rig <close> = Rig()
    local floor = rig:floor()
    local hit = rig:sweep({ centre = { 0, 2, 0 } }, DOWN)
    rig:move_body(floor, { 0, -0.51, 0 })
    assert.contains("has moved", (select(2, rig.runtime:hit_info(hit))))
    rig:destroy_body(floor)
    assert.is_nil(rig.runtime:hit_info(hit))
  end)

  it("has the actor's value and the hit's normal in a host with its own collision", function()
    local answer = { hit = true, fraction = 0.5, point = { 0, 0, 0 }, normal = { 0, 1, 0 }, body = 123456789012 }
    local collision = {
      sweep = function()
        return answer
      end,
      overlap = function()
        return {}
      end,
    }
    local rig <close> = Rig { runtime = { collision = collision } }
    answer.actor = rig:create_actor { user = 9 }
    local hit = rig:sweep({ centre = { 0, 2, 0 } }, DOWN)
    assert.equal(answer.body, hit.body)
    assert.same({ triangle = -1, body_user = 0, actor_user = 9, face_normal = { 0, 1, 0 } }, rig.runtime:hit_info(hit))
  end)
end)

local Scene = require "collide.scene"
local api = require "native.api"
local judge = require "collide.judge"
local support = require "support"
local vector = require "support.vector"
local worlds = require "collide.worlds"

local shape = Scene.shape

-- Z up, X forward, left-handed, in centimetres.
local OTHER_AXES = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 }, units_per_metre = 100 }

local function to_other(v, scale)
  return vector.scale({ -v[3], v[1], v[2] }, scale)
end

local function shape_to_other(own)
  return { centre = to_other(own.centre, 100), half_axis = to_other(own.half_axis, 100), radius = own.radius * 100 }
end

-- Answers from a scene as most physics engines would: any start in overlap is a hit at fraction 0.
local function engine_over(scene, options)
  options = options or {}
  options.collision = {
    overlap = function(moving)
      return scene.runtime:overlap(moving)
    end,
    sweep = function(moving, move)
      local contact = scene.runtime:overlap(moving, nil, 1)[1]
      if contact then
        return { hit = true, fraction = 0, point = contact.point, normal = contact.normal, body = contact.body }
      end
      return scene.runtime:sweep(moving, move)
    end,
  }
  return assert(api.create_runtime(options))
end

describe("A host's own collision", function()
  -- A call on one runtime gives up the memory in which the call on the other holds its arguments.
  setup(function()
    collectgarbage "stop"
  end)

  after_each(function()
    collectgarbage()
  end)

  teardown(function()
    collectgarbage "restart"
  end)

  for number, world in ipairs(worlds.all) do
    it(("matches the reference among %s"):format(world[1]), function()
      local random = support.random(math.tointeger(os.getenv "MOONCAM_SEED" or 0) * 1000 + number)
      local scene = worlds.build(world, random)
      local runtime, solid, hits = engine_over(scene), scene:solid(), 0
      for index = 1, 90 do
        local start = worlds.shape(random, ({ "ray", "sphere", "capsule" })[index % 3 + 1], scene.centre)
        local move = worlds.move(random)
        hits = hits + (judge.sweep(scene, solid, start, move, runtime:sweep(start, move)) == "hit" and 1 or 0)
        judge.contacts(scene, solid, start, runtime:overlap(start))
        judge.depenetration(solid, start, runtime:depenetrate(start))
      end
      assert.at_least(1, hits)
      assert.equal("", runtime:log())
    end)
  end

  it("lets a shape that starts in a floor slide to a wall, leave, and go no deeper", function()
    local scene = Scene.new()
    scene:add { vertices = Scene.tiles(12, 1) }
    scene:add { half_size = { 0.5, 5, 5 }, position = { 3.5, 0, 0 } }
    local runtime = engine_over(scene)
    for _, sunk in ipairs { 1e-5, 2e-4, 0.01, 0.2 } do
      local start = shape({ 0.2, 0.3 - sunk, 0.4 }, 0.3)
      assert.near(2.5, 5 * runtime:sweep(start, { 5, 0, 1 }).fraction, 0.001)
      assert.is_false(runtime:sweep(start, { 0, 1, 0 }).hit)
      assert.equal(0, runtime:sweep(start, { 1, -1, 0 }).fraction)
    end
  end)

  it("is asked for each feeler of a fan, in the host's terms, with that feeler's tags", function()
    local asked = {}
    local function sweep(moving, move, filter)
      asked[#asked + 1] = { moving.centre, moving.radius, move, filter.ignored_tags, filter.plane_point }
      return { hit = true, fraction = 0.25, point = { 150, 0, 0 }, normal = { -1, 0, 0 }, tags = 64 }
    end
    local runtime <close> = assert(api.create_runtime { axes = OTHER_AXES, collision = { sweep = sweep } })
    local feelers = { { move = { 200, 0, 0 }, radius = 25 }, { move = { 400, 0, 50 }, ignored_tags = 1 } }
    local hits = runtime:sweep_fan({ 100, 0, 50 }, feelers, { ignored_tags = 2, plane_point = { 0, 300, 0 } })
    assert.same({
      { { 100, 0, 50 }, 25, { 200, 0, 0 }, 2, { 0, 300, 0 } },
      { { 100, 0, 50 }, 0, { 400, 0, 50 }, 3, { 0, 300, 0 } },
    }, asked)
    local hit = hits[2]
    assert.same({ 0.25, { 150, 0, 0 }, { -1, 0, 0 }, 64 }, { hit.fraction, hit.point, hit.normal, hit.tags })
  end)

  it("cannot put a number that is not finite into an answer", function()
    local nan = { 0 / 0, 0, 0 }
    for _, fraction in ipairs { 0 / 0, -1, 7, math.huge } do
      local collision = {
        sweep = function()
          return { hit = true, fraction = fraction, point = nan, normal = nan }
        end,
        overlap = function()
          return { { point = nan, normal = nan, depth = 1 }, { point = { 0, 0, 0 }, normal = nan, depth = fraction } }
        end,
      }
      local runtime <close> = assert(api.create_runtime { collision = collision })
      for _, radius in ipairs { 0, 0.3 } do
        local hit = runtime:sweep(shape({ 0, 0, 0 }, radius), { 1, 0, 0 })
        assert.near(0.5, hit.fraction, 0.5)
        assert.at_most(1, vector.length(hit.point))
        assert.near(1, vector.length(hit.normal), 1e-6)
        assert.at_most(1000, vector.length((runtime:depenetrate(shape({ 0, 0, 0 }, radius)))))
      end
    end
  end)
end)

describe("A host's own axes and unit", function()
  it("give the same answers about the same bodies", function()
    local random, scene = support.random(11), Scene.new()
    local other <close> = assert(api.create_runtime { axes = OTHER_AXES })
    for _ = 1, 40 do
      local body = scene:add(worlds.body(random))
      -- A quaternion's axis turns round in a mirror.
      local def = { shape = "capsule", position = to_other(body.position, 100), rotation = to_other(body.rotation, -1) }
      def.rotation[4] = body.rotation[4]
      if body.vertices then
        local vertices = {}
        for index, vertex in ipairs(body.vertices) do
          vertices[index] = to_other(vertex, 100)
        end
        def.shape, def.mesh = "mesh", other:create_mesh { vertices = vertices }
      elseif body.half_size then
        def.shape, def.half_size = "box", vector.scale({ body.half_size[3], body.half_size[1], body.half_size[2] }, 100)
      else
        def.radius, def.half_height = body.radius * 100, body.half_height * 100
      end
      assert(other:create_body(def))
    end
    local hits = 0
    for index = 1, 100 do
      local start, move = worlds.shape(random, index % 2 == 0 and "sphere" or "capsule"), worlds.point(random, 5)
      local own, theirs = scene.runtime:sweep(start, move), other:sweep(shape_to_other(start), to_other(move, 100))
      assert.near(own.fraction, theirs.fraction, 1e-4)
      -- A capsule may touch along a line, which has no one point.
      if own.hit and own.fraction > 0 and index % 2 == 0 then
        hits = hits + 1
        assert.near_vector(to_other(own.point, 100), theirs.point, 0.1)
        assert.near_vector(to_other(own.normal, 1), theirs.normal, 0.01)
      end
      local contact, their_contact = scene.runtime:overlap(start)[1], other:overlap(shape_to_other(start))[1]
      assert.near(contact and contact.depth * 100 or 0, their_contact and their_contact.depth or 0, 0.1)
    end
    assert.at_least(5, hits)
  end)
end)

local Scene = require "collide.scene"
local api = require "native.api"

local NAN = 0 / 0
local BALL = Scene.shape({ 0, 2, 0 }, 0.5)
local DOWN = { 0, -3, 0 }

describe("The collision calls", function()
  local runtime

  local function assert_refused(status, words, result, message, given_status)
    assert.is_nil(result)
    assert.contains(words, message)
    assert.equal(status, given_status)
  end

  before_each(function()
    runtime = assert(api.create_runtime())
  end)

  after_each(function()
    runtime:destroy()
    assert.equal(0, runtime:memory().bytes)
  end)

  it("name the triangle of a bad index or vertex", function()
    local vertices = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { NAN, 0, 0 }, { 0, 1e12, 0 } }
    for index, words in pairs { [3] = "not finite", [4] = "from the origin", [5] = "only 5 vertices" } do
      local mesh, message, status = runtime:create_mesh { vertices = vertices, indices = { 0, 1, 2, 0, 1, index } }
      assert_refused("argument", "triangle 1 uses vertex " .. index, mesh, message, status)
      assert.contains(words, message)
    end
  end)

  it("refuse a body that has no shape or place", function()
    assert_refused("argument", "half size", runtime:create_body { half_size = { 1, -1, 1 } })
    assert_refused("argument", "radius", runtime:create_body { shape = "capsule", half_height = 1 })
    assert_refused("argument", "position", runtime:create_body { position = { 0, NAN, 0 } })
    assert_refused("argument", "unit quaternion", runtime:create_body { rotation = { 0, 0, 0, 0 } })
    assert_refused("stale_id", "mesh", runtime:create_body { shape = "mesh" })
  end)

  it("refuse a query with a number that is not finite, or a negative radius", function()
    for _, bad in ipairs { { centre = { NAN, 0, 0 } }, { half_axis = { 0, math.huge, 0 } }, { radius = -1 } } do
      assert_refused("argument", "the shape", runtime:sweep(bad, DOWN))
      assert_refused("argument", "the shape", runtime:overlap(bad))
      assert_refused("argument", "the shape", runtime:depenetrate(bad))
    end
    assert_refused("argument", "the move", runtime:sweep(BALL, { 0, NAN, 0 }))
    assert_refused("argument", "the filter", runtime:sweep(BALL, DOWN, { size = 0 }))
    local bad_plane = { behind_tags = 1, plane_point = { NAN, 0, 0 } }
    assert_refused("argument", "the filter", runtime:sweep(BALL, DOWN, bad_plane))
    for _, bad in ipairs { { move = { NAN, 0, 0 } }, { radius = NAN }, { radius = -1 } } do
      assert_refused("argument", "a feeler", runtime:sweep_fan({ 0, 0, 0 }, { bad, { move = DOWN } }))
    end
  end)

  it("take fans of 0 to 16 feelers", function()
    local feelers = {}
    for count = 0, 16 do
      assert.equal(count, #runtime:sweep_fan({ 0, 0, 0 }, feelers))
      feelers[count + 1] = { move = DOWN }
    end
    assert_refused("argument", "at most 16", runtime:sweep_fan({ 0, 0, 0 }, feelers))
  end)

  it("refuse a stale id, though its place is used again", function()
    local old = runtime:create_body { half_size = { 1, 1, 1 } }
    assert(runtime:destroy_body(old))
    local new = runtime:create_body { half_size = { 1, 1, 1 } }
    assert_refused("stale_id", "mcam_move_body", runtime:move_body(old, { 9, 9, 9 }))
    assert_refused("stale_id", "mcam_destroy_body", runtime:destroy_body(old))
    assert.equal(new, runtime:sweep(BALL, DOWN, { ignored_body = old }).body)
  end)

  it("keep a mesh until the last body that uses it has gone", function()
    local mesh = runtime:create_mesh { vertices = Scene.tiles(20, 1) }
    local upper = runtime:create_body { shape = "mesh", mesh = mesh }
    local lower = runtime:create_body { shape = "mesh", mesh = mesh, position = { 0, -1, 0 } }
    assert(runtime:destroy_mesh(mesh))
    assert_refused("stale_id", "mcam_destroy_mesh", runtime:destroy_mesh(mesh))
    assert(runtime:destroy_body(upper))
    assert.near(2.5 / 3, runtime:sweep(BALL, DOWN).fraction, 1e-6)
    local bytes = runtime:memory().bytes
    assert(runtime:destroy_body(lower))
    assert.at_least(800 * 36, bytes - runtime:memory().bytes)
  end)

  it("hold a mesh in at most 60 bytes a triangle", function()
    for _, side in ipairs { 10, 23, 37, 64, 100 } do
      local before = runtime:memory().bytes
      assert(runtime:create_mesh { vertices = Scene.tiles(side, 1) })
      assert.at_most(60, (runtime:memory().bytes - before) / (2 * side * side))
    end
  end)

  it("change nothing when any one allocation is refused", function()
    local function with_each_refusal(call, def)
      for granted = 0, math.huge do
        local before = runtime:sweep(BALL, DOWN)
        runtime:refuse_after(granted, 1)
        local id, _, status = runtime[call](runtime, def)
        runtime:refuse_after()
        if id then
          return id
        end
        assert.equal("memory", status)
        assert.same(before, runtime:sweep(BALL, DOWN))
      end
    end
    local mesh = with_each_refusal("create_mesh", { vertices = Scene.tiles(30, 1) })
    for step = 1, 40 do
      local body = with_each_refusal("create_body", { shape = "mesh", mesh = mesh, position = { 0, step / 40, 0 } })
      assert.equal(body, runtime:sweep(BALL, DOWN).body)
    end
    assert.at_least(5, runtime:memory().refusals)
  end)
end)

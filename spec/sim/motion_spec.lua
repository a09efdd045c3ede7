-- The public calls of mooncam/motion.h, as another game's character would use them.
local Rig = require "support.rig"
local motion = require "native.motion"
local support = require "support"

local vector = support.vector

-- Centimetres, left-handed, with +X ahead and +Z up.
local UNREAL = { axes = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 }, units_per_metre = 100 } }

-- A thick wall whose face is at z = -1, leaning away by `lean` degrees about the point 2 m up.
local function add_wall(rig, lean, tags)
  local half = math.rad(-(lean or 0)) / 2
  local centre = vector.add({ 0, 2, -1 }, vector.rotate({ 0, 0, -1 }, { 0, -(lean or 0) }))
  rig:box(centre, { 20, 20, 2 }, { rotation = { math.sin(half), 0, 0, math.cos(half) }, tags = tags })
end

local function climb(rig, climber, dt)
  return assert(motion.climb(rig.runtime, climber, dt))
end

describe("the climb probe", function()
  it("gives a wall's point, its normal toward the character, and the ways along it", function()
    local rig <close> = Rig()
    add_wall(rig, 20)
    local found = climb(rig, { centre = { 3, 2, -0.6 } })
    local sine, cosine = math.sin(math.rad(20)), math.cos(math.rad(20))
    assert.near_vector({ 0, sine, cosine }, found.normal, 1e-4)
    assert.near_vector({ 0, cosine, -sine }, found.up, 1e-4)
    assert.near_vector({ 1, 0, 0 }, found.right, 1e-4)
    assert.near(0, vector.dot(vector.sub(found.point, { 0, 2, -1 }), found.normal), 1e-4)
  end)

  it("keeps the normal on the character's side when its axis is behind the face", function()
    local rig <close> = Rig()
    add_wall(rig)
    assert.near_vector({ 0, 0, 1 }, climb(rig, { centre = { 3, 2, -0.8 } }).normal, 1e-5)
  end)

  it("reaches 0.8 m", function()
    local rig <close> = Rig()
    add_wall(rig)
    assert.is_true(climb(rig, { centre = { 0, 2, -0.21 } }).can_climb)
    local found = climb(rig, { centre = { 0, 2, -0.19 } }, 1)
    assert.same({ 0, false, "no_surface" }, { found.contact_count, found.can_climb, found.stop })
    assert.near_vector({ 0, 2, -0.19 }, found.centre, 1e-6)
  end)

  it("takes no notice of a thin wall's back, top or end", function()
    local rig <close> = Rig()
    rig:box({ 0, 1, -1.05 }, { 2, 2, 0.1 })
    local found = climb(rig, { centre = { 0.8, 1.8, -0.7 } })
    assert.near_vector({ 0, 0, 1 }, found.normal, 1e-5)
    assert.near(-1, found.point[3], 1e-5)
  end)

  it("leaves a floor out of the mean, unless there is nothing else", function()
    local rig <close> = Rig()
    rig:floor()
    local climber = { centre = { 0, 0.6, -0.7 } }
    assert.same({ "too_flat", false }, { climb(rig, climber).stop, climb(rig, climber).can_climb })
    assert.near_vector({ 0, 1, 0 }, climb(rig, climber).normal, 1e-5)
    add_wall(rig)
    assert.near_vector({ 0, 0, 1 }, climb(rig, climber).normal, 1e-5)
  end)

  it("gives a unit normal where opposed ones cancel", function()
    local rig <close> = Rig()
    for _, x in ipairs { -0.4, 0.4 } do
      local vertices = { { x, -9, 9 }, { x, -9, -9 }, { x, 9, 0 } }
      rig:create_body { shape = "mesh", mesh = rig:create_mesh { vertices = vertices } }
    end
    local found = climb(rig, { centre = { 0, 0, 0 } }, 0.1)
    assert.equal(2, found.contact_count)
    assert.near_vector({ 0, 0, 1 }, found.normal, 1e-5)
    assert.near_vector({ 0, 0, 0 }, found.rotation, 1e-4)
  end)

  it("finds nothing in what is tagged no_climb, camera_only or pawn", function()
    for _, tag in ipairs { "no_climb", "camera_only", "pawn" } do
      local rig <close> = Rig()
      add_wall(rig, 0, { tag })
      assert.equal(0, climb(rig, { centre = { 0, 2, -0.7 } }).contact_count)
    end
  end)
end)

describe("a climber", function()
  it("cannot start on a wall that its eyes see over", function()
    for top, can_climb in pairs { [1.55] = false, [1.65] = true } do
      local rig <close> = Rig()
      rig:box({ 0, top / 2, -2 }, { 4, top, 2 })
      assert.equal(can_climb, climb(rig, { centre = { 0, 0.9, -0.7 } }).can_climb)
    end
  end)

  it("stops where the normal is within 60 degrees of up", function()
    for lean, stop in pairs { [29] = "goes_on", [31] = "too_flat", [-30] = "goes_on" } do
      local rig <close> = Rig()
      add_wall(rig, lean)
      assert.equal(stop, climb(rig, { centre = { 0, 2, -0.6 } }).stop)
    end
  end)

  it("stops when it moves down faster than 0.1 m/s with a floor under the probe lowered 0.5 m", function()
    local rig <close> = Rig()
    rig:floor()
    add_wall(rig)
    local function stop(height, speed)
      return climb(rig, { centre = { 0, height, -0.7 }, velocity = { 0, -speed, 0 } }).stop
    end
    assert.equal("at_floor", stop(1.21, 0.11))
    assert.equal("goes_on", stop(1.23, 0.11))
    assert.equal("goes_on", stop(1.21, 0.09))
    assert.equal("goes_on", stop(1.21, -1))
  end)

  it("does not let go for a ledge too narrow to be under it", function()
    local rig <close> = Rig()
    add_wall(rig)
    rig:box({ 0, 0, -1 }, { 4, 0.2, 0.2 })
    assert.equal("goes_on", climb(rig, { centre = { 0, 1, -0.7 }, velocity = { 0, -1, 0 } }).stop)
  end)

  it("faces the surface at speed 5 and snaps at speed 20, whatever the step", function()
    local rig <close> = Rig()
    add_wall(rig)
    for _, steps in ipairs { 1, 3, 24 } do
      local centre, rotation = { 0, 2, -0.3 }, { 30, 10, 0 }
      for _ = 1, steps do
        centre = climb(rig, { centre = centre }, 0.1 / steps).centre
        rotation = climb(rig, { centre = { 0, 2, -0.7 }, rotation = rotation }, 0.1 / steps).rotation
      end
      assert.near_vector({ 0, 2, -0.7 + 0.4 * math.exp(-2) }, centre, 1e-4)
      assert.near_vector({ 30 * math.exp(-0.5), 10 * math.exp(-0.5), 0 }, rotation, 1e-3)
    end
  end)

  it("does not overshoot in a long step, and stops at what is in the way", function()
    local rig <close> = Rig()
    add_wall(rig)
    assert.near(-0.7, climb(rig, { centre = { 0, 2, -0.3 } }, 5).centre[3], 1e-4)
    rig:box({ 0, 1.6, -0.9 }, { 4, 0.2, 0.2 }, { tags = { "no_climb" } })
    assert.near(-0.8 + math.sqrt(0.3 ^ 2 - 0.15 ^ 2), climb(rig, { centre = { 0, 2, -0.3 } }, 5).centre[3], 1e-3)
  end)

  it("works in a host's own axes and unit", function()
    local rig <close> = Rig { runtime = UNREAL }
    rig:box({ 200, 0, 0 }, { 200, 2000, 2000 })
    local found = climb(rig, { centre = { 30, 50, 200 } }, 0.1)
    assert.is_true(found.can_climb)
    assert.near_vector({ -1, 0, 0 }, found.normal, 1e-5)
    assert.near_vector({ 0, 1, 0 }, found.right, 1e-5)
    assert.near_vector({ 0, 0, 1 }, found.up, 1e-5)
    assert.near_vector({ 70 - 40 * math.exp(-2), 50, 200 }, found.centre, 0.01)
  end)

  it("is refused with a number that is not finite or a figure that is negative", function()
    local rig <close> = Rig()
    for _, climber in ipairs {
      { centre = { 0 / 0, 0, 0 } },
      { radius = 1 / 0 },
      { probe_radius = -1 },
      { size = 8 },
    } do
      assert.equal("argument", select(3, motion.climb(rig.runtime, climber, 0.1)))
    end
    assert.equal("argument", select(3, motion.climb(rig.runtime, {}, -1)))
  end)
end)

describe("the side probes", function()
  local function add_side_wall(rig, x)
    return rig:box({ x + (x > 0 and 0.5 or -0.5), 0, 0 }, { 1, 4, 20 })
  end

  local function probe(rig, brush, dt)
    return assert(motion.probe_sides(rig.runtime, brush, dt or 1 / 60))
  end

  it("end further out and less far ahead as the stick turns to their side", function()
    local rig <close> = Rig()
    local brush = probe(rig, { steered = true, stick_right = 1 }, 0.2)
    local turned = 1 - math.exp(-1)
    assert.near_vector({ 0.5 + 0.7 * turned, 0, -0.56 + 0.55 * turned }, brush.right_to, 1e-5)
    assert.near_vector({ -0.5, 0, -0.56 }, brush.left_to, 1e-5)
  end)

  it("give alpha 0.5 and radius 0.25 for a hit at 0.8 m, and left mirrors right", function()
    for _, side in ipairs { 1, -1 } do
      local rig <close> = Rig()
      add_side_wall(rig, 0.8 * side)
      local brush = probe(rig, { steered = true, stick_right = side, stick = side })
      assert.near(0.5 * side, brush.alpha, 1e-3)
      assert.near(0.25, brush.radius, 1e-4)
    end
  end)

  it("let the right win a tie, and a touching side lock out the other", function()
    local rig <close> = Rig()
    add_side_wall(rig, -0.3)
    local leaning_left = probe(rig, { steered = true })
    add_side_wall(rig, 0.3)
    assert.equal(1, probe(rig, { steered = true }).alpha)
    assert.equal(-1, probe(rig, leaning_left).alpha)
  end)

  it("let go at speed 3, and clear the lock, with no hit or with no stick", function()
    local rig <close> = Rig()
    local wall = add_side_wall(rig, -0.3)
    local brush = probe(rig, { steered = true })
    brush.steered = false
    local idle = probe(rig, brush, 0.5)
    rig:destroy_body(wall)
    brush.steered = true
    for _, released in ipairs { idle, probe(rig, brush, 0.5) } do
      assert.near(-math.exp(-1.5), released.alpha, 1e-5)
      assert.is_false(released.left_hit)
    end
  end)

  it("work in a host's own axes and unit", function()
    local rig <close> = Rig { runtime = UNREAL }
    rig:box({ 0, 130, 0 }, { 2000, 100, 400 })
    local brush = probe(rig, { steered = true, stick_right = 1, stick = 1 })
    assert.near(0.5, brush.alpha, 1e-3)
    assert.near(25, brush.radius, 0.01)
  end)
end)

describe("a bump's bearing", function()
  it("falls in the right quadrant, borders included, whichever way the NPC faces", function()
    local rig <close> = Rig()
    local cases = {
      { "right_front", "right", 0, 45, 90 },
      { "left_front", "left", 90.01, 135, 180 },
      { "right_back", "left", -0.01, -45, -90 },
      { "left_back", "right", -90.01, -135, -179.99 },
    }
    for yaw = -180, 180, 15 do
      for _, case in ipairs(cases) do
        for index = 3, 5 do
          local player = vector.rotate({ 0.6, 0.4, 0 }, { yaw + case[index] })
          local bump = assert(motion.find_bump(rig.runtime, { 0, 0, 0 }, yaw, player))
          assert.same({ case[1], case[2] }, { bump.quadrant, bump.shoulder })
          assert.near(case[index], bump.bearing, 1e-3)
        end
      end
    end
  end)

  it("means the same in a left-handed host", function()
    local rig <close> = Rig { runtime = UNREAL }
    assert.near(45, assert(motion.find_bump(rig.runtime, { 0, 0, 0 }, 0, { 40, 40, 0 })).bearing, 1e-3)
  end)
end)

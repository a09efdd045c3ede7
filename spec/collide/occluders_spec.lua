local Rig = require "support.rig"

local LEAVES = { tags = { "ignore_camera" } }

local function bodies_of(hits)
  local bodies = {}
  for index, hit in ipairs(hits) do
    bodies[index] = hit.body
  end
  return bodies
end

-- The eye of spring_arm is at (0, 1.7, 3). Gives the three screens that are in the way, nearest to it first.
local function plant(rig)
  rig:floor()
  rig:box({ 3, 1.5, 1.5 }, { 1, 3, 1 }, LEAVES)
  rig:box({ 0, 1.5, -2 }, { 4, 3, 0.2 }, LEAVES)
  rig:box({ 0, 1.5, 4 }, { 4, 3, 0.2 }, LEAVES)
  return {
    rig:box({ 0, 1.5, 2.2 }, { 4, 3, 0.6 }, LEAVES),
    rig:box({ 0, 1.5, 1.8 }, { 4, 3, 0.6 }, LEAVES),
    rig:box({ 0, 0.4, 0.6 }, { 4, 0.8, 0.1 }, LEAVES), -- hides the legs alone
  }
end

describe("mcam_find_occluders", function()
  it("gives each tagged body that hides some of the subject once, and none beside or behind", function()
    local rig <close> = Rig { mode = "spring_arm" }
    local screens = plant(rig)
    assert.same({}, rig:find_occluders())
    rig:step(0)
    local hits = rig:find_occluders()
    assert.same(screens, bodies_of(hits))
    assert.near(2.5, hits[1].point[3], 1e-4)
    assert.near(0.9 / 3, hits[2].fraction, 1e-4)
    assert.same({ screens[1] }, bodies_of(rig:find_occluders(1)))
    rig:step(0, { look_yaw = 90, position = { 20, 0, 0 }, cut = true })
    assert.same({}, rig:find_occluders())
  end)

  it("looks past a character, and leaves out the subject's own bodies and one that is destroyed", function()
    local rig <close> = Rig { mode = "spring_arm" }
    rig.subject.actor = rig:create_actor { position = { 0, 0, 0 } }
    rig:box({ 0, 1.2, 0.3 }, { 0.6, 1, 0.1 }, { tags = LEAVES.tags, actor = rig.subject.actor })
    rig:pawn { 0, 0, 2 }
    local bush = rig:box({ 0, 1, 1 }, { 2, 2, 0.2 }, LEAVES)
    rig:step(0)
    assert.same({ bush }, bodies_of(rig:find_occluders()))
    rig:destroy_body(bush)
    assert.same({}, rig:find_occluders())
  end)

  it("finds the same through a host's own collision, which an update does not ask about them", function()
    local level <close> = Rig()
    local screens, asked = plant(level), 0
    local collision = {
      overlap = function(shape, filter)
        return level.runtime:overlap(shape, { ignored_tags = filter.ignored_tags })
      end,
      sweep = function(shape, move, filter)
        asked = asked + (filter.ignored_tags & level:tag "ignore_camera" == 0 and 1 or 0)
        return level.runtime:sweep(shape, move, { ignored_tags = filter.ignored_tags })
      end,
    }
    -- A call on one runtime gives up the memory in which the call on the other holds its arguments.
    collectgarbage "stop"
    finally(function()
      collectgarbage "restart"
    end)
    local host <close> = Rig { mode = "spring_arm", runtime = { collision = collision } }
    host:step(0)
    assert.equal(0, asked)
    assert.same(screens, bodies_of(host:find_occluders()))
  end)

  it("answers in the host's axes and unit", function()
    local axes = { right = { 0, 1, 0 }, up = { 0, 0, 1 }, forward = { 1, 0, 0 }, units_per_metre = 100 }
    local rig <close> = Rig { mode = "spring_arm", runtime = { axes = axes } }
    rig:box({ -150, 0, 150 }, { 20, 400, 300 }, LEAVES)
    rig:step(0)
    local hit = rig:find_occluders()[1]
    assert.near(-160, hit.point[1], 1e-2)
    assert.near_vector({ -1, 0, 0 }, hit.normal, 1e-5)
  end)
end)

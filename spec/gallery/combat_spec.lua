local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

local function feet_at(bearing, distance)
  return vector.rotate({ 0, 0, -distance }, { bearing })
end

local function enemy(rig, feet, tag)
  return rig:create_actor { position = feet, tags = { "pawn", tag or "enemy" } }
end

-- How far from the screen's middle the chest of someone is, across it. The edge is 1.
local function across(view, feet)
  local x, _, depth = vector.project(vector.add(feet, { 0, 1.2, 0 }), view.eye, view.rotation, view)
  return depth > 0 and math.abs(x) or math.huge
end

local function behind(view)
  return vector.dot(vector.sub({ 0, 1.7, 0 }, view.eye), view.forward)
end

-- The view once it has settled on enemies that appear at these places.
local function settled(places, options)
  options = options or {}
  local rig <close> = Rig { mode = "combat", set = options.set }
  rig.subject.aspect = options.aspect
  rig:step(0)
  for _, feet in ipairs(places) do
    enemy(rig, feet)
  end
  return (rig:run(4, 30))
end

describe("combat", function()
  it("is 2 m behind the right shoulder while its enemies are in view, out of range or out of reach", function()
    for _, places in ipairs { {}, { feet_at(20, 4), feet_at(-30, 6) }, { feet_at(70, 11) }, { feet_at(175, 9.5) } } do
      local view = settled(places)
      assert.near_vector({ 0.6, 2 }, { view.eye[1], view.eye[3] }, 0.01)
      assert.near_angle(0, view.rotation[1], 0.01)
    end
  end)

  it("turns no further than it must, and does not draw back, for an enemy just off screen", function()
    for _, bearing in ipairs { 55, -65 } do
      local view = settled { feet_at(bearing, 6) }
      assert.near(0.8, across(view, feet_at(bearing, 6)), 0.01)
      assert.near(2, behind(view), 0.02)
      assert.near_angle(0, view.look_yaw, 1e-4)
    end
  end)

  it("draws back once it has turned as far as it may, or when turning would lose another", function()
    local view = settled { feet_at(80, 5) }
    assert.near(15, view.rotation[1], 0.01)
    assert.near(0.8, across(view, feet_at(80, 5)), 0.01)
    view = settled { feet_at(75, 4), feet_at(-85, 4) }
    assert.at_most(0.81, math.max(across(view, feet_at(75, 4)), across(view, feet_at(-85, 4))))
    assert.at_most(5.01, behind(view))
  end)

  it("keeps to `max_turn` and `draw_back`", function()
    local view = settled({ feet_at(70, 4) }, { set = { ["combat.max_turn"] = 5, ["combat.draw_back"] = 0.5 } })
    assert.near(5, view.rotation[1], 0.01)
    assert.near(2.5, behind(view), 0.01)
  end)

  it("shows an enemy and the subject on a narrow screen", function()
    local view = settled({ feet_at(40, 4) }, { aspect = 9 / 16 })
    assert.at_most(0.81, math.max(across(view, feet_at(40, 4)), across(view, { 0, 0, 0 })))
  end)

  it("takes every pawn for an enemy until there has been one, and ignores those behind walls", function()
    local rig <close> = Rig { mode = "combat" }
    enemy(rig, feet_at(70, 5), "bystander")
    assert.near(15, rig:step(0).rotation[1], 0.01)
    local hidden = enemy(rig, feet_at(-80, 5))
    rig:box({ 3, 2, 0 }, { 0.2, 4, 6 })
    assert.near(0, rig:run(4, 30).rotation[1], 0.01)
    rig:destroy_actor(hidden)
    assert.near(0, rig:run(2, 30).rotation[1], 0.01)
  end)

  it("never turns the look, nor the view against the player, among enemies and walls", function()
    for seed, fps in ipairs { 24, 60, 144 } do
      local rig <close> = Rig { mode = "combat" }
      local random, actors = support.random(seed), {}
      rig:box({ 0, 2, 1.2 }, { 3, 4, 0.4 })
      for index = 1, 3 do
        actors[index] = enemy(rig, feet_at(random(0, 360), 5))
      end
      local last, look, furthest = rig:step(0), 0, 0
      for _ = 1, 30 do
        local step = (random() < 0.3 and 0 or random(-1, 1) ^ 3 * 300) / fps
        local actor = actors[math.floor(random(1, 4))]
        rig:move_actor(actor, feet_at(random(0, 360), random(1, 8)), { 0, 0, 0 }, { 0, 0, 0 })
        for _ = 1, fps // 2 do
          local view = rig:step(1 / fps, { look_yaw = step })
          local own_turn = vector.turn_between(last.rotation[1], view.rotation[1]) - step
          assert(step == 0 or own_turn * step / math.abs(step) > -1e-3, "it turned against the player")
          last, look = view, look + step
          furthest = math.max(furthest, math.abs(vector.turn_between(look, view.rotation[1])))
        end
      end
      assert.near_angle(look, last.look_yaw, 0.05)
      assert.near(12.5, furthest, 2.55)
    end
  end)

  it("moves alike at 30 and 240 fps as an enemy runs round", function()
    local function run(fps)
      local rig <close> = Rig { mode = "combat" }
      local actor = enemy(rig, feet_at(0, 4))
      rig:step(0)
      return select(2, rig:run(5, fps, function(time)
        rig:move_actor(actor, feet_at(60 * time, 4), { 0, 0, 0 }, { 0, 0, 0 })
      end))
    end
    local fast = run(240)
    for index, view in ipairs(run(30)) do
      assert.near_vector(fast[8 * index].eye, view.eye, 0.06)
      assert.near_angle(fast[8 * index].rotation[1], view.rotation[1], 0.6)
    end
  end)

  it("stays within a call's instructions among 4,096 enemies, and draws back as far as it may", function()
    local rig <close> = Rig { mode = "combat" }
    for index = 1, 4096 do
      enemy(rig, feet_at(137.5 * index, 5))
    end
    assert.near(5, behind(rig:step(0)), 0.01)
  end)

  it("widens its lens with a wall close behind", function()
    local rig <close> = Rig { mode = "combat" }
    kit.sheet(rig, 3, 0.5)
    assert.near(55 + 15, rig:step(0).fov, 0.01)
  end)

  it("shows more of the enemies in its take than `follow` and `third_person` do", function()
    local take = support.root .. "/samples/takes/combat.jsonl"
    local result = support.mooncam {
      "score", take, "--tag", "enemy", "--json", "--mode", "combat", "--mode", "follow", "--mode", "third_person",
    }
    local scores = support.from_json(result.stdout)
    assert.at_least(math.max(scores.follow.tagged_near_pct, scores.third_person.tagged_near_pct) + 10,
      scores.combat.tagged_near_pct)
    assert.same({ 0, 0, 0 }, { scores.combat.lost_pct, scores.combat.tilted_pct, scores.combat.pops_per_min })
  end)
end)

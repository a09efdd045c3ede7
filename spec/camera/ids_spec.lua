local Rig = require "support.rig"
local support = require "support"

local function id_of(index, generation)
  return generation << 32 | index
end

local function index_of(id)
  return id & 0xFFFFFFFF
end

for _, kind in ipairs { "actor", "marker", "body" } do
  describe(("The id of each %s"):format(kind), function()
    local function create(rig, id)
      return rig.runtime["create_" .. kind](rig.runtime, { id = id })
    end

    local function destroy(rig, id)
      return rig.runtime["destroy_" .. kind](rig.runtime, id)
    end

    it("is refused, with the cause, when its index is in use or wild, or no live thing could have it", function()
      local rig <close> = Rig()
      local live = assert(create(rig))
      local bytes = rig:memory().bytes
      for id, words in pairs {
        [live] = "in use",
        [id_of(index_of(live), 7)] = "in use",
        [id_of(5, 2)] = "even",
        [id_of(1 << 20, 1)] = "under 1,048,576",
        [id_of(0xFFFFFFFF, 1)] = "under 1,048,576",
      } do
        local result, message, status = create(rig, id)
        assert.is_nil(result)
        assert.contains(words, message)
        assert.equal("argument", status)
      end
      assert.equal(bytes, rig:memory().bytes)
      assert(destroy(rig, live))
    end)

    it("can be taken in any order, and a new one is never one that has been", function()
      local rig <close> = Rig()
      local random, live, used, last = support.random(5), {}, {}, 0
      for _ = 1, 3000 do
        local index, roll = math.floor(random(0, 60)), random()
        if live[index] then
          assert(destroy(rig, live[index]))
          assert.is_nil(destroy(rig, live[index]))
          live[index] = nil
        elseif roll < 0.6 then
          live[index] = id_of(index, 2 * math.floor(random(0, 40)) + 1)
          assert.equal(live[index], create(rig, live[index]))
          used[live[index]] = true
        else
          local id = assert(create(rig))
          assert.is_nil(used[id] or live[index_of(id)])
          live[index_of(id)], used[id], last = id, true, math.max(last, index_of(id))
        end
      end
      assert.at_most(59, last) -- so every gap was filled first
    end)
  end)
end

describe("A revived", function()
  it("actor is still the target of a snapshot that was locked on to it", function()
    local function play(rig, camera, actor)
      local views = {}
      for frame = 1, 60 do
        rig:move_actor(actor, { -6, 0, frame / 10 }, { 0, 0, 6 }, { 0, 0, 0 })
        views[frame] = assert(rig.runtime:update_camera(camera, { dt = 1 / 60 }))
      end
      return views
    end
    local rig <close> = Rig { mode = "follow" }
    local def = { position = { -6, 0, 0 }, tags = { "pawn" } }
    def.id = rig:create_actor(def)
    rig:set_action("lock_on", true)
    rig:run(1)
    local snapshot = assert(rig.runtime:create_camera {})
    assert(rig.runtime:copy_camera(rig.camera, snapshot))
    local expected = play(rig, rig.camera, def.id)
    assert.near_angle(135, expected[60].look_yaw, 10)

    rig:destroy_actor(def.id)
    rig:run(0.5)
    rig:destroy_actor(rig:create_actor {})
    rig:create_actor { id = id_of(3, 1), position = { 0, 0, -2 }, tags = { "pawn" } } -- whom a new lock would take
    assert.equal(def.id, rig:create_actor(def))
    assert.same(expected, play(rig, snapshot, def.id))
  end)

  it("body is not taken to have come from where it last was", function()
    local function eye_after(revives)
      local rig <close> = Rig { mode = "spring_arm" }
      local door = rig:box({ 0, 2, 9 }, { 6, 4, 0.04 })
      rig:run(0.1)
      rig:move_body(door, { 0, 2, -5 })
      rig:destroy_body(door)
      rig:box({ 0, 2, -5 }, { 6, 4, 0.04 }, { id = revives and door or nil })
      return rig:step(1 / 60).eye
    end
    assert.same(eye_after(false), eye_after(true))
  end)
end)

-- What aim and death keep on screen.
local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

local ASPECTS = { 9 / 16, 1, 4 / 3, 16 / 9, 21 / 9 }

local function assert_shown(point, eye, rotation, lens, what)
  local x, y, depth = vector.project(point, eye, rotation, lens)
  assert(depth > 0 and math.abs(x) < 1 and math.abs(y) < 1, ("%s is at %.2f, %.2f on screen"):format(what, x, y))
end

describe("aim", function()
  it("shows the head and the near shoulder on any usual screen, at any pitch", function()
    for _, aspect in ipairs(ASPECTS) do
      for pitch = -80, 80, 20 do
        local rig <close> = Rig { mode = "aim", pitch = pitch }
        local view = rig:step(0, { aspect = aspect })
        for name, point in pairs {
          crown = { 0, 1.8, 0 }, chin = { 0, 1.55, 0 }, shoulder = { 0.22, 1.45, 0 },
          far_ear = aspect > 1 and { -0.11, 1.68, 0 } or nil,
        } do
          assert_shown(point, view.eye, view.rotation, view, ("%s at pitch %d"):format(name, pitch))
        end
      end
    end
  end)

  it("keeps a distance that was tuned from its former default, and the shoulder of third_person", function()
    local tuning = "return { aim = { back = { value = 0.9, default = 0.75 } } }"
    local rig <close> = Rig { mode = "aim", files = { ["tuning.lua"] = tuning } }
    rig:set_param("third_person.right", -0.4)
    rig:step(0)
    assert.near_vector({ -0.4, 1.7, 0.9 }, kit.offset(rig), 1e-4)
    assert.is_nil(rig:log():find "dropped")
  end)
end)

describe("death", function()
  -- The ends of a body 1.8 m tall that has fallen either way, with its arms out.
  local FALLEN = { { 0, 0.1, 1.6 }, { 0, 0.1, -1.6 }, { 0.8, 0.1, 0.9 }, { -0.8, 0.1, 0.9 }, { 0, 0.5, 0 } }

  local function assert_body_shown(view, what)
    for _, point in ipairs(FALLEN) do
      assert_shown(point, view.eye, view.rotation, view, what)
    end
  end

  it("shows a body from when it has fallen, at any pitch and from any mode, however far zoomed in", function()
    for _, mode in ipairs { "follow", "third_person", "aim" } do
      for _, look in ipairs { { 0, -89 }, { 90, -45 }, { 0, -10 }, { 180, 0 }, { 90, 30 }, { 0, 89 } } do
        local rig <close> = Rig { mode = mode, yaw = look[1], pitch = look[2] }
        rig:floor()
        rig.subject.aspect = 4 / 3
        rig:step(0, { wheel = mode == "third_person" and 20 or 0 })
        rig:set_fact("dead", true)
        rig:run(1, 20)
        for _, view in ipairs(select(2, rig:run(3.2, 20))) do
          assert_body_shown(view, ("from %s at pitch %d, the body"):format(mode, look[2]))
        end
      end
    end
  end)

  it("looks down from above a wall close behind, and widens under a low ceiling", function()
    for _, box in ipairs { { { 0, 3, 2.3 }, { 20, 6, 1 } }, { { 0, 3, 0 }, { 40, 1, 40 } } } do
      local rig <close> = Rig { mode = "death", pitch = box[1][3] > 0 and 0 or -80 }
      rig:floor()
      rig:box(box[1], box[2])
      assert_body_shown(rig:run(3, 20), "the body")
    end
  end)

  it("keeps every bone of a skinned character in view as it falls", function()
    local witness = support.file("witness.lua", [[
      local mooncam = require "mooncam"
      return mooncam.rule { update = function(_, _, frame)
        for _, bone in ipairs { "Head", "Hips", "Hand.L", "Hand.R", "Foot.L", "Foot.R" } do
          mooncam.emit("bone", { name = bone, at = assert(frame.subject.actor:point(bone)) })
        end
      end }]])
    local ranger = support.root .. "/samples/characters/ranger.glb"
    for _, pitch in ipairs { -80, -10, 70 } do
      local take = { duration = 4.5, character = ranger, { t = 0, look = { 0, pitch } }, { t = 0.1, press = "die" } }
      local frames = support.trace(take, { "--mod", witness, "--fps", 20, "--aspect", "4:3" })
      -- A view that looked at the sky needs a moment to come down.
      for _, frame in ipairs { table.unpack(frames, pitch > 0 and 11 or 7) } do
        local bones = support.events({ frame }, "bone")
        assert.equal(6, #bones)
        for _, bone in ipairs(bones) do
          assert_shown(bone.at, frame.eye, frame.rot, frame, ("%s at %g s, pitch %d"):format(bone.name, frame.t, pitch))
        end
      end
    end
  end)

  it("builds on a mod's own third_person, whatever params that has", function()
    local own = 'return require "mooncam".mode { params = { right = 1 }, update = function(self, cam) '
      .. "cam:boom(self.params.right, 0, self.params.back or 3) end }"
    local rig <close> = Rig { mode = "death", files = { ["modes/third_person.lua"] = own } }
    assert_body_shown(rig:step(0), "the body")
    assert.near(1, rig.view.eye[1], 1e-4)
  end)

  it("takes its distance from its own param, and its shoulder and lens from third_person", function()
    local set = { ["death.back"] = 9, ["third_person.right"] = -1, ["third_person.fov"] = 40 }
    local rig <close> = Rig { mode = "death", pitch = -30, set = set }
    local view = rig:step(0)
    local from_body = vector.sub(view.eye, { 0, 0.48, 0 })
    assert.near(9, -vector.dot(from_body, view.forward), 1e-4)
    assert.near(-1, vector.dot(from_body, view.right), 1e-4)
    assert.near(40, view.fov, 1e-4)
  end)
end)

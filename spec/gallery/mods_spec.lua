local Rig = require "support.rig"
local kit = require "gallery.kit"
local support = require "support"

local vector = support.vector

describe("the shoulder_swap mod", function()
  it("goes to the left shoulder beside a wall on the right, and back after it", function()
    local frames = kit.play "shoulder_swap"
    assert.near(0.6, kit.offset(frames[1])[1], 0.01)
    assert.near(-0.5, kit.offset(kit.at(frames, 4))[1], 0.1) -- the wall has shortened the arm too
    assert.near(0.6, kit.offset(frames[#frames])[1], 0.03) -- still easing back
  end)

  it("reaches aim too, and swaps on its key", function()
    local rig <close> = Rig { mode = "aim", mods = { support.root .. "/samples/mods/shoulder_swap" } }
    rig:step(0)
    rig:set_action("swap_shoulder", true)
    assert.near_vector({ -0.6, 1.7, 1.5 }, rig:run(1).eye, 1e-4)
  end)
end)

describe("the fixed_zones mod", function()
  local frames = kit.play "fixed_zones"

  it("cuts from camera to camera, while a held stick keeps its direction", function()
    local cuts = 0
    for frame in kit.between(frames, 0.1, 5.5) do
      cuts = cuts + (frame.cut and 1 or 0)
      assert.near(-25, frame.subject[3], 0.01)
    end
    assert.equal(3, cuts)
    assert.equal("placed", kit.at(frames, 5.5).mode)
  end)

  it("points the stick into the new view once it has been let go", function()
    local last = frames[#frames]
    local travel = vector.unit(vector.sub(last.subject, kit.at(frames, 7).subject))
    assert.near_vector(vector.rotate({ 0, 0, -1 }, { last.rot[1], 0, 0 }), travel, 0.02)
  end)
end)

describe("the kill_cam mod", function()
  it("cuts to the victim for two real seconds of slow motion, then blends back", function()
    local frames = kit.play "kill_cam"
    assert.is_true(kit.at(frames, 1).cut)
    for frame in kit.between(frames, 1, 2.98) do
      assert.equal("kill_cam", frame.mode)
      assert.near(0.2, frame.time_scale, 1e-6)
      kit.assert_in_view(frame, { 13, 1.2, 21 }, 0.3)
    end
    local walked = vector.distance(kit.at(frames, 1).subject, kit.at(frames, 3).subject)
    assert.near(0.3 * 3.6 * 2 * 0.2, walked, 0.03)
    for frame, last in kit.between(frames, 3, 5) do
      assert.same({ "follow", 1, false }, { frame.mode, frame.time_scale, frame.cut })
      assert.at_most(0.7, vector.distance(last.eye, frame.eye))
    end
  end)
end)

describe("the recoil mod", function()
  it("kicks the look up by the shot's strength, of which 60% comes back", function()
    local frames = kit.play "recoil"
    assert.at_least(-5 + 1.2, kit.at(frames, 0.6).look[2])
    assert.near(-5 + 0.8, kit.at(frames, 1.95).look[2], 0.01)
    assert.near(-5 + 4 * 0.8, kit.at(frames, 4).look[2], 0.01)
  end)
end)

local Rig = require "support.rig"
local kit = require "script.kit"
local support = require "support"

local vector = support.vector

describe("mooncam.rotation", function()
  it("turns vectors as its angles do", function()
    local turned = kit.value "mooncam.rotation(40, -70, 15) * mooncam.vec3(1, 2, 3)"
    assert.near_vector(vector.rotate({ 1, 2, 3 }, { 40, -70, 15 }), turned, 1e-5)
  end)

  it("composes from the right, and has an inverse", function()
    local product = "mooncam.rotation(40) * mooncam.rotation(0, -70) * mooncam.rotation(0, 0, 15)"
    assert.near_vector({ 40, -70, 15 }, kit.value(("mooncam.vec3((%s):angles())"):format(product)), 1e-3)
    local undone = ("(mooncam.rotation(40, -70, 15):inverse() * %s)"):format(product)
    assert.near(0, kit.value(undone .. ":angle(mooncam.rotation())"), 1e-3)
  end)

  it("looks along a direction, even straight up", function()
    local looking = "mooncam.rotation({ 0, 3, 0 }, { 1, 0, 0 }) * mooncam.vec3(%s)"
    assert.near_vector({ 0, 1, 0 }, kit.value(looking:format "0, 0, -1"), 1e-5)
    assert.near_vector({ 1, 0, 0 }, kit.value(looking:format "0, 1, 0"), 1e-5)
  end)

  it("slerps over a pole", function()
    local between = "mooncam.rotation(0, 60):slerp(mooncam.rotation(180, 60, 180), 0.25)"
    assert.near_vector({ 0, 75, 0 }, kit.value(("mooncam.vec3(%s:angles())"):format(between)), 1e-3)
  end)

  it("is what cam.rotation reads, and what a subject has", function()
    local rig <close> = kit.trial "cam:turn(10) cam:turn((frame.subject.rotation * cam.rotation):angles())"
    assert.near_vector({ 40, 0, 0 }, rig:step(0, { rotation = { 30, 0, 0 } }).rotation, 1e-3)
  end)

  it("is kept in self.state, through a reload and a copy", function()
    local function spinning(step)
      local code = "self.state.turn = self.state.turn * mooncam.rotation(%d) cam:turn(self.state.turn:angles())"
      return kit.mode(code:format(step), "state = { turn = mooncam.rotation(5) }")
    end
    local rig <close> = Rig { mode = "spin", files = { ["modes/spin.lua"] = spinning(10) } }
    rig:step(1)
    support.write(rig.mod .. "/modes/spin.lua", spinning(20))
    rig:reload_mod "example"
    assert.near(35, rig:step(1).rotation[1], 1e-3)
    local copy = assert(rig.runtime:create_camera {})
    assert(rig.runtime:copy_camera(rig.camera, copy))
    assert.near(55, rig.runtime:update_camera(copy, { dt = 1 }).rotation[1], 1e-3)
  end)

  it("takes the place of a vec3 in self.state whose default was edited to one", function()
    local files = { ["modes/a.lua"] = kit.mode("", "state = { it = mooncam.vec3() }") }
    local rig <close> = Rig { mode = "a", files = files }
    rig:step(1)
    local edited = kit.mode("cam:turn(self.state.it:angles())", "state = { it = mooncam.rotation(5) }")
    support.write(rig.mod .. "/modes/a.lua", edited)
    rig:reload_mod "example"
    assert.near(5, rig:step(1).rotation[1], 1e-3)
  end)

  for code, message in pairs {
    ["mooncam.rotation(0 / 0)"] = "rotation's yaw must be a finite number",
    ["local _ = mooncam.rotation() * 2"] = "what a rotation turns must be",
    ["mooncam.rotation():slurp()"] = "did you mean 'slerp'",
    ["mooncam.emit('x', { r = mooncam.rotation() })"] = "'r' is a rotation",
  } do
    it("says what is wrong with " .. code, function()
      assert.contains(message, kit.error({ ["modes/a.lua"] = kit.mode(code) }, "a"))
    end)
  end
end)

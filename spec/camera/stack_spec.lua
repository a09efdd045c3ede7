local Rig = require "support.rig"
local kit = require "camera.kit"
local support = require "support"

local vector = support.vector

-- Modes a, b and c stand still, 10 m apart. `fields` and `updates` add to them by name.
local function three_modes(fields, updates, files)
  files = files or {}
  for name, place in pairs { a = "0, 0, 0", b = "10, 0, 0", c = "0, 10, 0" } do
    local update = ("cam:place { %s } %s"):format(place, (updates or {})[name] or "")
    local own = (fields or {})[name] or 'blend = { time = 1, ease = "linear" }'
    files["modes/" .. name .. ".lua"] = kit.mode(update, own)
  end
  local rig = Rig { mode = "a", files = files }
  rig:step(0)
  return rig
end

local function ask(rig, mode, seconds)
  rig:request_mode(mode and { mode = mode } or nil)
  rig:step(0)
  return rig:step(seconds)
end

describe("a blend", function()
  for blend, share in pairs {
    [""] = 0.68359,
    ['ease = "linear"'] = 0.25,
    ['ease = "in"'] = 0.25 ^ 4,
    ['ease = "in", exponent = 2'] = 0.0625,
    ['ease = "out", exponent = 2'] = 0.4375,
    ['ease = "in_out"'] = 0.5 ^ 4 / 2,
    ['ease = "smoothstep"'] = 0.15625,
    ["ease = { { 0, 0 }, { 0.25, 0.9 }, { 1, 1 } }"] = 0.9,
  } do
    it(("with { %s } has a share of %.5f a quarter of the way"):format(blend, share), function()
      local rig <close> = three_modes { b = "blend = { time = 2, " .. blend .. " }" }
      assert.near(10 * share, ask(rig, "b", 0.5).eye[1], 1e-4)
      assert.near(share, rig:mode_share "b", 1e-5)
      assert.near(1 - share, rig:mode_share "a", 1e-5)
      assert.equal(10, rig:step(1.5).eye[1])
    end)
  end

  it("takes position and fov straight, and yaw, pitch and roll the short way", function()
    local rig <close> = three_modes(nil, {
      a = "cam:lens(40) cam:turn(170, -20, -160)",
      b = "cam:lens(80) cam:turn(-150, 60, 120)",
    })
    local view = ask(rig, "b", 0.75)
    assert.near_vector({ 7.5, 0, 0 }, view.eye, 1e-5)
    assert.near(70, view.fov, 1e-4)
    assert.near_vector({ -160, 40, 140 }, view.rotation, 1e-3)
  end)

  it("takes the control rotation the short way", function()
    local rig <close> = three_modes(nil, { a = "cam:steer(170, 0)", b = "cam:steer(-150, 20)" })
    local view = ask(rig, "b", 0.5)
    assert.near_vector({ -170, 10 }, { view.look_yaw, view.look_pitch }, 1e-3)
  end)

  it("is the transition that Lua gives for the pair, where there is one", function()
    local rows = [[transitions = {
      { from = "a", to = "b", time = 4, ease = "linear" },
      { from = "*", to = "b", time = 2, ease = "linear" },
    }]]
    local rig <close> = three_modes(nil, nil, { ["scripts/rules/pairs.lua"] = kit.script("rule", rows) })
    local function share_after_half_a_second(mode)
      ask(rig, mode, 0.5)
      local share = rig:mode_share(mode)
      rig:step(5)
      return share
    end
    assert.near(0.125, share_after_half_a_second "b", 1e-5)
    assert.near(0.5, share_after_half_a_second "c", 1e-5)
    assert.near(0.25, share_after_half_a_second "b", 1e-5)
  end)

  it("comes in over whatever is showing, even another blend", function()
    local rig <close> = three_modes()
    ask(rig, "b", 0.4)
    assert.near_vector({ 2, 5, 0 }, ask(rig, "c", 0.5).eye, 1e-4)
  end)

  it("goes on from the share that a mode still has", function()
    local rig <close> = three_modes()
    ask(rig, "b", 0.4)
    ask(rig, "a", 0.1)
    assert.near(0.7, rig:mode_share "a", 1e-5)
  end)

  it("makes no jump in any order of requests, with any easings", function()
    local eases = {
      '"linear"',
      '"in"',
      '"out"',
      '"in_out"',
      '"smoothstep"',
      "{ { 0, 0 }, { 0.3, 0.5 }, { 0.6, 0.5 }, { 1, 1 } }",
    }
    for seed = 1, 12 do
      local random, fields = support.random(seed), {}
      local function pick(list)
        return list[math.floor(random(1, #list + 1))]
      end
      for _, name in ipairs { "a", "b", "c" } do
        fields[name] = ("blend = { time = %f, ease = %s }"):format(random(0.5, 2), pick(eases))
      end
      local rig <close> = three_modes(fields, { a = "cam:turn(170)", b = "cam:turn(-70)", c = "cam:turn(50)" })
      for _ = 1, 300 do
        local before = rig.view
        -- Keys make more entries than the stack has room for.
        rig:request_mode { mode = pick { "a", "b", "c" }, key = seed > 6 and tostring(random() * 9 // 1) or nil }
        local after = rig:step(1e-5)
        assert.near_vector(before.eye, after.eye, 0.003)
        assert.near_angle(before.rotation[1], after.rotation[1], 0.05)
        assert.is_false(after.cut)
        assert.near(1, rig:mode_share "a" + rig:mode_share "b" + rig:mode_share "c", 1e-4)
        rig:step(random(0, 0.3) ^ 2)
      end
    end
  end)
end)

describe("a mode", function()
  it("is told when it enters and leaves, and runs only while it has a share", function()
    local hooks = [[blend = { time = 1, ease = "linear" },
      enter = function() mooncam.emit "enter" end, leave = function() mooncam.emit "leave" end]]
    local rig <close> = three_modes({ b = hooks }, { b = 'mooncam.emit "update"' })
    local function heard(dt)
      rig:step(dt)
      local types = {}
      for index, event in ipairs(rig:events()) do
        types[index] = event.type
      end
      return table.concat(types, " ")
    end
    assert.equal("", heard(1))
    rig:request_mode { mode = "b" }
    assert.same({ "enter update", "update" }, { heard(0), heard(1) })
    rig:request_mode(nil)
    assert.same({ "update", "update", "leave", "" }, { heard(0), heard(0.9), heard(0.1), heard(1) })
  end)

  for _, mode in ipairs(kit.stock_modes "lens") do
    it("enters settled, not from stale memory: " .. mode, function()
      local rig <close> = Rig { mode = mode, files = { ["modes/away.lua"] = kit.mode "" } }
      local wall = kit.sheet(rig, 3, 0.6)
      rig:run(0.5)
      rig:request_mode { mode = "away" }
      rig:run(1)
      rig:destroy_body(wall)
      rig:set_look(70, 0)
      rig:step(1, { position = { 30, 0, 0 } })
      local fresh <close> = Rig { mode = mode, position = { 30, 0, 0 }, yaw = 70 }
      rig:request_mode { mode = mode, blend_in = 0 }
      assert.near_vector(fresh:step(0).eye, rig:step(1 / 60).eye, 1e-4)
    end)
  end
end)

describe("a placed camera", function()
  local function with_camera(data, trigger)
    local rig = Rig { mode = "aim" }
    rig:create_marker { kind = "pose", name = "high", position = { 10, 6, 0 }, rotation = { -80, -20, 5 }, data = data }
    rig:create_marker {
      kind = "volume",
      tags = { "camera_trigger" },
      position = { 0, 1, -10 },
      half_size = { 2, 2, 2 },
      data = trigger,
    }
    rig:step(0)
    return rig
  end
  local function view_it(rig, freeze)
    rig:request_mode {
      mode = "placed",
      args = { camera = "high" },
      blend_in = 2,
      blend_out = 1,
      ease = "linear",
      freeze = freeze,
    }
    rig:step(0)
  end
  local PLACE, HOME = { 10, 6, 0 }, { 0.6, 1.7, 1.5 }

  it("is viewed at the host's word and left again, each in its time", function()
    local rig <close> = with_camera { fov = 30 }
    view_it(rig)
    assert.near_vector(vector.mix(HOME, PLACE, 0.25), rig:step(0.5).eye, 1e-4)
    local view = rig:step(1.5)
    assert.near_vector(PLACE, view.eye, 1e-5)
    assert.near_vector({ -80, -20, 5 }, view.rotation, 1e-3)
    assert.near(30, view.fov, 1e-4)
    rig:request_mode(nil)
    rig:step(0)
    assert.near_vector(vector.mix(PLACE, HOME, 0.5), rig:step(0.5).eye, 1e-4)
    assert.near_vector(HOME, rig:step(0.5).eye, 1e-5)
  end)

  it("blends from an outgoing view that is live, or frozen", function()
    for freeze, moved in pairs { [false] = 4, [true] = 0 } do
      local rig <close> = with_camera {}
      view_it(rig, freeze)
      rig.subject.velocity = { 0, 0, 4 }
      assert.near_vector(vector.mix(vector.add(HOME, { 0, 0, moved }), PLACE, 0.5), rig:run(1).eye, 1e-4)
    end
  end)

  it("tracks the subject's chest when its data says so", function()
    local rig <close> = with_camera { track = true }
    view_it(rig)
    rig.subject.position = { 3, 0, 5 }
    local view = rig:run(4)
    assert.near_vector(vector.unit(vector.sub({ 3, 1.2, 5 }, PLACE)), view.forward, 1e-4)
  end)

  it("is viewed while the subject is in its trigger, by the trigger's blend", function()
    local rig <close> = with_camera({}, { camera = "high", time = 2, ease = "smoothstep" })
    assert.equal("aim", rig:step(1, { position = { 0, 0, -7.5 } }).mode)
    assert.equal("placed", rig:step(0, { position = { 0, 0, -8.5 } }).mode)
    rig:step(0.5)
    assert.near(0.15625, rig:mode_share "placed", 1e-5)
    assert.near_vector(PLACE, rig:step(1.5).eye, 1e-5)
    assert.equal("aim", rig:step(0, { position = { 0, 0, -7.5 } }).mode)
    rig:step(1)
    assert.near(0.5, rig:mode_share "placed", 1e-5)
  end)

  it("is viewed at a script's word", function()
    local rig <close> = with_camera {}
    local request = 'director:request("placed", 1, { args = { camera = "high" }, blend_in = 0.5 })'
    rig:add_mod(support.mod { ["scripts/rules/show.lua"] = kit.rule(request) })
    assert.near_vector(PLACE, rig:run(1).eye, 1e-5)
  end)
end)
